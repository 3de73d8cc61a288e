local h = require("spec.support.helpers")
local ui = require("lunette")

local BLACK, WHITE, RED, BLUE = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 0, 255 }
local SQUARE = "M10 10H50V50H10Z"

-- How many whole pixels' worth of red the screen has.
local function area(screen)
  local pixels, sum = screen:pixels(), 0
  for at = 1, #pixels, 4 do
    sum = sum + pixels:byte(at)
  end
  return sum / 255
end

describe("a path", function()
  local f = h.fixture { width = 120, height = 120 }

  -- A stroke is white, unless it says otherwise.
  local function show(props)
    local path = ui.path(props)
    f.screen:mount(ui.row { color = "#fff", align = "start", path })
    return path
  end

  it("is drawn again once its tiles have been evicted", function()
    local path = show { d = SQUARE, background = "#f00" }
    f.screen:step()
    path:destroy()
    f.folder:write("large.svg", [[<svg width="9" height="9"><rect width="1" height="1"/></svg>]])
    for side = 2000, 2005 do
      local image = f.screen:mount(ui.image { src = "large.svg", width = side, height = side })
      f.screen:step()
      image:destroy()
    end
    show { d = SQUARE, background = "#f00" }
    assert.equal(1600, area(f.screen))
  end)

  it("is not mistaken for a shape that it has been before", function()
    local function picture(props)
      props.d, props.background, props.color = "M10 10H90V90H10ZM30 30H70V70H30Z", "#f00", "#00f"
      local path = f.screen:mount(ui.path(props))
      local pixels = f.screen:pixels()
      path:destroy()
      return pixels
    end
    local seen = { [picture({ thickness = 6 })] = true }
    for name, value in pairs { fill_rule = "evenodd", join = "bevel", dash = 9, amount = 0.5, padding = 1 } do
      local pixels = picture({ thickness = 6, [name] = value })
      assert.is_nil(seen[pixels], name)
      seen[pixels] = true
    end
    assert.is_true(seen[picture({ thickness = 6 })])
  end)

  -- Each covers what geometry says, across the seams of several tiles.
  for name, case in pairs {
    ["a triangle"] = { 100 * 77 / 2, { d = "M3.5 4h100l-31 77z", background = "#f00" } },
    ["a circle of two arcs"] = {
      math.pi * 50 ^ 2, { d = "M5 60a50 50 0 0 0 100 0a50 50 0 0 0-100 0", background = "#f00" },
    },
    ["a parabola"] = { 100 * 50 * 2 / 3, { d = "M0 0Q50 100 100 0", background = "#f00" } },
    ["a hole by even-odd"] = { 1200, { d = SQUARE .. "M20 20H40V40H20Z", background = "#f00", fill_rule = "evenodd" } },
    ["no hole by nonzero"] = { 1600, { d = SQUARE .. "M20 20H40V40H20Z", background = "#f00" } },
    ["a mitred stroke"] = { 48 ^ 2 - 32 ^ 2, { d = SQUARE, thickness = 8 } },
    ["a bevelled stroke"] = { 48 ^ 2 - 32 ^ 2 - 32, { d = SQUARE, thickness = 8, join = "bevel" } },
    ["round caps"] = { 800 + math.pi * 25, { d = "M10 10l48 64", thickness = 10, cap = "round" } },
    ["square caps"] = { 900, { d = "M10 10l48 64", thickness = 10, cap = "square" } },
    ["dashes"] = { 60 * 4, { d = "M10 10h100", thickness = 4, dash = { 6, 4 } } },
    ["dots"] = { 5 * math.pi * 16, { d = "M10 10h90", thickness = 8, dash = { 0, 20 }, cap = "round" } },
    ["a ring"] = { math.pi * (50 ^ 2 - 40 ^ 2), { arc = 360, width = 100, height = 100, thickness = 10 } },
    ["an amount of a ring"] = {
      0.3 * math.pi * 900, { arc = 360, amount = 0.3, width = 100, height = 110, thickness = 10 },
    },
    ["a wedge"] = { math.pi * 2500 / 3, { arc = { 30, 150 }, width = 100, height = 100, background = "#f00" } },
    ["a wedge with a hole"] = {
      math.pi * 2500 * 0.75 / 4, { arc = -90, hole = 0.5, width = 100, height = 100, background = "#f00" },
    },
    ["a whole wheel with a hole"] = {
      math.pi * 2500 * 0.75, { arc = 360, hole = 0.5, width = 100, height = 100, background = "#f00" },
    },
  } do
    it("draws " .. name, function()
      show(case[2])
      assert.near(case[1], area(f.screen), case[1] / 200)
    end)
  end

  it("is filled with its background and stroked with its colour, and has no box", function()
    h.has_rect(show { d = SQUARE, background = "#f00", color = "#00f", thickness = 4 }, 0, 0, 50, 50)
    h.has_pixel(f.screen, 30, 30, RED)
    h.has_pixel(f.screen, 51, 30, BLUE)
    h.has_pixel(f.screen, 5, 5, BLACK)
  end)

  it("inherits the colour of its stroke", function()
    local parent = f.screen:mount(ui.view { color = "#f00", ui.path { d = SQUARE, thickness = 2 } })
    h.has_pixel(f.screen, 10, 30, RED)
    parent.color = "#00f"
    h.has_pixel(f.screen, 10, 30, BLUE)
  end)

  it("has the gradient that a box of its size has", function()
    for _, gradient in ipairs {
      { "#f00", "#00f8", angle = 70 }, { "#f00", "#00f", type = "radial" }, { "#f00", "#00f", type = "conic" },
    } do
      local box = f.screen:mount(ui.view { width = 100, height = 70, background = gradient })
      local expected = f.screen:pixels()
      box:destroy()
      local path = show { d = "M0 0H100V70H0Z", background = gradient }
      assert.is_true(h.difference(expected, f.screen:pixels()) <= 1)
      path:destroy()
    end
  end)

  it("starts an arc at the top, and goes clockwise", function()
    show { arc = 90, width = 100, height = 100, thickness = 10 }
    h.has_pixel(f.screen, 52, 5, WHITE)
    h.has_pixel(f.screen, 95, 47, WHITE)
    h.has_pixel(f.screen, 47, 5, BLACK)
    h.has_pixel(f.screen, 95, 52, BLACK)
  end)

  it("fits a view box to its own, with the same proportions if one side is given", function()
    local path = show { d = "M5 5h1v1h-1z", view_box = { 4, 5, 2, 1 }, width = 80, background = "#f00" }
    h.has_rect(path, 0, 0, 80, 40)
    h.has_pixel(f.screen, 39, 20, BLACK)
    h.has_pixel(f.screen, 40, 39, RED)
    path.height, path.fit = 100, "contain"
    h.has_pixel(f.screen, 60, 29, BLACK)
    h.has_pixel(f.screen, 60, 30, RED)
  end)

  it("is sharp under a scale, and has no seam under a rotation", function()
    local path = show { d = "M0 0H10V10H0Z", background = "#fff", scale = 8, pivot = { 0, 0 } }
    h.has_pixel(f.screen, 79, 40, WHITE)
    h.has_pixel(f.screen, 80, 40, BLACK)
    path:destroy()
    show { d = "M0 0H80V80H0Z", background = "#f008", rotate = 17, translate_x = 20.3, translate_y = 20 }
    assert.near(6400 * 0x88 / 255, area(f.screen), 5)
    for x = 35, 85 do
      h.has_pixel(f.screen, x, 60, { 0x88, 0, 0 })
    end
  end)

  it("is flipped with auto_mirror", function()
    show { d = "M0 0H10V10H0Z", width = 40, background = "#f00", auto_mirror = true, layout_direction = "rtl" }
    h.has_pixel(f.screen, 35, 5, RED)
    h.has_pixel(f.screen, 5, 5, BLACK)
  end)

  it("takes the pointer only on its shape", function()
    local log, note = h.log()
    local wheel = ui.view { width = 100, height = 100 }
    for index = 1, 4 do
      wheel:add(ui.path {
        position = "absolute", width = 100, height = 100, arc = { index * 90 - 90, index * 90 }, hole = 0.4,
        background = "#444", styles = { hover = { background = "#f00" } }, on_click = note(index),
      })
    end
    f.screen:mount(wheel)
    for _, point in ipairs { { 75, 25 }, { 50, 50 }, { 2, 2 }, { 25, 75 }, { 48, 10 } } do
      f.screen:click(point[1], point[2])
    end
    assert.same({ 1, 3, 4 }, log)
    h.has_pixel(f.screen, 25, 25, RED)
  end)

  it("takes the pointer in the gaps of its dashes, but not beyond its amount", function()
    local log, note = h.log()
    show { d = "M0 10H100", dash = { 2, 20 }, amount = 0.5, on_click = note(function(event) return event.x end) }
    f.screen:click(10, 10)
    f.screen:click(80, 10)
    assert.same({ 10 }, log)
  end)

  it("binds its numbers and its shape", function()
    local amount, d = ui.state(0.25), ui.state("M0 10H100")
    show { d = d, amount = amount, thickness = 2 }
    assert.near(50, area(f.screen), 0.1)
    amount:set(0.5)
    d:set("M0 10H80")
    f.screen:step()
    assert.near(80, area(f.screen), 0.1)
  end)

  it("animates its numbers", function()
    local path = show { arc = 100, width = 100, height = 100, dash = 4, thickness = 2 }
    path:animate { arc = { 100, 300 }, hole = 0.5, dash = { 8, 2 }, dash_offset = 10, duration = 1, easing = "linear" }
    f.screen:step(0)
    f.screen:step(0.5)
    assert.same({ { 50, 200 }, 0.25, { 6, 3 }, 5 }, { path.arc, path.hole, path.dash, path.dash_offset })
  end)

  it("fades its fill and leaves its border", function()
    local path = show { d = SQUARE, background = "#f00", border_width = 2, border_color = "#fff" }
    path:animate { background = "#00f", duration = 1, easing = "linear" }
    f.screen:step(0)
    f.screen:step(0.25)
    f.screen:step(0.25)
    h.has_pixel(f.screen, 30, 30, { 128, 0, 128 })
    h.has_pixel(f.screen, 5, 5, BLACK)
    h.has_pixel(f.screen, 1, 1, WHITE)
  end)

  it("morphs into a path with the same commands, and jumps to any other", function()
    local transition = { "d", duration = 1, easing = "linear" }
    local path = show { d = "M0 0H20V10H0Z", background = "#f00", transition = transition }
    path.d = "M0 0h60v10h-60z"
    f.screen:step(0)
    f.screen:step(0.5)
    assert.near(400, area(f.screen), 0.1)
    assert.equal("M 0 0L 40 0L 40 10L 0 10Z", path.d)
    path.d = "M0 0H10V10Z"
    assert.near(50, area(f.screen), 0.1)
    assert.equal("M0 0H10V10Z", path.d)
  end)

  it("is made from a template", function()
    ui.template("ring", { type = "path", width = 100, height = 100, thickness = 10, arc = { source = "degrees" } })
    f.screen:mount(ui.view { color = "#fff", ui.create("ring", { degrees = 180 }) })
    assert.near(math.pi * 450, area(f.screen), 5)
  end)

  it("sends only the tiles that change", function()
    local ring = show { arc = 360, amount = 0.9, width = 120, height = 120, thickness = 10 }
    f.screen:draw()
    local bytes = f.screen:stats().texture_bytes
    for step = 1, 8 do
      ring.amount = 0.9 + step / 1000
      ring.color = step % 2 == 0 and "#f00" or "#00f"
      f.screen:step()
    end
    -- Sixteen new tiles in each step would need four more shelves of 128 KB.
    assert.is_true(f.screen:stats().texture_bytes - bytes < 140e3)
  end)

  for part, props in pairs {
    ["cannot read 'X3' at byte 5"] = { d = "M0 0X3" },
    ["cannot read 'L1 1' at byte 1"] = { d = "L1 1" },
    ["lacks a number"] = { d = "M0 0L5" },
    ["at most 65536 steps"] = { d = "M0 0" .. ("h1"):rep(65536) },
    ["beyond 1e9"] = { d = "M1e9 0h1e9" },
    ["degrees, or {from, to}"] = { arc = "half" },
    ["not negative"] = { dash = { 4, -1 } },
    ["list of 3"] = { dash = { 1, 2, 3 } },
    ["points"] = { points = { 0, 0, 1, 1 } },
  } do
    it("refuses with: " .. part, function()
      h.raises(function() ui.path(props) end, part)
    end)
  end

  it("is reported, and not drawn, if it has endless dashes", function()
    show { d = "M0 0H100", dash = 1e-6, thickness = 4 }
    h.reported(f.screen, "ui.path", "too complex")
    assert.equal(0, area(f.screen))
  end)

  it("counts against what its mod may show", function()
    f.folder:write("hog/mod.json", '{"id": "hog"}')
    f.folder:write("hog/init.lua", [[
      local ui = require("lunette")
      ui.overlay { name = "hog", view = function()
        local root = ui.view { hit_test = "none" }
        for _ = 1, 40 do root:add(ui.path { position = "absolute", d = "M0 0" .. ("h900v20h-900v20"):rep(20) }) end
        return root
      end }]])
    assert(f.screen:load_mod(f.folder.path .. "/hog", { core_limit = 4 << 20, time_limit = 60 }))
    f.screen:step()
    h.reported(f.screen, "hog", "at most 4 MB")
  end)
end)

