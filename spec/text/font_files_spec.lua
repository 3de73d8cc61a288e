local ui = require("lunette")
local fonts = require("spec.support.fonts")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("a font's file", function()
  local f = h.fixture { width = 200, height = 60 }
  local size_of, ink_of, look_alike = t.probes(f)

  local function deflate(bytes) return (require("zlib").deflate()(bytes, "finish")) end

  local function refused(content, ...)
    f.folder:write("bad.ttf", content)
    h.raises(function() ui.font("Bad", "bad.ttf") end, "bad.ttf", ...)
  end

  local function check_packed(tables, text)
    f.folder:write("plain.ttf", fonts.truetype(tables))
    f.folder:write("a.woff", fonts.woff(tables, deflate))
    f.folder:write("a.woff2", fonts.woff2(tables))
    assert.is_true(ink_of { text, font = "plain.ttf" }.count > 100)
    assert.is_false(look_alike({ text, font = "plain.ttf" }, { text }))
    assert.is_true(look_alike({ text, font = "plain.ttf" }, { text, font = "a.woff" }))
    assert.is_true(look_alike({ text, font = "plain.ttf" }, { text, font = "a.woff2" }))
  end

  it("may be WOFF or WOFF2", function() check_packed(fonts.boxes {}, "AB") end)

  t.given(t.SAMPLES)("keeps its CFF outlines, kerning and ligatures when it is packed", function()
    check_packed(fonts.tables_of(h.read(t.SAMPLES .. "SourceSansPro-Regular.otf")), "AVA office")
  end)

  it("is refused if it is damaged, or would unpack to too much", function()
    local tables = fonts.boxes {}
    refused(fonts.woff(tables):sub(1, 300), "a damaged WOFF font")
    refused(fonts.woff2(tables):sub(1, 300), "a damaged WOFF2 font")
    refused(fonts.truetype(tables):sub(1, 100), "damaged or cut short")
    refused("wOF2ttcf" .. fonts.woff2(tables):sub(9), "a collection", "use the TTC file")
    -- The first table, and so the whole font, claims to be that much longer.
    local MORE, woff = 100 << 20, fonts.woff(tables)
    local function lengthened(at) return (">I4"):pack((">I4"):unpack(woff, at) + MORE) end
    refused(woff:sub(1, 16) .. lengthened(17) .. woff:sub(21, 56) .. lengthened(57) .. woff:sub(61), "more than 64 MB")
  end)

  it("of another format is refused by its real name, with what to do", function()
    refused("%!PS-AdobeFont-1.0: Old", "a Type 1 font", "use a TrueType, OpenType, WOFF, WOFF2 or BMFont file")
    refused("STARTFONT 2.1\n", "a BDF font")
    refused(("\1"):rep(34) .. "LP", "Embedded OpenType")
    refused("SplineFontDB: 3.0", "FontForge", "export it as TrueType or OpenType")
    refused('<svg><font id="a"><font-face/></font></svg>', "an SVG file, which Lunette cannot use as a font")
    refused("PK\3\4", "a zip archive", "unpack it")
    refused("\x89PNG\r\n", "a PNG image")
    refused("", "empty")
  end)

  describe("that is a collection", function()
    -- Ten letters are 10 units wider than the boxes of their face are in thousandths.
    local function face_of(props)
      props[1], props.font_size, props.line_break = ("A"):rep(10), 10, "none"
      return size_of(props) - 10
    end

    before_each(function()
      f.folder:write(
        "all.ttc",
        fonts.collection {
          fonts.boxes { width = 100, stretch = 3 },
          fonts.boxes { width = 700, weight = 700 },
          fonts.boxes { width = 200, weight = 200 },
          fonts.boxes { width = 400 },
          fonts.boxes { width = 450 },
          fonts.boxes { width = 500, italic = true },
        }
      )
    end)

    it("gives the first face of the normal width that matches the weight and the slant", function()
      assert.equal(40, face_of { font = "all.ttc" })
      assert.equal(70, face_of { font = "all.ttc", weight = "bold" })
      assert.equal(20, face_of { font = "all.ttc", weight = 300 })
      assert.equal(50, face_of { font = "all.ttc", italic = true })
      ui.font("All", "all.ttc")
      assert.equal(70, face_of { font = "All", weight = 800 })
    end)

    it("gives just the face that an entry's weight or index asks for", function()
      ui.font("Heavy", { { "all.ttc", weight = 900 } })
      ui.font("Narrow", { { "all.ttc", index = 1 } })
      assert.equal(70, face_of { font = "Heavy" })
      assert.equal(10, face_of { font = "Narrow", weight = 700 })
    end)
  end)

  describe("that cannot draw a character", function()
    local function falls_back(name, tables)
      f.folder:write(name, fonts.truetype(tables))
      local size = { font_size = 20, line_height = 1 }
      local given, usual = ink_of { "B", font = name, style = size }, ink_of { "B", style = size }
      return given.count == usual.count
    end

    it("leaves it to the next face", function()
      assert.is_false(falls_back("whole.ttf", fonts.boxes {}))
      assert.is_true(falls_back("blank.ttf", fonts.boxes { blank = "B" }))
      local without_outlines = fonts.boxes {}
      without_outlines.glyf, without_outlines.loca = nil, nil
      assert.is_true(falls_back("hollow.ttf", without_outlines))
      local pictures = fonts.boxes { blank = "B" }
      pictures["SVG "], pictures.GSUB = ("\0"):rep(12), "\0\1" .. ("\0"):rep(8)
      assert.is_true(falls_back("svg.ttf", pictures))
      ui.font("Both", { "svg.ttf", fallback = "whole.ttf" })
      assert.is_true(look_alike({ "AB", font = "Both" }, { "AB", font = "whole.ttf" }))
    end)

    it("keeps its spaces, and the blank letters that its ligatures are spelled with", function()
      local icons = fonts.boxes { blank = "B" }
      icons.GSUB = "\0\1" .. ("\0"):rep(8)
      assert.is_false(falls_back("icons.ttf", icons))
      f.folder:write("space.ttf", fonts.truetype(fonts.boxes { characters = " A", blank = " " }))
      assert.equal(18, (size_of { "A A", font = "space.ttf", font_size = 10 }))
    end)

    it("shows a digit that it lacks in a counter too", function()
      f.folder:write("digits.ttf", fonts.truetype(fonts.boxes { characters = "017", blank = "7" }))
      local counter = f.screen:mount(ui.text { 1, font = "digits.ttf" })
      counter.text = 7
      f.screen:step()
      assert.is_true(t.ink(f.screen).count > 10)
    end)
  end)
end)
