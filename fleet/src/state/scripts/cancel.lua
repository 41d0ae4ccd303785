-- From here on no item of the run is admitted, and none joins a question.
local run = KEYS[1]

if call('EXISTS', run) == 1 then
  call('HSET', run, 'cancelled', 1)
end
return 0
