-- Sliding windows. Each key is a ZSet of admitted requests, scored by the microsecond they came.
--
-- KEYS has a key for each request. ARGV has the count, the window in milliseconds, and a unique member
-- for each request, so running a call twice counts nothing twice.
-- The reply has the microseconds that each request must wait, which is 0 for one that is admitted.
local call = redis.call
local count, window = tonumber(ARGV[1]), ARGV[2]
local time = call('TIME')
local now = time[1] * 1000000 + time[2]
local score, lapsed = string.format('%.0f', now), now - window * 1000

local function admit(key, member)
  call('ZADD', key, score, member)
  local used = call('ZCARD', key)
  -- Lapsed members only overstate the use, so a set with room to spare is trimmed just now and then.
  if used > count or used % 32 == 0 then
    used = used - call('ZREMRANGEBYSCORE', key, '-inf', lapsed)
  end
  if used <= count then
    call('PEXPIRE', key, window)
    return 0
  end
  call('ZREM', key, member)
  -- A place is free once the count-th newest request lapses.
  return call('ZRANGE', key, -count, -count, 'WITHSCORES')[2] - lapsed
end

local waits, refused = {}, {}
for k = 1, #KEYS do
  local key = KEYS[k]
  waits[k] = refused[key] or admit(key, ARGV[k + 2])
  if waits[k] > 0 then
    refused[key] = waits[k]
  end
end
return waits
