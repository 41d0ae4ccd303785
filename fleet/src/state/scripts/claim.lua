-- Takes a job or renews its lease, unless it is answered, unwanted or another worker's.
local job, waiters, cache, sent_users, sent_nightly, marks = unpack(KEYS)
local question, worker, lease, queue, sent, batch = unpack(ARGV)

raise_mark(marks, queue, sent)
local some = call('SRANDMEMBER', waiters, batch)
if #some == 0 then
  call('DEL', job)
  call('ZREM', sent_users, question)
  call('ZREM', sent_nightly, question)
  return { 'unwanted', now, 0, '', some }
end
local answer = call('GET', cache)
if answer then
  return { 'answered', now, 0, answer, some }
end
local holder, expires = unpack(call('HMGET', job, 'holder', 'expires'))
if holder and holder ~= worker and tonumber(expires) > now then
  return { 'held', now, expires - now, '', {} }
end
local tries = call('HINCRBY', job, 'tries', holder == worker and 0 or 1)
call('HSET', job, 'holder', worker, 'expires', now + lease)
-- To the sweep, a job in hand looks like one that is yet to be sent.
call('ZADD', sent_users, 'XX', now + lease, question)
call('ZADD', sent_nightly, 'XX', now + lease, question)
return { 'yours', now, tries, '', some }
