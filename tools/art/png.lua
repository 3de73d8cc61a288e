-- Writes RGBA PNG files, for the demo's art and for specs.

local png = {}

---@type integer[]
local CRC = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = crc & 1 == 1 and 0xedb88320 ~ (crc >> 1) or crc >> 1
  end
  CRC[byte] = crc
end

---@param kind string
---@param data string
---@return string
function png.chunk(kind, data)
  local body, crc = kind .. data, 0xffffffff
  for i = 1, #body do
    crc = CRC[(crc ~ body:byte(i)) & 255] ~ (crc >> 8)
  end
  return string.pack(">I4", #data) .. body .. string.pack(">I4", crc ~ 0xffffffff)
end

-- Deflate numbers its lengths and distances in ranges that double in width every `group` codes.
---@param value integer from 0
---@param group integer
---@return integer code, integer extra, integer extra_bits
local function range_code(value, group)
  local bits = 0
  while value >> bits >= 2 * group do
    bits = bits + 1
  end
  return bits * group + (value >> bits), value & ((1 << bits) - 1), bits
end

---One block of fixed Huffman codes, which looks for repeats only at the given distances.
---@param data string
---@param distances integer[]
---@return string
function png.deflate(data, distances)
  local bytes, pending, pending_bits = { "\x78\x01" }, 0, 0
  local function put(value, bits)
    pending, pending_bits = pending | value << pending_bits, pending_bits + bits
    while pending_bits >= 8 do
      bytes[#bytes + 1], pending, pending_bits = string.char(pending & 255), pending >> 8, pending_bits - 8
    end
  end
  local function put_code(code, bits)
    for bit = bits - 1, 0, -1 do
      put(code >> bit & 1, 1)
    end
  end
  local function put_symbol(symbol)
    if symbol < 256 then
      put_code(symbol + (symbol < 144 and 0x30 or 0x100), symbol < 144 and 8 or 9)
    else
      put_code(symbol < 280 and symbol - 256 or symbol - 88, symbol < 280 and 7 or 8)
    end
  end

  put(3, 3)
  local at = 1
  while at <= #data do
    local longest, chosen = 2, nil
    for _, distance in ipairs(distances) do
      local length = 0
      while distance < at and length < 257 and data:byte(at + length) == data:byte(at + length - distance) do
        length = length + 1
      end
      if length > longest then
        longest, chosen = length, distance
      end
    end
    if chosen then
      local code, extra, bits = range_code(longest - 3, 4)
      put_symbol(257 + code)
      put(extra, bits)
      code, extra, bits = range_code(chosen - 1, 2)
      put_code(code, 5)
      put(extra, bits)
    else
      put_symbol(data:byte(at))
    end
    at = at + (chosen and longest or 1)
  end
  put_symbol(256)
  put(0, 7)

  local low, high = 1, 0
  for i = 1, #data do
    low = (low + data:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return table.concat(bytes) .. string.pack(">I2I2", high, low)
end

---@param width integer
---@param height integer
---@param compressed string
---@return string
function png.wrap(width, height, compressed)
  local header = png.chunk("IHDR", string.pack(">I4I4BBBBB", width, height, 8, 6, 0, 0, 0))
  return "\x89PNG\r\n\x1a\n" .. header .. png.chunk("IDAT", compressed) .. png.chunk("IEND", "")
end

---@param width integer at most 8191
---@param height integer
---@param color_at fun(x: integer, y: integer): integer 0xRRGGBBAA, with x and y from 0
---@return string
function png.encode(width, height, color_at)
  local parts = {}
  for y = 0, height - 1 do
    parts[#parts + 1] = "\0"
    for x = 0, width - 1 do
      parts[#parts + 1] = string.pack(">I4", color_at(x, y))
    end
  end
  return png.wrap(width, height, png.deflate(table.concat(parts), { 4, 16, 4 * width + 1 }))
end

return png
