-- Goes before every script. Times are Redis's, in milliseconds, so no two clocks are compared.
local call = redis.call
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- Redis would write a number out as a double, which takes several times as long.
local function whole(number)
  return string.format('%d', number)
end
local stamp = whole(now)

local function add_pack(item, pack)
  if pack ~= '' then
    call('HSET', item, '#' .. whole(call('HINCRBY', item, 'packs', '1')), pack)
  end
end

-- A queue's mark is the time up to which its messages have left it.
local function raise_mark(marks, queue, sent)
  sent = math.min(tonumber(sent), now)
  if sent > tonumber(call('HGET', marks, queue) or 0) then
    call('HSET', marks, queue, whole(sent))
  end
end

-- Gives a user's item its turn: after its owner's other items, and else in the round after the
-- one that is being served. So each owner has one item in a round. Within it they go as they came.
local function take_turn(run, turns, owners, prefix, index)
  local owner, is_question = unpack(call('HMGET', run, 'owner', 'question'))
  if is_question or not prefix:find('^users/') then
    return
  end
  local serving = math.floor(call('ZRANGE', turns, 0, 0, 'WITHSCORES')[2] or 0)
  call('ZREMRANGEBYSCORE', owners, '-inf', serving)
  local round = (call('ZSCORE', owners, owner or prefix) or serving) + 1
  local last = call('ZREVRANGEBYSCORE', turns, '(' .. round + 1, round, 'WITHSCORES', 'LIMIT', 0, 1)[2]
  call('ZADD', owners, round, owner or prefix)
  call('ZADD', turns, string.format('%.6f', last and last + 0.000001 or round), prefix .. index)
end

-- How many items go ahead of the others, or 0 while no run has another to go ahead of.
local function front_size(runs, turns, marks)
  local size = tonumber(call('HGET', marks, 'front') or 1)
  return call('SCARD', runs) > 1 and call('ZCARD', turns) > size and size or 0
end

-- Opens items until the run has its share of the lane's window, and returns their indices.
-- This shard has one in every `shards` of the run's items.
local function admit(run, open, again, due, runs, turns, owners, window, shards, prefix)
  local admitted = {}
  if call('HEXISTS', run, 'cancelled') == 1 then
    return admitted
  end
  local share = math.max(1, math.floor(window / shards / math.max(1, call('SCARD', runs))))
  for _ = call('ZCARD', open) + 1, share do
    local index = call('LPOP', again)
    if not index then
      index = call('HGET', run, 'next')
      if tonumber(index) >= tonumber(call('HGET', run, 'items')) then
        break
      end
      call('HINCRBY', run, 'next', shards)
    end
    call('ZADD', open, 0, index)
    call('ZADD', due, now, prefix .. index)
    take_turn(run, turns, owners, prefix, index)
    admitted[#admitted + 1] = index
  end
  return admitted
end

local function is_over(run, open, again)
  local fields = call('HMGET', run, 'cancelled', 'sealed', 'next', 'items')
  local all_admitted = fields[2] and tonumber(fields[3]) >= tonumber(fields[4]) and call('LLEN', again) == 0
  return (call('ZCARD', open) == 0 and (fields[1] or all_admitted)) and 1 or 0
end

