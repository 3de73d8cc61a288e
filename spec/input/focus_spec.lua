local ui = require("lunette")
local h = require("spec.support.helpers")

describe("focus", function()
  local f = h.fixture { width = 600, height = 400 }

  local function button(name, props)
    props = props or {}
    props.name, props.text = name, name
    return ui.button(props)
  end
  local function open(view)
    local menu = ui.push { view = function() return view end }
    f.screen:step()
    return menu
  end
  local function walk(keys)
    local path = {}
    for key in keys:gmatch("%S+") do
      f.screen:press(key)
      path[#path + 1] = f.screen:focused().name
    end
    return table.concat(path, " ")
  end

  it("starts at what has autofocus, also when that appears later", function()
    local root = open(ui.column { button("a"), ui.row { autofocus = true, button("b") } }).root
    assert.equal("b", f.screen:focused().name)
    root:add(button("c", { autofocus = true }))
    f.screen:step()
    assert.equal("c", f.screen:focused().name)
  end)

  it("tabs by tab_index, then in order", function()
    open(ui.column {
      button("a"),
      button("b", { tab_index = 2 }),
      button("c", { tab_index = -1 }),
      button("d", { tab_index = 1 }),
      button("e"),
    })
    assert.equal("e d b a b d e", walk("tab tab tab tab shift+tab shift+tab shift+tab"))
    assert.equal("d c e a", walk("up up tab shift+tab"))
  end)

  it("goes where an override says, if that can take it", function()
    open(ui.column {
      button("a", { focus_down = "c", focus_up = "none" }),
      button("b"),
      button("c", { focus_left = "a", focus_up = "d" }),
      button("d", { disabled = true }),
    })
    assert.equal("a c a c b", walk("up down left down up"))
  end)

  it("goes down to the next row when nothing is in line, however far aside that is", function()
    local function at(name, left, top)
      return ui.button { name = name, position = "absolute", left = left, top = top, width = 20, height = 20 }
    end
    ui.push {
      view = function() return ui.view { width = 200, grow = 1, at("a", 0, 0), at("b", 170, 30), at("c", 40, 60) } end,
    }
    f.screen:step()
    f.screen:press("down")
    assert.equal("b", f.screen:focused().name)
  end)

  it("reads a focusable scroll view to its end before it leaves, but Tab leaves at once", function()
    local log =
      ui.virtual_list { focusable = true, count = 8, item_height = 20, height = 100, template = { type = "text" } }
    ui.push { view = function() return ui.column { log, ui.button { name = "close", text = "Close" } } end }
    h.press(f.screen, "down tab")
    assert.same({ 48, "close" }, { log.scroll_y, f.screen:focused().name })
    h.press(f.screen, "tab down")
    assert.same({ 60, log }, { log.scroll_y, f.screen:focused() })
    f.screen:press("down")
    assert.has_focus(f.screen, "close")
  end)

  it("stays inside a trap", function()
    open(ui.column { button("a"), ui.row { focus_trap = true, button("b"), button("c") }, button("d") })
    assert.equal("b b b c b", walk("tab down up tab tab"))
  end)

  it("moves once for a stick, then repeats alike at 30 and 240 frames a second", function()
    local function moves(rate)
      local count, column = 0, ui.column {}
      for index = 1, 8 do
        column:add(button("b" .. index, { on_focus = function() count = count + 1 end }))
      end
      local menu = open(column)
      f.screen:axis("left_y", 0.3)
      count = 0
      for _, value in ipairs { 0.6, 0.8, 0.7, 1 } do
        assert.is_true(f.screen:axis("left_y", value))
      end
      local at_first = count
      for _ = 1, rate do
        f.screen:step(1 / rate)
      end
      f.screen:axis("left_y", 0.1)
      f.screen:advance(1)
      menu:close()
      return { at_first, count }
    end
    assert.same({ { 1, 8 }, { 1, 8 } }, { moves(30), moves(240) })
  end)

  it("keeps inside a dialog, and returns to its opener", function()
    local function ask()
      ui.dialog { text = "Sure?", buttons = { { name = "yes", text = "Yes" }, { name = "no", text = "No" } } }
    end
    open(ui.column { button("a"), button("opener", { on_click = ask }), button("c") })
    assert.equal(
      "opener yes yes yes no yes no opener",
      walk("pad_down pad_a pad_up pad_down pad_left pad_right tab pad_b")
    )
  end)

  describe("in a virtual list", function()
    local function list(count, has_control)
      return ui.virtual_list {
        name = "list",
        count = count,
        width = 200,
        height = 100,
        item_height = 20,
        template = function(index)
          return ui.view { name = "r" .. index, focusable = not has_control or has_control(index) }
        end,
      }
    end

    it("reaches rows that are not built, and wraps to the far end", function()
      open(list(1000000))
      assert.equal("r1000000 r999999 r1000000 r1", walk("up up down down"))
      assert.matches("r30 r31$", walk(("down "):rep(30)))
      assert.is_true(f.screen:stats().views < 12)
      f.screen:find("list").scroll_y = 50000
      f.screen:step()
      assert.equal("r32 r31", walk("tab shift+tab"))
    end)

    it("crosses pages that have no control, and leaves at the end", function()
      open(ui.column { list(100, function(index) return index % 40 == 1 end), button("after") })
      assert.equal("r41 r81 after", walk("down down down"))
    end)
  end)

  it("scrolls with the right stick", function()
    local pane = ui.scroll { height = 100, ui.view { width = 50, height = 2000 } }
    open(ui.column { pane, button("ok") })
    f.screen:axis("right_y", 1)
    f.screen:advance(0.5)
    f.screen:axis("right_y", 0.1)
    f.screen:advance(0.5)
    assert.near(465, pane.scroll_y, 1)
  end)

  it("cues sounds, and tells a screen reader what changed", function()
    open(ui.column {
      ui.button { ui.text("Start"), ui.text("game"), on_click = function() end },
      ui.slider { value = 50, spoken_label = "Music" },
      ui.edit { text = "secret", password = true, placeholder = "Password" },
    })
    h.press(f.screen, "enter down right down")
    f.screen:advance(0.2)
    assert.same(
      { "button: Start game", "slider: Music = 50", "slider: Music = 55", "edit: Password" },
      f.screen:spoken()
    )
    f.screen:press("escape")
    assert.same({ "select", "move", "move", "move", "cancel" }, f.screen:cues())
  end)

  it("goes to a menu's first control when that comes late, or replaces the others", function()
    local names = ui.state {}
    local function row(name) return button(name, { disabled = name == "locked" }) end
    open(ui.list { source = names, template = row })
    local function focus_with(list)
      names:set(list)
      f.screen:step()
      return f.screen:focused() and f.screen:focused().name
    end
    assert.equal("a", focus_with { "a", "b" })
    assert.equal("a", focus_with { "first", "a", "b" })
    assert.equal("c", focus_with { "locked", "c", "d" })
    assert.equal("d", focus_with { "d", "e" })
  end)

  it("gives a screen reader what the focus cannot reach", function()
    ui.dialog { title = "Quit?", text = function() return "Nothing is saved." end }
    f.screen:step()
    ui.toast(ui.state("Saved"))
    ui.speak("Halt\255")
    ui.speak("")
    assert.same(
      { "message: Quit?", "message: Nothing is saved.", "button: OK", "message: Saved", "message: Halt\u{fffd}" },
      f.screen:spoken()
    )
    h.raises(function() ui.speak() end, "string or message")
  end)
end)
