-- Makes a run's live state, unless it has one.
local run, _, again, _, runs = unpack(KEYS)
local id, manifest, round, items, count = unpack(ARGV, 1, 5)

if call('EXISTS', run) == 1 then
  return 0
end
call('HSET', run, 'manifest', manifest, 'round', round, 'items', items, 'next', items)
call('HSET', run, 'moved', now, 'fed', now)
call('SADD', runs, id)
-- A retry brings the items to try again, and the tally so far.
for at = 6, 5 + count do
  call('RPUSH', again, ARGV[at])
  call('HSET', run, 'sealed', 1)
end
for at = 6 + count, #ARGV, 2 do
  call('HSET', run, '+' .. ARGV[at], ARGV[at + 1])
end
return 1
