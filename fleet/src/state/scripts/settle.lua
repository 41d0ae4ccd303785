-- Gives an outcome to the waiters whose keys are passed, and names any that are left.
local job, waiters, cache, sent_users, sent_nightly, _, due_users, due_nightly = unpack(KEYS, 1, 8)
local question, kind, outcome, nodes, lifetime, batch = unpack(ARGV, 1, 6)

local uncounted = kind == 'searched'
if uncounted then
  call('SET', cache, outcome, 'EX', lifetime)
end
local answered = {}
for at = 1, #ARGV - 6 do
  local name, item, needs, run = ARGV[6 + at], unpack(KEYS, 6 + 3 * at, 8 + 3 * at)
  call('SREM', waiters, name)
  if call('SREM', needs, question) == 1 then
    call('HSET', item, kind == 'failed' and 'failed' or question, outcome)
    call('HSET', run, 'moved', now)
    if uncounted then
      call('HINCRBY', run, 'searched', 1)
      call('HINCRBY', item, 'searches', 1)
      call('HINCRBY', item, 'nodes', nodes)
      uncounted = false
    end
    if kind == 'failed' or call('SCARD', needs) == 0 then
      call('ZADD', name:find('^users/') and due_users or due_nightly, now, name)
      answered[#answered + 1] = name
    end
  end
end

local left = call('SRANDMEMBER', waiters, batch)
if #left == 0 then
  call('DEL', job)
  call('ZREM', sent_users, question)
  call('ZREM', sent_nightly, question)
end
return { now, answered, left }
