-- Headless Chromium, driven by WebDriver. Elements are named by CSS selectors, and a call waits for its element.
local background = require("spec.web.support.background")
local h = require("spec.support.helpers")
local http = require("socket.http")
local json = require("dkjson")
local ltn12 = require("ltn12")
local mime = require("mime")
local socket = require("socket")

local PATIENCE = 60 -- seconds
local ELEMENT = "element-6066-11e4-a52e-4f735466cecf"

local FLAGS = {
  "--headless",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  -- Emulating a GPU is only for WebGL. The pages themselves draw quicker without it.
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
  "--force-color-profile=srgb",
  "--hide-scrollbars",
  "--disable-dev-shm-usage",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  -- A request for any other host fails at once, which the page's log then shows.
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
}

local KEYS = {
  backspace = "\u{E003}",
  tab = "\u{E004}",
  enter = "\u{E006}",
  shift = "\u{E008}",
  ctrl = "\u{E009}",
  alt = "\u{E00A}",
  escape = "\u{E00C}",
  space = "\u{E00D}",
  page_up = "\u{E00E}",
  page_down = "\u{E00F}",
  ["end"] = "\u{E010}",
  home = "\u{E011}",
  left = "\u{E012}",
  up = "\u{E013}",
  right = "\u{E014}",
  down = "\u{E015}",
  delete = "\u{E017}",
}
for number = 1, 12 do
  KEYS["f" .. number] = utf8.char(0xE030 + number)
end

-- An empty table would be sent as a list.
local function object(fields) return setmetatable(fields or {}, { __jsontype = "object" }) end

http.TIMEOUT = 2 * PATIENCE

