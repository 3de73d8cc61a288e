local ui = require("lunette")
local h = require("spec.support.helpers")
local rude = require("spec.support.rude_mods")

describe("a stranger", function()
  local f = h.fixture { width = 640, height = 480, quiet = true }

  local function load(id, text, options, manifest)
    f.folder:write(id .. "/init.lua", "local ui = require('lunette') " .. text)
    f.folder:write(id .. "/mod.json", manifest or "{}")
    return f.screen:load_mod(f.folder.path .. "/" .. id, options)
  end
  local function open(name)
    ui.push(name)
    f.screen:advance(0.2)
  end
  local function click(text) f.screen:click(f.screen:find { text = text }) end

  before_each(function() assert(load("game", rude.GAME)) end)

  it("has a permission only if it asks and the host grants", function()
    local asks, granted = '{ "permissions": ["preferences"] }', { permissions = { "preferences" } }
    local script = "ui.set_language('de')"
    h.contains(select(2, load("a", script, nil, asks)), "a/init.lua:1:", "permission 'preferences'")
    h.contains(select(2, load("a", script, nil, asks)), "asks for it, but the game has not granted it")
    local unasked = select(2, load("b", script, granted))
    h.contains(unasked, "permission 'preferences'", "its mod.json does not ask for it")
    assert.is_nil(unasked:find("granted"))
    h.contains(select(2, load("b", script)), "does not ask for it, and the game has not granted it")
    h.contains(select(2, load("c", script, granted, '{ "permissions": ["menu"] }')), "did you mean 'menus'")
    h.raises(function() load("c", "", { permissions = { "all" } }) end, "permission")
    assert(load("d", script, granted, asks))
    assert(load("e", "ui.set_language('fr')", { role = "game" }))
    assert.equal("fr", ui.language())
  end)

  it("is refused at its line", function()
    open("game:pause")
    for _, call in ipairs { "ui.pop()", "ui.close_all()", "ui.push 'game:main'", "ui.dialog { text = 'Hi' }" } do
      h.contains(select(2, load("a", call)), "a/init.lua:1:", "permission 'menus'")
    end
    h.contains(select(2, load("a", "ui.rebind('confirm', 'e')")), "a/init.lua:1:", "permission 'preferences'")
    h.contains(select(2, load("a", "ui.set_reduced_motion(true)")), "permission 'preferences'")
    assert.equal(1, ui.depth())
  end)

  it("opens its own menu from its item, and Escape closes that", function()
    assert(load("a", [[ui.extend("game:main", function(_, menu)
      ui.insert(menu.items, 2, { text = "Photo", on_select = function()
        ui.push { cancelable = false, view = function()
          return ui.button { text = "Shoot", on_key = function(event) event:stop() end } end }
      end })
    end)]]))
    open("game:main")
    assert.equal("Play Photo Exit", h.texts(ui.top().root))
    h.press(f.screen, "down enter")
    assert.equal("Shoot", f.screen:focused().text)
    f.screen:press("escape")
    assert.equal("main", ui.top().name)
  end)

  it("cannot empty the game's items", function()
    assert(load("a", "ui.extend('game:main', function(_, menu) ui.assign(menu.items, {}) end)"))
    open("game:main")
    h.reported(f.screen, "a/init.lua:1:", "permission 'menus'")
    assert.equal("Play Exit", h.texts(ui.top().root))
  end)

  it("rewords a label, and has dropdowns, tooltips and toasts in the game's menu", function()
    assert(load("a", [[ui.extend("game:pause", function(root)
      root:find("title").text = "Paused, with mods"
      root:add(ui.tooltip(ui.dropdown { name = "size", options = { "S", "M" }, value = ui.state("S") }, "A size"))
      ui.toast("Loaded")
    end)]]))
    open("game:pause")
    assert.equal("Paused, with mods", f.screen:find("title").text)
    assert.truthy(f.screen:find { text = "Loaded" })
    f.screen:click("size")
    f.screen:advance(0.2)
    click("M")
    assert.equal("M", f.screen:find("size").value)
    assert.equal("pause", ui.top().name)
  end)

  it("rebinds another's action only to the key that the player presses in a key field", function()
    assert(load("a", [[ui.push { view = function() return ui.column {
      ui.key_field { name = "real", action = "grab" },
      ui.button { name = "fake", role = "key field", on_key = function() ui.rebind("confirm", { "e" }) end } } end }]]))
    f.screen:click("real")
    f.screen:press("g")
    assert.equal("g", ui.keys("grab")[1])
    f.screen:click("fake")
    f.screen:press("x")
    h.reported(f.screen, "permission 'preferences'")
    assert.equal("enter", ui.keys("confirm")[1])
  end)

  it("leaves no preference behind when its load fails", function()
    local script = [[ui.rebind("confirm", { "e" }) ui.set_language("de") ui.set_reduced_motion(true) error("oops")]]
    local screen = require("lunette.testing").screen { storage = f.folder.path .. "/saves" }
    h.contains(select(2, screen:load_mod(f.folder:write("a.lua", "local ui = require('lunette') " .. script))), "oops")
    assert.same({ "en", false, "enter" }, { ui.language(), ui.input.reduced_motion, ui.keys("confirm")[1] })
    assert(screen:load_mod(f.folder:write("b.lua", "require('lunette').rebind('grab', 'g')")))
    screen:close()
    screen = require("lunette.testing").screen { storage = f.folder.path .. "/saves" }
    assert.same({ "enter", "g" }, { ui.keys("confirm")[1], ui.keys("grab")[1] })
    screen:close()
  end)

  it("has a limit of menus of its own", function()
    assert(load("a", [[for _ = 1, 257 do
      local ok, problem = pcall(ui.push, { view = function() return ui.text "Hi" end })
      if not ok then print(problem) end
    end]]))
    h.contains(f.screen:log()[1], "256 menus", "the mod 'a'")
    open("game:pause")
    assert.equal(257, ui.depth())
  end)

  it("cannot make the player wait for long", function()
    assert(load("a", [[local function go()
      ui.push { view = function() return ui.text "Hi" end, on_close = function() return 1490 end }:close()
    end go() ui.after(2, go)]]))
    f.screen:advance(3.2)
    assert.equal(0, f.screen:stats().menus)
  end)

  it("sets `cancelable` and `exclusive` on an open menu", function()
    local under = f.screen:mount(ui.view { width = 9, height = 9, position = "absolute", background = "#f00" })
    assert(load("a", [[local menu = ui.push { view = function() return ui.button "Hi" end,
      on_create = function(self) self.cancelable = false end }
      ui.on("hide", function() menu.exclusive, menu.cancelable = true, true end)]]))
    f.screen:press("escape")
    assert.equal(1, ui.depth())
    assert.equal(9, select(3, under:rect()))
    f.screen:emit("hide")
    f.screen:step()
    assert.equal(0, select(3, under:rect()))
    f.screen:press("escape")
    assert.equal(0, ui.depth())
  end)

  it("does not learn another's password", function()
    assert(load("bank", [[ui.menu { name = "login", state = { word = "" }, view = function(self)
      return ui.column { width = 200, ui.edit { name = "word", password = true, text = ui.bind(self.state, "word") } }
    end }]]))
    assert(load("a", [[ui.extend("bank:login", function(root, menu)
      local edit = root:find("word")
      for _, name in ipairs { "key", "key_up", "text", "input", "change", "submit" } do
        for _, view in ipairs { root, edit } do
          view:on(name, function(event) print(event.text or #event.key == 1 and event.key or "") end)
        end
      end
      ui.on("frame", function()
        print(menu.state.word or "")
        pcall(function() edit.password = false end)
        pcall(function() print(edit.text) end)
      end)
    end)]]))
    open("bank:login")
    f.screen:press("z")
    f.screen:type("zq")
    f.screen:press("enter")
    assert.matches("q", f.screen:find("word").text)
    assert.equal("", table.concat(f.screen:log()):gsub("%s", ""):match("[zq]") or "")
  end)

  it("does not show a password when it is reloaded", function()
    local script = "ui.push { name = 'x', view = function() return ui.column { width = 200, %s } end }"
    local mod = assert(load("a", script:format("ui.edit { password = true }")))
    f.screen:type("hunter2")
    f.folder:write("a/init.lua", "local ui = require('lunette') " .. script:format("ui.edit {}"))
    assert(mod:reload())
    assert.equal("", f.screen:focused().text)
  end)
end)
