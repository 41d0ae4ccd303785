-- Clears a run, unless a retry has begun since, or it was submitted to in the last `unfed` ms.
local run, open, again, _, runs, failed = unpack(KEYS)
local id, round, unfed = unpack(ARGV)

local own_round, fed = unpack(call('HMGET', run, 'round', 'fed'))
local is_fed = unfed and fed and now - fed <= tonumber(unfed)
if (own_round or round) == round and not is_fed then
  call('DEL', run, open, again, failed)
  call('SREM', runs, id)
end
return 0
