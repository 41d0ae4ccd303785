-- Takes a bundle or renews its lease, unless it is unwanted or another worker's.
local job, waiters, sent_users, sent_nightly, marks = unpack(KEYS)
local bundle, worker, lease, queue, sent, batch = unpack(ARGV)

raise_mark(marks, queue, sent)
local some = call('SRANDMEMBER', waiters, batch)
if #some == 0 then
  call('DEL', job)
  call('ZREM', sent_users, bundle)
  call('ZREM', sent_nightly, bundle)
  return { 'unwanted', now, 0, some }
end
local holder, expires, tries = unpack(call('HMGET', job, 'holder', 'expires', 'tries'))
if holder and holder ~= worker and tonumber(expires) > now then
  return { 'held', now, expires - now, {} }
end
tries = (tries or 0) + (holder == worker and 0 or 1)
local until_then = whole(now + lease)
call('HSET', job, 'holder', worker, 'expires', until_then, 'tries', whole(tries))
-- To the sweep, a bundle in hand looks like one that is yet to be sent.
call('ZADD', sent_users, 'XX', until_then, bundle)
call('ZADD', sent_nightly, 'XX', until_then, bundle)
return { 'yours', now, tries, some }
