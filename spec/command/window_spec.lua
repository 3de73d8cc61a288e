-- A real window on an X server, driven by xdotool and read back with xwd.
local h = require("spec.support.helpers")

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

local function test_window(system)
  local w = require("spec.support.window").fixture("Lunette")

  local function start(arguments, environment)
    w.start(("LUNETTE_WINDOW_SYSTEM=%s %s %s run %s"):format(system, environment or "", h.command, arguments))
  end

  it("takes input, follows its window, and reloads a saved script with its state", function()
    w.folder:write("mod.lua", MOD)
    start("mod.lua --size 320x240")
    w.wait_for_color(100, 200, 0xff0000)
    w.xdotool("mousemove --window WINDOW 100 20 click 1")
    w.wait_for_color(100, 200, 0x00ff00)

    h.shell("printf pasted | xclip -selection clipboard -loops 1 >/dev/null 2>&1")
    w.xdotool("key Tab type 'Hi x'")
    w.xdotool("key BackSpace ctrl+v Return mousemove --window WINDOW 100 200 click 5")
    w.wait_for_log("submitted Hi pasted\nwheel 1\n")

    w.folder:write("mod.lua", "local broken = = 1\n" .. MOD)
    w.wait_for_log("error: mod.lua:1:")
    assert.equal(0x00ff00, w.color_at(100, 200))
    w.folder:write("mod.lua", (MOD:gsub("#00ff00", "#00ffff")))
    w.wait_for_color(100, 200, 0x00ffff)

    for size = 1, 40 do
      w.xdotool(("windowsize WINDOW %d %d"):format(size * 15, size * 11))
    end
    w.wait_for_color(590, 430, 0x00ffff)
    w.xdotool("windowunmap --sync WINDOW sleep 0.2 windowmap --sync WINDOW windowfocus WINDOW")
    w.wait_for_color(590, 430, 0x00ffff)
    w.xdotool("key shift+Tab Return")
    w.wait_for_color(590, 430, 0x0000ff)

    w.xdotool("key Escape")
    w.wait_for_exit()
    h.contains(w.log(), "status 0")
    assert.equal(1, select(2, w.log():gsub("error", "")), w.log())
  end)

  it("stays open when a popup closes, and when the last menu closes over an overlay", function()
    w.folder:write("mod.lua", [[
local ui = require("lunette")
local hud = ui.overlay { view = function()
  return ui.column { width = "100%", height = "100%", background = "#ff0000",
    ui.dropdown { height = 40, options = { "a", "b" } } }
end }
local function cover() return ui.view { width = "100%", height = "100%", background = "#0000ff" } end
ui.action("pause", { keys = "p", on_press = function() ui.push { view = cover } end })
ui.action("leave", { keys = "q", on_press = function() hud:close() ui.toast("Bye") end })
]])
    start("mod.lua --size 320x240")
    w.wait_for_color(100, 230, 0xff0000)
    w.xdotool("mousemove --window WINDOW 100 20 click 1 sleep 0.3 key Escape sleep 0.5")
    for _, keys in ipairs { "Escape", "q Escape" } do
      w.wait_for_color(100, 230, 0xff0000)
      w.xdotool("key p")
      w.wait_for_color(100, 230, 0x0000ff)
      w.xdotool("key " .. keys .. " sleep 0.5")
    end
    w.wait_for_exit()
    h.contains(w.log(), "status 0")
  end)

  describe("in a keyboard layout", function()
    local KEYS = [[
local ui = require("lunette")
for _, key in ipairs { "1", "?", "@", "m", "ö", "@w", "keypad_add", "mouse_4", "shift+2" } do
  ui.action("on " .. key, { keys = key, on_press = function() print(key .. " is " .. ui.printed_key(key)) end })
end
local edit = ui.edit { text = "ab", on_submit = function(event) print("submitted " .. event.text) end }
ui.action("chat", { keys = "f1", on_press = function() edit:focus() end })
ui.overlay { view = function() return ui.view { width = "100%", height = "100%", background = "#ff0000", edit } end }
]]
    -- xdotool takes a number as an X keycode, which is a position.
    local function play(layout, keys, log)
      assert.equal(0, select(2, h.shell("setxkbmap " .. layout)))
      w.folder:write("mod.lua", KEYS)
      start("mod.lua --size 320x240")
      w.wait_for_color(100, 200, 0xff0000)
      w.xdotool(keys)
      w.wait_for_log(log)
    end
    -- The server would put its own layout back when xdotool's keyboard is first used.
    before_each(function() h.shell("xdotool key Shift_L") end)
    after_each(function() h.shell("setxkbmap us") end)

    it("takes French digits, signs and positions", function()
      play("fr", "key 10 50+11 50+58 47 25 86", "1 is 1\nshift+2 is shift+2\n? is ?\nm is m\n@w is z\nkeypad_add is")
    end)

    it("takes German letters, and signs that need Shift or AltGr", function()
      play("de", "key 47 50+20 108+24 mousemove --window WINDOW 9 200 click 8", "ö is ö\n? is ?\n@ is @\nmouse_4 is")
    end)

    it("takes Latin actions and shortcuts in Russian", function()
      play("ru", "key 58 25 F1 sleep 0.3 key 37+38 37+54 37+55 37+55 Return", "m is m\n@w is ц\nsubmitted abab\n")
    end)
  end)

  for _, way in ipairs {
    { "when it is asked to", "--renderer opengl" },
    { "ES when it is asked to", "--renderer opengl-es" },
    { "when there is no Vulkan driver", "" },
  } do
    it("draws with OpenGL " .. way[1], function()
      w.folder:write("mod.lua", MOD)
      start("mod.lua --size 320x240 " .. way[2], "VK_ICD_FILENAMES=none.json VK_DRIVER_FILES=none.json")
      w.wait_for_color(100, 200, 0xff0000)
      w.xdotool("mousemove --window WINDOW 100 20 click 1 windowsize WINDOW 400 300")
      w.wait_for_color(390, 290, 0x00ff00)
      w.xdotool("key Escape")
      w.wait_for_exit()
      assert.equal("status 0\n", w.log())
    end)
  end

  local function size() return h.shell("xdotool getwindowgeometry " .. w.id):match("Geometry: (%S+)") end

  it("shrinks in proportion to fit the screen", function()
    local width = tonumber(h.shell("xdotool getdisplaygeometry"):match("%d+"))
    w.folder:write("mod.lua", MOD)
    start(("mod.lua --size %dx400"):format(2 * width))
    w.wait_for_color(width - 1, 199, 0xff0000)
    assert.equal(width .. "x200", size())
  end)

  describe("on a monitor of twice the usual density", function()
    local function set_dpi(dpi)
      h.shell(("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: %d'"):format(dpi))
    end
    before_each(function() set_dpi(192) end)
    after_each(function() set_dpi(96) end)

    it("is twice as large, and so is all in it", function()
      w.folder:write("mod.lua", MOD)
      start("mod.lua --size 320x240")
      w.wait_for_color(630, 470, 0xff0000)
      assert.equal("640x480", size())
      w.xdotool("mousemove --window WINDOW 100 70 click 1")
      w.wait_for_color(630, 470, 0x00ff00)
    end)
  end)

  it("shows the built-in demo", function()
    start("--size 640x360")
    w.wait_for_color(504, 60, 0xf7f1da) -- the moon
    w.xdotool("key Down Down Down Return")
    w.wait_for_color(320, 80, 0x1b2030) -- the inventory's panel
    w.xdotool("key Escape")
    w.wait_for_color(504, 60, 0xf7f1da)
    w.xdotool("key F12")
    w.wait_for_color(630, 300, 0x14171f) -- the inspector
    w.xdotool("key Up Up Up Up Return")
    w.wait_for_exit()
    h.contains(w.log(), "status 0")
    assert.is_nil(w.log():find("error"), w.log())
  end)
end

local describe_with_display = require("spec.support.window").describe_with_display
describe_with_display("lunette run on GLFW", function() test_window("glfw") end)
if require("spec.support.window").has_sdl3() then
  describe_with_display("lunette run on SDL 3", function() test_window("sdl") end)
end
