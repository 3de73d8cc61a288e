-- Plays each demo for ten simulated minutes with seeded input, with the collector running, and prints what its
-- frames cost. Arguments are the mods to play.
local testing = require("lunette.testing")

local FRAMES, WIDTH, HEIGHT = 10 * 60 * 60, 1280, 800
-- A very busy player: something happens in one frame of three.
local IDLE_FRAMES = 2

local KEYS = { "up", "down", "left", "right", "tab", "enter", "space", "escape", "backspace", "page_down" }
for _, key in ipairs { "up", "down", "left", "right", "tab", "enter", "pad_r1", "pad_a", "ctrl+a", "ctrl+z" } do
  KEYS[#KEYS + 1] = key
end
local TEXTS = { "a", "e", " ", "7", "é", "日本", "سلام" }

---@param list any[]
---@return any
local function pick(list)
  return list[math.random(#list)]
end

-- Each takes one frame.
---@type fun(screen: any, x: number, y: number)[]
local ACTIONS = {
  function(screen, x, y)
    screen:move(x, y)
  end,
  function(screen, x, y)
    screen:click(x, y)
  end,
  function(screen, x, y)
    screen[pick { "down", "up", "up" }](screen, x, y, pick { "left", "left", "right" })
  end,
  function(screen, x, y)
    screen:wheel(x, y, pick { -1, 1 })
  end,
  function(screen)
    screen:press(pick(KEYS))
  end,
  function(screen)
    screen:press(pick(KEYS))
  end,
  function(screen)
    screen:type(pick(TEXTS))
  end,
}

---@param path string
---@return number[] microseconds of each frame, in rising order
---@return integer changed how many frames changed the picture
local function play(path)
  math.randomseed(1)
  local screen = testing.screen { width = WIDTH, height = HEIGHT }
  local mod, times, changed = assert(screen:load_mod(path)), {}, 0
  for frame = 1, FRAMES do
    local action = ACTIONS[math.random(#ACTIONS * (IDLE_FRAMES + 1))]
    local x, y, started = math.random(WIDTH), math.random(HEIGHT), os.clock()
    if action then
      action(screen, x, y)
    else
      screen:step()
    end
    times[frame] = (os.clock() - started) * 1e6
    local stats = screen:stats()
    changed = changed + (stats.bytes > 0 and 1 or 0)
    if stats.views == 0 then -- the player chose to quit
      mod:unload()
      mod = assert(screen:load_mod(path))
    end
  end
  screen:close()
  table.sort(times)
  return times, changed
end

local ROW = "%-22s %8s %10s %8s %10s %9s"
print(ROW:format("demo", "changed", "median us", "p99 us", "p99.9 us", "worst us"))
for _, path in ipairs(arg) do
  local times, changed = play(path)
  local cells = {}
  for i, share in ipairs { 0.5, 0.99, 0.999, 1 } do
    cells[i] = ("%.0f"):format(times[math.ceil(share * FRAMES)])
  end
  print(ROW:format(path, changed, table.unpack(cells)))
end
