local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("a paragraph", function()
  local f = h.fixture { width = 300, height = 200 }
  local size_of, ink_of, look_alike = t.probes(f)
  local LINE, PROSE = 19, "one two three four five six seven eight nine ten"

  -- Each character in a span of its own, so that its place can be read.
  local function spelt(text, props)
    local spans = {}
    for character in text:gmatch(utf8.charpattern) do
      spans[#spans + 1] = ui.span(character)
    end
    props[1] = spans
    f.screen:mount(ui.text(props))
    return spans
  end
  local function lines_of(spans)
    local lines, top = {}, nil
    for _, span in ipairs(spans) do
      local x, y, width = span:rect()
      if width > 0 and y ~= top then
        lines[#lines + 1], top = { text = "", left = math.huge, right = 0 }, y
      end
      local line = lines[#lines]
      if width > 0 then
        line.text, line.left, line.right =
          line.text .. span.text, math.min(line.left, x), math.max(line.right, x + width)
      end
    end
    return lines
  end

  t.given(t.installed("NotoSansCJK-Regular.ttc"))(
    "of Japanese neither overflows nor starts a line with a full stop",
    function()
      local lines = lines_of(spelt("今日は晴れです。明日は雨。", { width = 7 * 16 }))
      assert.same({ "今日は晴れで", "す。明日は雨。" }, { lines[1].text, lines[2].text })
      assert.is_true(lines[2].right <= 112.1)
      assert.equal(13 * LINE, select(2, size_of { "今日は晴れです。明日は雨。", width = 0 }))
    end
  )

  t.given(t.installed("NotoSansThai-Regular.ttf"))(
    "of Thai breaks between its words",
    function() assert.equal("ภาษา", lines_of(spelt("ภาษาไทย", { width = 55 }))[1].text) end
  )

  it("ends at a line break wherever that lies", function()
    for _, line_break in ipairs { "\n", "\r", "\r\n", "\u{2028}", "\u{2029}" } do
      for before = 0, 17 do
        local text = ("i"):rep(before) .. line_break .. ("и"):rep(17 - before) .. "\u{2014}"
        local view = f.screen:mount(ui.text(text))
        assert.equal(2 * LINE, (select(4, view:rect())))
        view:destroy()
      end
    end
  end)

  it("shows a soft hyphen only where it breaks, and only if that fits", function()
    local WORD = "Donau\u{AD}dampf\u{AD}schiff"
    local first_two, with_hyphen = size_of { "Donaudampf" }, size_of { "Donaudampf-" }
    assert.is_true(look_alike({ WORD }, { "Donaudampfschiff" }))
    assert.equal(2 * LINE, select(2, size_of { WORD, width = with_hyphen + 1 }))
    assert.is_true(ink_of({ WORD, width = with_hyphen + 1 }).right > first_two + 2)
    assert.is_true(look_alike({ WORD, width = first_two + 1 }, { "Donau-\ndampfschiff" }))
  end)

  it("breaks a long word between graphemes", function()
    local lines = lines_of(spelt(("m"):rep(60), { width = 112 }))
    assert.same({ 9, ("m"):rep(7) }, { #lines, lines[1].text })
    assert.equal(3 * LINE, select(2, size_of { ("e\u{301}\u{323}"):rep(3), width = 0 }))
  end)

  it("of Arabic has its first word on its first line, on the right", function()
    local first, last = ui.span("مرحبا"), ui.span("الجميل")
    f.screen:mount(ui.text { first, " بكم في هذا العالم ", last, width = 130 })
    local x, y, width = first:rect()
    assert.same({ 0, LINE }, { y, (select(2, last:rect())) })
    assert.near(130, x + width, 0.1)
  end)

  it("takes the direction that it is given", function()
    assert.is_true(
      look_alike({ "Hi!", text_direction = "rtl", width = 100 }, { "!Hi", text_align = "right", width = 100 })
    )
    assert.is_true(look_alike({ "אב!", text_direction = "ltr" }, "\u{200E}\u{202D}בא!"))
    assert.is_true(look_alike({ "Hi\nאב", width = 100 }, ui.view { ui.text("Hi"), ui.text { "אב", width = 100 } }))
  end)

  it("breaks by word, by character or not at all", function()
    assert.equal("one two", lines_of(spelt(PROSE, { width = 100 }))[1].text)
    assert.equal("one two thre", lines_of(spelt(PROSE, { width = 102, line_break = "character" }))[1].text)
    assert.equal(1, #lines_of(spelt(PROSE, { width = 100, line_break = "none" })))
  end)

  it("is justified, but for its last line", function()
    local lines = lines_of(spelt(PROSE, { width = 150, text_align = "justify" }))
    for i = 1, #lines - 1 do
      assert.near(150, lines[i].right, 0.1)
    end
    assert.is_true(#lines > 2 and lines[#lines].right < 140)
  end)

  it("is indented from where its lines start", function()
    local lines = lines_of(spelt(PROSE, { width = 200, head_indent = 30, text_indent = -20, tail_indent = 50 }))
    assert.same({ 10, 30 }, { lines[1].left, lines[2].left })
    for _, line in ipairs(lines) do
      assert.is_true(line.right <= 150)
    end
    assert.near(175, lines_of(spelt("אבג", { width = 200, head_indent = 20, text_indent = 5 }))[1].right, 0.1)
    assert.equal(size_of("Hi") + 12, (size_of { "Hi", head_indent = 5, tail_indent = 7 }))
  end)

  it(
    "spaces its lines by a multiple and by addition",
    function()
      assert.equal(3 * 32 + 2 * 5, select(2, size_of { "a\nb c", width = 12, line_height = 2, line_spacing = 5 }))
    end
  )

  it("is aligned down its box", function()
    for _, text in ipairs { "Hi", "Hé" } do
      local top = ink_of { text, height = 119 }.top
      assert.equal(top + 50, ink_of { text, height = 119, vertical_align = "center" }.top)
      assert.equal(top + 100, ink_of { text, height = 119, vertical_align = "bottom" }.top)
    end
  end)

  it("is cut at its line limit or its box, with an ellipsis if asked", function()
    assert.equal(2 * LINE, select(2, size_of { PROSE, width = 100, max_lines = 2 }))
    assert.is_true(look_alike({ PROSE, width = 100, max_lines = 2 }, "one two\nthree four"))
    assert.is_true(look_alike({ PROSE, width = 100, max_lines = 2, overflow = "ellipsis" }, "one two\nthree four…"))
    assert.is_true(look_alike({ PROSE, width = 100, height = 45, overflow = "ellipsis" }, "one two\nthree four…"))
    assert.is_true(look_alike({ PROSE, width = 85, line_break = "none", overflow = "ellipsis" }, "one two…"))
    assert.is_true(look_alike({ "one\nmore", max_lines = 1, overflow = "ellipsis" }, "one…"))
    assert.is_true(look_alike({ "one", width = 85, max_lines = 1, overflow = "ellipsis" }, "one"))
    assert.is_true(
      look_alike(
        { "אבג דהו זחט", width = 46, max_lines = 1, overflow = "ellipsis" },
        { "אבג…", width = 46 }
      )
    )
    assert.equal(40, ink_of { ("m"):rep(9), width = 40, line_break = "none", overflow = "clip" }.right)
  end)

  it("shrinks to fit, as far as it may", function()
    local line = ink_of { PROSE, width = 280, line_break = "none", overflow = "shrink" }
    assert.is_true(line.right <= 280 and line.right > 268)
    local box = ink_of { PROSE, font_size = 40, width = 150, height = 70, overflow = "shrink" }
    assert.is_true(box.right <= 150 and box.bottom <= 70 and box.bottom > 45)
    assert.is_true(ink_of { "Unbreakable", width = 80, overflow = "shrink" }.bottom < LINE)
    assert.is_true(look_alike({ "Hi", width = 150, overflow = "shrink" }, "Hi"))
    assert.is_true(ink_of { PROSE, width = 60, max_lines = 1, overflow = "shrink", min_font_size = 14 }.right <= 60)
    assert.is_true(ink_of(ui.button { text = PROSE, width = 290, max_lines = 1, overflow = "shrink" }).bottom < 40)
  end)

  it("has quads only near what shows of it, wherever that is scrolled to", function()
    local lines = {}
    for i = 1, 5000 do
      lines[i] = "line " .. i
    end
    local pane =
      f.screen:mount(ui.scroll { height = 10 * LINE, scrollbar_width = 0, ui.text(table.concat(lines, "\n")) })
    assert.is_true(f.screen:stats().bytes < 50000)
    for first = 3900, 3990, 9 do
      pane.scroll_y = (first - 1) * LINE
      f.screen:step()
      local scrolled = f.screen:pixels()
      pane.opacity = 0
      local expected =
        ui.view { clip = true, height = 10 * LINE, ui.text(table.concat(lines, "\n", first, first + 10)) }
      assert.is_true(scrolled == select(4, t.probes(f))(expected), first)
      pane.opacity = 1
    end
  end)

  it("reveals its graphemes in their final places, with no layout", function()
    local label = f.screen:mount(ui.text { "one twe\u{301} three", width = 100, reveal = 0 })
    assert.equal(0, t.ink(f.screen).count)
    label.reveal = 9
    f.screen:step()
    assert.same(
      { 0, 0, 2 * LINE },
      { f.screen:stats().layouts, f.screen:stats().paragraphs, (select(4, label:rect())) }
    )
    local typed = f.screen:pixels()
    label:destroy()
    assert.is_true(typed == select(4, t.probes(f))("one twe\u{301}\nt"))
    assert.is_true(
      look_alike({ "ab", reveal = 1.5, color = "#fff" }, { "a", ui.span { "b", color = "#ffffff80" }, color = "#fff" })
    )
    assert.equal(13, ui.length("one twe\u{301} three"))
  end)
end)

describe("a character", function()
  local f = h.fixture { width = 200, height = 120 }
  local size_of, ink_of, look_alike = t.probes(f)

  local function large(props)
    props.text, props.font_size, props.margin, props.color = props.text or "H", 60, 20, "#0f0"
    return props
  end

  it("is spaced, unless its script joins", function()
    assert.near(size_of("abcd") + 20, size_of { "abcd", letter_spacing = 5 }, 1)
    assert.equal(size_of("سلام"), (size_of { "سلام", letter_spacing = 5 }))
    assert.equal(size_of("e\u{301}\u{323}") + 5, (size_of { "e\u{301}\u{323}", letter_spacing = 5 }))
  end)

  it("has an outline around its fill, or in place of it", function()
    local plain = ink_of(large {})
    local ring = ink_of(large { outline = { width = 4, color = "#f00" } }, t.red)
    assert.near(plain.left - 4, ring.left, 1)
    assert.near(plain.bottom + 4, ring.bottom, 1)
    assert.near(
      ink_of(large {}, t.green).count,
      ink_of(large { outline = { width = 4, color = "#f00" } }, t.green).count,
      110
    )
    f.screen:mount(ui.text(large { outline = { width = 2, hollow = true } }))
    h.has_pixel(f.screen, plain.left + 3, plain.top + 10, { 0, 0, 0 })
    h.has_pixel(f.screen, plain.left + 3, plain.top - 1, { 0, 255, 0 })
  end)

  it("has corners as the outline's join and mitre limit say, and rule ends as its cap does", function()
    local function area(outline, underline)
      outline.width, outline.color = 8, "#f00"
      return ink_of(large { text = underline and " " or "V", outline = outline, underline = underline }, t.red).count
    end
    local bevel, round, miter = area { join = "bevel" }, area { join = "round" }, area { join = "miter" }
    assert.is_true(bevel < round and round < miter)
    assert.near(bevel, area { join = "miter", miter_limit = 1 }, 10)
    local butt, rounded, square =
      area({ cap = "butt" }, true), area({ cap = "round" }, true), area({ cap = "square" }, true)
    assert.is_true(butt < rounded and rounded < square)
  end)

  it("is underlined and struck through, in a thickness and a colour", function()
    local letter = ink_of(large {})
    local under = ink_of(large { underline = { thickness = 5, color = "#f00" } }, t.red)
    local through = ink_of(large { strikethrough = { thickness = 3, color = "#f00" } }, t.red)
    assert.same({ 5, 3, 20 }, { under.bottom - under.top, through.bottom - through.top, under.left })
    assert.is_true(under.top > letter.bottom and through.top > letter.top + 10 and through.bottom < letter.bottom - 10)
    assert.is_true(ink_of(large { underline = true }, t.green).bottom > letter.bottom)
    assert.is_true(look_alike(large { underline = "#f00" }, large { underline = { color = "#f00" } }))
  end)

  it("casts a shadow, sharp or blurred, and has a background", function()
    local letter = ink_of(large {}, t.green)
    local sharp = ink_of(large { text_shadow = { x = 50, y = 7, color = "#f00" } }, t.red)
    assert.same({ letter.left + 50, letter.top + 7, letter.count }, { sharp.left, sharp.top, sharp.count })
    assert.near(letter.left - 12, ink_of(large { text_shadow = { blur = 10, color = "#f00" } }).left, 3)
    local back = ink_of({ "Hi", text_background = "#f00", width = 100 }, t.red)
    assert.same({ 0, 19, 16 }, { back.left, back.bottom, back.right })
  end)

  it("stays within the bounds that are redrawn, however many marks are piled on it", function()
    local label = f.screen:mount(ui.text { "Z" .. ("\u{301}\u{323}\u{302}"):rep(10), margin = 50 })
    local pile = t.ink(f.screen)
    assert.is_true(pile.top < 40 and pile.top > 10, pile.top)
    label:destroy()
    f.screen:step()
    assert.equal(0, t.ink(f.screen).count)
  end)

  it("reads its style back, and names a mistake in it", function()
    local label = ui.text { outline = 2, underline = true, strikethrough = 3, text_shadow = { y = 1 } }
    assert.same({ width = 2, hollow = false, cap = "butt", join = "round", miter_limit = 4 }, label.outline)
    assert.same({ true, { thickness = 3 }, 1 }, { label.underline, label.strikethrough, label.text_shadow.y })
    label.text_shadow = label.text_shadow
    h.raises(function() label.outline = { widht = 1 } end, "outline", "did you mean 'width'")
    h.raises(function() label.outline = { join = "mitre" } end, "did you mean 'miter'")
    h.raises(function() label.underline = "thick" end, "underline", "a colour")
    h.raises(function() label.text_shadow = { spread = 1 } end, "no spread")
  end)
end)