local function request(method, url, fields)
  local body, parts = method == "POST" and json.encode(object(fields)) or "", {}
  local _, status = assert(http.request {
    method = method,
    url = url,
    headers = { ["Content-Type"] = "application/json", ["Content-Length"] = #body },
    source = ltn12.source.string(body),
    sink = ltn12.sink.table(parts),
  })
  local value = assert(json.decode(table.concat(parts))).value
  if status ~= 200 then
    error(value.message, 0)
  end
  return value
end

local Browser = {}
Browser.__index = Browser

-- Any command of WebDriver, by its path below the session's.
function Browser:command(method, path, fields) return request(method, self.session .. path, fields) end

-- Any command of the DevTools protocol, such as "Input.imeSetComposition".
function Browser:devtools(name, parameters)
  return self:command("POST", "/goog/cdp/execute", { cmd = name, params = object(parameters) })
end

-- Loads a path of the site, or a whole address. It always loads the page anew, even if only the fragment differs.
function Browser:open(path)
  if path:find("#") then
    self:command("POST", "/url", { url = "about:blank" })
  end
  self:command("POST", "/url", { url = path:find("^%a+:") and path or self.site .. path })
end

function Browser:reload() self:command("POST", "/refresh") end

-- The page's address, from the root of the site.
function Browser:path() return self:command("GET", "/url"):sub(#self.site + 1) end

-- Runs the body of an async function in the page, with the values in `args`, and gives what it returns.
function Browser:run(script, ...)
  local wrapped = ("return (async (...args) => { %s\n})(...arguments);"):format(script)
  return self:command("POST", "/execute/sync", { script = wrapped, args = { ... } })
end

-- Runs the script until it returns something other than null, undefined or false, and gives that.
function Browser:wait(script, ...)
  local deadline = socket.gettime() + PATIENCE
  while socket.gettime() < deadline do
    local value = self:run(script, ...)
    if value then
      return value
    end
    socket.sleep(0.03)
  end
  error(("waited in vain for: %s %s\n%s"):format(script, json.encode { ... }, table.concat(self:errors(), "\n")), 2)
end

-- The element, which may be passed to a script.
function Browser:find(selector) return self:wait("return document.querySelector(args[0])", selector) end

function Browser:text(selector) return self:run("return args[0].innerText", self:find(selector)) end

local function pointer(browser, kind, actions)
  local source = { type = "pointer", id = kind, parameters = { pointerType = kind }, actions = actions }
  browser:command("POST", "/actions", { actions = { source } })
end

local function move_to(browser, selector, x, y)
  local element = browser:find(selector)
  browser:run("args[0].scrollIntoView({ block: 'nearest', behavior: 'instant' })", element)
  local box = browser:run("return args[0].getBoundingClientRect()", element)
  return {
    type = "pointerMove",
    x = math.floor(box.x + (x or box.width / 2)),
    y = math.floor(box.y + (y or box.height / 2)),
  }
end

local DOWN, UP = { type = "pointerDown", button = 0 }, { type = "pointerUp", button = 0 }

-- These three act on the middle of the element, or on a point in CSS pixels from its top left corner.
function Browser:hover(selector, x, y) pointer(self, "mouse", { move_to(self, selector, x, y) }) end
function Browser:click(selector, x, y) pointer(self, "mouse", { move_to(self, selector, x, y), DOWN, UP }) end
function Browser:tap(selector, x, y) pointer(self, "touch", { move_to(self, selector, x, y), DOWN, UP }) end

local function play_chords(browser, chords)
  local actions = {}
  for _, chord in ipairs(chords) do
    for index = 1, #chord do
      actions[#actions + 1] = { type = "keyDown", value = chord[index] }
    end
    for index = #chord, 1, -1 do
      actions[#actions + 1] = { type = "keyUp", value = chord[index] }
    end
  end
  browser:command("POST", "/actions", { actions = { { type = "key", id = "keyboard", actions = actions } } })
end

-- Presses keys that are between spaces, as in "ctrl+a down enter".
function Browser:press(keys)
  local chords = {}
  for word in keys:gmatch("%S+") do
    local chord = {}
    for name in word:gmatch("[^+]+") do
      chord[#chord + 1] = KEYS[name] or name
    end
    chords[#chords + 1] = chord
  end
  play_chords(self, chords)
end

-- Types into whatever has the focus, a key at a time.
function Browser:type(text)
  local chords = {}
  for character in text:gmatch(utf8.charpattern) do
    chords[#chords + 1] = { character == "\n" and KEYS.enter or character }
  end
  play_chords(self, chords)
end

-- The options are `width`, `height`, `density`, `dark`, and `phone`, which also turns touch on.
function Browser:display(options)
  local phone = options.phone or false
  self:devtools("Emulation.setDeviceMetricsOverride", {
    width = options.width or (phone and 360 or 1440),
    height = options.height or (phone and 740 or 900),
    deviceScaleFactor = options.density or 1,
    mobile = phone,
  })
  self:devtools("Emulation.setTouchEmulationEnabled", { enabled = phone })
  local scheme = { name = "prefers-color-scheme", value = options.dark and "dark" or "light" }
  self:devtools("Emulation.setEmulatedMedia", { features = { scheme } })
end

-- Writes a PNG of the window, or of one element.
function Browser:screenshot(path, selector)
  local element = selector and "/element/" .. self:find(selector)[ELEMENT] or ""
  local file <close> = assert(io.open(path, "wb"))
  file:write((mime.unb64(self:command("GET", element .. "/screenshot"))))
  return path
end

-- Returns and clears the errors in the console: exceptions, console.error, and requests that failed or were refused.
function Browser:errors()
  local messages = {}
  for _, entry in ipairs(self:command("POST", "/se/log", { type = "browser" })) do
    messages[#messages + 1] = entry.message
  end
  return messages
end

-- Leaves the page, and forgets all that the site has stored.
function Browser:forget()
  self:command("DELETE", "/actions")
  self:open("about:blank")
  local stores = "local_storage,indexeddb,cache_storage,cookies"
  self:devtools("Storage.clearDataForOrigin", { origin = self.site:match("^http://[^/]+"), storageTypes = stores })
end

function Browser:close()
  local closed, problem = pcall(self.command, self, "DELETE", "")
  self.stop_driver()
  assert(closed, problem)
end

-- Starts a browser, whose paths begin at the address `site`.
return function(site)
  local port, stop_driver = background("chromedriver --port=0", "successfully on port (%d+)")
  local flags = { table.unpack(FLAGS) }
  if h.shell("id -u") == "0\n" then
    -- Chromium does not start as root without it.
    flags[#flags + 1] = "--no-sandbox"
  end
  local driver = ("http://127.0.0.1:%s/session"):format(port)
  local capabilities = {
    ["goog:chromeOptions"] = { args = flags },
    ["goog:loggingPrefs"] = { browser = "SEVERE" },
    timeouts = { script = PATIENCE * 1000, pageLoad = PATIENCE * 1000 },
  }
  local session = request("POST", driver, { capabilities = { alwaysMatch = capabilities } }).sessionId
  return setmetatable({ session = driver .. "/" .. session, site = site, stop_driver = stop_driver }, Browser)
end
