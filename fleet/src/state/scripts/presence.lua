-- Renews one role's entry if it is given, and lists the live ones if it is not.
local roles, engines = unpack(KEYS)
local role, lifetime, engine = unpack(ARGV)
local YEAR = 365 * 86400 * 1000

if role ~= '' then
  call('ZADD', roles, now + lifetime, role)
end
if engine ~= '' then
  call('ZADD', engines, now, engine)
end
call('ZREMRANGEBYSCORE', roles, '-inf', now)
call('ZREMRANGEBYSCORE', engines, '-inf', now - YEAR)
return role == '' and { call('ZRANGE', roles, 0, -1), call('ZREVRANGE', engines, 0, -1) } or { {}, {} }
