local files = require("spec.asset.image_files")
local h = require("spec.support.helpers")
local ui = require("lunette")

local RED, GREEN, BLUE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }
local COLORS = {
  [" "] = { 0, 0, 0, 0 },
  ["#"] = { 0, 0, 0, 255 },
  ["'"] = { 0, 0, 0, 128 },
  ["."] = { 255, 0, 255, 0 },
  r = { 255, 0, 0, 255 },
  g = { 0, 255, 0, 255 },
  b = { 0, 0, 255, 255 },
}
local FRAME = {
  " .'#.r ",
  " rrgrr ",
  " rrgrr#",
  "#ggbgg#",
  " rrgrr#",
  " rrgrr#",
  "   #   ",
}

describe("a nine-patch", function()
  local f = h.fixture()

  local function write(name, rows) f.folder:write(name, files.drawn_png(rows, COLORS)) end

  local function row_of_colors(y, width)
    local letters = {}
    for x = 0, width - 1 do
      local r, g, b = f.screen:pixel(x, y)
      letters[#letters + 1] = r == 255 and "r" or g == 255 and "g" or b == 255 and "b" or "?"
    end
    return table.concat(letters)
  end

  before_each(function() write("frame.9.png", FRAME) end)

  it("has its size without its marks", function()
    h.has_rect(f.screen:mount(ui.image { src = "frame.9.png" }), 0, 0, 5, 5)
    assert.equal("rrgrr", row_of_colors(0, 5))
  end)

  it("stretches only where solid black marks it", function()
    f.screen:mount(ui.image { src = "frame.9.png", width = 10, height = 30 })
    assert.equal("rrggggggrr", row_of_colors(1, 10))
    assert.equal("ggbbbbbbgg", row_of_colors(27, 10))
    h.has_pixel(f.screen, 9, 28, RED)
  end)

  it("shares the room among several runs, in proportion", function()
    write("runs.9.png", { "  # ##  ", " rgrbbr ", "        " })
    f.screen:mount(ui.image { src = "runs.9.png", width = 12, height = 9 })
    assert.equal("rgggrbbbbbbr", row_of_colors(8, 12))
  end)

  it("follows image_scale, and is mirrored", function()
    write("left.9.png", { "  # ", " rg ", "    " })
    f.screen:mount(ui.image { src = "left.9.png", width = 8, height = 4, image_scale = 3, flip_x = true })
    assert.equal("gggggrrr", row_of_colors(0, 8))
  end)

  it("pads its content as it is marked, until the view has padding of its own or another image", function()
    local child = ui.view { width = 10, height = 10 }
    local panel = f.screen:mount(ui.view { src = "frame.9.png", child })
    h.has_rect(child, 2, 1, 10, 10)
    h.has_rect(panel, 0, 0, 14, 11)
    panel.image_scale = 2
    h.has_rect(child, 4, 2, 10, 10)
    panel.padding = 7
    h.has_rect(child, 7, 7, 10, 10)
    panel.padding = nil
    h.has_rect(child, 4, 2, 10, 10)
    panel.src = nil
    h.has_rect(child, 0, 0, 10, 10)
  end)

  it("keeps that padding through an animation", function()
    local child = ui.view { width = 10, height = 10 }
    local panel = f.screen:mount(ui.view { src = "frame.9.png", transition = 0.1, child })
    panel.translate_x = 20
    f.screen:step(0.05)
    f.screen:step(0.2)
    h.has_rect(child, 2, 1, 10, 10)
    h.has_pixel(f.screen, 20, 0, RED)
  end)

  it("puts its content where it stretches, if that is not marked", function()
    write("plain.9.png", { "  #  ", " rrr ", "#rbg ", "     " })
    local child = ui.view { width = 10, height = 10 }
    h.has_rect(f.screen:mount(ui.view { src = "plain.9.png", child }), 0, 0, 12, 11)
    h.has_pixel(f.screen, 5, 5, BLUE)
    h.has_pixel(f.screen, 11, 5, GREEN)
  end)

  it("is refused if it has no room for marks, or too many", function()
    write("small.9.png", { "rr", "rr" })
    f.screen:mount(ui.image { src = "small.9.png" })
    h.reported(f.screen, "small.9.png", "at least 3x3")
    write("comb.9.png", { (" #"):rep(17) .. " ", ("r"):rep(35), (" "):rep(35) })
    f.screen:mount(ui.image { src = "comb.9.png" })
    h.reported(f.screen, "comb.9.png", "at most 16 runs")
  end)
end)
