local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("an edit", function()
  local f = h.fixture { width = 300, height = 160 }

  local function focused(props)
    local field = f.screen:mount(ui.edit(props))
    field:focus()
    return field
  end
  local function press(keys)
    for key in keys:gmatch("%S+") do
      f.screen:press(key)
    end
  end

  it("writes to its model before on_change, and fires nothing for a script's write", function()
    local hero, seen = ui.observable { name = "" }, {}
    local field = focused {
      text = ui.bind(hero, "name"),
      on_change = function() seen[#seen + 1] = hero.name end,
      on_submit = function(event) seen[#seen + 1] = "sent " .. event.text end,
    }
    f.screen:type("a")
    press("enter")
    hero.name = "Mira"
    f.screen:step()
    assert.equal("Mira", field.text)
    field.text = ""
    assert.same({ { "a", "sent a" }, "" }, { seen, hero.name })
  end)

  it("treats a joined emoji as one character", function()
    local text = "a\u{1F468}\u{200D}\u{1F469}\u{200D}\u{1F467}b"
    local field = focused {}
    for _, keys in ipairs { "left backspace", "left left delete", "left shift+left backspace", "home right delete" } do
      field.text = text
      press(keys)
      assert.equal("ab", field.text, keys)
    end
  end)

  it("selects, cuts and pastes, by word too", function()
    local field = focused { text = "one two, three" }
    press("ctrl+left ctrl+shift+left ctrl+x home ctrl+v")
    assert.same({ "two, one three", "two, " }, { field.text, f.screen:clipboard() })
    press("end ctrl+backspace")
    assert.equal("two, one ", field.text)
    press("ctrl+a")
    f.screen:type("é中")
    assert.equal("é中", field.text)
  end)

  it("stays one valid line of at most max_length graphemes", function()
    local field = focused { text = "[]", max_length = 7 }
    press("left")
    f.screen:paste("e\u{301}\r\n\xff\ayz and more")
    assert.equal("[e\u{301} \u{FFFD}yz]", field.text)
  end)

  it("shows its lines as one when it stops being multiline", function()
    local field = f.screen:mount(ui.edit { text = "one\ntwo", multiline = true })
    field.multiline = false
    f.screen:step()
    local picture = f.screen:pixels()
    field.text = "one two"
    f.screen:step()
    assert.is_true(picture == f.screen:pixels())
  end)

  it("places the caret and selects with the pointer", function()
    local field = focused { text = "iiii WWWW", width = 280 }
    f.screen:click(13, 18)
    f.screen:type("<")
    assert.equal("<iiii WWWW", field.text)
    f.screen:click(80, 18)
    f.screen:click(80, 18)
    f.screen:type("x")
    assert.equal("<iiii x", field.text)
    f.screen:down(250, 18)
    f.screen:move(0, 18)
    f.screen:up(0, 18)
    press("delete")
    assert.equal("", field.text)
  end)

  it("keeps a blinking caret in view, and its text inside its box", function()
    focused { width = 100, caret_color = "#f00" }
    f.screen:type(("long "):rep(20))
    local function caret_shows()
      for x = 84, 90 do
        local r, g = f.screen:pixel(x, 18)
        if r == 255 and g == 0 then
          return true
        end
      end
      return false
    end
    assert.is_true(caret_shows())
    assert.equal(0, h.ink(f.screen, 100, 0, 100, 40))
    f.screen:advance(0.6)
    assert.is_false(caret_shows())
  end)

  it("shows a placeholder that is not its text, and keeps typing from the game", function()
    local field = f.screen:mount(ui.edit { placeholder = "Name", background = "#000", border_width = 0 })
    assert.is_true(h.ink(f.screen, 0, 0, 100, 35) > 50)
    assert.same({ "", false }, { field.text, f.screen:type("w") })
    f.screen:click(field)
    assert.is_true(f.screen:press("w"))
  end)

  it("reads and writes its caret and selection in graphemes", function()
    local field, seen = focused { text = "e\u{301}👍🏽xy", selection = { 3, 1 } }, nil
    ui.effect(function() seen = field.caret end)
    assert.same({ { 3, 1 }, 1 }, { field.selection, field.caret })
    f.screen:type("-")
    assert.same({ "e\u{301}-y", 2 }, { field.text, seen })
    field.selection = { 0, math.huge }
    assert.same({ 0, 3 }, field.selection)
    field.caret = 1
    assert.same({ 1, 1 }, field.selection)
    h.raises(function() field.caret = -1 end, "caret", "not negative")
    h.raises(function() field.selection = 3 end, "selection", "{anchor, caret}")
  end)

  it("undoes typing by words and erasing by runs, and restores the selection", function()
    local changes = 0
    local field = focused { text = "old", on_change = function() changes = changes + 1 end }
    press("ctrl+a")
    for character in ("one two"):gmatch(".") do
      f.screen:type(character)
    end
    press("backspace backspace")
    for _, step in ipairs {
      "ctrl+z:one two",
      "ctrl+z:one ",
      "ctrl+y:one two",
      "ctrl+z:one ",
      "ctrl+z:old",
      "ctrl+z:old",
    } do
      press(step:match("^[^:]+"))
      assert.equal(step:match(":(.*)"), field.text)
    end
    assert.same({ { 0, 3 }, 14 }, { field.selection, changes })
    press("ctrl+shift+z")
    field.text = "a script's"
    press("ctrl+z")
    assert.equal("a script's", field.text)
  end)

  it("hides a password from the eye, the clipboard and undo", function()
    local _, _, look_alike = t.probes(f)
    assert.is_true(look_alike(ui.edit { text = "a 👍🏽", password = true }, ui.edit { text = "•••" }))
    local field = focused { text = "two 👍🏽 words", password = true }
    f.screen:paste("!")
    press("ctrl+z ctrl+a ctrl+c ctrl+x")
    assert.same({ "two 👍🏽 words!", "!" }, { field.text, f.screen:clipboard() })
    press("home right right right right right")
    assert.equal(5, field.caret)
    press("ctrl+backspace")
    assert.equal(" words!", field.text)
  end)

  it("can be selected and copied, but not changed, while read-only", function()
    local field = focused {}
    f.screen:type("fixed")
    field.read_only = true
    f.screen:type("x")
    f.screen:compose("か")
    press("backspace ctrl+z ctrl+a ctrl+x ctrl+v")
    assert.same({ "fixed", "fixed", false }, { field.text, f.screen:clipboard(), f.screen:text_input().active })
  end)

  it("lets in only what its filter allows", function()
    local field = focused {}
    for filter, expected in pairs {
      digits = "1235",
      integer = "-1235",
      number = "-12.35",
      letters = "aé",
      alphanumeric = "1２a3é٥",
    } do
      field.text, field.input_filter = "", filter
      f.screen:paste("-1２ a.3-é.٥")
      assert.equal(expected, field.text)
    end
    field.text, field.input_filter = "-1", "number"
    f.screen:type(",")
    press("home")
    f.screen:type("7")
    press("ctrl+a")
    f.screen:type("x")
    assert.equal("-1.", field.text)
  end)

  it("lets on_input change or refuse what is entered, or destroy the edit", function()
    local field = focused {
      text = "[]",
      caret = 1,
      on_input = function(event)
        if event.text == "!" then
          event.target:destroy()
        elseif event.text == "?" then
          event:stop()
        end
        event.text = event.text:upper()
      end,
    }
    f.screen:type("a")
    f.screen:type("?")
    f.screen:paste("bc")
    assert.equal("[ABC]", field.text)
    f.screen:type("!")
    assert.is_false(field:alive())
  end)

  it("draws its caret and selection as its properties say", function()
    local field =
      focused { text = "HH", selection = { 0, 1 }, caret_color = "#f00", caret_width = 4, selection_color = "#0f0" }
    f.screen:step()
    assert.equal(4 * 19, t.ink(f.screen, t.red).count)
    assert.same({ 12, 24 }, { t.ink(f.screen, t.green).left, t.ink(f.screen, t.green).right })
    field.caret_visible, field.selection_text_color = false, "#f00"
    field.inactive_selection_color, field.inactive_selection_text_color = "#f00", "#0f0"
    f.screen:step()
    assert.is_true(t.ink(f.screen, t.red).count > 10 and t.ink(f.screen, t.red).right < 24)
    press("escape")
    assert.is_true(t.ink(f.screen, t.red).count > 150 and t.ink(f.screen, t.green).count > 10)
  end)

  describe("with mixed directions", function()
    it("moves its caret the way that the arrow points", function()
      for _, text in ipairs { "ab אבג 12 דה cd", "אב abc 12 سلام!" } do
        local field = focused { text = text, width = 280 }
        press(("left "):rep(40))
        local xs = { f.screen:text_input().x }
        for i = 1, ui.length(text) do
          press("right")
          xs[i + 1] = f.screen:text_input().x
          assert.is_true(xs[i + 1] > xs[i], text)
        end
        for i = #xs - 1, 1, -1 do
          press("left")
          assert.near(xs[i], f.screen:text_input().x, 0.01)
        end
        field:destroy()
      end
    end)

    it("selects in reading order, which may show as two pieces", function()
      local field = focused { text = "ab אבג", caret = 1, selection_color = "#0f0" }
      press("shift+right shift+right shift+right ctrl+c")
      assert.same({ "b א", { 1, 4 } }, { f.screen:clipboard(), field.selection })
      local pieces, was = 0, false
      for x = 0, 100 do
        local is = t.green(f.screen:pixel(x, 10))
        pieces, was = pieces + (is and not was and 1 or 0), is
      end
      assert.equal(2, pieces)
    end)

    it("keeps the caret of a long right-to-left line in view", function()
      focused { text = ("אבג "):rep(30), width = 150 }
      f.screen:step()
      assert.near(12, f.screen:text_input().x, 1)
      press("home")
      assert.near(136.5, f.screen:text_input().x, 1)
    end)
  end)

  describe("of many lines", function()
    local function row() return (f.screen:text_input().y - 10) // 19 + 1 end

    it("grows with its lines, and submits on Ctrl+Enter", function()
      local sent
      local field = focused { multiline = true, on_submit = function(event) sent = event.text end }
      f.screen:type("a")
      press("enter")
      f.screen:paste("b\r\n\tc\r")
      press("ctrl+enter")
      assert.same({ "a\nb\n\tc\n", 4 * 19 + 20, 4 }, { sent, (select(4, field:rect())), row() })
    end)

    it("keeps its column past short lines, and leaves from its very end", function()
      local field, below = ui.edit { multiline = true, text = "0000\n0\n0000", caret = 3 }, ui.button("Next")
      f.screen:mount(ui.column { field, below })
      field:focus()
      for _, step in ipairs {
        "down:6",
        "down:10",
        "up:6",
        "shift+up:3",
        "ctrl+end:11",
        "ctrl+home:0",
        "end:4",
        "page_down:11",
      } do
        press(step:match("^[^:]+"))
        assert.equal(tonumber(step:match(":(.*)")), field.caret, step)
      end
      press("down")
      assert.equal(below, f.screen:focused())
    end)

    it("puts the caret on the right side of a wrap", function()
      local field = focused { multiline = true, text = "mmmmmmmmmm", width = 24 + 66, caret = 0 }
      press("end")
      assert.same({ 4, 1 }, { field.caret, row() })
      press("right")
      assert.same({ 5, 2 }, { field.caret, row() })
      press("home")
      assert.same({ 4, 2 }, { field.caret, row() })
      press("left")
      assert.same({ 3, 1 }, { field.caret, row() })
      f.screen:click(85, 38)
      assert.same({ 8, 2 }, { field.caret, row() })
    end)

    it("selects words and paragraphs by clicking, and drags by them", function()
      local field = focused { multiline = true, text = "one two three\nfour", width = 280 }
      f.screen:click(55, 18)
      f.screen:down(55, 18)
      f.screen:move(20, 18)
      assert.same({ 7, 0 }, field.selection)
      f.screen:move(20, 38)
      f.screen:up(20, 38)
      assert.same({ 4, 18 }, field.selection)
      f.screen:advance(1)
      for _ = 1, 3 do
        f.screen:click(55, 18)
      end
      assert.same({ 0, 14 }, field.selection)
    end)

    it("scrolls to its caret, by the wheel, and under a drag that is held outside", function()
      local field = focused { multiline = true, text = ("line\n"):rep(50), height = 20 + 3 * 19, caret = 0 }
      press("down down down down")
      assert.same({ 20, 3 }, { field.caret, row() })
      f.screen:wheel(20, 20, 1)
      f.screen:down(13, 18)
      assert.equal(25, field.caret)
      f.screen:move(13, 150)
      f.screen:advance(2)
      assert.same({ 25, 250 }, field.selection)
    end)

    it("scrolls the scroll view around it as it is typed in", function()
      local field = ui.edit { multiline = true }
      local pane = f.screen:mount(ui.scroll { height = 100, field })
      field:focus()
      press(("enter "):rep(12))
      assert.same({ 13 * 19 + 10 - 100, 100 - 19 }, { pane.scroll_y, f.screen:text_input().y })
    end)

    it("lays out one paragraph for a key in 100 KB, and paints only what shows", function()
      local text = ("The dragon guards ancient gold beneath a frozen mountain. שלום!\n"):rep(1500)
      local field = focused { multiline = true, text = text, width = 280, height = 150, caret = 40000 }
      f.screen:step()
      for _, act in ipairs {
        { "type", "x", 1 },
        { "press", "backspace", 1 },
        { "press", "enter", 2 },
        { "press", "ctrl+z", 1 },
        { "press", "down", 0 },
      } do
        f.screen[act[1]](f.screen, act[2])
        assert.equal(act[3], f.screen:stats().paragraphs, act[2])
        assert.is_true(f.screen:stats().bytes < 30000)
      end
      assert.is_true(#text > 100000 and field.text == text)
    end)
  end)
end)
