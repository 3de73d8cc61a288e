-- Makes small fonts of COLR version 1. An em is 100 units, all above the baseline. A paint is a string of bytes.
local fonts = {}

local pack = string.pack

-- The plain glyphs, and the palette.
fonts.SQUARE, fonts.LEFT_HALF, fonts.DISC = 1, 2, 3
fonts.RED, fonts.BLUE, fonts.YELLOW, fonts.TEXT_COLOR = 0, 1, 2, 0xffff
local SHAPES = {
  { is_straight = true, 0, 0, 0, 100, 100, 100, 100, 0 },
  { is_straight = true, 0, 0, 0, 100, 50, 100, 50, 0 },
  { is_straight = false, 0, 0, 0, 100, 100, 100, 100, 0 },
}
local PALETTE = "\0\0\255\255" .. "\255\0\0\255" .. "\0\255\255\255"

function fonts.shorts(...) return pack(">" .. ("i2"):rep(select("#", ...)), ...) end
local shorts = fonts.shorts

-- In the form that the table has for scales, alphas and half turns.
function fonts.fraction(number) return shorts(math.floor(number * 0x4000 + 0.5)) end
local fraction = fonts.fraction

-- A paint of that format whose first field leads to `inner`.
function fonts.around(format, fields, inner) return pack(">BI3", format, 4 + #fields) .. fields .. inner end

function fonts.solid(color, alpha) return pack(">BI2", 2, color) .. fraction(alpha or 1) end
function fonts.shape(glyph, inner) return fonts.around(10, shorts(glyph), inner) end
function fonts.layers(first, count) return pack(">BBI4", 1, count, first - 1) end
-- The font's glyph for the letter of that number.
function fonts.letter(number) return pack(">BI2", 11, #SHAPES + number) end

function fonts.composite(source, mode, backdrop)
  return pack(">BI3BI3", 32, 8, mode, 8 + #source) .. source .. backdrop
end

-- Each stop is { offset, colour }. An odd format is a variable one.
function fonts.gradient(format, fields, stops, spread)
  local variation = format % 2 == 1 and "\255\255\255\255" or ""
  local line = pack(">BI2", spread or 0, #stops)
  for _, stop in ipairs(stops) do
    line = line .. fraction(stop[1]) .. pack(">I2", stop[2]) .. fraction(1) .. variation
  end
  return fonts.around(format, fields .. variation, line)
end

-- A count, a record for each paint that ends with its offset, and then the paints.
local function paint_list(paints, start_of)
  local records, offset = pack(">I4", #paints), 4 + #paints * (#start_of(1) + 4)
  for index, paint in ipairs(paints) do
    records = records .. start_of(index) .. pack(">I4", offset)
    offset = offset + #paint
  end
  return records .. table.concat(paints)
end

-- The paints are those of "A", "B" and so on. `layers` is the list of layers, and `clip` the box of "A".
function fonts.colr(paints)
  local HEADER_SIZE = 34
  local glyphs = paint_list(paints, function(index) return shorts(#SHAPES + index) end)
  local layers = paint_list(paints.layers or {}, function() return "" end)
  local clips = paints.clip
    and pack(">BI4I2I2I3B", 1, 1, #SHAPES + 1, #SHAPES + 1, 12, 1) .. shorts(table.unpack(paints.clip))
  local layers_at = HEADER_SIZE + #glyphs
  local offsets = pack(">I4I4I4I4I4", HEADER_SIZE, layers_at, clips and layers_at + #layers or 0, 0, 0)
  return shorts(1, 0, 0, 0, 0, 0, 0) .. offsets .. glyphs .. layers .. (clips or "")
end

local function outline_of(shape)
  local xs, ys = "", ""
  for at = 1, #shape, 2 do
    xs = xs .. shorts(shape[at] - (shape[at - 2] or 0))
    ys = ys .. shorts(shape[at + 1] - (shape[at - 1] or 0))
  end
  return shorts(1, 0, 0, shape[5], 100, #shape // 2 - 1, 0) .. (shape.is_straight and "\1" or "\0"):rep(4) .. xs .. ys
end

-- The tables of a font with that COLR table, by their names.
function fonts.tables(colr)
  local LETTERS = 26
  local count = 1 + #SHAPES + LETTERS
  local outlines, starts = "", shorts(0, 0)
  for glyph = 1, count - 1 do
    outlines = outlines .. (SHAPES[glyph] and outline_of(SHAPES[glyph]) or "")
    starts = starts .. shorts(#outlines // 2)
  end
  return {
    COLR = colr,
    CPAL = shorts(0, 3, 1, 3, 0, 14, 0) .. PALETTE,
    cmap = shorts(0, 1, 3, 10, 0, 12, 12, 0) .. pack(">I4I4I4I4I4I4", 28, 0, 1, 65, 64 + LETTERS, #SHAPES + 1),
    glyf = outlines,
    head = shorts(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 100) .. ("\0"):rep(16) .. shorts(0, 0, 100, 100, 0, 8, 2, 0, 0),
    hhea = shorts(1, 0, 100, 0, 0, 100, 0, 0, 100, 1, 0, 0, 0, 0, 0, 0, 0, count),
    hmtx = shorts(100, 0):rep(count),
    loca = starts,
    maxp = shorts(1, 0, count, 4, 1, 0, 0, 1) .. ("\0"):rep(16),
  }
end

function fonts.file(tables)
  local names = require("pl.tablex").keys(tables)
  table.sort(names)
  local directory, data = shorts(1, 0, #names, 128, 3, 16 * #names - 128), ""
  for _, name in ipairs(names) do
    directory = directory .. name .. pack(">I4I4I4", 0, 12 + 16 * #names + #data, #tables[name])
    data = data .. tables[name] .. ("\0"):rep(-#tables[name] % 4)
  end
  return directory .. data
end

return fonts
