-- Takes a unit for each diner who may have one, and queues them as one message, in one atomic step.
-- KEYS: stream, gate, queued, won. ARGV: sale, queue limit, then for each entry its diner and its text.
-- Returns a verdict for each entry, numbered as in gate.go.
local noGate, admitted, wonBefore, noneLeft, queueFull = 0, 1, 2, 3, 4

local diners, verdicts = {}, {}
for i = 3, #ARGV, 2 do
  diners[#diners + 1] = ARGV[i]
  verdicts[#diners] = noGate
end
local left = tonumber(redis.call('HGET', KEYS[2], 'left'))
if not left then
  return verdicts
end

local queued = redis.call('HMGET', KEYS[3], unpack(diners))
local won = redis.call('SMISMEMBER', KEYS[4], unpack(diners))
local room = tonumber(ARGV[2]) - redis.call('HLEN', KEYS[3])
local entries, taken = {}, {}
for i, diner in ipairs(diners) do
  if won[i] == 1 then
    verdicts[i] = wonBefore
  elseif queued[i] or taken[diner] then
    verdicts[i] = admitted
  elseif #entries >= left then
    verdicts[i] = noneLeft
  elseif #entries >= room then
    verdicts[i] = queueFull
  else
    verdicts[i], taken[diner] = admitted, true
    entries[#entries + 1] = ARGV[2 * i + 2]
  end
end

if #entries > 0 then
  local message = redis.call('XADD', KEYS[1], '*', 'sale', ARGV[1], 'entries', table.concat(entries, ' '))
  local marks = {}
  for diner in pairs(taken) do
    marks[#marks + 1] = diner
    marks[#marks + 1] = message
  end
  redis.call('HSET', KEYS[3], unpack(marks))
  redis.call('HINCRBY', KEYS[2], 'left', -#entries)
  redis.call('HINCRBY', KEYS[2], 'generation', 1)
end
return verdicts
