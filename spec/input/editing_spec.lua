local ui = require("lunette")
local h = require("spec.support.helpers")

describe("an edit", function()
  local f = h.fixture { width = 300, height = 60 }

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
end)
