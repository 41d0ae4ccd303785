-- Makes a run's live state, unless it has one.
local run, _, again, _, runs = unpack(KEYS)
local id, manifest, owner, is_question, round, items, count = unpack(ARGV, 1, 7)

if call('EXISTS', run) == 1 then
  return 0
end
call('HSET', run, 'manifest', manifest, 'round', round, 'items', items, 'next', items)
call('HSET', run, 'moved', now, 'fed', now, 'owner', owner)
if is_question == '1' then
  call('HSET', run, 'question', 1)
end
call('SADD', runs, id)
-- A retry brings the items to try again, and the tally so far.
for at = 8, 7 + count do
  call('RPUSH', again, ARGV[at])
  call('HSET', run, 'sealed', 1)
end
for at = 8 + count, #ARGV, 2 do
  call('HSET', run, '+' .. ARGV[at], ARGV[at + 1])
end
call('HSET', run, 'searched', call('HGET', run, '+searches') or 0)
return 1
