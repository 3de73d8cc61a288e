-- Writes small font files, in each of the formats that Lunette reads.
local fonts = {}

local function shorts(...)
  local parts = {}
  for index, number in ipairs { ... } do
    parts[index] = (">I2"):pack(number & 0xffff)
  end
  return table.concat(parts)
end

local function padded(bytes) return bytes .. ("\0"):rep(-#bytes % 4) end

local function tags_of(tables)
  local tags = {}
  for tag in pairs(tables) do
    tags[#tags + 1] = tag
  end
  table.sort(tags)
  return tags
end

-- The tables of a TrueType font with 1,000 units an em. Each of its `characters` is the same box, `width` by 700
-- units, except those in `blank`. It also takes a `weight`, `italic`, and a `stretch` from 1 to 9.
function fonts.boxes(options)
  local width, codes = options.width or 500, { utf8.codepoint(options.characters or "AB", 1, -1) }
  local box = shorts(1, 0, 0, width, 700, 3, 0) .. "\1\1\1\1" .. shorts(0, 0, width, 0, 0, 700, 0, -700)
  local ranges = {}
  for index, code in ipairs(codes) do
    local is_blank = (options.blank or ""):find(utf8.char(code), 1, true)
    ranges[index] = (">I4I4I4"):pack(code, code, is_blank and 2 or 1)
  end
  local style = shorts(1, width, options.weight or 400, options.stretch or 5) .. ("\0"):rep(54)
  return {
    head = shorts(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000)
      .. ("\0"):rep(16)
      .. shorts(0, 0, width, 700, 0, 8, 2, 0, 0),
    hhea = shorts(1, 0, 800, -200, 0, width, 0, 0, width, 1) .. ("\0"):rep(14) .. shorts(1),
    maxp = shorts(1, 0, 3, 4, 1, 0, 0, 2) .. ("\0"):rep(16),
    hmtx = shorts(width + 100, 0, 0, 0),
    cmap = shorts(0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * #codes, 0, 0, 0, #codes) .. table.concat(ranges),
    loca = shorts(0, 0, #box // 2, #box // 2),
    glyf = box,
    name = shorts(0, 0, 6),
    post = shorts(3) .. ("\0"):rep(30),
    ["OS/2"] = style .. shorts(options.italic and 1 or 0) .. ("\0"):rep(22),
  }
end

-- The tables of a TrueType or OpenType file.
function fonts.tables_of(file)
  local tables = {}
  for index = 1, (">I2"):unpack(file, 5) do
    local tag, _, offset, size = (">c4I4I4I4"):unpack(file, 16 * index - 3)
    tables[tag] = file:sub(offset + 1, offset + size)
  end
  return tables
end

local function flavor_of(tables) return tables["CFF "] and "OTTO" or "\0\1\0\0" end

-- `start` is where it will lie in a collection.
function fonts.truetype(tables, start)
  local tags, directory, bodies = tags_of(tables), {}, {}
  local offset = (start or 0) + 12 + 16 * #tags
  for index, tag in ipairs(tags) do
    directory[index] = (">c4I4I4I4"):pack(tag, 0, offset, #tables[tag])
    bodies[index] = padded(tables[tag])
    offset = offset + #bodies[index]
  end
  return flavor_of(tables) .. shorts(#tags, 0, 0, 0) .. table.concat(directory) .. table.concat(bodies)
end

function fonts.collection(list)
  local header, files = "ttcf" .. shorts(1, 0, 0, #list), ""
  for _, tables in ipairs(list) do
    local start = 12 + 4 * #list + #files
    header = header .. (">I4"):pack(start)
    files = files .. fonts.truetype(tables, start)
  end
  return header .. files
end

-- `deflate` compresses a table; without it they are stored as they are.
function fonts.woff(tables, deflate)
  local tags, directory, bodies = tags_of(tables), {}, {}
  local offset = 44 + 20 * #tags
  for index, tag in ipairs(tags) do
    local packed = deflate and deflate(tables[tag])
    packed = packed and #packed < #tables[tag] and packed or tables[tag]
    directory[index] = (">c4I4I4I4I4"):pack(tag, offset, #packed, #tables[tag], 0)
    bodies[index] = padded(packed)
    offset = offset + #bodies[index]
  end
  local header = (">c4c4I4I2I2I4"):pack("wOFF", flavor_of(tables), offset, #tags, 0, #fonts.truetype(tables))
  return header .. ("\0"):rep(24) .. table.concat(directory) .. table.concat(bodies)
end

local function base_128(number)
  local bytes = string.char(number & 127)
  while number > 127 do
    number = number >> 7
    bytes = string.char(number & 127 | 128) .. bytes
  end
  return bytes
end

-- A Brotli stream whose blocks are not compressed.
local function brotli(bytes)
  local BLOCK, IS_STORED, LAST_BLOCK = 1 << 16, 1 << 19, "\3"
  local blocks = {}
  for from = 1, #bytes, BLOCK do
    local block = bytes:sub(from, from + BLOCK - 1)
    local header = (#block - 1) << 3 | IS_STORED
    -- The first has a bit before it, for the size of the window.
    blocks[#blocks + 1] = ("<I3"):pack(from == 1 and header << 1 or header) .. block
  end
  return table.concat(blocks) .. LAST_BLOCK
end

function fonts.woff2(tables)
  local OWN_TAG, OUTLINES_AS_THEY_ARE = 63, 3 << 6
  local tags, directory, bodies = tags_of(tables), "", {}
  for index, tag in ipairs(tags) do
    local flags = OWN_TAG | ((tag == "glyf" or tag == "loca") and OUTLINES_AS_THEY_ARE or 0)
    directory = directory .. string.char(flags) .. tag .. base_128(#tables[tag])
    bodies[index] = tables[tag]
  end
  local stream = brotli(table.concat(bodies))
  local body = padded(directory .. stream)
  local unpacked = #fonts.truetype(tables)
  local header = (">c4c4I4I2I2I4I4"):pack("wOF2", flavor_of(tables), 48 + #body, #tags, 0, unpacked, #stream)
  return header .. ("\0"):rep(24) .. body
end

-- A TGA image. In its rows, # is white, r is red, + is half clear, k is black, and anything else is clear.
function fonts.page(rows)
  local BGRA = { ["#"] = "\255\255\255\255", r = "\0\0\255\255", ["+"] = "\255\255\255\128", k = "\0\0\0\255" }
  local TRUE_COLOR, TOP_FIRST_WITH_ALPHA = 2, 0x28
  local header = ("<xxBxxxxxxxxxI2I2BB"):pack(TRUE_COLOR, #rows[1], #rows, 32, TOP_FIRST_WITH_ALPHA)
  return header .. table.concat(rows):gsub(".", function(mark) return BGRA[mark] or "\0\0\0\0" end)
end

-- A BMFont of 8 pixels with L, T, a red I, a quote and a space, in its text form. Its page is `tiny.tga`.
fonts.TINY = [[
info face="Tiny font" size=-8 bold=0 italic=0 charset="" unicode=0 padding=0,0,0,0 spacing=1,1
common lineHeight=10 base=7 scaleW=12 scaleH=5 pages=1 packed=0
page id=0 file="tiny.tga"
chars count=99
char id=34 letter=""" x=10 y=0 width=2 height=2 xoffset=0 yoffset=2 xadvance=3 page=0 chnl=0
char id=76 x=0 y=0 width=3 height=5 xoffset=1 yoffset=2 xadvance=5 page=0 chnl=15 letter="L"
char id=84 x=4 y=0 width=3 height=5 xoffset=0 yoffset=2 xadvance=4 page=0 chnl=15 letter="T"
char id=73 x=8 y=0 width=1 height=5 xoffset=0 yoffset=2 xadvance=2 page=0 chnl=15 letter="I"
char id=32 letter=" " x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
kernings count=0
kerning first=76 second=84 amount=-2
]]

fonts.TINY_ROWS = {
  "#...###.r.##",
  "#....#..r.##",
  "#....#..r...",
  "#....#..r...",
  "###..#..r...",
}

-- A BMFont's text form as XML.
function fonts.as_xml(text)
  local elements = text:gsub('"""', '"&quot;"'):gsub("=([%d,-]+)", '="%1"'):gsub("[^\n]+", "<%0/>")
  return '<?xml version="1.0"?>\n<font>\n' .. elements .. "</font>\n"
end

return fonts
