-- Lists the live roles, the engines and the troubles. It writes nothing, so it works on a Redis that cannot.
local roles, engines, troubles = unpack(KEYS)

return {
  call('ZRANGEBYSCORE', roles, now, '+inf'),
  call('ZREVRANGE', engines, 0, -1),
  call('ZRANGEBYSCORE', troubles, now, '+inf', 'LIMIT', 0, 100),
}
