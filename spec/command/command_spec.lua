local h = require("spec.support.helpers")

describe("the command", function()
  local f = h.fixture()

  local function lunette(arguments, env) return f.folder:lunette(arguments, env) end
  local function fails(status, arguments, ...)
    local output, actual = lunette(arguments)
    h.contains(output, ...)
    assert.equal(status, actual)
  end
  local function size_of(name) return { string.unpack(">I4I4", h.read(f.folder.path .. "/" .. name), 17) } end

  it("draws the built-in demo", function()
    assert.same({ "", 0 }, { lunette("shot -o demo.png --size 320x180") })
    assert.same({ 320, 180, 25 }, size_of("demo.png"))
    f.screen:configure { width = 320, height = 180 }
    f.screen:mount(require("lunette").image("demo.png"))
    h.has_pixel(f.screen, 252, 30, { 0xf7, 0xf1, 0xda }) -- the moon
  end)

  it("names the cause of a failure", function()
    f.folder:write("bad.lua", "local ui = require('lunette')\nui.text { colour = '#fff' }")
    fails(1, "shot bad.lua -o out.png", "bad.lua:2:", "did you mean 'color'")
    f.folder:write(
      "lost.lua",
      "local ui = require('lunette')\nui.push { view = function() return ui.image 'x.png' end }"
    )
    fails(1, "shot lost.lua -o out.png --size 64x64", "lost.lua:2:", "x.png")
    assert.same({ 64, 64, 25 }, size_of("out.png"))
    fails(1, "shot missing -o out.png", "'missing'")
    fails(1, "shot -o no/folder.png --size 8x8", "no/folder.png")
    fails(2, "shot", "-o FILE.png")
    fails(2, "run --size 0x5", "0x5")
    fails(2, "jump", "unknown command")
    fails(0, "--help", "usage")
    fails(0, "--version", "lunette 0.")
  end)

  it("plays input before it draws, with a script in the place of the game", function()
    f.folder:write(
      "mod.lua",
      [[local ui = require("lunette")
      local function say(word) return function(event) print(word, event.text, ui.host.gold(), ui.data.day) end end
      ui.push { view = function()
        return ui.column { width = "100%", height = "100%",
          ui.button { name = "a", on_click = say("first"), on_enter = say("over") },
          ui.button { text = "Second", on_click = function() ui.after(3, function() print("late") end) end },
          ui.edit { on_submit = say("typed") } }
      end }]]
    )
    f.folder:write("game.lua", 'local screen = ... screen:host("gold", function() return 7 end) screen:set("day", 2)')
    local input = '--click a --click Second --press "down" --type -h --press "end enter" --hover 5,5 --wait 4'
    local expected = "over\tnil\t7\t2\nfirst\tnil\t7\t2\ntyped\t-h\t7\t2\nover\tnil\t7\t2\nlate\n"
    assert.same({ expected, 0 }, { lunette("shot mod.lua -o out.png --size 200x200 --host game.lua " .. input) })
    fails(1, "shot mod.lua -o out.png --click Third", "no view has the name or the text 'Third'", 'button "Second"')
    fails(1, "shot mod.lua -o out.png --press entr", "did you mean 'enter'")
    fails(2, "shot -o out.png --wait soon", "'soon'")
  end)

  it("makes a mod that runs, passes its spec and has no problems", function()
    fails(0, "new 'mods/100% mön/'", 'cd "mods/100% mön"')
    fails(0, "test 'mods/100% mön/spec'", "2 passed, 0 failed")
    fails(0, "check 'mods/100% mön'", "No problems in 1 menu.")
    fails(0, "shot 'mods/100% mön' -o out.png --size 400x300 --click '100% mön'")
    h.contains(h.read(f.folder.path .. "/mods/100% mön/.luarc.json"), ".types")
    for _, name in ipairs(h.files("assets/editor")) do
      assert.equal(h.read("assets/editor/" .. name), h.read(f.folder.path .. "/mods/100% mön/.types/" .. name))
    end
  end)

  it("overwrites nothing of a modder's", function()
    f.folder:write("mine/init.lua", "-- mine")
    f.folder:write("mine/.luarc.json", "{}")
    fails(1, "new mine", "there already")
    fails(1, "new mine/init.lua", "there already")
    fails(1, "new mine/init.lua/inner", "cannot write")
    fails(2, "new a:b", "cannot be named")
    fails(2, "new mods/Con", "for a device")
    fails(2, "new lpt1.x", "for a device")
    fails(2, "new", "NAME")
    fails(0, "types mine")
    local mine = f.folder.path .. "/mine/"
    assert.same({ "-- mine", "{}" }, { h.read(mine .. "init.lua"), h.read(mine .. ".luarc.json") })
    assert.is_true(h.exists(mine .. ".types/view.schema.json"))
  end)

  it("writes the types of a mod's schemas, as far as the mod loads", function()
    f.folder:write("cards/init.lua", [[local ui = require("lunette")
      local Rule = ui.schema("Rule", { note = print })
      ui.schema("Card", {
        raises = { description = "Adds\nto it.",
          arguments = { { "stat", { "might", "wits" } }, { "label?", "text" } } },
        rule = { arguments = {}, binder = Rule },
      })
      ui.host.deal()]])
    fails(0, "types cards", "did not load", "init.lua:8:")
    h.contains(
      h.read(f.folder.path .. "/cards/.types/schemas.lua"),
      "---@class schema.Rule.Attributes\n---@field note fun(...: any)\n",
      "---@field build fun(self: schema.Card, body: fun(d: schema.Card.Attributes),",
      '---@field raises fun(stat: "might"|"wits", label?: ui.Text) # Adds to it.\n',
      "---@field rule fun(block?: fun(d: schema.Rule.Attributes)): ui.Export\n"
    )
    f.folder:write("game.lua", 'local screen = ... screen:host("deal", function() end)')
    assert.same({ "", 0 }, { lunette("types cards --host game.lua") })
  end)

  local NO_VULKAN = { VK_ICD_FILENAMES = "none.json", VK_DRIVER_FILES = "none.json" }
  local it_without_vulkan = h.except_on_windows(it, "only Linux can hide Wine's drivers; see tools/packaging/check")

  it_without_vulkan("draws with OpenGL when there is no Vulkan device", function()
    f.folder:write("red.lua", [[local ui = require("lunette")
      ui.overlay { view = function() return ui.view { width = 5, height = 5, background = "#ff0000" } end }]])
    assert.same({ "", 0 }, { lunette("shot red.lua --size 8x8 -o fallen.png", NO_VULKAN) })
    assert.same({ "", 0 }, { lunette("shot red.lua --size 8x8 -o usual.png") })
    assert.equal(h.read(f.folder.path .. "/usual.png"), h.read(f.folder.path .. "/fallen.png"))
  end)

  it("says so when neither renderer has a device", function()
    fails(2, "run --renderer metal", "expected vulkan, opengl or opengl-es")
    local output, status = lunette("shot -o out.png", { LUNETTE_DEVICE = "Abacus" })
    h.contains(output, "no Vulkan device", "OpenGL failed too: no OpenGL device")
    assert.equal(1, status)
  end)

  it_without_vulkan("says so when the renderer that is asked for has no device", function()
    for _, arguments in ipairs { "shot -o out.png", os.getenv("DISPLAY") and "run" } do
      local output, status = lunette(arguments .. " --renderer vulkan", NO_VULKAN)
      h.contains(output, "no Vulkan device", "mesa-vulkan-drivers")
      assert.equal(1, status)
    end
  end)

  h.except_on_windows(it, "there is always a desktop")("says so when there is no display", function()
    local output, status = lunette("run", { DISPLAY = false, WAYLAND_DISPLAY = false })
    h.contains(output, "cannot open a window")
    assert.equal(1, status)
  end)

  it("runs specs, and fails if one does or if there is none", function()
    f.folder:write("spec/good_spec.lua", [[it("a", function() require("lunette.testing").screen {}:step() end)]])
    f.folder:write("bad_spec.lua", [[it("b", function() assert(false) end)]])
    fails(0, "test", "1 passed, 0 failed")
    fails(1, "test spec bad_spec.lua", "1 passed, 1 failed")
    fails(1, "test --filter=nothing", "no test ran")
  end)

  it("reads and shows numbers with a dot where the host's locale has a comma", function()
    local locale, env = f.folder:locale("de_DE")
    env.HOSTS_LOCALE = locale
    f.folder:write(
      "locale_spec.lua",
      [[it("a", function()
      local locale = assert(os.setlocale(os.getenv("HOSTS_LOCALE")))
      assert(tostring(1 / 2) == "0,5")
      local ui, screen = require("lunette"), require("lunette.testing").screen { width = 200 }
      local label = screen:mount(ui.text { text = 1 / 2, width = "12.5% + 0.5" })
      assert.same({ "0.5", 51 / 2 }, { label.text, (select(3, label:rect())) })
      assert(os.setlocale() == locale)
    end)]]
    )
    h.contains(lunette("test locale_spec.lua", env), "1 passed, 0 failed")
  end)

  local it_with_module = h.is_sanitized and function() end or h.except_on_windows(it, "the zip has no such module")
  it_with_module("has a module that plain busted loads", function()
    local busted = 'lua5.4 "$(command -v busted)" --cpath=%s spec/reactive spec/testing'
    local output, status = h.shell(busted:format(h.quote(h.build .. "/?.so")))
    h.contains(output, " 0 failures / 0 errors")
    assert.equal(0, status)
  end)
end)
