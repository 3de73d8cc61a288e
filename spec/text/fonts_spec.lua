local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("fonts", function()
  local f = h.fixture { width = 300, height = 120 }
  local size_of, ink_of, look_alike, picture_of = t.probes(f)
  local CJK, SERIF, SERIF_BOLD =
    t.installed("NotoSansCJK-Regular.ttc"), t.installed("DejaVuSerif.ttf"), t.installed("DejaVuSerif-Bold.ttf")
  local ARABIC = t.installed("NotoSansArabic-Regular.ttf")

  t.given(CJK)("of the system show other scripts with no set-up", function()
    for script, pair in pairs {
      Chinese = { "汉", "语" },
      Japanese = { "あ", "カ" },
      Korean = { "한", "글" },
      Thai = { "ก", "ข" },
      Devanagari = { "क", "ह" },
      Arabic = { "س", "ع" },
      Hebrew = { "א", "ש" },
    } do
      -- Two missing characters would be the same box.
      assert.is_false(look_alike(pair[1], pair[2]), script)
    end
    assert.is_true(look_alike("\u{10FFFA}", "\u{10FFFB}"))
    assert.is_true(size_of("क्ष") < size_of("क\u{200C}्\u{200C}ष"))
  end)

  t.given(CJK)("of the system follow the language", function()
    f.screen:set_language("ja")
    f.screen:mount(ui.text { "直骨", font_size = 40 })
    local japanese = f.screen:pixels()
    f.screen:set_language("zh-CN")
    assert.is_true(h.difference(japanese, f.screen:pixels()) > 100)
  end)

  t.given(t.installed("NotoColorEmoji.ttf"))("show emoji in their own colours, at the size of the text", function()
    local function red(r, g) return r > g + 80 end
    local small, large = ink_of({ "🍎", color = "#0f0" }, red), ink_of({ "🍎", font_size = 64 }, red)
    assert.is_true(small.count > 60 and small.right <= 20)
    assert.near(16, large.count / small.count, 4)
    assert.equal(size_of("👨"), (size_of("👨\u{200D}👩\u{200D}👧")))
    assert.is_true(ink_of("❤\u{FE0F}", red).count > 60)
    assert.equal(0, ink_of("❤\u{FE0E}", red).count)
  end)

  t.given(SERIF)("are chosen from a family by weight and slant", function()
    local early = f.screen:mount(ui.text { "Title", font = "Book", visible = false })
    h.reported(f.screen, "'Book'", "no such family")
    ui.font("Book", { SERIF_BOLD, SERIF })
    early.visible = true
    f.screen:step()
    assert.equal(size_of { "Title", font = SERIF }, (select(3, early:rect())))
    early:destroy()
    assert.is_true(look_alike({ "Title", font = "Book", weight = 600 }, { "Title", font = SERIF_BOLD }))
    assert.is_true(look_alike({ "Title", font = "Book", weight = 500 }, { "Title", font = SERIF }))
    ui.font("Odd", { SERIF, { SERIF_BOLD, weight = 400, italic = true } })
    assert.is_true(look_alike({ "Title", font = "Odd", italic = true }, { "Title", font = SERIF_BOLD }))
    assert.is_true(ink_of { "Title", font = SERIF, weight = 700 }.count > ink_of { "Title", font = SERIF }.count)
  end)

  t.given(CJK)("are taken from a collection by index", function()
    ui.font("Japanese", { { CJK, index = 1 } })
    ui.font("Chinese", { { CJK, index = 3 } })
    f.screen:set_language("en")
    assert.is_false(look_alike({ "直", font = "Japanese" }, { "直", font = "Chinese" }))
    h.raises(function() ui.font("None", { { CJK, index = 99 } }) end, "fonts_spec.lua", "none has index 99")
  end)

  t.given(t.SAMPLES)("may have CFF outlines, or a weight axis", function()
    local sans, mada = t.SAMPLES .. "SourceSansPro-Regular.otf", t.SAMPLES .. "Mada-VF.ttf"
    assert.is_true(size_of { "Hamburg", font = sans } < size_of("Hamburg") - 8)
    assert.is_true(ink_of { "Hamburg", font = sans, font_size = 32 }.count > 500)
    local last = 0
    for _, weight in ipairs { 200, 400, 550, 900 } do
      local solid =
        ink_of({ "سلام", font = mada, font_size = 60, weight = weight }, function(r) return r > 200 end).count
      assert.is_true(solid > last * 1.1)
      last = solid
    end
  end)

  t.given(ARABIC)("fall back for each grapheme, and Arabic joins there and reads from the right", function()
    ui.font("Game", { SERIF, fallback = ARABIC })
    assert.is_true(
      look_alike(
        { "Lv 12 سلام", font = "Game" },
        { "Lv 12 ", ui.span { "سلام", font = ARABIC, line_height = 0.1 }, font = SERIF }
      )
    )
    assert.is_true(
      size_of { "سلام", font = "Game" } < size_of { "س\u{200C}ل\u{200C}ا\u{200C}م", font = "Game" } - 4
    )
    local one, two, seen, rest = ui.span("1"), ui.span("2"), ui.span("س"), ui.span("لام")
    f.screen:mount(ui.text { "Lv ", one, two, " ", seen, rest, font = "Game" })
    assert.is_true(one:rect() < two:rect() and two:rect() < rest:rect() and rest:rect() < seen:rect())
  end)

  t.given(SERIF)("that are marked as pixel fonts have no grey edges, at any scale", function()
    ui.font("Pixels", { SERIF, pixel = true })
    local function grey(r) return r < 255 end
    assert.is_true(ink_of({ "Crisp", font = SERIF, color = "#fff" }, grey).count > 50)
    for _, density in ipairs { 1, 1.5, 3 } do
      f.screen:configure { density = density }
      assert.equal(0, ink_of({ "Crisp fi", font = "Pixels", color = "#fff", margin = 0.3 }, grey).count)
      assert.equal(0, ink_of({ "Crisp", filter = "nearest", color = "#fff" }, grey).count)
    end
    assert.is_true(ink_of { "Crisp", font = "Pixels" }.count > 500)
  end)

  t.given(SERIF)("belong to their mod, and to others under its name", function()
    f.folder:write("game/title.ttf", h.read(SERIF))
    f.folder:write("game/init.lua", 'require("lunette").font("Title", "title.ttf")')
    assert(f.screen:load_mod(f.folder.path .. "/game"))
    assert.is_true(look_alike({ "Hi", font = "game:Title" }, { "Hi", font = SERIF }))
    f.folder:write("thief/init.lua", 'require("lunette").font("Title", "../game/title.ttf")')
    h.contains(select(2, f.screen:load_mod(f.folder.path .. "/thief")), "init.lua:1", "outside")
  end)

  it("are refused with the cause", function()
    f.folder:write("bad.ttf", "not a font")
    h.raises(function() ui.font("A", "gone.ttf") end, "fonts_spec.lua", "'A'", "gone.ttf", "no such file")
    h.raises(function() ui.font("A", "bad.ttf") end, "not a TrueType")
    h.raises(function() ui.font("A", {}) end, "at least one file")
    h.raises(function() ui.font("A", { "bad.ttf", fallbak = "B" }) end, "did you mean 'fallback'")
    h.raises(function() ui.font("A", { { "bad.ttf", weight = "heavy" } }) end, "a weight")
  end)

  it("leave the atlas when it is full, and what is on screen stays right", function()
    local before = picture_of("Still here")
    local kept = f.screen:mount(ui.text("Still here"))
    local churn, most, shrank =
      f.screen:mount(ui.text { "MW@Q", opacity = 0.001, line_break = "none", line_height = 0.2 }), 0, false
    for size = 400, 500 do
      churn.font_size = size
      f.screen:step()
      shrank = shrank or f.screen:stats().texture_bytes < most
      most = math.max(most, f.screen:stats().texture_bytes)
    end
    churn:destroy()
    assert.is_true(shrank and most < 64 << 20 and kept:alive())
    assert.is_true(before == f.screen:pixels())
  end)
end)
