local c = require("spec.vector.color_fonts")
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local random = math.random
local around, shape, solid, shorts, fraction = c.around, c.shape, c.solid, c.shorts, c.fraction
local STOPS = { { 0, c.RED }, { 0.5, c.TEXT_COLOR }, { 1, c.BLUE } }
local DISC = shape(c.DISC, c.gradient(6, shorts(20, 70, 5, 50, 50, 60), STOPS, 2))
local BYTES = { 0, 1, 2, 4, 6, 8, 10, 11, 12, 16, 28, 32, 0x40, 0x7f, 0x80, 0xff }

-- The input is the COLR table of a font that is otherwise sound.
return {
  runs = 300,
  seeds = {
    c.colr { c.layers(1, 2), DISC, layers = { shape(c.SQUARE, solid(c.RED, 0.5)), c.letter(2) } },
    c.colr {
      c.composite(c.gradient(9, shorts(50, 50, -9000, 9000), STOPS), 23, DISC), c.letter(1), clip = { 0, 0, 90, 90 },
    },
    c.colr { around(26, fraction(0.1) .. shorts(9, 9), shape(c.LEFT_HALF, around(28, shorts(900, 0), DISC))) },
    c.colr { around(16, shorts(9000, 9000), shape(c.SQUARE, c.gradient(4, shorts(0, 0, 9, 0, 0, 9), STOPS, 1))) },
  },
  mutate = function(colr)
    local at = random(#colr + 1)
    local byte = random(2) == 1 and mutate.pick(BYTES) or random(0, 255)
    return colr:sub(1, at - 1) .. string.char(byte) .. colr:sub(at + 1)
  end,
  run = function(input)
    scene.write("color.ttf", c.file(c.tables(input)))
    local is_painted = false
    scene.play(input, function(screen)
      local before = screen:stats().texture_bytes
      screen:mount(ui.text { "AB", font = "color.ttf", font_size = 30 })
      is_painted = screen:stats().texture_bytes > before + 10000
    end)
    return is_painted
  end,
}
