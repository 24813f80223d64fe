-- wrk script: sends the requests in a file in turn and checks every reply.
-- Arguments: the file, text that every reply must hold, text that marks a reply as counted, and
-- "once" to stop when each request has been counted. Each line is method, path, header, token, body.
local ffi = require('ffi')
ffi.cdef('typedef struct { long sec; long usec; } timeval; int gettimeofday(timeval *, void *);')

local function micros()
  local now = ffi.new('timeval')
  ffi.C.gettimeofday(now, nil)
  return tonumber(now.sec) * 1e6 + tonumber(now.usec)
end

local requests, sent, filler = {}, -1, nil
local expected, marked, once
counted, wrong, sample, began = 0, 0, '', 0

function init(args)
  expected, marked, once = args[2], args[3], args[4] == 'once'
  for line in io.lines(args[1]) do
    local method, path, header, token, body = line:match('([^\t]*)\t([^\t]*)\t([^\t]*)\t([^\t]*)\t(.*)')
    requests[#requests + 1] = wrk.format(method, path, { [header] = token }, body ~= '' and body or nil)
  end
  filler = wrk.format('GET', '/healthz')
end

function request()
  sent = sent + 1 -- wrk asks for one request that it does not send.
  if sent == 1 then
    began = micros()
  end
  if once and sent > #requests then
    return filler
  end
  return requests[(math.max(sent, 1) - 1) % #requests + 1]
end

local function report(start, good, bad, p99, example)
  print(string.format('RESULT %.0f %.0f %d %d %d %s', start, micros(), good, bad, p99, example))
end

function response(_, _, body)
  if not body:find(expected, 1, true) then
    if once and sent > #requests and body:find('alive', 1, true) then
      return
    end
    wrong, sample = wrong + 1, body
  elseif body:find(marked, 1, true) then
    counted = counted + 1
  end
  if once and counted + wrong == #requests then
    report(began, counted, wrong, 0, sample)
    os.exit(0)
  end
end

local worker
function setup(thread)
  worker = thread
end

function done(summary, latency)
  local failed = summary.errors.connect + summary.errors.read + summary.errors.write
  report(worker:get('began'), worker:get('counted'), worker:get('wrong') + failed, latency:percentile(99), worker:get('sample'))
end
