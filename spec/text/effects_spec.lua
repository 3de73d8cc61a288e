local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

local function blue(r, g, b) return b > 128 and r < 60 and g < 60 end

describe("a gradient as the colour", function()
  local f = h.fixture { width = 300, height = 120 }
  local _, ink_of, look_alike, picture_of = t.probes(f)
  local HALVES = { { "#f00", 0.5 }, { "#00f", 0.5 }, angle = 90 }

  local function halves_of(view)
    f.screen:mount(view)
    local red, other = t.ink(f.screen, t.red), t.ink(f.screen, blue)
    view:destroy()
    return red, other
  end

  it("lies over the lines of a text, wherever they are in its box", function()
    for align, middle in pairs { left = 30, center = 150, right = 270 } do
      local red, other = halves_of(ui.text { "HHHH", font_size = 20, width = 300, text_align = align, color = HALVES })
      assert.near(middle, red.right, 3)
      assert.near(middle, other.left, 3)
    end
    local cut = halves_of(ui.text { ("H"):rep(50), width = 100, line_break = "none", overflow = "ellipsis",
      color = HALVES })
    assert.near(48, cut.right, 3)
    local top, bottom = halves_of(ui.text { "H\nH", height = 100, color = { { "#f00", 0.5 }, { "#00f", 0.5 } } })
    assert.is_true(top.count > 0 and top.count == bottom.count and top.bottom < bottom.top)
  end)

  it("is inherited, and runs on through spans that have no colour of their own", function()
    local whole = { "HHHH", color = HALVES }
    assert.is_true(look_alike(whole, ui.view { color = HALVES, ui.text { "H", ui.span("HH"), "H" } }))
    assert.is_true(ink_of({ "H", ui.span { "H", color = "#0f0" }, color = HALVES }, t.green).count > 0)
  end)

  it("of a span lies over that span on each of its lines", function()
    local span = ui.span { "H", ui.span("H"), "\nHH", color = HALVES }
    local red, other = halves_of(ui.text { "HHHH", span, color = "#0f0", font_size = 20 })
    assert.near(2, red.left, 1)
    assert.near(75, red.right, 3)
    assert.near(15, other.left, 3)
  end)

  it("colours an underline and a hollow outline, but no other outline and no shadow", function()
    local flat = { "#f00", "#f00" }
    for _, look in ipairs {
      { underline = true },
      { strikethrough = { color = "#0f0" }, outline = { width = 2, color = "#00f" } },
      { outline = { width = 2, hollow = true } },
      { text_shadow = { x = 3, y = 3, color = "#0f0" }, reveal = 1.5 },
    } do
      local plain = picture_of { "Hg", style = look, font_size = 40, color = "#f00" }
      local graded = picture_of { "Hg", style = look, font_size = 40, color = flat }
      assert.is_true(h.difference(plain, graded) <= 1)
    end
  end)

  t.given(t.installed("NotoColorEmoji.ttf"))("leaves emoji their colours", function()
    assert.is_true(picture_of { "😀", font_size = 40, color = HALVES } == picture_of { "😀", font_size = 40 })
  end)

  it("follows a change, and animates", function()
    local label = f.screen:mount(ui.text { "HH", color = { "#f00", "#f00" } })
    f.screen:step()
    label.color = { "#0f0", "#0f0" }
    f.screen:step()
    assert.same({ 0, 0 }, { f.screen:stats().layouts, t.ink(f.screen, t.red).count })
    label:animate { color = { "#00f", "#00f" }, duration = 1, easing = "linear" }
    f.screen:step(0.5)
    assert.equal("#008080", label.color[1][1])
    f.screen:settle()
    assert.is_true(t.ink(f.screen, blue).count > 0)
  end)

  it("colours the strokes of lines and paths too", function()
    for _, view in ipairs {
      ui.line { points = { 0, 10, 100, 10 }, width = 100, height = 20, thickness = 4, color = HALVES },
      ui.path { d = "M0 10H100", width = 100, height = 20, thickness = 4, color = HALVES },
    } do
      local red, other = halves_of(view)
      assert.same({ 50, 50 }, { red.right, other.left })
    end
  end)
end)

