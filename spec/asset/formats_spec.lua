local files = require("spec.asset.image_files")
local h = require("spec.support.helpers")
local ui = require("lunette")

local png, jpeg, chunk, segment = files.png, files.jpeg, files.chunk, files.segment
local RED, BLUE, BEHIND = { 200, 40, 40 }, { 40, 40, 200 }, { 0, 255, 0 }
local RED_YCC, BLUE_YCC = { 88, 101, 208 }, { 58, 208, 115 }

local function grey(level) return { level, level, level } end

local function halves(left, right) return (left:rep(8) .. right:rep(8)):rep(8) end

local function rgb_png(more)
  more.type, more.depth, more.left, more.right = 2, 8, RED, BLUE
  return png(more)
end

describe("an image file", function()
  local f = h.fixture()

  local function show(file)
    f.folder:write("picture", file)
    f.screen:mount(ui.image { src = "picture", background = "#00ff00" })
  end

  local PALETTE = chunk("PLTE", string.char(200, 40, 40, 40, 40, 200))
  local FIRST_CLEAR = chunk("tRNS", "\0")
  for name, case in pairs {
    ["1-bit grey"] = { png { type = 0, depth = 1, left = { 0 }, right = { 1 } }, grey(0), grey(255) },
    ["4-bit grey with a clear level"] = {
      png { type = 0, depth = 4, left = { 5 }, right = { 9 }, chunks = chunk("tRNS", "\0\9") }, grey(85), BEHIND,
    },
    ["16-bit grey with a clear level"] = {
      png { type = 0, depth = 16, left = { 0x40ff }, right = { 0x4000 }, chunks = chunk("tRNS", "\x40\0") },
      grey(64), BEHIND,
    },
    ["grey with alpha"] = { png { type = 4, depth = 8, left = { 9, 255 }, right = { 9, 0 } }, grey(9), BEHIND },
    ["16-bit RGBA"] = {
      png { type = 6, depth = 16, left = { 0xc8ff, 0x2800, 0x2880, 0xffff }, right = { 0xffff, 0, 0, 0x8080 } },
      RED, { 128, 127, 0 },
    },
    ["RGB with a clear colour"] = { rgb_png { chunks = chunk("tRNS", "\0\40\0\40\0\200") }, RED, BEHIND },
    ["a palette"] = { png { type = 3, depth = 2, left = { 0 }, right = { 1 }, chunks = PALETTE }, RED, BLUE },
    ["an interlaced palette with alpha"] = {
      png { type = 3, depth = 1, left = { 0 }, right = { 1 }, interlaced = true, chunks = PALETTE .. FIRST_CLEAR },
      BEHIND, BLUE,
    },
    ["interlaced RGB"] = { rgb_png { interlaced = true }, RED, BLUE },
    ["odd gamma and a broken profile"] = {
      rgb_png { chunks = chunk("gAMA", "\0\0\0\1") .. chunk("iCCP", "x") .. chunk("zTXt", "k\0\0broken") }, RED, BLUE,
    },
    ["wrong checksums"] = {
      (rgb_png({ spoil = function(stream) return stream:sub(1, -5) .. "oops" end }):gsub("....(....IEND)", "oops%1")),
      RED, BLUE,
    },
    ["no checksum"] = { rgb_png { spoil = function(stream) return stream:sub(1, -5) end }, RED, BLUE },
    ["a huge private chunk"] = {
      rgb_png { chunks = string.pack(">I4", 9e6) .. "prVt" .. ("x"):rep(9e6 + 4) }, RED, BLUE,
    },
    ["a grey JPEG"] = { jpeg { left = { 30 }, right = { 220 } }, grey(30), grey(220) },
    ["a progressive JPEG"] = { jpeg { left = RED_YCC, right = BLUE_YCC, scans = 3 }, RED, BLUE },
    ["an RGB JPEG"] = { jpeg { left = RED, right = BLUE, adobe = 0 }, RED, BLUE },
    ["a CMYK JPEG"] = {
      jpeg { left = { 200, 40, 40, 255 }, right = { 80, 80, 255, 128 }, adobe = 0 }, RED, { 40, 40, 128 },
    },
    ["a YCCK JPEG"] = {
      jpeg { left = { 167, 155, 48, 255 }, right = { 0, 128, 128, 100 }, adobe = 2 }, RED, grey(100),
    },
    ["a lossless WebP"] = { h.read("spec/asset/lossless.webp"), RED, { 128, 127, 0 } },
    ["a lossy WebP"] = { h.read("spec/asset/lossy.webp"), grey(30), grey(220) },
    ["a TGA"] = { files.tga { type = 2, bits = 24, id = "note", pixels = halves("((\200", "\200((") }, RED, BLUE },
    ["a TGA with runs and alpha"] = {
      files.tga { type = 10, bits = 32, descriptor = 8, pixels = ("\0((\200\255\134((\200\255\135\0\0\0\0"):rep(8) },
      RED, BEHIND,
    },
    ["a TGA with a fourth channel that is unused"] = {
      files.tga { type = 2, bits = 32, pixels = halves("((\200\0", "\200((\0") }, RED, BLUE,
    },
    ["a TGA of 16 bits, stored from the right"] = {
      files.tga { type = 2, bits = 16, descriptor = 16, pixels = halves("\31\0", "\0\124") },
      { 255, 0, 0 }, { 0, 0, 255 },
    },
    ["a TGA with a palette"] = {
      files.tga { type = 1, bits = 8, palette = "((\200\200((", pixels = halves("\0", "\1") }, RED, BLUE,
    },
    ["a grey TGA"] = { files.tga { type = 3, bits = 8, pixels = halves("\30", "\220") }, grey(30), grey(220) },
    ["a JPEG with much metadata"] = {
      jpeg { left = RED_YCC, right = BLUE_YCC, segments = segment(0xe1, ("x"):rep(60000)):rep(4) }, RED, BLUE,
    },
  } do
    it("loads: " .. name, function()
      show(case[1])
      assert.same({}, f.screen:errors())
      for y = 0, 7 do
        h.has_pixel(f.screen, y, y, case[2], 1)
        h.has_pixel(f.screen, 15 - y, y, case[3], 1)
      end
    end)
  end

  it("puts the first row of a TGA at the bottom, unless it says otherwise", function()
    local pixels = ("\30"):rep(64) .. ("\220"):rep(64)
    f.folder:write("up.tga", files.tga { type = 3, bits = 8, pixels = pixels })
    f.folder:write("down.tga", files.tga { type = 3, bits = 8, descriptor = 32, pixels = pixels })
    f.screen:mount(ui.row { ui.image { src = "up.tga" }, ui.image { src = "down.tga" } })
    h.has_pixel(f.screen, 1, 1, grey(220))
    h.has_pixel(f.screen, 17, 1, grey(30))
  end)

  -- The stored picture is 16x8, and dark on the left.
  for orientation, dark in ipairs { "left", "right", "right", "left", "top", "top", "bottom", "bottom" } do
    it("turns a JPEG whose EXIF orientation is " .. orientation, function()
      local exif = files.exif(orientation, orientation % 2 == 0 and "<" or ">")
      f.folder:write("photo.jpg", jpeg { left = { 30 }, right = { 220 }, segments = segment(0xe1, "XMP") .. exif })
      local image = f.screen:mount(ui.image { src = "photo.jpg" })
      local width, height = orientation < 5 and 16 or 8, orientation < 5 and 8 or 16
      local starts_dark = dark == "left" or dark == "top"
      h.has_rect(image, 0, 0, width, height)
      h.has_pixel(f.screen, 0, 0, grey(starts_dark and 30 or 220))
      h.has_pixel(f.screen, width - 1, height - 1, grey(starts_dark and 220 or 30))
    end)
  end

  it("names the atlas whose image is missing", function()
    f.folder:write("ui.json", [[{"frames":{"a":{"frame":{"w":4,"h":4}}},"meta":{"image":"gone.png"}}]])
    f.screen:mount(ui.row { ui.image { src = "ui.json#a" }, ui.image { src = "ui.json" } })
    h.reported(f.screen, "atlas 'ui.json'", "'gone.png'", "no such file")
  end)

  it("finds an atlas's image beside it, though the packer wrote its whole path", function()
    f.folder:write("art/ui.png", rgb_png {})
    for index, image in ipairs { [[C:\\Art\\ui.png]], "/Users/artist/ui.png" } do
      local atlas = ("art/%d.json"):format(index)
      f.folder:write(atlas, ([[{"frames":[{"frame":{"w":4,"h":4}}],"meta":{"image":"%s"}}]]):format(image))
      local view = f.screen:mount(ui.image { src = atlas })
      h.has_pixel(f.screen, 1, 1, RED)
      view:destroy()
    end
  end)

  it("refuses an XML atlas as that, though a frame is named", function()
    f.folder:write("ui.xml", [[<?xml version="1.0"?><TextureAtlas imagePath="ui.png"/>]])
    f.screen:mount(ui.image { src = "ui.xml#a" })
    h.reported(f.screen, "XML atlas", "export the atlas as JSON")
  end)

  local PLAIN = jpeg { left = RED_YCC, right = BLUE_YCC }
  for name, case in pairs {
    ["a Huffman table with more than 256 codes"] = {
      jpeg { left = { 1 }, right = { 2 }, segments = segment(0xc4, "\0" .. ("\255"):rep(16) .. ("\1"):rep(4080)) },
      "damaged", "Huffman",
    },
    ["a JPEG that is cut short"] = { PLAIN:sub(1, -5), "damaged", "Premature end" },
    ["too many scans"] = { jpeg { left = { 1 }, right = { 2 }, scans = 101 }, "at most 100 scans" },
    ["two channels"] = { jpeg { left = { 1, 1 }, right = { 2, 2 } }, "2 channels" },
    ["arithmetic coding"] = { (PLAIN:gsub("\xff\xc0", "\xff\xc9")), "arithmetic coding" },
    ["12 bits"] = { (PLAIN:gsub("(\xff\xc0..)\8", "%1\12")), "8-bit" },
    ["a JPEG that is too large"] = { (PLAIN:gsub("(\xff\xc0...)....", "%1\x40\0\x40\0")), "16384x16384", "8192" },
    ["a palette that is missing"] = { png { type = 3, depth = 8, left = { 0 }, right = { 1 } }, "damaged", "PLTE" },
    ["too few rows"] = { rgb_png { spoil = function(stream) return stream:sub(1, 99) end }, "damaged" },
    ["a TGA that is cut short"] = { files.tga { type = 10, bits = 24, pixels = "\200abc" }, "ends too early" },
    ["a TGA beyond its palette"] = { files.tga { type = 1, bits = 8, palette = "abc", pixels = "\1" }, "palette" },
    ["a WebP that is cut short"] = { h.read("spec/asset/lossy.webp"):sub(1, 40), "damaged" },
    ["an animated WebP"] = { "RIFF\22\0\0\0WEBPVP8X\10\0\0\0\2\0\0\0\1\0\0\1\0\0", "animated WebP", "atlas" },
    ["a GIF"] = { "GIF89a\1\0\1\0", "GIF", "save it as PNG" },
    ["a BMP"] = { "BM" .. ("\0"):rep(60), "BMP", "use a PNG" },
    ["a DDS"] = { "DDS |\0\0\0", "DDS", "image hook" },
    ["a PCX"] = { "\10\5\1\8" .. ("\0"):rep(124), "PCX", "use a PNG" },
    ["a Krita document, which is a zip"] = { "PK\3\4" .. ("\0"):rep(26) .. "mimetypeapplication/x-krita", "Krita" },
    ["an AVIF"] = { "\0\0\0\28ftypavif", "AVIF" },
    ["a font"] = { "OTTO\0\9", "OpenType font", "cannot use as an image" },
    ["a web page"] = { "<!DOCTYPE html><html><meta charset=utf-8><svg>", "web page" },
    ["a pointer of Git LFS"] = { "version https://git-lfs", "git lfs pull" },
    ["an empty file"] = { "", "empty" },
    ["Apple's PNG"] = { (rgb_png({}):gsub("IHDR", "CgBI")), "CgBI" },
  } do
    it("is refused: " .. name, function()
      show(case[1])
      h.has_pixel(f.screen, 2, 2, { 255, 0, 255 })
      h.reported(f.screen, "picture", table.unpack(case, 2))
    end)
  end
end)
