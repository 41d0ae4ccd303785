-- Reads an item for an aggregator, if it is still to be told.
local run, open, item, due, marks = unpack(KEYS)
local name, index, lease, queue, sent, redelivered = unpack(ARGV)

raise_mark(marks, queue, sent)
if not call('ZSCORE', open, index) or call('HEXISTS', run, 'cancelled') == 1 then
  call('ZREM', due, name)
  return false
end
call('ZADD', due, 'XX', now + lease, name)
if redelivered == '1' then
  call('HINCRBY', item, 'tries', 1)
end
return { call('HGET', run, 'manifest'), call('HGETALL', item) }
