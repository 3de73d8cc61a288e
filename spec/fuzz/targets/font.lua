local fonts = require("spec.support.fonts")
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local pick, random = mutate.pick, math.random

local mutate_text = mutate.text(mutate.words([[info common page char kerning id= size= base= x= width= page= file=
  amount= first= lineHeight= bold=1 " = <char/> <page/> </font>]]))
local NUMBERS = mutate.words("0 1 -1 2 5 12 255 256 1024 -1024 1025 65536 1114111 0.5")
local BYTES = { "\0", "\1", "\x7f", "\x80", "\xff", "\xff\xff", "\0\0\0\0", "\x7f\xff\xff\xff" }

local function change_number(text)
  local from = random(#text + 1)
  return text:sub(1, from - 1) .. text:sub(from):gsub("%-?%d+", pick(NUMBERS), 1)
end

local function change_bytes(file)
  local from, bytes = random(#file + 1), random(2) == 1 and pick(BYTES) or string.char(random(0, 255))
  return file:sub(1, from - 1) .. bytes .. (random(20) > 1 and file:sub(from + #bytes) or "")
end

-- A TrueType file may have the table in which Lunette keeps a BMFont's pixels.
local forged = fonts.boxes { characters = "LT" }
forged.BMFp = ("<I2I2"):pack(8, 1) .. ("<I4I2I2i2i2"):pack(40, 2, 2, 0, -2):rep(3) .. ("\255"):rep(16)

local boxes = fonts.boxes { characters = "ILT", blank = "I" }

return {
  runs = 400,
  seeds = {
    fonts.TINY,
    fonts.as_xml(fonts.TINY),
    fonts.woff(boxes),
    fonts.woff2(boxes),
    fonts.collection { boxes, fonts.boxes { characters = "LT", weight = 700 } },
    fonts.truetype(forged),
  },
  mutate = function(input)
    if input:find("\0\0", 1, true) then
      return change_bytes(input)
    end
    return random(3) == 1 and mutate_text(input) or change_number(input)
  end,
  run = function(input)
    scene.write("font", input)
    scene.write("tiny.tga", fonts.page(fonts.TINY_ROWS))
    return scene.play(input, function(screen)
      screen:mount(ui.column {
        font = "font",
        ui.text { 'LT I"', width = 30 },
        ui.text { "TL", font_size = 21, weight = 700, italic = true, outline = 2, text_shadow = { blur = 2 } },
        ui.text { "TI", font_size = 5, filter = "nearest", underline = true },
      })
    end)
  end,
}
