-- Marks an item done and adds it to the run's tally, once. Its place goes to the next item.
local run, open, again, due, runs, failed, turns, owners, item, needs, preview = unpack(KEYS)
local window, shards, prefix, index, failure = unpack(ARGV, 1, 5)

if call('ZREM', open, index) == 0 then
  return false
end
call('DEL', item, needs, preview)
call('ZREM', due, prefix .. index)
call('ZREM', turns, prefix .. index)
if call('EXISTS', turns) == 0 then
  call('DEL', owners)
end
call('HSET', run, 'moved', now)
if failure == 'cancelled' then
  -- A cancelled run admits nothing, so this only records that the item was not told.
  if call('HEXISTS', run, 'cancelled') == 1 then
    call('RPUSH', again, index)
  end
elseif failure ~= '' then
  call('HSET', failed, index, failure)
end
for at = 6, #ARGV, 2 do
  call('HINCRBY', run, '+' .. ARGV[at], ARGV[at + 1])
end
return { now, admit(run, open, again, due, runs, turns, owners, window, shards, prefix), is_over(run, open, again) }
