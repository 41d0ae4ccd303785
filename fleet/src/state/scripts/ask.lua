-- Looks in the cache and joins the waiters in one step, for each of an item's questions.
local run, open, item, needs, due, sent, runs, turns, marks = unpack(KEYS, 1, 9)
local name, index, progress = unpack(ARGV, 1, 3)
local count = (#KEYS - 9) / 2

if not call('ZSCORE', open, index) or call('HEXISTS', run, 'cancelled') == 1 then
  return false
end
local to_send, unanswered = {}, {}
if call('HEXISTS', item, 'failed') == 1 then
  return { now, 1, to_send, '', unanswered }
end
call('HSET', item, 'tries', 0)
call('ZADD', open, progress, index)
-- Answers that the caller found in the cache are held with the item from here on.
for at = 4 + count, #ARGV, 2 do
  call('HSET', item, ARGV[at], ARGV[at + 1])
  call('SREM', needs, ARGV[at])
end

for at = 1, count do
  local question, cache, waiters = ARGV[3 + at], KEYS[8 + 2 * at], KEYS[9 + 2 * at]
  local answer = call('HGET', item, question) or call('GET', cache)
  if answer then
    call('HSET', item, question, answer)
    call('SREM', needs, question)
    call('SREM', waiters, name)
  else
    if call('SADD', needs, question) == 1 then
      call('HSET', run, 'moved', now)
    end
    call('SADD', waiters, name)
    unanswered[#unanswered + 1] = at - 1
    -- Each lane has its own record, so a question in the nightly lane is sent again for a user.
    if call('ZADD', sent, 'NX', now, question) == 1 then
      to_send[#to_send + 1] = at - 1
    end
  end
end

if call('SCARD', needs) == 0 then
  call('ZADD', due, now, name)
  return { now, 1, to_send, '', {} }
end
call('ZREM', due, name)
if call('HEXISTS', run, 'question') == 1 and name:find('^users/') then
  return { now, 0, to_send, 'question', unanswered }
elseif (call('ZRANK', turns, name) or math.huge) < front_size(runs, turns, marks) then
  return { now, 0, to_send, 'turn', unanswered }
end
return { now, 0, to_send, '', {} }
