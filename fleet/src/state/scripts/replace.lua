-- Sets a field of a hash, unless it has gone meanwhile.
if call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
  call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
return 0
