-- Makes a run's live state. If it has one already, this only notes the time and gives its round.
local run, _, again, _, runs = unpack(KEYS)
local id, manifest, owner, is_question, round, items, first, count = unpack(ARGV, 1, 8)

if call('EXISTS', run) == 1 then
  call('HSET', run, 'fed', now)
  return call('HGET', run, 'round')
end
call('HSET', run, 'manifest', manifest, 'round', round, 'items', items, 'next', first)
call('HSET', run, 'moved', now, 'fed', now, 'owner', owner)
if is_question == '1' then
  call('HSET', run, 'question', 1)
end
call('SADD', runs, id)
-- A retry brings the items to try again, and the tally so far.
if round ~= '0' then
  call('HSET', run, 'sealed', 1)
end
for at = 9, 8 + count do
  call('RPUSH', again, ARGV[at])
end
for at = 9 + count, #ARGV, 2 do
  call('HSET', run, '+' .. ARGV[at], ARGV[at + 1])
end
call('HSET', run, 'searched', call('HGET', run, '+searches') or 0)
return false
