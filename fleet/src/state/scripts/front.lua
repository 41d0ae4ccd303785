-- The last of the items that go ahead of the others, which has just come to the front.
local runs, turns, marks = unpack(KEYS)

local size = front_size(runs, turns, marks)
return { now, size > 0 and call('ZRANGE', turns, size - 1, size - 1) or {} }