describe("a line", function()
  local f = h.fixture { width = 120, height = 120 }
  local PEAK = { { 0, 50 }, { 50, 0 }, { 100, 50 } }

  it("fills what is below it, down to the bottom of its box", function()
    f.screen:mount(ui.line { points = PEAK, height = 80, area = "below", background = "#f00", thickness = 0 })
    assert.near(2500 + 3000, area(f.screen), 5)
  end)

  it("is closed to fill what is inside it", function()
    f.screen:mount(ui.line { points = PEAK, area = "inside", background = "#f00", color = "#00f", thickness = 4 })
    h.has_pixel(f.screen, 50, 30, RED)
    h.has_pixel(f.screen, 50, 50, BLUE)
    h.has_pixel(f.screen, 5, 5, BLACK)
  end)

  it("still fills its box without an area", function()
    f.screen:mount(ui.line { points = PEAK, background = "#f00" })
    h.has_pixel(f.screen, 5, 5, RED)
  end)

  it("is dashed, from an offset", function()
    local points = { 0, 10, 100, 10 }
    f.screen:mount(ui.line { points = points, thickness = 2, dash = { 10, 5 }, dash_offset = 4, color = "#fff" })
    for x, color in pairs { [5] = WHITE, [6] = BLACK, [10] = BLACK, [11] = WHITE } do
      h.has_pixel(f.screen, x, 10, color)
    end
  end)

  it("follows the same curve whether it is plain or cut", function()
    local line = f.screen:mount(ui.line { points = PEAK, smooth = true, thickness = 6, margin = 8 })
    local plain = f.screen:pixels()
    line.amount = 0.99999
    assert.is_true(h.difference(plain, f.screen:pixels()) < 64)
  end)
end)
