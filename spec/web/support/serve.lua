-- lua5.4 spec/web/support/serve.lua FOLDER [PORT]: serves the folder's files on the loopback, and prints their address.
-- That is in a sub-folder, so that a link from the root of the host fails here as it would for somebody else.
local lfs = require("lfs")
local socket = require("socket")

local PREFIX = "/some/where/"
local TYPES = {
  css = "text/css",
  html = "text/html; charset=utf-8",
  js = "text/javascript",
  json = "application/json",
  png = "image/png",
  svg = "image/svg+xml",
  txt = "text/plain; charset=utf-8",
  wasm = "application/wasm",
}

local folder = assert(arg[1], "usage: serve.lua FOLDER [PORT]")

local function file_for(target)
  local path = require("socket.url").unescape(target:match("^[^?]*"))
  if path:sub(1, #PREFIX) ~= PREFIX or path:find("..", 1, true) then
    return nil
  end
  path = (folder .. "/" .. path:sub(#PREFIX + 1)):gsub("/$", "/index.html")
  return lfs.attributes(path, "mode") == "file" and path or nil
end

local function response(target)
  local path = file_for(target)
  if not path then
    -- Browsers ask for this by themselves, for a page that names no icon.
    local status = target == "/favicon.ico" and "204 No Content" or "404 Not Found"
    return ("HTTP/1.1 %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"):format(status)
  end
  local file <close> = assert(io.open(path, "rb"))
  local body = file:read("a")
  return table.concat({
    "HTTP/1.1 200 OK",
    "Content-Type: " .. (TYPES[path:match("%.(%w+)$")] or "application/octet-stream"),
    "Content-Length: " .. #body,
    "Cache-Control: max-age=" .. (arg[2] and 0 or 600),
    "Connection: close",
    "",
    body,
  }, "\r\n")
end

local function answer(client)
  client:settimeout(10)
  local request = client:receive("*l")
  local header = request
  while header and header ~= "" do
    header = client:receive("*l")
  end
  if header then
    client:send(response(request:match("^GET (%S+)") or ""))
  end
  client:close()
end

local listener = assert(socket.bind("127.0.0.1", tonumber(arg[2]) or 0, 128))
print(("http://127.0.0.1:%s%s"):format(select(2, listener:getsockname()), PREFIX))
io.stdout:flush()

-- A browser opens connections that it may never use, so each waits until it has something to say.
local waiting = { [listener] = true }
while true do
  local sockets = {}
  for each in pairs(waiting) do
    sockets[#sockets + 1] = each
  end
  for _, ready in ipairs((socket.select(sockets))) do
    if ready == listener then
      waiting[assert(listener:accept())] = true
    else
      waiting[ready] = nil
      answer(ready)
    end
  end
end
