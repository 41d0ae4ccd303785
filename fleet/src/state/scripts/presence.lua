-- Renews one role's entry, with its engine if it has one and each of its troubles.
local roles, engines, troubles = unpack(KEYS)
local role, lifetime, engine = unpack(ARGV)
local YEAR = 365 * 86400 * 1000

-- The removal comes first, as a script that has begun to write may go on when Redis is full.
call('ZREMRANGEBYSCORE', roles, '-inf', now)
call('ZREMRANGEBYSCORE', engines, '-inf', now - YEAR)
call('ZREMRANGEBYSCORE', troubles, '-inf', now)
call('ZADD', roles, now + lifetime, role)
if engine ~= '' then
  call('ZADD', engines, now, engine)
end
for at = 4, #ARGV do
  call('ZADD', troubles, now + lifetime / 2, ARGV[at])
end
return 0
