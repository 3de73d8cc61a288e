local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")

describe("a short line", function()
  local PREFIXES =
    { "", "office ", "é", "Меч ", "金币", "الصحة ", "שָׁלוֹם ",
      "नमस्ते ", "ที่ ", "👍", "a\u{a0}", "\t", "\xff" }
  local LOOKS = {
    {},
    { font = "Noto Sans", text_align = "center" },
    { letter_spacing = 1.5, italic = true },
    { outline = { width = 1 }, text_shadow = { x = 2, y = 1, blur = 1, color = "#f00" }, background = "#335" },
    { outline = { width = 1, hollow = true }, text_direction = "rtl" },
  }

  local function pictures(without)
    local screen = testing.screen { width = 160 * #LOOKS, height = 28 * #PREFIXES, without = without }
    local labels, columns = {}, {}
    for i, look in ipairs(LOOKS) do
      columns[i] = ui.column { width = 160 }
      for _, prefix in ipairs(PREFIXES) do
        local label = columns[i]:add(ui.text(look))
        label.height = 28
        labels[label] = prefix
      end
    end
    screen:mount(ui.row(columns))
    local taken = {}
    for i, number in ipairs { "1234", "1284", "9071", "1 24", "12 4", "7", "" } do
      for label, prefix in pairs(labels) do
        label.text = prefix .. number
      end
      screen:settle()
      taken[i] = screen:pixels()
    end
    screen:close()
    return taken
  end

  it("looks as it would in a block, in any script and with any look, as its number changes", function()
    local expected = pictures { "bare_labels", "cached_shaping" }
    assert.is_true(h.difference(expected[1], expected[2]) > 0)
    for i, picture in ipairs(pictures {}) do
      assert.equal(0, (h.difference(expected[i], picture)), i)
    end
  end)

  describe("whose number changes", function()
    local f = h.fixture { width = 200, height = 100 }
    local QUAD_BYTES = 64

    local function change(label, text)
      label.text = text
      f.screen:step()
      return f.screen:stats()
    end

    it("needs no layout, and hands over one quad for each coat of the digit that differs", function()
      for _, prefix in ipairs { "Меч ", "金币", "الصحة " } do
        local label = f.screen:mount(ui.text { text = prefix .. 1234, outline = { width = 1 } })
        f.screen:settle()
        local stats = change(label, prefix .. 1284)
        assert.same({ 0, 2 * QUAD_BYTES }, { stats.layouts, stats.bytes }, prefix)
        label:destroy()
      end
    end)

    it("is as cheap again after a text that wrapped", function()
      local label = f.screen:mount(ui.text { text = "some words that wrap", width = 60 })
      f.screen:settle()
      change(label, 1234)
      change(label, 1235)
      local stats = change(label, 1236)
      assert.same({ 0, QUAD_BYTES }, { stats.layouts, stats.bytes })
    end)
  end)
end)
