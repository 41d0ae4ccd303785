-- Reads an item for an aggregator, if it is still to be told. The caller has its first `known` packs.
local run, open, item, needs, due, marks, runs = unpack(KEYS)
local name, index, lease, queue, sent, redelivered, known = unpack(ARGV)

raise_mark(marks, queue, sent)
local cancelled, manifest, items = unpack(call('HMGET', run, 'cancelled', 'manifest', 'items'))
if cancelled or not call('ZSCORE', open, index) then
  call('ZREM', due, name)
  return false
end
call('ZADD', due, 'XX', whole(now + lease), name)
if redelivered == '1' then
  call('HINCRBY', item, 'tries', 1)
end
local fields = {}
known = tonumber(known)
for _, field in ipairs(call('HKEYS', item)) do
  if field:byte() ~= 35 or tonumber(field:sub(2)) > known then -- 35 is `#`.
    fields[#fields + 1] = field
  end
end
local values = {}
-- Lua can pass only so many arguments at once.
for from = 1, #fields, 1000 do
  local some = call('HMGET', item, unpack(fields, from, math.min(#fields, from + 999)))
  for at, value in ipairs(some) do
    values[from + at - 1] = value
  end
end
return { manifest, fields, values, call('SMEMBERS', needs), items, call('ZCARD', open), call('SCARD', runs) }
