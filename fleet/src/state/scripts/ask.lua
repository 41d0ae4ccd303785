-- Has an item wait for its bundles, and says which of them are not on their way already.
local run, open, item, needs, due, sent, runs, turns, marks = unpack(KEYS, 1, 9)
local name, index, progress, found = unpack(ARGV, 1, 4)

local cancelled, is_question = unpack(call('HMGET', run, 'cancelled', 'question'))
if cancelled or not call('ZSCORE', open, index) then
  return false
end
local to_send, is_new = {}, false
local failed, tries = unpack(call('HMGET', item, 'failed', 'tries'))
if failed then
  return { now, 1, to_send, '' }
elseif tries ~= '0' then
  call('HSET', item, 'tries', '0')
end
call('ZADD', open, progress, index)
-- Answers that the caller found in the cache are held with the item from here on.
add_pack(item, found)

for at = 1, #ARGV - 4 do
  local bundle, waiters = ARGV[4 + at], KEYS[9 + at]
  is_new = call('SADD', needs, bundle) == 1 or is_new
  call('SADD', waiters, name)
  -- Each lane has its own record, so a bundle in the nightly lane is sent again for a user.
  if call('ZADD', sent, 'NX', stamp, bundle) == 1 then
    to_send[#to_send + 1] = at - 1
  end
end
if is_new then
  call('HSET', run, 'moved', stamp)
end
call('ZREM', due, name)

if not name:find('^users/') then
  return { now, 0, to_send, '' }
elseif is_question then
  return { now, 0, to_send, 'question' }
end
local is_in_front = (call('ZRANK', turns, name) or math.huge) < front_size(runs, turns, marks)
return { now, 0, to_send, is_in_front and 'turn' or '' }
