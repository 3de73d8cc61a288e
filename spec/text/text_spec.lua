local ui = require("lunette")
local h = require("spec.support.helpers")

describe("text", function()
  local f = h.fixture { width = 300, height = 200 }

  local function size_of(props)
    local view = f.screen:mount(ui.text(props))
    local _, _, width, height = view:rect()
    view:destroy()
    return width, height
  end
  local function picture_of(view)
    f.screen:mount(view)
    local pixels = f.screen:pixels()
    view:destroy()
    return pixels
  end

  it("shows strings literally, and numbers plainly", function()
    for given, shown in pairs { ["<b>$accent {x} 100%"] = "<b>$accent {x} 100%", [10 / 2] = "5", [0.25] = "0.25" } do
      assert.equal(shown, ui.text(given).text)
    end
    assert.equal("5", ui.text(5.0).text)
    assert.equal("-9223372036854775808", ui.text(math.mininteger).text)
  end)

  it("is kerned, and joins Arabic letters", function()
    assert.is_true(size_of("AVAVAVAV") < size_of("AAAAVVVV") - 4)
    assert.is_true(size_of("سلام") < size_of("س\u{200C}ل\u{200C}ا\u{200C}م") - 4)
  end)

  it(
    "puts right-to-left words in their order",
    function()
      assert.equal(0, (h.difference(picture_of(ui.text("Lv 12 אבג")), picture_of(ui.text("\u{202D}Lv 12 גבא")))))
    end
  )

  it(
    "shows invalid UTF-8 as replacement characters",
    function() assert.equal(0, (h.difference(picture_of(ui.text("a\xffb")), picture_of(ui.text("a\u{FFFD}b"))))) end
  )

  it("wraps at words, and inside one that cannot fit", function()
    local function lines(props) return select(2, size_of(props)) / 19 end
    assert.equal(1, lines { text = "one two", width = size_of("one two") })
    assert.equal(2, lines { text = "one two", width = size_of("one two") - 2 })
    assert.equal(1, lines { text = "one two", width = 10, line_break = "none" })
    assert.equal(3, lines("a\r\n\nb"))
    assert.equal(4, lines { text = "word", width = 0 })
    f.screen:mount(ui.text { text = ("m"):rep(60), width = 112 })
    assert.equal(0, h.ink(f.screen, 112, 0, 40, 200))
  end)

  it("inherits its style, and follows when that changes", function()
    local label = ui.text("Hello")
    local root = f.screen:mount(ui.view { font_size = 32, color = "#f00", ui.view { label } })
    local _, _, large = label:rect()
    assert.same({ 32, "#ff0000" }, { label.font_size, label.color })
    assert.is_truthy(f.screen:pixels():find("\255\0\0\255", 1, true))
    root.font_size = nil
    assert.near(large / 2, select(3, label:rect()), 1)
    root.weight, root.line_height = "bold", 2
    assert.is_true(select(3, label:rect()) > large / 2 + 3)
    assert.equal(32, select(4, label:rect()))
  end)

  it("is aligned in its box, and slants", function()
    local label = f.screen:mount(ui.text { text = "Hi", width = 300 })
    for third, align in ipairs { "start", "center", "end" } do
      label.text_align = align
      f.screen:step()
      assert.is_true(h.ink(f.screen, third * 100 - 100, 0, 100, 19) > 20)
      assert.equal(h.ink(f.screen, 0, 0, 300, 19), h.ink(f.screen, third * 100 - 100, 0, 100, 19))
    end
    assert.is_true(h.difference(picture_of(ui.text("l")), picture_of(ui.text { text = "l", italic = true })) > 100)
  end)

  it("is drawn anew at a higher density, not stretched", function()
    local large = picture_of(ui.text { text = "Sharp", font_size = 32, line_height = 1.25 })
    local function solid(pixels) return select(2, pixels:gsub("\xee\xf0\xf8\xff", "")) end
    assert.near(solid(large), solid(picture_of(ui.text { text = "Sharp", scale = 2, pivot = { 0, 0 } })), 120)
    f.screen:configure { density = 2 }
    assert.equal(0, (h.difference(large, picture_of(ui.text { text = "Sharp", line_height = 1.25 }))))
  end)

  it("reports a bad font once, and uses the default", function()
    f.folder:write("bad.ttf", "not a font")
    assert.equal(size_of("Hi"), (size_of { text = "Hi", font = "bad.ttf" }))
    size_of { text = "Again", font = "bad.ttf" }
    h.reported(f.screen, "bad.ttf", "not a TrueType")
  end)
end)
