-- How long mods take to load, a save takes to show, and a runaway takes to stop. Times are by the wall.
local png = require("tools.art.png")
local support = require("bench.wide.support")
local system = require("system")
local testing = require("lunette.testing")

local FRAME, RUNS = 1 / 60, 9
local FONTS = "/usr/share/fonts/truetype/dejavu/"

local MOD = [[local ui = require("lunette")
local settings = ui.settings("main", function(s) s.toggle("shown", { default = true }) end)
ui.publish { greet = require("words").greet }
ui.on("tick", function() end)
ui.menu { name = "main", items = { { text = "One" }, { text = "Two" } } }
ui.extend("spec:pause", function(root) root:add(ui.button { text = "Mine", visible = settings.shown }) end)
ui.overlay { name = "panel", view = function() return ui.row { ui.image "icon.png", ui.text "Ready" } end }]]

local SAVED = [[local ui = require("lunette")
ui.theme("theme.json")
local word = require("word")
ui.push { name = "main", view = function() return ui.column { color = "$ink", ui.text(word), ui.load_view("card.json"),
  ui.text(ui.tr("hello")), ui.text { text = "Face", font = "face.ttf" }, ui.image "icon.png" } end }]]

---@param action function
---@return number milliseconds
local function timed(action)
  local start = system.monotime()
  action()
  return (system.monotime() - start) * 1000
end

---@param name string
---@param measure fun(run: integer): number
local function report(name, measure)
  local times = support.repeated(RUNS, measure)
  table.sort(times)
  print(("%-28s median %6.1f ms, worst %6.1f ms"):format(name, times[(RUNS + 1) // 2], times[RUNS]))
end

---@param color integer
---@return string
local function square(color)
  return png.encode(32, 32, function()
    return color
  end)
end

---@param folder string
local function time_loading(folder)
  for i = 1, 50 do
    local mod = ("%s/mods/mod%d/"):format(folder, i)
    support.write(mod .. "init.lua", MOD)
    support.write(mod .. "words.lua", "return { greet = function() return 'Hello' end }")
    support.write(mod .. "icon.png", square(i * 256 + 255))
    support.write(
      mod .. "mod.json",
      ('{ "dependencies": [%s] }'):format(i > 1 and ('"mod%d"'):format(i // 2) or "")
    )
  end
  report("load 50 mods", function()
    local screen, ui = testing.screen(), require("lunette")
    ui.push {
      name = "pause",
      view = function()
        return ui.column {}
      end,
    }
    local taken = timed(function()
      assert(#assert(screen:load_mods(folder .. "/mods")) == 50)
    end)
    screen:close()
    return taken
  end)
end

---@param folder string
local function time_saves(folder)
  local files = {
    { "word.lua", "return 'one'", "return 'two'" },
    { "card.json", '{ "type": "text", "text": "a" }', '{ "type": "text", "text": "b" }' },
    { "theme.json", '{ "ink": "#f00" }', '{ "ink": "#0f0" }' },
    { "locale/en.json", '{ "hello": "Hi" }', '{ "hello": "Ho" }' },
    { "icon.png", square(0xff0000ff), square(0x0000ffff) },
    {
      "face.ttf",
      support.shell("cat " .. FONTS .. "DejaVuSans.ttf"),
      support.shell("cat " .. FONTS .. "DejaVuSerif.ttf"),
    },
  }
  support.write(folder .. "/game/init.lua", SAVED)
  for _, file in ipairs(files) do
    support.write(folder .. "/game/" .. file[1], file[2])
  end
  local screen = testing.screen { width = 320, height = 240, watch = true, quiet = true }
  assert(screen:load_mod(folder .. "/game"))
  for _, file in ipairs(files) do
    report("save " .. file[1], function(run)
      local before = screen:pixels()
      support.write(folder .. "/game/" .. file[1], file[2 + run % 2])
      return timed(function()
        repeat
          system.sleep(FRAME)
          screen:step()
        until screen:pixels() ~= before
      end)
    end)
  end
  screen:close()
end

---@param folder string
local function time_runaways(folder)
  local worst, slowest = 0, ""
  for name, text in pairs((require("spec.support.runaways"))) do
    local screen = testing.screen()
    support.write(folder .. "/hostile.lua", ("require('lunette').on('go', function() %s end)"):format(text))
    assert(screen:load_mod(folder .. "/hostile.lua"))
    local taken = timed(function()
      screen:emit("go")
    end)
    assert(#screen:errors() > 0, name)
    screen:close()
    if taken > worst then
      worst, slowest = taken, name
    end
  end
  print(("%-28s %.1f ms: %s"):format("slowest runaway", worst, slowest))
end

local folder = support.new_folder()
time_loading(folder)
time_saves(folder)
time_runaways(folder)
support.remove_folder(folder)
