local files = require("spec.asset.image_files")
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local png, jpeg, chunk, segment = files.png, files.jpeg, files.chunk, files.segment
local pick, random = mutate.pick, math.random

local PALETTE = chunk("PLTE", "abcdefghi")
local ALPHAS = chunk("tRNS", "\0\1")
local PIECES = {
  PALETTE,
  ALPHAS,
  chunk("gAMA", "\0\0\0\0"),
  chunk("zTXt", "k\0\0x"),
  chunk("IDAT", ""),
  chunk("IEND", ""),
  segment(0xdd, "\0\1"),
  segment(0xdc, "\0\9"),
  segment(0xee, "Adobe\0\100\0\0\0\0\2"),
  segment(0xc4, "\0" .. ("\20"):rep(16) .. ("\1"):rep(320)),
  segment(0xda, "\1\1\0\1\63\x10"),
  "\xff\xd0",
  "\xff\xd9",
}
local BYTES = { 0, 1, 2, 3, 4, 6, 8, 16, 0x11, 0x12, 0x21, 0x22, 0x41, 63, 0x80, 0xc0, 0xc2, 0xff }

-- Where a chunk or a segment may start.
local function boundaries(file)
  local found = { #file + 1 }
  for _, pattern in ipairs { "()....%u%u%u%u", "()\xff[\xc0-\xfe]" } do
    for position in file:gmatch(pattern) do
      found[#found + 1] = position
    end
  end
  return found
end

return {
  runs = 300,
  seeds = {
    png { type = 6, depth = 8, left = { 1, 2, 3, 4 }, right = { 0, 1, 0, 255 } },
    png { type = 3, depth = 2, left = { 0 }, right = { 2 }, interlaced = true, chunks = PALETTE .. ALPHAS },
    png { type = 0, depth = 16, left = { 1 }, right = { 2 }, chunks = chunk("tRNS", "\0\1") },
    jpeg { left = { 30 }, right = { 220 } },
    jpeg { left = { 88, 101, 208 }, right = { 58, 208, 115 }, scans = 3 },
    jpeg { left = { 1, 2, 3, 4 }, right = { 200, 9, 99, 255 }, adobe = 2 },
    jpeg { left = { 30 }, right = { 220 }, segments = files.exif(6, "<") },
    scene.read("spec/asset/halves.jpg"),
    scene.read("spec/asset/lossless.webp"),
    scene.read("spec/asset/lossy.webp"),
    files.tga { type = 10, bits = 32, descriptor = 8, pixels = ("\1abcdefgh\141ijkl"):rep(8) },
    files.tga { type = 1, bits = 8, palette = "abcdef", pixels = ("\0\1"):rep(64) },
    files.drawn_png({ " # # ", "#####", "  #  " }, { [" "] = { 0, 0, 0, 0 }, ["#"] = { 0, 0, 0, 255 } }),
  },
  mutate = function(file)
    local choice = random(8)
    if choice <= 2 then
      local starts = boundaries(file)
      local at = pick(starts)
      return file:sub(1, at - 1) .. (choice == 1 and pick(PIECES) .. file:sub(at) or file:sub(pick(starts)))
    end
    local at = random(#file + 1)
    return file:sub(1, at - 1) .. string.char(choice <= 5 and pick(BYTES) or random(0, 255)) .. file:sub(at + 1)
  end,
  run = function(input)
    scene.write("picture", input)
    scene.write("skin.9.png", input)
    return scene.play(input, function(screen)
      screen:mount(ui.row { ui.image { src = "picture" }, ui.image { src = "picture", width = 3, height = 3 } })
      screen:mount(ui.view { src = "skin.9.png", ui.view { width = 40, height = 1 } })
    end)
  end,
}
