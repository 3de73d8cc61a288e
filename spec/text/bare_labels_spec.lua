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
    local expected = pictures { "bare_labels", "cached_shaping", "cached_analyses" }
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

    it("hands over as little when it wraps", function()
      local label = f.screen:mount(ui.text { text = "gold: 1234", width = 50, outline = { width = 1 } })
      change(label, "gold: 1235")
      change(label, "gold: 1236")
      local stats = change(label, "gold: 1286")
      assert.same({ 0, 0, 2 * QUAD_BYTES }, { stats.layouts, stats.paragraphs, stats.bytes })
      local changed = f.screen:pixels()
      label:destroy()
      f.screen:mount(ui.text { text = "gold: 1286", width = 50, outline = { width = 1 } })
      assert.equal(0, (h.difference(f.screen:pixels(), changed)))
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

describe("a number in text that wraps or has spans", function()
  local PHRASES = { "Gold: %s coins", "%s金币", "الصحة %s نقطة", "ก%sที่", "a\n%s\nb", "1/%s", "%s" }
  local FONTS = { false, "Noto Sans", "DejaVu Serif" }

  local function play(without)
    local screen = testing.screen { width = 200 * #FONTS, height = 70 * #PHRASES, without = without }
    local setters, rows, views = {}, {}, {}
    for i, phrase in ipairs(PHRASES) do
      rows[i] = ui.row { height = 70, align = "start" }
      for _, font in ipairs(FONTS) do
        local wrapped = rows[i]:add(ui.text { font = font or nil, max_width = 44, text_align = "center" })
        local span = ui.span { color = "#fc0", weight = 700, isolate = true }
        rows[i]:add(ui.text { font = font or nil, max_width = 150, ui.span("of "), span, ui.span(" left") })
        table.move({ wrapped, span }, 1, 2, #views + 1, views)
        setters[wrapped], setters[span] = phrase, phrase
      end
    end
    screen:mount(ui.column(rows))
    local taken = {}
    for i, number in ipairs { "123456", "128456", "728450", "328456", "111111", "907111", "9071x1", "12", "13", "" } do
      for view, phrase in pairs(setters) do
        view.text = phrase:format(number)
      end
      screen:settle()
      taken[i] = { pixels = screen:pixels() }
      for k, view in ipairs(views) do
        taken[i][k] = { view:rect() }
      end
    end
    screen:close()
    return taken
  end

  it("looks and lies as it would if all were laid out again", function()
    local expected = play { "same_width_text", "digits_in_place", "line_patterns", "cached_shaping" }
    assert.is_true(expected[1].pixels ~= expected[2].pixels)
    for i, taken in ipairs(play {}) do
      assert.equal(0, (h.difference(expected[i].pixels, taken.pixels)), i)
      assert.same(expected[i], taken)
    end
  end)

  describe("that keeps its width", function()
    local f = h.fixture { width = 200, height = 100 }

    it("needs no layout, and those who read the text hear of it", function()
      local span = ui.span("100")
      local text = f.screen:mount(ui.text { width = 60, ui.span("You have "), span, ui.span(" coins") })
      local heard
      ui.effect(function() heard = text.text end)
      f.screen:settle()
      span.text = "250"
      f.screen:step()
      local stats = f.screen:stats()
      assert.same({ 0, 0, "You have 250 coins" }, { stats.layouts, stats.paragraphs, heard })
    end)
  end)
end)

describe("a paragraph whose width changes by little", function()
  local f = h.fixture { width = 300, height = 200 }
  local TEXT = "The dra\u{ad}gon guards an\u{ad}cient gold beneath a frozen mountain,   tonight  "

  it("has the lines that a new one would", function()
    local function paragraph(width)
      return f.screen:mount(ui.text { width = width, text_indent = 7, position = "absolute",
        ui.span(TEXT), ui.span("end  ") })
    end
    local kept = paragraph(300)
    for step = -200, 200 do
      local width = 20 + math.abs(step) * 1.25
      kept.width = width
      local fresh = paragraph(width)
      f.screen:step()
      assert.same({ fresh:rect() }, { kept:rect() })
      assert.same({ fresh:children()[2]:rect() }, { kept:children()[2]:rect() })
      fresh:destroy()
    end
  end)
end)
