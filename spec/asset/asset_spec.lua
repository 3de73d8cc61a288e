local ui = require("lunette")
local h = require("spec.support.helpers")
local png = require("tools.art.png")

local MAGENTA = { 255, 0, 255 }

local function rect(x, y, width, height)
  return ('{"x":%d,"y":%d,"w":%d,"h":%d}'):format(x, y, width, height)
end

describe("image files", function()
  local f = h.fixture()

  local function is_refused(src, ...)
    local first = f.screen:mount(ui.image(src))
    f.screen:mount(ui.image(src)):destroy()
    h.has_pixel(f.screen, 2, 2, MAGENTA)
    h.reported(f.screen, ...)
    first:destroy()
  end

  it("that are missing, damaged or too large show a placeholder, and are reported once", function()
    is_refused("nowhere.png", "asset_spec.lua:", "nowhere.png", "no such file")
    local whole = png.encode(64, 64, function(x, y) return x * y << 8 | 255 end)
    f.folder:write("cut.png", whole:sub(1, #whole // 2))
    is_refused("cut.png", "cut.png", "damaged")
    f.folder:write("words.png", "not an image")
    is_refused("words.png", "words.png", "not a PNG, JPEG, WebP, TGA or SVG file")
    f.folder:write("huge.png", png.wrap(20000, 10, ""))
    is_refused("huge.png", "huge.png", "20000x10", "8192")
    f.folder:write("late.png", png.wrap(1000, 1000, "garbage"))
    is_refused("late.png", "late.png", "damaged")
  end)

  it("may not inflate to more than their size allows", function()
    f.folder:write("bomb.png", png.wrap(1, 1, png.deflate(("\0"):rep(3 << 20), { 1 })))
    is_refused("bomb.png", "bomb.png", "damaged")
  end)

  it("can be JPEG", function()
    f.screen:mount(ui.image(f.folder:write("halves.jpg", h.read("spec/asset/halves.jpg"))))
    h.has_pixel(f.screen, 4, 8, { 200, 40, 40 }, 4)
    h.has_pixel(f.screen, 28, 8, { 40, 40, 200 }, 4)
  end)

  describe("in an atlas", function()
    -- A 12x8 picture, with no symmetry, whose pixels lie in the 8x5 part at (3, 1).
    local function panel(x, y)
      return x >= 3 and x < 11 and y >= 1 and y < 6 and (x * 20) << 24 | (y * 40 + 40) << 16 | 255 or 0
    end
    local PACKED = {
      plain = { x = 1, y = 1, 0, 0, 12, 8 },
      rotated = { x = 14, y = 1, turned = true, 0, 0, 12, 8 },
      trimmed = { x = 23, y = 1, 3, 1, 8, 5 },
      both = { x = 32, y = 1, turned = true, 3, 1, 8, 5 },
    }

    before_each(function()
      f.folder:write("loose.png", png.encode(12, 8, panel))
      f.folder:write("art/packed.png", png.encode(40, 16, function(x, y)
        for _, frame in pairs(PACKED) do
          local across, down = x - frame.x, y - frame.y
          if frame.turned then
            across, down = down, frame[4] - 1 - across
          end
          if across >= 0 and across < frame[3] and down >= 0 and down < frame[4] then
            return panel(frame[1] + across, frame[2] + down)
          end
        end
        return 0xff00ffff
      end))
      local frames = {}
      for name, frame in pairs(PACKED) do
        local entry = '"%s.png":{"frame":%s,"rotated":%s,"spriteSourceSize":%s,"sourceSize":{"w":12,"h":8}}'
        frames[#frames + 1] = entry:format(
          name, rect(frame.x, frame.y, frame[3], frame[4]), frame.turned or false, rect(table.unpack(frame)))
      end
      f.folder:write("art/packed.json", '\xef\xbb\xbf{"frames":{\r\n' .. table.concat(frames, ",\r\n") .. "}}")
    end)

    it("look exactly like the loose image however they are packed, with no neighbour bleeding in", function()
      for _, props in ipairs {
        { width = 42 }, { width = 5 }, { source = { 4, 2, 6, 5 }, width = 30 },
        { mode = "sliced", slice = { 2, 3, 3, 5 }, image_scale = 3.5, width = 90, height = 50 },
        { mode = "tiled", width = 50, height = 50 },
      } do
        props.src = "loose.png"
        local view = f.screen:mount(ui.image(props))
        local loose = f.screen:pixels()
        assert.is_true(h.ink(f.screen, 0, 0, 30, 30) > 4)
        for name in pairs(PACKED) do
          view.src = "art/packed.json#" .. name
          f.screen:step()
          assert.equal(0, (h.difference(loose, f.screen:pixels())), name)
        end
        view:destroy()
      end
    end)

    it("name what is wrong", function()
      is_refused("art/packed.json#plian", "packed.json#plian", "did you mean 'plain'")
      f.folder:write("broken.json", '{\n"frames": {,}}')
      is_refused("broken.json#a", "broken.json:2:")
      f.folder:write("out.json", '{"frames":{"a":{"frame":' .. rect(9, 0, 9, 1) .. '}},"meta":{"image":"loose.png"}}')
      is_refused("out.json#a", "outside 'loose.png'")
    end)

    it("are refused by name for a value of the wrong kind", function()
      local ATLAS = [[{"frames":[{"filename":"a","frame":{"x":"3","y":1,"w":8,"h":5},"rotated":"false","duration":50,
        "spriteSourceSize":{"x":2,"y":0},"sourceSize":{"w":12,"h":8},"borders":{"top":1},
        "scale9Borders":{"x":1,"y":2,"w":4,"h":4}}],"animations":{"walk":["a","a"]},
        "meta":{"image":"loose.png","scale":"1","related_multi_packs":["other.json"],
        "frameTags":[{"name":"tag","from":0,"to":0,"direction":"forward","repeat":"2"}],
        "slices":[{"name":"part","keys":[{"frame":0,"bounds":{"x":4,"y":3,"w":6,"h":2}}]}]}}]]
      f.folder:write("good.json", ATLAS)
      for name, width in pairs { a = 12, walk = 12, tag = 12, part = 6 } do
        local view = f.screen:mount(ui.image("good.json#" .. name))
        assert.equal(width, (select(3, view:rect())))
        view:destroy()
      end
      assert.same({}, f.screen:errors())
      for number, case in ipairs {
        { "a", '"x":"3"', '"x":null', 'in the frame \'a\', "frame.x" must be a number', "but is null" },
        { "a", '"x":"3"', '"x":"left"', '"frame.x"', 'but is "left"' },
        { "a", '"x":"3"', '"x":"3px"', '"frame.x"', '"3px"' },
        { "a", '"y":1,', '"y":true,', '"frame.y"', "but is true" },
        { "a", '"w":8', '"w":1e30', '"frame.w"', "1e+30" },
        { "a", '"frame":{', '"frames":{', '"frame" must be an object' },
        { "a", '"false"', '"no"', '"rotated" must be true or false' },
        { "a", '"duration":50', '"duration":-5', '"duration"', "-5" },
        { "a", '"x":2', '"x":[]', '"spriteSourceSize.x"' },
        { "a", '{"w":12,"h":8}', '"12x8"', '"sourceSize"', '"12x8"' },
        { "a", '"top":1', '"top":""', '"borders.top"' },
        { "a", '"w":4', '"w":null', '"scale9Borders.w"' },
        { "a", '"filename":"a"', '"filename":7', '"filename" must be a string' },
        { "a", '"frames":[', '"frames":[null,', 'item 1 of the list "frames"' },
        { "a", '"loose.png"', "false", '"meta.image" must be a string' },
        { "a", '"scale":"1"', '"scale":"0,5"', '"meta.scale"', '"0,5"' },
        { "b", '"other.json"', "4", 'item 1 of the list "related_multi_packs"' },
        { "walk", '["a","a"]', '["a",null,"a"]', 'item 2 of the list "walk" must be a string' },
        { "tag", '"from":0', '"from":null', '"frameTags.from"' },
        { "tag", '"forward"', '"backward"', '"frameTags.direction"', '"backward"' },
        { "tag", '"repeat":"2"', '"repeat":"twice"', '"frameTags.repeat"' },
        { "tag", '"name":"tag"', '"name":1', '"frameTags.name"' },
        { "part", '"frame":0', '"frame":"first"', '"keys.frame"' },
        { "part", '"x":4', '"x":null', '"bounds.x"' },
      } do
        local from, to = ATLAS:find(case[2], 1, true)
        f.folder:write(number .. ".json", ATLAS:sub(1, from - 1) .. case[3] .. ATLAS:sub(to + 1))
        is_refused(number .. ".json#" .. case[1], table.unpack(case, 4))
      end
    end)

    it("come in pages, at a scale", function()
      local page = '{"image":"loose.png","scale":"0.5","frames":[{"filename":"a","frame":' .. rect(3, 1, 8, 5) .. "}]}"
      f.folder:write("pages.JSON", '{"textures":[{"image":"none.png","frames":[]},' .. page .. "]}")
      h.has_rect(f.screen:mount(ui.image("pages.JSON#a.png")), 0, 0, 16, 10)
    end)

    it("play Aseprite's tags, and cut its slices", function()
      local function frame_and_position(x, y) return (x // 10) << 24 | x % 10 << 16 | y << 8 | 255 end
      f.folder:write("anim.png", png.encode(30, 10, frame_and_position))
      local frames = {}
      for i, name in ipairs { "z", "y", "x" } do
        local duration = i == 2 and 200 or 100
        frames[i] = ('"%s":{"frame":%s,"duration":%d}'):format(name, rect(i * 10 - 10, 0, 10, 10), duration)
      end
      f.folder:write("anim.json", ([[{"frames":{%s},"meta":{"frameTags":[
        {"name":"loop","from":0,"to":2}, {"name":"bounce","from":0,"to":2,"direction":"pingpong"},
        {"name":"once","from":1,"to":2,"direction":"reverse","repeat":"1"}],
        "slices":[{"name":"box","keys":[{"frame":1,"bounds":%s,"center":%s}]}]}}]]):format(
        table.concat(frames, ","), rect(2, 2, 6, 6), rect(1, 1, 4, 4)))
      local view = f.screen:mount(ui.image {})
      for tag, expected in pairs { loop = "01120112", bounce = "01121101", once = "21111111" } do
        view.src = "anim.json#" .. tag
        local seen = ""
        for i = 1, 8 do
          f.screen:step(i == 1 and 0.05 or 0.1)
          seen = seen .. f.screen:pixel(0, 0)
        end
        assert.equal(expected, seen)
      end
      view.src, view.mode, view.width, view.height = "anim.json#box", "sliced", 50, 50
      f.screen:step()
      h.has_pixel(f.screen, 0, 0, { 1, 2, 2 }, 0)
      h.has_pixel(f.screen, 1, 49, { 1, 3, 7 }, 0)
    end)
  end)
end)

local SAMPLES = "../shared/samples"
local describe_if_present = h.exists(SAMPLES .. "/README.md") and describe or pending
describe_if_present("files from real tools", function()
  local f = h.fixture { folder = SAMPLES, width = 256, height = 256 }

  local function size_of(src)
    local view = f.screen:mount(ui.image(src))
    local _, _, width, height = view:rect()
    assert.is_true(h.ink(f.screen, 0, 0, math.min(width, 64), math.min(height, 64)) > 10, src)
    view:destroy()
    return width .. "x" .. height
  end

  it("load: PNGs of every kind", function()
    for name in ("basn6a16 ftbrn2c08 basn4a08 ibasn6a08 basn3p04 ftbwn0g16"):gmatch("%S+") do
      assert.equal("32x32", size_of("images/" .. name .. ".png"))
    end
  end)

  it("load: TexturePacker, free-tex-packer and Aseprite", function()
    assert.equal("64x64", size_of("atlas/building1.json#star1.png"))
    assert.equal("190x229", size_of("atlas/multi-pack-0.json#goldmine_10_5"))
    assert.equal("64x64", size_of("atlas/multi-pack-1.json#star1"))
    assert.equal("7x10", size_of("atlas/spritesheet.json#bunny"))
    assert.equal("80x110", size_of("atlas/player.json#walk"))
    size_of("atlas/test-trim-rotation.json#bot_element_50px_0")
    h.reported(f.screen, "atlas/test.png", "no such file")
  end)

  it("load: nine-patches, WebP, and a JPEG that its EXIF turns", function()
    for _, name in ipairs { "button-blue-down", "cell", "progressbar-vertical" } do
      local width, height = string.unpack(">I4I4", h.read(("%s/nine/%s.9.png"):format(SAMPLES, name)), 17)
      assert.equal((width - 2) .. "x" .. (height - 2), size_of("nine/" .. name .. ".9.png"))
    end
    assert.equal("13x19", size_of("more/bunny.webp"))
    assert.equal("1800x1200", size_of("more/Landscape_6.jpg"))
    size_of("more/atlas.xml")
    h.reported(f.screen, "XML atlas", "JSON")
  end)

  it("load: fonts with CFF outlines and variations", function()
    local function width_in(font)
      return (select(3, f.screen:mount(ui.text { text = "Hamburg", font = font }):rect()))
    end
    assert.is_true(width_in("fonts/SourceSansPro-Regular.otf") < width_in(nil) - 5)
    assert.is_true(width_in("fonts/Mada-VF.ttf") < width_in(nil) - 5)
  end)
end)
