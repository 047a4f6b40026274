-- For wrk. Arguments: the keys, with commas between; a body, in which %d counts up; and paths to take in turn.
local keys, paths, body, count = {}, {}, nil, 0

function init(args)
  for key in args[1]:gmatch("[^,]+") do table.insert(keys, key) end
  for path in args[3]:gmatch("[^,]+") do table.insert(paths, path) end
  body = args[2]
  count = os.time() % 100000 * 10000000
end

function request()
  count = count + 1
  local headers = { ["Authorization"] = "Bearer " .. keys[count % #keys + 1], ["Content-Type"] = "application/json" }
  local path = paths[count % #paths + 1]
  if body == "" then return wrk.format("GET", path, headers) end
  return wrk.format("POST", path, headers, body:format(count))
end
