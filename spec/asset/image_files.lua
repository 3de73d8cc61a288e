-- Writes small PNG, JPEG and TGA files of every kind, for specs and as the fuzzer's seeds.
local image_files = {}

local function crc(text)
  local sum = 0xffffffff
  for i = 1, #text do
    sum = sum ~ text:byte(i)
    for _ = 1, 8 do
      sum = sum >> 1 ~ (sum & 1) * 0xedb88320
    end
  end
  return sum ~ 0xffffffff
end

function image_files.chunk(kind, data)
  return string.pack(">I4", #data) .. kind .. data .. string.pack(">I4", crc(kind .. data))
end
local chunk = image_files.chunk

-- Joins { value, width } pairs into bytes, high bit first, and fills the last byte with ones.
local function pack_bits(fields)
  local bytes, pending, count = {}, 0, 0
  for _, field in ipairs(fields) do
    pending, count = pending << field[2] | field[1], count + field[2]
    while count >= 8 do
      count = count - 8
      bytes[#bytes + 1] = string.char(pending >> count & 255)
    end
  end
  bytes[#bytes + 1] = count > 0 and string.char((pending << 8 - count | 255 >> count) & 255) or nil
  return table.concat(bytes)
end

-- A zlib stream of one block that is not compressed.
local function stored(data)
  local low, high = 1, 0
  for i = 1, #data do
    low = (low + data:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\x01\x01" .. string.pack("<I2I2", #data, #data ~ 0xffff) .. data .. string.pack(">I2I2", high, low)
end

-- Each pass is its first column and row, then its steps across and down.
local ADAM7 =
  { { 0, 0, 8, 8 }, { 4, 0, 8, 8 }, { 0, 4, 4, 8 }, { 2, 0, 4, 4 }, { 0, 2, 2, 4 }, { 1, 0, 2, 2 }, { 0, 1, 1, 2 } }

-- A 16x8 PNG whose halves have the samples `left` and `right`. It also takes `type`, `depth`, `interlaced`,
-- `chunks` to put before the pixels, and `spoil`, a function that changes the zlib stream.
function image_files.png(given)
  local rows = {}
  for _, pass in ipairs(given.interlaced and ADAM7 or { { 0, 0, 1, 1 } }) do
    for _ = pass[2], 7, pass[4] do
      local fields = { { 0, 8 } }
      for x = pass[1], 15, pass[3] do
        for _, sample in ipairs(x < 8 and given.left or given.right) do
          fields[#fields + 1] = { sample, given.depth }
        end
      end
      rows[#rows + 1] = pack_bits(fields)
    end
  end
  local header = string.pack(">I4I4BBBBB", 16, 8, given.depth, given.type, 0, 0, given.interlaced and 1 or 0)
  local stream = stored(table.concat(rows))
  local pixels = chunk("IDAT", given.spoil and given.spoil(stream) or stream)
  return "\x89PNG\r\n\x1a\n" .. chunk("IHDR", header) .. (given.chunks or "") .. pixels .. chunk("IEND", "")
end

-- An RGBA PNG with a pixel for each character of the rows. `colors` gives { r, g, b, a } for each character.
function image_files.drawn_png(rows, colors)
  local data = {}
  for y, row in ipairs(rows) do
    data[y] = "\0" .. row:gsub(".", function(character) return string.char(table.unpack(colors[character])) end)
  end
  local header = chunk("IHDR", string.pack(">I4I4BBBBB", #rows[1], #rows, 8, 6, 0, 0, 0))
  return "\x89PNG\r\n\x1a\n" .. header .. chunk("IDAT", stored(table.concat(data))) .. chunk("IEND", "")
end

-- A 16x8 TGA of that `type`, whose `pixels` have `bits` each. It also takes `descriptor`, `id`, and a `palette` of
-- 24-bit colours.
function image_files.tga(given)
  local id, palette = given.id or "", given.palette or ""
  local has_palette = given.palette and 1 or 0
  return string.pack("<BBBI2I2B", #id, has_palette, given.type, 0, #palette // 3, 24 * has_palette)
    .. string.pack("<I2I2I2I2BB", 0, 0, 16, 8, given.bits, given.descriptor or 0)
    .. id
    .. palette
    .. given.pixels
end

function image_files.segment(marker, data) return string.pack(">BBI2", 0xff, marker, #data + 2) .. data end
local segment = image_files.segment

-- `order` is "<" or ">", as for string.pack.
function image_files.exif(orientation, order)
  local tiff = string.pack(order .. "I2I4I2", 42, 8, 2)
    .. string.pack(order .. "I2I2I4I4", 0x100, 4, 1, 16)
    .. string.pack(order .. "I2I2I4I2I2I4", 0x112, 3, 1, orientation, 0, 0)
  return segment(0xe1, "Exif\0\0" .. (order == "<" and "II" or "MM") .. tiff)
end

local END_OF_BLOCK = { 0, 1 }

local function add_difference(fields, difference)
  local size = 0
  while math.abs(difference) >> size > 0 do
    size = size + 1
  end
  fields[#fields + 1] = { size, 4 }
  fields[#fields + 1] = { difference < 0 and difference + (1 << size) - 1 or difference, size }
end

local function scan(first_channel, last_channel, first_term, last_term, fields)
  local header = string.char(last_channel - first_channel + 1)
  for channel = first_channel, last_channel do
    header = header .. string.char(channel, 0)
  end
  return segment(0xda, header .. string.char(first_term, last_term, 0)) .. pack_bits(fields):gsub("\xff", "\xff\0")
end

-- A 16x8 JPEG of two flat blocks, with the samples `left` and `right`. With `scans` it is progressive, and has that
-- many. It also takes `adobe`, the colour transform of an Adobe marker, and `segments` to put first.
function image_files.jpeg(given)
  local channels = #given.left
  local frame = string.pack(">BI2I2B", 8, 8, 16, channels)
  for channel = 1, channels do
    frame = frame .. string.char(channel, 0x11, 0)
  end
  local fields = {}
  for block = 1, 2 do
    for channel = 1, channels do
      add_difference(fields, block == 1 and given.left[channel] - 128 or given.right[channel] - given.left[channel])
      fields[#fields + 1] = not given.scans and END_OF_BLOCK or nil
    end
  end
  return table.concat {
    "\xff\xd8",
    given.segments or "",
    given.adobe and segment(0xee, "Adobe\0\100\0\0\0\0" .. string.char(given.adobe)) or "",
    segment(0xdb, "\0" .. ("\8"):rep(64)),
    segment(given.scans and 0xc2 or 0xc0, frame),
    segment(0xc4, "\0\0\0\0\12" .. ("\0"):rep(12) .. "\0\1\2\3\4\5\6\7\8\9\10\11"),
    segment(0xc4, "\x10\1" .. ("\0"):rep(15) .. "\0"),
    scan(1, channels, 0, given.scans and 0 or 63, fields),
    scan(1, 1, 1, 63, { END_OF_BLOCK, END_OF_BLOCK }):rep((given.scans or 1) - 1),
    "\xff\xd9",
  }
end

return image_files
