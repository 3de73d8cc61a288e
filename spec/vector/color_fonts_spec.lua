local c = require("spec.vector.color_fonts")
local h = require("spec.support.helpers")
local t = require("spec.support.text")
local ui = require("lunette")

local BLACK, RED, BLUE, PURPLE = { 0, 0, 0 }, { 255, 0, 0 }, { 0, 0, 255 }, { 128, 0, 128 }
local around, shape, solid, shorts, fraction = c.around, c.shape, c.solid, c.shorts, c.fraction
local RED_HALF, BLUE_SQUARE = shape(c.LEFT_HALF, solid(c.RED)), shape(c.SQUARE, solid(c.BLUE))
local RED_TO_BLUE = { { 0, c.RED }, { 1, c.BLUE } }
local MIDDLE = shorts(50, 50)

local function filled(...) return shape(c.SQUARE, c.gradient(...)) end

-- The colour so far from red to blue.
local function ramp(share) return { 255 * (1 - share), 0, 255 * share } end

describe("a glyph of COLR version 1", function()
  local f = h.fixture { width = 110, height = 110 }
  local font_count = 0

  -- Shows the font's "A".
  local function show(paints, props)
    font_count = font_count + 1
    props = props or {}
    props.text, props.font, props.font_size = "A", font_count .. ".ttf", 100
    f.folder:write(props.font, c.file(c.tables(paints.colr or c.colr(paints))))
    return f.screen:mount(ui.text(props))
  end

  -- Each gives the colours at the font's (25, 75) and (75, 25): its top left, and its bottom right.
  local function check(cases)
    for name, case in pairs(cases) do
      local text = show(type(case[1]) == "string" and { case[1] } or case[1])
      for index, at in ipairs { 25, 75 } do
        local is_right, problem = pcall(h.has_pixel, f.screen, at, at, case[index + 1], 4)
        assert(is_right, ("%s: %s"):format(name, problem))
      end
      text:destroy()
    end
  end

  it("is built from shapes, layers and other glyphs", function()
    check {
      ["a shape"] = { RED_HALF, RED, BLACK },
      ["curves"] = { shape(c.DISC, solid(c.RED)), RED, RED },
      ["layers, and alpha"] = {
        { c.layers(2, 2), layers = { RED_HALF, BLUE_SQUARE, shape(c.LEFT_HALF, solid(c.RED, 0.5)) } }, PURPLE, BLUE,
      },
      ["a shape within a shape"] = { shape(c.LEFT_HALF, BLUE_SQUARE), BLUE, BLACK },
      ["another glyph"] = { { c.letter(2), RED_HALF }, RED, BLACK },
      ["a clip box"] = { { solid(c.RED), clip = { 50, 0, 100, 50 } }, BLACK, RED },
    }
  end)

  it("has gradients", function()
    check {
      linear = { filled(4, shorts(0, 0, 100, 0, 0, 100), RED_TO_BLUE), ramp(0.255), ramp(0.755) },
      variable = { filled(5, shorts(0, 0, 100, 0, 0, 100), RED_TO_BLUE), ramp(0.255), ramp(0.755) },
      slanted = { filled(4, shorts(0, 0, 100, 0, 100, 100), RED_TO_BLUE), RED, ramp(0.51) },
      ["unsorted stops beyond its ends"] = {
        filled(4, shorts(0, 0, 100, 0, 0, 100), { { 1.5, c.BLUE }, { -0.5, c.RED } }), ramp(0.378), ramp(0.628),
      },
      repeated = { filled(4, shorts(0, 0, 60, 0, 0, 100), RED_TO_BLUE, 1), ramp(0.425), ramp(0.258) },
      reflected = { filled(4, shorts(0, 0, 60, 0, 0, 100), RED_TO_BLUE, 2), ramp(0.425), ramp(0.742) },
      radial = { filled(6, shorts(25, 75, 10, 25, 75, 110), RED_TO_BLUE), RED, ramp(0.614) },
      sweep = { filled(8, MIDDLE .. fraction(-1) .. fraction(1), RED_TO_BLUE), ramp(0.375), ramp(0.875) },
      ["moved within its shape"] = {
        shape(c.SQUARE, around(14, shorts(50, 0), c.gradient(4, shorts(0, 0, 50, 0, 0, 50), RED_TO_BLUE))),
        RED, ramp(0.51),
      },
    }
  end)

  it("has transforms", function()
    local MIRROR = string.pack(">i4i4i4i4i4i4", -0x10000, 0, 0, 0x10000, 100 << 16, 0)
    check {
      matrix = { around(12, string.pack(">I3", 7 + #RED_HALF), RED_HALF) .. MIRROR, BLACK, RED },
      translation = { around(14, shorts(50, 0), RED_HALF), BLACK, RED },
      scale = { around(16, fraction(1.9) .. fraction(0.5), RED_HALF), BLACK, RED },
      ["scale about a point"] = { around(18, fraction(-1) .. fraction(1) .. MIDDLE, RED_HALF), BLACK, RED },
      ["even scale"] = { around(20, fraction(1.9), RED_HALF), RED, RED },
      ["even scale about a point"] = { around(22, fraction(0.5) .. shorts(100, 0), BLUE_SQUARE), BLACK, BLUE },
      ["anticlockwise rotation"] = { around(26, fraction(0.5) .. MIDDLE, RED_HALF), BLACK, RED },
      skew = { around(30, fraction(0.25) .. fraction(0) .. shorts(0, 70), RED_HALF), RED, RED },
    }
  end)

  it("has modes of compositing", function()
    local SOURCE_IN, DESTINATION_OUT, SCREEN, DIFFERENCE = 5, 8, 13, 21
    check {
      ["source in"] = { c.composite(solid(c.BLUE), SOURCE_IN, RED_HALF), BLUE, BLACK },
      ["destination out"] = { c.composite(RED_HALF, DESTINATION_OUT, BLUE_SQUARE), BLACK, BLUE },
      screen = { c.composite(RED_HALF, SCREEN, BLUE_SQUARE), { 255, 0, 255 }, BLUE },
      difference = {
        c.composite(RED_HALF, DIFFERENCE, shape(c.SQUARE, solid(c.YELLOW))), { 0, 255, 0 }, { 255, 255, 0 },
      },
    }
  end)

  it("shows nothing if it is cut short, refers to itself or multiplies without end", function()
    local multiplying = { c.layers(1, 2), layers = {} }
    for index = 1, 60 do
      multiplying.layers[index] = index < 59 and c.layers(index + 1, 2) or RED_HALF
    end
    check {
      ["cut short"] = { { colr = c.colr({ RED_HALF }):sub(1, -7) }, BLACK, BLACK },
      itself = { { c.layers(1, 2), layers = { RED_HALF, c.letter(1) } }, BLACK, BLACK },
      multiplying = { multiplying, BLACK, BLACK },
    }
  end)

  it("takes the text's colour only if it has none of its own, and casts a shadow", function()
    show({ shape(c.LEFT_HALF, solid(c.TEXT_COLOR)) }, { color = "#00f" })
    h.has_pixel(f.screen, 25, 25, BLUE)
    show({ RED_HALF }, { color = "#0f0", text_shadow = { x = 50, color = "#00f" } })
    h.has_pixel(f.screen, 25, 25, RED)
    h.has_pixel(f.screen, 75, 25, BLUE)
  end)

  t.given(t.SAMPLES)("is painted from a real font of emoji", function()
    f.folder:write("emoji.ttf", h.read(t.SAMPLES .. "../more/twemoji_smiley-glyf_colr_1.ttf"))
    f.screen:mount(ui.text { "😁", font = "emoji.ttf", font_size = 64 })
    local face = t.ink(f.screen, function(r, g, b) return r == 0xff and g == 0xcc and b == 0x4d end)
    assert.is_true(face.count > 1500 and face.right - face.left > 55)
  end)
end)
