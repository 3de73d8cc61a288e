local ui = require("lunette")
local h = require("spec.support.helpers")
local testing = require("lunette.testing")

local function menu(view)
  return ui.push { view = view or function() return ui.button { text = "Resume" } end }
end

-- An action that logs "+name" and "-name".
local function logged(log, name, options)
  options.on_press = function() log[#log + 1] = "+" .. name end
  options.on_release = function(event) log[#log + 1] = "-" .. name .. (event.cancelled and "!" or "") end
  return ui.action(name, options)
end

-- Gives the log as one string, and clears it.
local function taken(log)
  local text = table.concat(log, " ")
  for index in ipairs(log) do
    log[index] = nil
  end
  return text
end

describe("with no menu open", function()
  local f = h.fixture()

  it("the game has every key and stick until an overlay has the focus", function()
    local button
    ui.overlay {
      view = function()
        button = ui.button { text = "Map", on_click = error }
        return ui.view { button }
      end,
    }
    f.screen:step()
    for key in ("up down tab space enter escape pad_a pad_down pad_b page_down w shift mouse_4"):gmatch("%S+") do
      assert.is_false(f.screen:press(key), key)
    end
    assert.same({ false, false }, { f.screen:axis("left_y", 1), (f.screen:axis("left_y", 0)) })
    assert.is_nil(ui.focused())
    button:focus()
    f.screen:step()
    assert.same({ true, false }, { f.screen:press("escape"), (f.screen:press("space")) })
    assert.is_nil(ui.focused())
  end)

  it("a stick's dead zone is round", function()
    f.screen:axis("left_x", 0.1875)
    assert.equal(0, ui.input.left_x)
    f.screen:axis("left_y", 0.1875)
    assert.same({ 0.1875, 0.1875 }, { ui.input.left_x, ui.input.left_y })
    f.screen:axis("left_x", 0)
    assert.equal(0, ui.input.left_y)
  end)
end)

describe("an action", function()
  local f = h.fixture()
  local log
  before_each(function() log = {} end)

  it("has the context of where it was made, however deep", function()
    logged(log, "any", { keys = "k" })
    logged(log, "walk", { keys = "k", context = "game" })
    logged(log, "menus", { keys = "k", context = "menu" })
    ui.overlay {
      view = function()
        ui.effect(function() logged(log, "effect", { keys = "k" }) end)
        return ui.show {
          when = true,
          view = function()
            logged(log, "hud", { keys = "k" })
            return ui.view {}
          end,
        }
      end,
    }
    local function fired()
      f.screen:step()
      f.screen:key_down("k")
      table.sort(log)
      local text = taken(log)
      f.screen:key_up("k")
      taken(log)
      return text
    end
    assert.equal("+any +effect +hud +walk", fired())
    menu(function()
      logged(log, "sort", { keys = "k" })
      return ui.view {}
    end)
    assert.equal("+any +menus +sort", fired())
    menu()
    assert.equal("+any +menus", fired())
  end)

  it("is released after a blur, a rebinding, a menu, and its own end", function()
    local action = logged(log, "talk", { keys = "v", context = "game" })
    local opened
    for _, interrupt in ipairs {
      function() f.screen:window_focus(false) end,
      function() ui.rebind("talk", { "b", "n" }) end,
      function() opened = menu() end,
      function() action:cancel() end,
    } do
      local key = ui.keys("talk")[1]
      f.screen:key_down(key)
      f.screen:key_down(key)
      interrupt()
      f.screen:step()
      f.screen:key_up(key)
      opened = opened and opened:close() and nil
      f.screen:settle()
    end
    assert.equal("+talk -talk! +talk -talk +talk -talk! +talk -talk!", taken(log))
  end)

  it("waits for its hold, whose progress can be bound", function()
    logged(log, "revive", { keys = "e", hold = 1 })
    local bar = f.screen:mount(ui.view { rotate = function() return ui.hold_progress("revive") end })
    f.screen:key_down("e")
    f.screen:advance(0.5)
    assert.near(0.5, bar.rotate, 0.03)
    f.screen:key_up("e")
    assert.same({ 0, "" }, { bar.rotate, taken(log) })
    f.screen:key_down("e")
    f.screen:advance(2)
    assert.equal(1, bar.rotate)
    f.screen:key_up("e")
    assert.equal("+revive -revive", taken(log))
  end)

  it("works while the player sprints or crouches, and gives way to a chord", function()
    ui.action("crouch", { keys = "ctrl" })
    for name, key in pairs { one = "1", two = "2", upper = "shift+2", jump = "pad_a", dash = "pad_l1+pad_a" } do
      ui.action(name, { keys = key, on_press = function() log[#log + 1] = name end })
    end
    h.press(f.screen, "shift+1 ctrl+1 alt+1 shift+2 pad_l1+pad_a pad_r1+pad_a pad_a")
    assert.equal("one one upper dash jump jump", taken(log))
  end)

  it("can have any key, button or the wheel", function()
    local names = "shift ctrl alt caps_lock keypad_7 keypad_add ö mouse_4 mouse_5"
    for name in (names .. " mouse_middle wheel_up wheel_down"):gmatch("%S+") do
      ui.action("on_" .. name, { keys = name, on_press = function(event) log[#log + 1] = event.chord end })
    end
    h.press(f.screen, names)
    assert.same(
      { true, true, true },
      { f.screen:click(9, 9, "middle"), f.screen:wheel(9, 9, -2), (f.screen:wheel(9, 9, 1)) }
    )
    assert.equal(names .. " mouse_middle wheel_up wheel_up wheel_down", taken(log))
  end)

  it("follows the keyboard's layout", function()
    for _, key in ipairs { "1", "-", "6", "?", "@", "m", "@w", "ctrl+c" } do
      ui.action("on " .. key, { keys = key, on_press = function() log[#log + 1] = key end })
    end
    local prompt = f.screen:mount(ui.prompt { action = "on @w" })
    f.screen:press("&", { position = "1" })
    f.screen:press("-", { position = "6" })
    f.screen:press("shift+-", { position = "6", symbol = "6" })
    f.screen:press("shift+ß", { position = "-", symbol = "?" })
    f.screen:press("ctrl+alt+q", { position = "q", symbol = "@" })
    f.screen:press("ь", { position = "m" })
    f.screen:press("ctrl+с", { position = "c" })
    assert.equal("W", h.texts(prompt))
    f.screen:press("z", { position = "w" })
    assert.is_false(f.screen:press("w", { position = "z" }))
    assert.same({ "1 - 6 ? @ m ctrl+c @w", "Z" }, { taken(log), h.texts(prompt) })
  end)

  it("fires beside another on the same key, and the clash is shown", function()
    logged(log, "map", { keys = "m", label = "Map" })
    logged(log, "mute", { keys = "m", label = "Mute" })
    ui.action("jump", { keys = "space" })
    f.screen:press("m")
    assert.equal("+map +mute -map -mute", taken(log))
    local listed = ui.actions()
    assert.same({ { "mute" }, {} }, { listed[#listed - 2].clashes, (ui.clashes("jump")) })
    assert.same({ { "mute" }, { "Mute" } }, { ui.clashes("map") })
    local field = f.screen:mount(ui.key_field { action = "map" })
    h.contains(h.texts(field), "Also: Mute")
    ui.rebind("mute", { "n" })
    f.screen:step()
    assert.is_nil(h.texts(field):find("Mute"))
  end)

  it("is bound in a key field to a modifier, a chord or the mouse, and the menus keep their keys", function()
    ui.action("jump", { keys = { "j", "pad_y" } })
    menu(function() return ui.key_field { name = "field", action = "jump" } end)
    f.screen:settle()
    local function bind(act)
      f.screen:click("field")
      act()
      return table.concat(ui.keys("jump"), " ")
    end
    assert.equal("shift pad_y", bind(function() f.screen:press("shift") end))
    assert.equal("ctrl+k pad_y", bind(function()
      f.screen:key_down("ctrl")
      f.screen:press("k")
      f.screen:key_up("ctrl")
    end))
    assert.equal("wheel_up pad_y", bind(function() f.screen:wheel(9, 9, -1) end))
    assert.equal("mouse_middle pad_y", bind(function() f.screen:click(9, 9, "middle") end))
    assert.equal("space pad_y", bind(function() f.screen:press("space") end))
    assert.equal("space pad_l1+pad_a", bind(function() f.screen:press("pad_l1+pad_a") end))
    assert.same({ "enter", "space", "pad_a" }, ui.keys("confirm"))
  end)

  it("has keys for each player, which are saved apart", function()
    for round = 1, 2 do
      f.screen:close()
      f.screen = testing.screen { storage = f.folder.path }
      ui.action("jump", { keys = "pad_a" })
      if round == 1 then
        ui.rebind("jump", { "pad_x" }, 2)
        ui.rebind("cancel", { "pad_y" }, 2)
      end
      assert.same({ { "pad_a" }, { "pad_x" } }, { ui.keys("jump"), ui.keys("jump", 2) })
      assert.same({ "pad_y" }, f.screen:player(2):bindings().cancel)
    end
    h.raises(function() ui.keys("jump", 9) end, "players are 1 to 8")
  end)

  it("tells its handlers the player, whose prompts follow their own device", function()
    local function note(event) log[#log + 1] = event.player end
    ui.action("jump", { keys = { "j", "pad_a" }, on_press = note, on_release = note })
    ui.rebind("jump", { "pad_x" }, 2)
    local first = f.screen:mount(ui.prompt { action = "jump", player = 1 })
    local second = f.screen:mount(ui.prompt { action = "jump", player = 2 })
    local player = f.screen:player(2)
    assert.same({ true, false, true }, { f.screen:press("j"), player:press("pad_a"), (player:key_down("pad_x")) })
    assert.same({ "J", "X" }, { h.texts(first), h.texts(second) })
    player:leave_game()
    assert.equal("1 1 2 2", taken(log))
  end)

  it("has a prompt with the glyphs of the player's pad, which a theme can change", function()
    ui.action("dash", { keys = "pad_l2+pad_a" })
    local prompt = f.screen:mount(ui.prompt { action = "dash", device = "gamepad", player = 2 })
    assert.equal("LT + A", h.texts(prompt))
    f.screen:player(2):pad_family("nintendo")
    assert.equal("ZL + B", h.texts(prompt))
    ui.theme { styles = { glyph_nintendo_a = { width = 77 } } }
    f.screen:step()
    assert.equal(77, select(3, f.screen:find { text = "B" }:parent():rect()))
    f.screen:player(2):pad_family("playstation")
    assert.equal("L2 +", h.texts(prompt))
  end)

  it("can be sent by the host", function()
    logged(log, "talk", {})
    local name
    for each in pairs(f.screen:bindings()) do
      name = each:find(":talk$") and each or name
    end
    assert.same({ true, false, false }, { f.screen:action(name), f.screen:action("confirm"), (f.screen:action("no")) })
    menu(function() return ui.column { ui.button { text = "A" }, ui.button { name = "b", text = "B" } } end)
    f.screen:step()
    f.screen:action("down")
    assert.equal("b", ui.focused().name)
    f.screen:action("cancel")
    assert.same({ 0, "+talk -talk" }, { ui.depth(), taken(log) })
  end)

  it("refuses bad options", function()
    h.raises(function() ui.action("a", { context = "gmae" }) end, "did you mean 'game'")
    h.raises(function() ui.action("a", { hold = -1 }) end, "hold: expected seconds")
    h.raises(function() ui.action("a", { on_release = 1 }) end, "on_release: expected a function")
    h.raises(function() ui.action("a", { keys = "@ö" }) end, "a position is")
    h.raises(function() ui.action("a", { keys = "pad_l1+a" }) end, "only with another of its buttons")
  end)
end)

describe("a spec", function()
  local f = h.fixture()

  it("clicks with modifiers held", function()
    local log, note = h.log()
    local button = ui.button { text = "A", on_click = note(function(event) return { event.shift, event.ctrl } end) }
    f.screen:mount(button)
    f.screen:click(button, "shift+left")
    f.screen:key_down("ctrl")
    f.screen:click(button)
    f.screen:key_up("ctrl")
    f.screen:click(button)
    assert.same({ { true, false }, { false, true }, { false, false } }, log)
  end)
end)

describe("whatever opens and closes", function()
  local f = h.fixture()
  local KEYS = { "w", "e", "v", "space", "escape", "down", "shift", "pad_a", "pad_l1", "pad_down", "mouse_4" }

  for seed = 1, 4 do
    it("each press of the game's or of an action is followed by its release, seed " .. seed, function()
      math.randomseed(seed)
      local function any(list) return list[math.random(#list)] end
      local open, presses, game_presses = {}, 0, 0
      local function action(name, options)
        local own = {}
        options.on_press = function()
          assert(not open[own], "pressed twice")
          open[own], presses = name, presses + 1
        end
        options.on_release = function()
          assert(open[own], "released without a press")
          open[own] = nil
        end
        ui.action(name, options)
      end
      action("talk", { keys = { "v", "pad_l1" } })
      action("use", { keys = { "e", "pad_l1+pad_a" }, hold = 0.03, context = "game" })
      local edit, overlay
      local function hud()
        action("cast", { keys = { "mouse_4", "shift" } })
        edit = ui.edit {}
        return ui.view { edit }
      end
      local function page()
        action("sort", { keys = { "e", "w" } })
        return ui.button { text = "A" }
      end
      overlay = ui.overlay { view = hud }
      local changes = {
        function() return ui.depth() < 2 and menu(page) end,
        function() return ui.depth() > 0 and ui.pop() end,
        function() return ui.depth() > 0 and ui.pop() end,
        function() return ui.depth() == 0 and edit:focus() end,
        function() ui.rebind(any { "talk", "use" }, { any(KEYS) }) end,
        function() f.screen:axis("left_y", any { -1, 0, 1 }) end,
        function() f.screen:window_focus(false) end,
        function()
          overlay:close()
          overlay = ui.overlay { view = hud }
        end,
      }
      local down = {} -- by key: whether the game got its press
      local function release(key)
        assert.equal(down[key], not f.screen:key_up(key), key)
        down[key] = nil
      end
      for _ = 1, 500 do
        local key = any(KEYS)
        if math.random(4) == 1 then
          any(changes)()
        elseif down[key] == nil then
          down[key] = not f.screen:key_down(key)
          game_presses = game_presses + (down[key] and 1 or 0)
        else
          release(key)
        end
      end
      for _, key in ipairs(KEYS) do
        if down[key] ~= nil then
          release(key)
        end
      end
      assert.is_nil(next(open))
      assert.is_true(presses > 10 and game_presses > 10)
    end)
  end
end)
