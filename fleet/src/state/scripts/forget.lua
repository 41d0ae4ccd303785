-- Clears a run whose end is in the store, unless a retry has begun since.
local run, open, again, _, runs, failed = unpack(KEYS)
local id, round = unpack(ARGV)

if (call('HGET', run, 'round') or round) == round then
  call('DEL', run, open, again, failed)
  call('SREM', runs, id)
end
return 0
