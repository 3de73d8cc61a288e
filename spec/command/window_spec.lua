-- A real window on an X server, driven by xdotool and read back with xwd.
local h = require("spec.support.helpers")
local sleep = require("system").sleep

local MOD = [[
local ui = require("lunette")
local colors = { "#ff0000", "#00ff00", "#0000ff" }
ui.push(ui.menu {
  name = "main",
  state = { clicks = 0 },
  view = function(self)
    return ui.column { width = "100%", height = "100%",
      background = function() return colors[self.state.clicks + 1] end,
      ui.button { text = "Next", height = 40, on_click = function() self.state.clicks = self.state.clicks + 1 end },
      ui.edit { on_submit = function(event) print("submitted " .. event.text) end },
      ui.view { grow = 1, on_wheel = function(event) print("wheel " .. event.dy) end },
    }
  end,
})
]]

local describe_with_display = os.getenv("DISPLAY") and describe or pending
describe_with_display("lunette run", function()
  local folder, window, pid

  local function log() return h.read(folder.path .. "/log") end
  local function wait_for(what, done)
    for _ = 1, 600 do
      if done() then
        return
      end
      sleep(0.05)
    end
    error(("gave up waiting for %s. The log:\n%s"):format(what, log()), 2)
  end
  local function xdotool(arguments)
    local output, status = h.shell("xdotool " .. arguments:gsub("WINDOW", window))
    assert(status == 0, output)
  end
  local function color_at(x, y)
    local dump, status = h.shell("xwd -silent -id " .. window)
    if status ~= 0 then
      return nil
    end
    local function field(index) return (string.unpack(">I4", dump, 4 * index + 1)) end
    local at = field(0) + 12 * field(19) + y * field(12) + x * field(11) // 8
    return x < field(4) and y < field(5) and string.unpack("<I3", dump, at + 1)
  end
  local function wait_for_color(x, y, color)
    wait_for(("#%06x at (%d, %d)"):format(color, x, y), function() return color_at(x, y) == color end)
  end
  local function wait_for_log(text)
    wait_for(text, function() return log():find(text, 1, true) end)
  end
  local function wait_for_exit()
    wait_for("the exit", function() return log():find("status %d+") end)
    pid = nil
  end

  local function start(arguments)
    local script = "cd %s; : >log; ( XDG_DATA_HOME=$PWD %s run %s >>log 2>&1 & echo $! >pid; wait $!;"
      .. " echo status $? >>log ) >/dev/null 2>&1 &"
    h.shell(script:format(h.quote(folder.path), h.command, arguments))
    wait_for("a window", function()
      window = h.shell("xdotool search --onlyvisible --name '^Lunette$'"):match("^%d+")
      return window
    end)
    pid = h.read(folder.path .. "/pid")
    xdotool("windowfocus WINDOW")
  end

  before_each(function() folder = h.folder() end)
  after_each(function()
    if pid then
      h.shell("kill " .. pid)
      wait_for_exit()
    end
    folder:remove()
  end)

  it("takes input, follows its window, and reloads a saved script with its state", function()
    folder:write("mod.lua", MOD)
    start("mod.lua --size 320x240")
    wait_for_color(100, 200, 0xff0000)
    xdotool("mousemove --window WINDOW 100 20 click 1")
    wait_for_color(100, 200, 0x00ff00)

    h.shell("printf pasted | xclip -selection clipboard -loops 1 >/dev/null 2>&1")
    xdotool("key Tab type 'Hi x'")
    xdotool("key BackSpace ctrl+v Return mousemove --window WINDOW 100 200 click 5")
    wait_for_log("submitted Hi pasted\nwheel 1\n")

    folder:write("mod.lua", "local broken = = 1\n" .. MOD)
    wait_for_log("error: mod.lua:1:")
    assert.equal(0x00ff00, color_at(100, 200))
    folder:write("mod.lua", (MOD:gsub("#00ff00", "#00ffff")))
    wait_for_color(100, 200, 0x00ffff)

    for size = 1, 40 do
      xdotool(("windowsize WINDOW %d %d"):format(size * 15, size * 11))
    end
    wait_for_color(590, 430, 0x00ffff)
    xdotool("windowunmap --sync WINDOW sleep 0.2 windowmap --sync WINDOW windowfocus WINDOW")
    wait_for_color(590, 430, 0x00ffff)
    xdotool("key shift+Tab Return")
    wait_for_color(590, 430, 0x0000ff)

    xdotool("key Escape")
    wait_for_exit()
    h.contains(log(), "status 0")
    assert.equal(1, select(2, log():gsub("error", "")), log())
  end)

  it("shows the built-in demo", function()
    start("--size 640x360")
    wait_for_color(504, 60, 0xf7f1da) -- the moon
    xdotool("key Down Down Down Return")
    wait_for_color(320, 80, 0x1b2030) -- the inventory's panel
    xdotool("key Escape")
    wait_for_color(504, 60, 0xf7f1da)
    xdotool("key F12")
    wait_for_color(630, 300, 0x14171f) -- the inspector
    xdotool("key Up Up Up Up Return")
    wait_for_exit()
    h.contains(log(), "status 0")
    assert.is_nil(log():find("error"), log())
  end)
end)
