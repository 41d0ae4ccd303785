-- A run as it stands, with its open items and how far each has come.
local run, open, again, _, _, failed = unpack(KEYS)

if call('EXISTS', run) == 0 then
  return false
end
local items = call('ZRANGE', open, 0, -1, 'WITHSCORES')
local to_do = call('LRANGE', again, 0, -1)
return { now, call('HGETALL', run), items, to_do, call('HLEN', failed), is_over(run, open, again) }
