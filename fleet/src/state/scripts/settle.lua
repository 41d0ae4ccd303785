-- Gives an outcome to the waiters whose keys are passed, and names any that are left.
local job, waiters, sent_users, sent_nightly, due_users, due_nightly = unpack(KEYS, 1, 6)
local bundle, is_failure, outcome, searches, nodes, batch = unpack(ARGV, 1, 6)

local answered, is_counted = {}, 0
for at = 1, #ARGV - 6 do
  local name, item, needs, run = ARGV[6 + at], unpack(KEYS, 4 + 3 * at, 6 + 3 * at)
  call('SREM', waiters, name)
  if call('SREM', needs, bundle) == 1 then
    if is_failure == '1' then
      call('HSET', item, 'failed', outcome)
    else
      add_pack(item, outcome)
    end
    call('HSET', run, 'moved', stamp)
    if is_counted == 0 and searches ~= '0' then
      call('HINCRBY', run, 'searched', searches)
      call('HINCRBY', item, 'searches', searches)
      call('HINCRBY', item, 'nodes', nodes)
      is_counted = 1
    end
    if is_failure == '1' or call('EXISTS', needs) == 0 then
      call('ZADD', name:find('^users/') and due_users or due_nightly, stamp, name)
      answered[#answered + 1] = name
    end
  end
end

local left = call('SRANDMEMBER', waiters, batch)
if #left == 0 then
  call('DEL', job)
  call('ZREM', sent_users, bundle)
  call('ZREM', sent_nightly, bundle)
end
return { now, answered, left, is_counted }