describe("a span's transform", function()
  local f = h.fixture { width = 300, height = 160 }
  local size_of, ink_of, _, picture_of = t.probes(f)

  local function line(look)
    return ui.text { "a ", ui.span { "HH", ui.span("HH"), color = "#f00", style = look }, " b", margin = 60 }
  end

  it("moves, scales and turns its letters about its pivot, and nothing else", function()
    local still = ink_of(line {}, t.red)
    local width, height = still.right - still.left, still.bottom - still.top
    local moved = ink_of(line { translate_x = 5, translate_y = -50 }, t.red)
    assert.same({ still.left + 5, still.top - 50, still.count }, { moved.left, moved.top, moved.count })
    assert.near(still.left + 24, ink_of(line { translate_x = "50%" }, t.red).left, 1)
    local large = ink_of(line { scale = 3 }, t.red)
    assert.near(3 * width, large.right - large.left, 4)
    assert.near(still.left + still.right, large.left + large.right, 4)
    assert.near(still.left + 3, ink_of(line { scale = 3, pivot = "left" }, t.red).left, 2)
    local turned = ink_of(line { rotate = 90 }, t.red)
    assert.near(height, turned.right - turned.left, 2)
    assert.near(width, turned.bottom - turned.top, 2)
    assert.same({ size_of(line {}) }, { size_of(line { scale = 3, rotate = 30 }) })
  end)

  it("adds to those of the spans around it, and takes its decorations and its views along", function()
    local function nested(outer, inner)
      local box = ui.view { width = 9, height = 9, background = "#0f0" }
      local span = ui.span { "x", box, underline = true, background = "#335", translate_y = inner }
      return ui.text { ui.span { span, translate_y = outer }, margin = { 30 - outer - inner, 0, 0, 0 } }
    end
    assert.is_true(picture_of(nested(0, 0)) == picture_of(nested(12, 8)))
    local function turned(rotate)
      local box = ui.view { width = 10, height = 10, background = "#0f0" }
      return ui.text { ui.span { "HH", ui.span("HH"), box, rotate = rotate }, margin = 60 }
    end
    assert.near(60, ink_of(turned(180), t.green).left, 1)
  end)

  it("changes with no layout, and leaves nothing behind", function()
    local looks = { { rotate = 40 }, { rotate = -40 }, { scale = 4 }, { translate_y = 70 }, { scale = 0 }, {} }
    local expected = {}
    for i, look in ipairs(looks) do
      expected[i] = picture_of(line(look))
    end
    local span = f.screen:mount(line {}):children()[1]
    f.screen:pixels()
    for i, look in ipairs(looks) do
      span.style = look
      f.screen:step()
      assert.same({ 0, 0 }, { f.screen:stats().layouts, f.screen:stats().paragraphs })
      assert.equal(0, (h.difference(expected[i], f.screen:pixels())), i)
    end
  end)

  it("is seen while its text is out of sight", function()
    local span = ui.span { "H", color = "#f00", translate_y = 100 }
    assert.is_true(ink_of({ span, position = "absolute", top = -60 }, t.red).count > 0)
  end)
end)

describe("letters that wave or shake", function()
  local f = h.fixture { width = 300, height = 120 }
  local size_of, ink_of, look_alike = t.probes(f)

  local function frames(count, seconds)
    local seen, different = {}, 0
    for _ = 1, count do
      f.screen:step(seconds)
      local picture = f.screen:pixels()
      different = different + (seen[picture] and 0 or 1)
      seen[picture] = true
    end
    return different
  end

  it("come from tags and from properties, and need no view of their own", function()
    assert.is_true(look_alike(ui.markup("<wave wave_speed=0>abc</wave>"), { "abc", wave = 1, wave_speed = 0 }))
    assert.is_true(look_alike(ui.markup("<shake=3 shake_speed=0>abc</shake>"), { "abc", shake = 3, shake_speed = 0 }))
    assert.equal(1, ui.markup("<wave>abc</wave>"):children()[1].wave)
    assert.is_false(look_alike({ "abc", wave = true }, "abc"))
    assert.is_false(look_alike({ "abc", shake = true }, "abc"))
    assert.equal(1, #ui.markup("<wave>abc</wave>"):children())
    assert.same({ size_of("abc") }, { size_of { "abc", wave = 5, shake = 5 } })
    h.raises(function() ui.text { wave = 101 } end, "beyond the limit of 100")
  end)

  it("rise and fall by their strength, once a second", function()
    local function extent(wave)
      local ink = ink_of { ("I"):rep(30), font_size = 20, margin = 30, wave = wave }
      return ink.bottom - ink.top
    end
    assert.near(extent(0) + 2 * 3 * 4, extent(4), 2)
    local label = f.screen:mount(ui.text { "abc", wave = true })
    assert.equal(4, frames(8, 0.25))
    assert.same({ 0, 0 }, { f.screen:stats().layouts, f.screen:stats().paragraphs })
    label.wave_speed = 2
    assert.equal(2, frames(8, 0.25))
  end)

  it("jolt twenty times a second, and leave the letters beside them alone", function()
    f.screen:mount(ui.markup("<color=#f00>still</color>  <shake>afraid</shake>"))
    local before = t.ink(f.screen, t.red)
    assert.near(4.5, frames(20, 1 / 100), 0.5)
    assert.same(before, t.ink(f.screen, t.red))
  end)

  it("keep joined letters together", function()
    local function height(wave)
      local ink = ink_of { "سسسسسسس", font_size = 20, margin = 30, wave = wave }
      return ink.bottom - ink.top
    end
    assert.near(height(0), height(5), 2)
  end)

  it("cost nothing out of sight, and go on when they come back", function()
    local pane = f.screen:mount(ui.scroll {
      height = 50,
      ui.text { "abc", wave = true },
      ui.view { height = 500 },
    })
    pane.scroll_y = 300
    f.screen:step()
    f.screen:step()
    assert.equal(0, f.screen:stats().bytes)
    pane.scroll_y = 0
    assert.equal(3, frames(3, 0.25))
  end)

  it("stand still while motion is reduced", function()
    local label = f.screen:mount(ui.text("abc"))
    local still = f.screen:pixels()
    label.wave, label.shake = true, true
    ui.set_reduced_motion(true)
    f.screen:step()
    assert.is_true(still == f.screen:pixels())
    ui.set_reduced_motion(false)
    assert.equal(3, frames(3, 0.25))
  end)
end)
