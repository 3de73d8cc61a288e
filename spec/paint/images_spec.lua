local ui = require("lunette")
local h = require("spec.support.helpers")
local png = require("tools.art.png")

local COLORS = {
  r = { 255, 0, 0 }, g = { 0, 255, 0 }, b = { 0, 0, 255 },
  w = { 255, 255, 255 }, y = { 255, 255, 0 }, ["."] = { 0, 0, 0 },
}

local function picture(text)
  local rows = {}
  for row in text:gmatch("%S+") do
    rows[#rows + 1] = row
  end
  return png.encode(#rows[1], #rows, function(x, y)
    local color = COLORS[rows[y + 1]:sub(x + 1, x + 1)]
    return color[1] << 24 | color[2] << 16 | color[3] << 8 | 255
  end)
end

describe("images", function()
  local f = h.fixture()
  before_each(function()
    f.folder:write("quad.png", picture("rg bw"))
    f.folder:write("frame.png", picture("rggy bwyb bywb yggr"))
  end)

  -- Draws at ten pixels a texel, and reads the middle of each 10x10 cell.
  local function shows(expected, props)
    local columns, rows = #expected:match("%S+"), select(2, expected:gsub("%S+", ""))
    props.src, props.filter, props.image_scale = props.src or "quad.png", "nearest", 10
    props.width, props.height = columns * 10, rows * 10
    local view, seen = f.screen:mount(ui.image(props)), {}
    for y = 0, rows - 1 do
      seen[y + 1] = ""
      for x = 0, columns - 1 do
        local pixel, letter = table.concat({ f.screen:pixel(x * 10 + 5, y * 10 + 4) }, ",", 1, 3), "?"
        for name, color in pairs(COLORS) do
          letter = table.concat(color, ",") == pixel and name or letter
        end
        seen[y + 1] = seen[y + 1] .. letter
      end
    end
    view:destroy()
    assert.equal(expected, table.concat(seen, " "))
  end

  it("take their size from the file, and keep its proportions", function()
    f.folder:write("wide.png", picture("rrrr gggg"))
    h.has_rect(f.screen:mount(ui.image("wide.png")), 0, 0, 4, 2)
    h.has_rect(f.screen:mount(ui.image { src = "wide.png", width = 40 }), 0, 0, 40, 20)
    h.has_rect(f.screen:mount(ui.image { src = "wide.png", height = 40 }), 0, 0, 80, 40)
  end)

  it("fit in four ways, aligned on each axis", function()
    shows("rrgg bbww", {})
    shows(".rg. .bw.", { fit = "contain" })
    shows("..rg ..bw", { fit = "contain", image_align = "right" })
    shows("rrgg rrgg", { fit = "cover", image_align = "top" })
    shows("bbww bbww", { fit = "cover", image_align = { 0.5, 1 } })
    shows("... rg. bw.", { fit = "none", image_align = { "left", "bottom" } })
  end)

  it("flip and tint", function()
    shows("gr wb", { flip_x = true })
    shows("bw rg", { flip_y = true })
    shows("rg .y", { tint = "#ff0" })
  end)

  it("show a source rectangle, which may be stored rotated", function()
    shows("gy yb", { src = "frame.png", source = { 2, 0, 2, 2 } })
    shows("gwy rbb", { src = "frame.png", source = { 0, 0, 3, 2 }, source_rotated = true })
  end)

  it("address what lies beyond them", function()
    local function beyond(address) return { fit = "none", image_align = { 0, 0 }, address = address } end
    shows("rggg bwww bwww", beyond("clamp"))
    shows("rgrg bwbw rgrg", beyond("repeat"))
    shows("rggr bwwb bwwb", beyond("mirror"))
    shows("yyyy yrgy ybwy", { source = { -1, -1, 4, 3 }, address = "border", address_color = "#ff0" })
  end)

  it("are sliced and tiled", function()
    shows("rggggy bwwyyb bwwyyb byywwb byywwb yggggr", { src = "frame.png", mode = "sliced", slice = 1 })
    shows("rggggy bwywyb bywywb bwywyb yggggr", { src = "frame.png", mode = "tiled", slice = 1 })
    shows("yggggr byywwb bwwyyb rggggy", { src = "frame.png", mode = "sliced", slice = 1, flip_x = true })
    shows("rgrgr bwbwb rgrgr", { mode = "tiled" })
    shows("wywyw ywywy", { src = "frame.png", mode = "tiled", source = { 1, 1, 2, 2 } })
  end)

  it("shrink their corners only when the borders no longer fit", function()
    shows("ry yr", { src = "frame.png", mode = "sliced", slice = 1 })
    local narrow = { src = "frame.png", mode = "sliced", slice = 1, image_scale = 10, width = 10, height = 40 }
    f.screen:mount(ui.image(narrow))
    h.has_pixel(f.screen, 4, 4, COLORS.r)
    h.has_pixel(f.screen, 5, 4, COLORS.y)
    h.has_pixel(f.screen, 4, 5, COLORS.b)
  end)

  it("fill from any side, and round the clock", function()
    shows("rrg. bbw.", { fill = "horizontal", amount = 0.75 })
    shows("...g ...w", { fill = "horizontal", amount = 0.25, fill_from = "right" })
    shows("...g ...w", { fill = "horizontal", amount = 0.25, reverse = true })
    shows(".. bw", { fill = "vertical", amount = 0.5 })
    shows("rg ..", { fill = "vertical", amount = 0.5, fill_from = "top" })
    shows(".g ..", { fill = "radial", amount = 0.25 })
    shows(".g bw", { fill = "radial", amount = 0.75 })
    shows("r. ..", { fill = "radial", amount = 0.25, reverse = true })
    shows(".. bw", { fill = "radial", amount = 0.5, fill_from = "right" })
    shows(".. ..", { fill = "radial", amount = 0 })
    shows("rg bw", { fill = "radial", amount = 1 })
    shows("..gy ..yb .... ....", { src = "frame.png", mode = "sliced", slice = 1, fill = "radial", amount = 0.25 })
  end)

  it("are rounded by their radius", function()
    shows(".rrggg rrrggg rrrggg bbbwww bbbwww bbbwww", { radius = { 30, 0, 0, 0 } })
  end)

  it("keep their rounded outline under a fill, and across slices", function()
    local view = f.screen:mount(ui.image { src = "frame.png", width = 100, height = 100, radius = 40 })
    local outline = h.ink(f.screen, 0, 0, 100, 100)
    view.mode, view.slice = "sliced", 1
    f.screen:step()
    assert.near(outline, h.ink(f.screen, 0, 0, 100, 100), 8)
    for _, fill in ipairs { "horizontal", "radial" } do
      view.mode, view.fill, view.amount = "simple", fill, 0.97
      f.screen:step()
      assert.equal(0, h.ink(f.screen, 89, 0, 11, 11) + h.ink(f.screen, 0, 89, 11, 11))
    end
  end)

  it("show no seam between slices under a transform", function()
    f.folder:write("white.png", picture("www www www"))
    local view = ui.image { src = "white.png", mode = "sliced", slice = 1, image_scale = 20, width = 90, height = 90 }
    f.screen:mount(view)
    for name, value in pairs { scale = 1.04, rotate = 3 } do
      view[name] = value
      f.screen:step()
      for x = 8, 80 do
        h.has_pixel(f.screen, x, 45, COLORS.w, 0)
      end
    end
  end)

  it("blend when linear, and are averaged when drawn small", function()
    local view = f.screen:mount(ui.image { src = "quad.png", width = 100 })
    h.has_pixel(f.screen, 49, 0, { 130, 125, 0 }, 2)
    f.folder:write("stripes.png", png.encode(64, 64, function(x) return x % 8 == 0 and 0xffffffff or 0xff end))
    view.src, view.width = "stripes.png", 8
    f.screen:step()
    h.has_pixel(f.screen, 3, 3, { 32, 32, 32 })
    view.width, view.scale, view.pivot = 64, 1 / 8, { 0, 0 }
    f.screen:step()
    h.has_pixel(f.screen, 3, 3, { 32, 32, 32 })
    view.mipmaps = false
    f.screen:step()
    h.has_pixel(f.screen, 3, 3, { 0, 0, 0 })
  end)

  it("skin any view, under its children", function()
    local child = ui.view { width = 9, height = 9, background = "#ff0" }
    f.screen:mount(ui.view { src = "quad.png", filter = "nearest", padding = 20, child })
    h.has_pixel(f.screen, 2, 2, COLORS.r)
    h.has_pixel(f.screen, 22, 22, COLORS.y)
  end)

  it("know their size at once when large, and get their pixels from a thread", function()
    local row = ui.row { align = "start" }
    for i, color in ipairs { 0xff0000ff, 0x00ff00ff, 0x0000ffff } do
      f.folder:write(i .. ".png", png.encode(600, 300, function() return color end))
      row:add(ui.image { src = i .. ".png", width = 60, mipmaps = i == 3 })
    end
    assert.equal(0, f.screen:stats().texture_bytes)
    h.has_rect(f.screen:mount(row), 0, 0, 180, 30)
    h.has_pixel(f.screen, 30, 10, COLORS.r)
    h.has_pixel(f.screen, 90, 10, COLORS.g)
    h.has_pixel(f.screen, 150, 10, COLORS.b)
  end)

  it("show a very large part of a file with nothing bleeding in", function()
    local function framed(x, y) return x >= 51 and x < 1051 and y >= 33 and y < 633 and 0x00ff00ff or 0xff00ffff end
    f.folder:write("large.png", png.encode(1101, 650, framed))
    local view = f.screen:mount(ui.image { src = "large.png", source = { 51, 33, 1000, 600 }, width = 100 })
    for _, corner in ipairs { { 0, 0 }, { 99, 0 }, { 0, 59 }, { 99, 59 } } do
      h.has_pixel(f.screen, corner[1], corner[2], COLORS.g, 0)
    end
    h.has_rect(view, 0, 0, 100, 60)
  end)

  it("keep texture memory bounded while thousands pass through", function()
    f.folder:write("sheet.png", png.encode(256, 256, function(x, y) return x << 24 | y << 16 | 255 end))
    local view = ui.image { src = "sheet.png", width = 200, height = 180, filter = "nearest" }
    f.screen:mount(ui.view { ui.text { text = "Kept", color = "#fff" }, view })
    local label, most = h.ink(f.screen, 0, 0, 50, 19), 0
    for i = 0, 1499 do
      view.source = { i % 50, i // 50, 200, 180 }
      f.screen:step()
      most = math.max(most, f.screen:stats().texture_bytes)
      if i % 100 == 99 then
        h.has_pixel(f.screen, 0, 19, { i % 50, i // 50, 0 }, 0)
      end
    end
    assert.is_true(most < 64 << 20, "1,500 frames of 144 KB are 216 MB")
    assert.equal(label, h.ink(f.screen, 0, 0, 50, 19))
  end)
end)
