-- Sliding windows. Each key is a ZSet of admitted requests, scored by the microsecond they came.
--
-- ARGV has, for each key: a unique name, the count, the window in milliseconds, the number of requests.
-- The reply has, for each key: how many were admitted, and the microseconds the others must wait.
local call = redis.call
local time = call('TIME')
local now = time[1] * 1000000 + time[2]
local score = string.format('%.0f', now)

-- The members of a call are always the same, so running it twice counts nothing twice.
local function member(name, place)
  return place == 1 and name or name .. place
end

local reply = {}
for k = 1, #KEYS do
  local key, name, window = KEYS[k], ARGV[4 * k - 3], ARGV[4 * k - 1]
  local count, asked = tonumber(ARGV[4 * k - 2]), tonumber(ARGV[4 * k])
  local admitted, wait = asked, 0

  -- Lapsed members only overstate the use, so a small set with room to spare needs no trimming.
  local used = call('ZCARD', key)
  if used + asked > count or used > 32 then
    used = used - call('ZREMRANGEBYSCORE', key, '-inf', now - window * 1000)
  end
  if used + asked > count then
    -- Take back what an earlier run of this same call admitted.
    local place = 1
    while place <= asked and call('ZREM', key, member(name, place)) == 1 do
      used, place = used - 1, place + 1
    end
    admitted = math.max(0, math.min(asked, count - used))
  end

  if admitted > 0 then
    local entries = { score, name }
    for place = 2, admitted do
      entries[2 * place - 1], entries[2 * place] = score, member(name, place)
    end
    call('ZADD', key, unpack(entries))
    call('PEXPIRE', key, window)
  end
  if admitted < asked then
    -- A place is free once the count-th newest request lapses.
    wait = call('ZRANGE', key, -count, -count, 'WITHSCORES')[2] + window * 1000 - now
  end
  reply[2 * k - 1], reply[2 * k] = admitted, wait
end
return reply
