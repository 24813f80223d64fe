-- Acknowledges a message whose entries SQL has decided. A unit goes back to the gate only for a
-- diner who is still queued by this very message, so settling twice gives nothing back.
-- KEYS: stream, gate, queued, won. ARGV: group, message, then for each entry its diner and its outcome.
local diners = {}
for i = 3, #ARGV, 2 do
  diners[#diners + 1] = ARGV[i]
end

local waiting, winners, returned = {}, {}, 0
local queued = #diners > 0 and redis.call('HMGET', KEYS[3], unpack(diners)) or {}
for i, diner in ipairs(diners) do
  local outcome = ARGV[2 * i + 2]
  if outcome == 'won' then
    winners[#winners + 1] = diner
  end
  if queued[i] == ARGV[2] then
    waiting[#waiting + 1] = diner
    if outcome == 'return' then
      returned = returned + 1
    end
  end
end

if #waiting > 0 then
  redis.call('HDEL', KEYS[3], unpack(waiting))
end
if redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('HINCRBY', KEYS[2], 'left', returned)
  redis.call('HINCRBY', KEYS[2], 'generation', 1)
  if #winners > 0 then
    redis.call('SADD', KEYS[4], unpack(winners))
  end
end
redis.call('XACK', KEYS[1], ARGV[1], ARGV[2])
return redis.call('XDEL', KEYS[1], ARGV[2])
