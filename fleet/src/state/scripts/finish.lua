-- Marks an item done and adds it to the run's tally, once. Its place goes to the next item.
local run, open, again, due, runs, failed, item, needs = unpack(KEYS)
local window, prefix, index, failure = unpack(ARGV, 1, 4)

if call('ZREM', open, index) == 0 then
  return false
end
call('DEL', item, needs)
call('ZREM', due, prefix .. index)
call('HSET', run, 'moved', now)
if failure ~= '' then
  call('HSET', failed, index, failure)
end
for at = 5, #ARGV, 2 do
  call('HINCRBY', run, '+' .. ARGV[at], ARGV[at + 1])
end
return { now, admit(run, open, again, due, runs, window, prefix), is_over(run, open, again) }
