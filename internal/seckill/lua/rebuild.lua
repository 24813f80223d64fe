-- Makes the gate equal SQL's free units less the unprocessed entries. It does nothing if the gate
-- has moved since the generation that was read before SQL was: then it is working, not stuck.
-- KEYS: stream, gate, queued, won. ARGV: that generation (or ''), free units, seconds to keep the keys.
local gate = redis.call('HMGET', KEYS[2], 'generation', 'left')
if (gate[1] or '') == ARGV[1] then
  if redis.call('XLEN', KEYS[1]) == 0 then
    redis.call('DEL', KEYS[3]) -- With the stream gone, nobody is queued.
  end
  local unprocessed = redis.call('HLEN', KEYS[3])
  local left = math.max(0, ARGV[2] - unprocessed)
  -- An entry may be committed and not yet settled, and so be counted twice: only raise the gate then.
  if unprocessed > 0 then
    left = math.max(left, tonumber(gate[2]) or 0)
  end
  if left ~= tonumber(gate[2]) then
    redis.call('HSET', KEYS[2], 'left', left)
    redis.call('HINCRBY', KEYS[2], 'generation', 1)
  end
end
for i = 2, 4 do
  redis.call('EXPIRE', KEYS[i], ARGV[3])
end
return 0
