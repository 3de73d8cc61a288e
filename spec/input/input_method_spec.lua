local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("an input method", function()
  local f = h.fixture { width = 400, height = 400 }

  local function open(props)
    local field = ui.edit(props)
    ui.push(ui.menu {
      view = function() return ui.view { name = "parent", field } end,
    })
    f.screen:step()
    return field
  end

  it("has the keys while it composes, and changes the text only when it commits", function()
    local events = {}
    local function note(event) events[#events + 1] = event.type end
    local field = open { text = "ab", on_submit = note, on_change = note, on_key = note }
    f.screen:compose("k")
    for _, key in ipairs { "backspace", "enter", "escape", "tab", "left" } do
      assert.is_true(f.screen:press(key))
    end
    f.screen:compose("か")
    assert.same({ "ab", {}, 1 }, { field.text, events, ui.depth() })
    f.screen:type("か")
    assert.same({ "abか", { "change" }, 3 }, { field.text, events, field.caret })
    f.screen:press("ctrl+z")
    assert.equal("ab", field.text)
  end)

  it("is given the caret's rectangle in window pixels, inside the composition", function()
    f.screen:configure { density = 2 }
    local field = f.screen:mount(ui.edit { text = "00", margin = 10, translate_y = 5 })
    field:focus()
    f.screen:step()
    local caret, digit = f.screen:text_input(), 2 * 10.18
    assert.near(2 * 22 + 2 * digit, caret.x, 0.1)
    assert.same({ 2 * 25, 3, 2 * 19 }, { caret.y, caret.width, caret.height })
    f.screen:compose("000", 1)
    assert.near(caret.x + digit, f.screen:text_input().x, 0.1)
    f.screen:compose("é", 1, { 99, 1 })
    assert.equal(caret.x, f.screen:text_input().x)
  end)

  it("shows its text underlined in place of the selection, until it is cancelled", function()
    local field = f.screen:mount(ui.edit { text = "aXb", selection = { 1, 2 }, color = "#0f0", caret_visible = false })
    field:focus()
    f.screen:step()
    local before = f.screen:pixels()
    f.screen:compose("    ")
    local thin = t.ink(f.screen, t.green).bottom
    f.screen:compose("    ", 0, { 0, 2 })
    assert.same({ 28, 29 }, { thin, t.ink(f.screen, t.green).bottom })
    f.screen:compose("")
    assert.is_true(before == f.screen:pixels())
    f.screen:compose("x")
    f.screen:click(300, 300)
    f.screen:type("late")
    assert.same({ "aXb", 25 }, { field.text, t.ink(f.screen, t.green).bottom })
  end)

  it("replaces a range, within the edit's rules", function()
    local field = open { text = "teh é", max_length = 6 }
    f.screen:replace(0, 3, "thesis")
    assert.same({ "thes é", 4 }, { field.text, field.caret })
    f.screen:replace(6, 999, "")
    assert.equal("thes ", field.text)
  end)

  it("is told what kind of field it is, and starts again for each", function()
    local pin, note = ui.edit { password = true, input_filter = "digits" }, ui.edit { multiline = true }
    f.screen:mount(ui.column { pin, note })
    f.screen:click(pin)
    local first = f.screen:text_input()
    f.screen:press("tab")
    local second = f.screen:text_input()
    assert.same({ true, true, false }, { first.password, first.numeric, first.multiline })
    assert.same({ false, true, 2, 1 }, { second.password, second.multiline, second.starts, second.stops })
  end)

  for name, interrupt in pairs {
    ["its parent is hidden"] = function() f.screen:find("parent").visible = false end,
    ["it is disabled"] = function(field) field.disabled = true end,
    ["it is destroyed"] = function(field) field:destroy() end,
    ["a menu covers it"] = function()
      ui.push(ui.menu {
        view = function() return ui.button("OK") end,
      })
    end,
    ["its mod is unloaded"] = function(_, mod) mod:unload() end,
  } do
    it("is stopped once, after one blur, when " .. name, function()
      local path = f.folder:write(
        "mod.lua",
        [[local ui = require("lunette")
        ui.push(ui.menu { view = function() return ui.view { name = "parent", ui.edit { name = "field" } } end })]]
      )
      local mod, blurs = assert(f.screen:load_mod(path)), 0
      local field = f.screen:find("field")
      field:on("blur", function() blurs = blurs + 1 end)
      f.screen:compose("か")
      interrupt(field, mod)
      f.screen:advance(0.1)
      assert.same({ { starts = 1, stops = 1, active = false }, 1 }, { f.screen:text_input(), blurs })
    end)
  end
end)

describe("a soft keyboard", function()
  local f = h.fixture { width = 400, height = 400 }

  local function form(props)
    local high, low = ui.edit {}, ui.edit { height = 40 }
    props[1], props.height, props.justify = { high, low }, 400, "space_between"
    f.screen:mount(ui.column(props))
    low:focus()
    return function() return select(2, low:to_canvas(0, 40)) end, high
  end

  it("moves the focused edit clear of it, in its time and along its curve, and back", function()
    local bottom, high = form {}
    f.screen:keyboard { height = 192, duration = 0.5, curve = "ease_in" }
    f.screen:advance(0.25 - 1 / 60)
    assert.near(400 - 200 / 4, bottom(), 0.1)
    f.screen:advance(0.25)
    assert.same({ 200, 200 - 29.5 }, { bottom(), f.screen:text_input().y })
    high:focus()
    f.screen:advance(0.6)
    assert.equal(400, bottom())
    f.screen:press("tab")
    f.screen:advance(0.6)
    assert.equal(200, bottom())
    f.screen:keyboard { height = 0 }
    assert.equal(400, bottom())
  end)

  it("leaves alone an edit that it does not cover, or that a script takes charge of", function()
    local seen
    local bottom = form {
      on_keyboard = function(event)
        seen = { event.x, event.y, event.width, event.height, event.duration, event.curve }
        return event.x == 0 and event:stop()
      end,
    }
    f.screen:keyboard { x = 300, width = 100, height = 200 }
    assert.equal(400, bottom())
    f.screen:keyboard { height = 100, duration = 0.25, curve = "linear" }
    f.screen:advance(0.5)
    assert.same({ 400, { 0, 300, 400, 100, 0.25, "linear" } }, { bottom(), seen })
  end)
end)
