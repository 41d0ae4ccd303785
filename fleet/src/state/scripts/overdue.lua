-- Finds lost messages. A queue is first in, first out: a message is lost when one that was sent
-- well after it has left the queue, or the queue has been seen empty, and nobody has taken it.
local sent, marks = unpack(KEYS)
local queue, empty, grace, batch = unpack(ARGV)

if empty == '1' then
  raise_mark(marks, queue, now)
end
local before = tonumber(call('HGET', marks, queue) or 0) - grace
local lost = call('ZRANGEBYSCORE', sent, '-inf', before, 'LIMIT', 0, batch)
for _, name in ipairs(lost) do
  call('ZADD', sent, now, name)
end
return { now, lost }
