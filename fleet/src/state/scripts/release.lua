-- Gives up a lease. `refund` is -1 when the job was not at fault.
local job = KEYS[1]
local worker, refund = unpack(ARGV)

if call('HGET', job, 'holder') == worker then
  call('HDEL', job, 'holder')
  call('HINCRBY', job, 'tries', refund)
end
return 0
