local ui = require("lunette")
local fonts = require("spec.support.fonts")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("a BMFont", function()
  local f = h.fixture { width = 160, height = 80 }
  local size_of, ink_of, look_alike = t.probes(f)

  before_each(function()
    f.folder:write("tiny.fnt", fonts.TINY)
    f.folder:write("tiny.tga", fonts.page(fonts.TINY_ROWS))
  end)

  local function tiny(props)
    props.font, props.color = props.font or "tiny.fnt", props.color or "#fff"
    return props
  end

  -- The top left of the screen, in the marks of fonts.page, with ? for any other colour.
  local function drawn(props, width, height)
    local MARKS = { ["\255\255\255"] = "#", ["\255\0\0"] = "r", ["\0\0\0"] = "." }
    local view = f.screen:mount(ui.text(tiny(props)))
    local pixels, rows = f.screen:pixels(), {}
    for y = 1, height do
      local row = pixels:sub((y - 1) * 160 * 4 + 1, ((y - 1) * 160 + width) * 4)
      rows[y] = row:gsub("(...).", function(rgb) return MARKS[rgb] or "?" end)
    end
    view:destroy()
    return rows
  end

  local function refused(text, ...)
    f.folder:write("bad.fnt", text)
    h.raises(function() ui.font("Bad", "bad.fnt") end, "bad.fnt", ...)
  end

  it("shows its own pixels at its own size, with its offsets and kerning", function()
    assert.same({
      "..............",
      "..............",
      ".#.###...r.##.",
      ".#..#....r.##.",
      ".#..#....r....",
      ".#..#....r....",
      ".####....r....",
      "..............",
    }, drawn({ "LT", ui.view { width = 2 }, 'I"' }, 14, 8))
    assert.same({ 7, 10 }, { size_of(tiny { "LT" }) })
    assert.same({ 12, 10 }, { size_of(tiny { "T L" }) })
  end)

  it("is scaled by a font_size and by the density, and keeps its pixels square", function()
    assert.same({ 21, 30 }, { size_of(tiny { "LT", font_size = 24 }) })
    assert.same({ 14, 20 }, { size_of(ui.view { font_size = 16, ui.text(tiny { "LT" }) }) })
    assert.equal(7 * 9, ink_of(tiny { "T", font_size = 24 }).count)
    local function grey(r) return r < 255 end
    assert.equal(0, ink_of(tiny { "T", font_size = 24, margin = 0.3 }, grey).count)
    assert.is_true(ink_of(tiny { "T", font_size = 20 }, grey).count > 0)
    assert.equal(0, ink_of(tiny { "T", font_size = 20, filter = "nearest" }, grey).count)
    f.screen:configure { density = 2 }
    assert.equal(7 * 4, ink_of(tiny { "T" }).count)
  end)

  it("is tinted by the colour, and has outlines, shadows, bold and italic", function()
    assert.equal(7, ink_of(tiny { "TI", color = "#0f0" }).count)
    assert.equal(7, ink_of(tiny { "T", color = "#0f0" }, t.green).count)
    local outlined = { ".....", "rrrrr", "r###r", "rr#rr", ".r#r.", ".r#r.", ".r#r.", ".rrr." }
    assert.same(outlined, drawn({ "T", margin = { 0, 1 }, outline = { width = 1, color = "#f00" } }, 5, 8))
    assert.equal(20, ink_of(tiny { "T", margin = 2, outline = { width = 1, hollow = true } }).count)
    assert.equal(5, ink_of(tiny { "I", text_shadow = { x = 2, color = "#0f0" } }, t.green).count)
    assert.same({ "....", "....", "####", ".##.", ".##." }, drawn({ "T", weight = 700 }, 4, 5))
    assert.same({ "....", "....", ".###", "..#.", "..#.", ".#..", ".#.." }, drawn({ "T", italic = true }, 4, 7))
  end)

  it("wraps, takes markup, falls back, and works in the stock controls", function()
    assert.same({ 12, 30 }, { size_of(tiny { "TT TT TT", width = 12 }) })
    local marked = ui.view(tiny { ui.markup("T<color=#0f0>T</color>") })
    assert.equal(7, ink_of(marked, t.green).count)
    assert.equal(size_of { "é", font_size = 8 }, (size_of(tiny { "é" })))
    local edit = ui.edit { text = "TT" }
    local button = ui.button { text = "TT", padding = 0, border_width = 0, align_self = "start" }
    f.screen:mount(ui.column(tiny { button, edit }))
    assert.equal(8, (select(3, button:rect())))
    edit:focus()
    edit.caret = 2
    f.screen:type("L")
    assert.equal("TTL", edit.text)
  end)

  it("is the same as XML, and as other programs save it", function()
    local forms = {
      xml = fonts.as_xml(fonts.TINY),
      windows = "\u{FEFF}" .. fonts.TINY:gsub("\n", "\r\n"),
      spaced = "\n" .. fonts.TINY:gsub(" x", " \t x"):gsub("\n", " \n\n"),
      fractions = fonts.TINY:gsub("xadvance=%d", "%0.0"),
      repeated = fonts.TINY:gsub("chars count=99", "char id=84 width=1 height=1\nkerning first=76 second=84 amount=9"),
      utf16 = "\255\254" .. fonts.TINY:gsub(".", "%0\0"),
      utf16_xml = "\254\255" .. fonts.as_xml(fonts.TINY):gsub(".", "\0%0"),
    }
    for name, text in pairs(forms) do
      f.folder:write(name .. ".fnt", text)
      assert.is_true(look_alike(tiny { 'LT I"' }, tiny { 'LT I"', font = name .. ".fnt" }), name)
    end
  end)

  it("finds its pages in its own folder, and reads one with no alpha as white on black", function()
    local rows = {}
    for index, row in ipairs(fonts.TINY_ROWS) do
      rows[index] = row:gsub("%.", "k")
    end
    f.folder:write("art/tiny.fnt", fonts.TINY)
    f.folder:write("art/tiny.tga", fonts.page(rows))
    assert.is_true(
      look_alike(tiny { "LTI", background = "#048" }, tiny { "LTI", font = "art/tiny.fnt", background = "#048" })
    )
  end)

  it("keeps every pair of a long list of kerning", function()
    local lines = { fonts.TINY }
    for first = 0x100, 0x170 do
      lines[#lines + 1] = ("char id=%d xadvance=20"):format(first)
      for second = 0x100, 0x170 do
        lines[#lines + 1] = ("kerning first=%d second=%d amount=%d"):format(first, second, -((first + second) % 7))
      end
    end
    f.folder:write("long.fnt", table.concat(lines, "\n"))
    for first = 0x100, 0x170, 0x7 do
      local second = 0x270 - first + first % 5 * (first > 0x110 and 1 or 0)
      assert.equal(40 - (first + second) % 7, (size_of { utf8.char(first, second), font = "long.fnt" }))
    end
  end)

  t.given(t.SAMPLES)("is read as real exporters write it", function()
    local folder = t.SAMPLES .. "../bitmap_fonts/"
    assert.same({ 66, 27 }, { size_of { "ABCD", font = folder .. "split_font.fnt" } })
    assert.is_true(ink_of({ "CD", font = folder .. "split_font.fnt" }).count > 100)
    assert.same({ 9 + 13 + 10 + 21, 26 }, { size_of { '!" #', font = folder .. "font-export.fnt" } })
  end)

  it("is refused with the line and the cause", function()
    local function changed(old, new) return (fonts.TINY:gsub(old, new)) end
    refused(changed("tiny.tga", "gone.png"), "its page 'gone.png'", "no such file")
    refused(changed("tiny.tga", "tiny.fnt"), "its page 'tiny.fnt'", "a BMFont, which Lunette cannot use as an image")
    refused(changed("x=4 ", "x=10 "), "line 7", "outside its page 'tiny.tga', which is 12 by 5")
    refused(changed("x=4 ", "x=four "), "line 7", "`x`", "'four'")
    refused(changed("page id=0", "page id=1"), "has no page 0")
    refused(changed("packed=0", "packed=1"), "line 2", "separate channels")
    refused(changed("chars", "distanceField"), "distance field")
    refused(changed("common", "other"), "lineHeight")
    refused(changed("char id[^\n]*", ""), "no characters")
    refused(fonts.as_xml(fonts.TINY):sub(1, -9), "not valid XML")
    refused("BMF\3\1", "binary form", "text or XML")
    refused('{"common": {"lineHeight": 9}}', "JSON", "text or XML")
  end)

  it("has limits, and counts against its mod's quotas", function()
    refused(fonts.TINY:gsub("width=1 ", "width=1025 "), "from 0 to 1024")
    local lines = { fonts.TINY }
    for code = 0x100, 0x110 do
      lines[#lines + 1] = ("char id=%d width=1024 height=1024"):format(code)
    end
    refused(table.concat(lines, "\n"), "exceed 64 MB")

    local function load(name, page, options)
      f.folder:write(name .. "/tiny.fnt", (fonts.TINY:gsub("tiny.tga", page)))
      f.folder:write(name .. "/tiny.tga", fonts.page(fonts.TINY_ROWS))
      f.folder:write(name .. "/init.lua", 'require("lunette").font("Tiny", "tiny.fnt")')
      return f.screen:load_mod(f.folder.path .. "/" .. name, options)
    end
    assert(load("fair", "tiny.tga"))
    h.contains(select(2, load("thief", "../tiny.tga")), "outside")
    h.contains(select(2, load("poor", "tiny.tga", { texture_limit = 100 })), "images may take at most")
  end)
end)
