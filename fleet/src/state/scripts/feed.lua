-- Notes how many items the store has for a run, and fills the run's window.
local run, open, again, due, runs, _, turns, owners = unpack(KEYS)
local window, shards, prefix, items, sealed = unpack(ARGV)

local known = call('HGET', run, 'items')
if not known then
  return false
end
if tonumber(items) > tonumber(known) then
  call('HSET', run, 'items', items, 'fed', now, 'moved', now)
end
if sealed == '1' then
  call('HSET', run, 'sealed', 1)
end
return { now, admit(run, open, again, due, runs, turns, owners, window, shards, prefix), is_over(run, open, again) }
