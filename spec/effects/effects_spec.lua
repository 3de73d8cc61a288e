local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")
local png = require("tools.art.png")

local BLACK, WHITE, RED = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }

local function box(left, top, width, height, props)
  props.position, props.left, props.top, props.width, props.height = "absolute", left, top, width, height
  return ui.view(props)
end

describe("effects", function()
  local f = h.fixture()
  local function pixel(x, y, color, tolerance) h.has_pixel(f.screen, x, y, color, tolerance) end
  local function draws() return (f.screen:draw(true)) end

  it("filter and blend a single box or image with no pass, and many filters in one draw", function()
    f.folder:write("red.png", png.encode(4, 4, function() return 0xff0000ff end))
    local row = ui.row { background = "#008" }
    for _ = 1, 10 do
      row:add(ui.image { src = "red.png", width = 10, height = 10, background = "#fff", saturation = 0 })
    end
    f.screen:mount(row)
    assert.equal(1, draws())
    pixel(95, 5, { 54, 54, 54 })
    row:add(ui.view { width = 10, height = 10, background = "#f00", blend = "add" })
    f.screen:step()
    assert.equal(2, draws())
    pixel(105, 5, { 255, 0, 136 })
  end)

  it("follow a view that gains a child, and loses its effect", function()
    local view = f.screen:mount(box(0, 0, 50, 50, { background = "#f00", saturation = 0 }))
    view:add(box(0, 0, 10, 10, { background = "#0f0" }))
    f.screen:step()
    pixel(5, 5, { 182, 182, 182 })
    pixel(30, 30, { 54, 54, 54 })
    view.saturation = nil
    f.screen:step()
    pixel(30, 30, RED)
  end)

  it("follow a group whose blend alone changes", function()
    local group = box(0, 0, 50, 50, { blend = "add", box(0, 0, 50, 50, { background = "#0f0" }) })
    f.screen:mount(box(0, 0, 50, 50, { background = "#f00", group }))
    f.screen:draw(true)
    pixel(25, 25, { 255, 255, 0 })
    group.blend = "multiply"
    f.screen:step()
    f.screen:draw(true)
    pixel(25, 25, BLACK)
  end)

  it("do not move or soften what is under a colour filter, at any place and scale", function()
    f.screen:configure { density = 1.3 }
    local view = box(10.3, 7.7, 90, 40, { scale = 1.2, background = "#000", ui.text("Sharp"), ui.text("text") })
    f.screen:mount(view)
    local plain = f.screen:pixels()
    view.brightness = 1.0001
    f.screen:step()
    assert.is_true(h.difference(plain, f.screen:pixels()) <= 1)
  end)

  it("keep a blur while it moves, turns, tilts or fades, and while others change", function()
    local view = box(40, 40, 80, 80, { blur = 6, box(0, 0, 80, 80, { background = "#fff" }) })
    local other = box(0, 0, 5, 5, { background = "#f00" })
    f.screen:mount(ui.view { other, view })
    assert.is_true(draws() >= 5)
    for name, value in pairs { translate_x = 3.3, rotate = 20, rotate_y = 30, opacity = 0.5 } do
      view[name], other.translate_y = value, value
      f.screen:step()
      assert.equal(2, draws(), name)
    end
    view:children()[1].background = "#f00"
    f.screen:step()
    assert.is_true(draws() >= 5)
  end)

  it("keep glass while what is on it or beside it changes", function()
    local behind, beside = box(0, 0, 50, 100, { background = "#fff" }), box(150, 0, 9, 9, { background = "#f00" })
    local label = ui.text("1")
    f.screen:mount(ui.view { behind, beside, box(0, 0, 100, 100, { backdrop_blur = 8, label }) })
    pixel(50, 50, { 122, 122, 122 }, 3)
    label.text, beside.background = "2", "#0f0"
    f.screen:step()
    assert.equal(3, draws())
    behind.width = 60
    f.screen:step()
    pixel(60, 50, { 122, 122, 122 }, 3)
    pixel(72, 50, { 15, 15, 15 }, 4) -- beyond what the change itself touched
  end)

  it("redraw no more of glass than what changes on it, unless that is behind other glass", function()
    local mark = box(10, 10, 10, 10, { background = "#f00" })
    local upper = box(100, 0, 100, 100, { backdrop_blur = 8 }) -- which takes a draw if all of the pane is redrawn
    f.screen:mount(box(0, 0, 200, 200, { backdrop_blur = 2, mark, upper }))
    f.screen:draw(true)
    mark.background = "#0f0"
    f.screen:step()
    assert.equal(2, (f.screen:draw()))
    mark.left, mark.width, mark.height = 90, 30, 80
    f.screen:step()
    pixel(120, 50, { 0, 122, 0 }, 4)
  end)

  it("show only the background of glass over a scene that the game has not handed over", function()
    local screen = testing.screen { width = 100, height = 100, transparent = true }
    finally(function() screen:close() end)
    screen:mount(ui.view {
      box(0, 0, 100, 30, { background = "#f008" }),
      box(0, 50, 100, 50, { background = "#000", box(0, 0, 50, 50, { background = "#fff" }) }),
      box(0, 0, 100, 100, { backdrop_blur = 3 }),
    })
    h.has_pixel(screen, 50, 10, { 136, 0, 0, 136 })
    h.has_pixel(screen, 50, 32, { 0, 0, 0, 0 })
    h.has_pixel(screen, 50, 80, { 111, 111, 111, 255 }, 3)
  end)

  it("multiply nothing where a layer is clear", function()
    f.screen:mount(box(0, 0, 100, 20, {
      layer = true,
      box(0, 0, 50, 20, { background = "#ff0" }),
      box(0, 0, 100, 20, { background = "#0ff", blend = "multiply" }),
    }))
    pixel(25, 10, { 0, 255, 0 })
    pixel(75, 10, { 0, 255, 255 })
  end)

  it("hide a view until its mask has loaded, and report one that is missing", function()
    f.folder:write("half.png", png.encode(300, 300, function(x) return x < 150 and 0xff or 0 end))
    local view = f.screen:mount(box(0, 0, 100, 100, { background = "#fff", mask = "half.png" }))
    f.screen:settle()
    pixel(40, 50, WHITE)
    pixel(60, 50, BLACK)
    assert.equal("half.png", view.mask)
    view.mask = "none.png"
    f.screen:step()
    pixel(60, 50, WHITE)
    h.reported(f.screen, "none.png")
  end)

  it("take a frame of an atlas as a mask, which hides no part from the pointer", function()
    f.folder:write("masks.png", png.encode(16, 8, function(x) return x >= 12 and 0xff or 0 end))
    f.folder:write("masks.json", '{ "frames": { "right": { "frame": { "x": 8, "y": 0, "w": 8, "h": 8 } } } }')
    local log, note = h.log()
    f.screen:mount(box(0, 0, 100, 100, { background = "#fff", mask = "masks.json#right", on_click = note("click") }))
    f.screen:settle()
    pixel(35, 50, BLACK)
    pixel(65, 50, WHITE)
    f.screen:click(35, 50)
    assert.same({ "click" }, log)
  end)

  it("send the pointer and the arrows to where a tilted view is drawn", function()
    local log, note = h.log()
    local left = ui.button { width = 60, height = 100, background = "#f00", on_click = note("left") }
    local right = ui.button { width = 60, height = 100, background = "#00f", on_click = note("right") }
    local card = box(40, 50, 120, 100, { direction = "row", rotate_y = 130, perspective = 200, left, right })
    f.screen:mount(card)
    local x, y = left:to_canvas(20, 30)
    assert.is_true(x > 100)
    pixel(x // 1, y // 1, RED, 40)
    local back_x, back_y = left:to_local(x, y)
    assert.near(20, back_x, 0.01)
    assert.near(30, back_y, 0.01)
    f.screen:click(x, y)
    f.screen:click(155, 100) -- inside the card as it is laid out
    assert.same({ "left" }, log)
    left:focus()
    f.screen:press("left")
    assert.equal(right, f.screen:focused())
    card.rotate_y = 90
    f.screen:click(100, 100)
    assert.same({ "left" }, log)
    assert.equal(0, h.ink(f.screen, 90, 90, 20, 20))
  end)

  it("draw what is in front of the eye of a plane that passes it", function()
    f.screen:mount(box(-900, -900, 2000, 2000, { background = "#f00", rotate_x = 70, perspective = 100 }))
    pixel(100, 190, RED)
    pixel(100, 20, BLACK)
  end)

  it("take room, clip and are hit by each side's border and by oval corners", function()
    local log, note = h.log()
    local child = ui.view { grow = 1, background = "#fff", on_click = note("child") }
    local view = box(0, 0, 200, 100, { border_width = { 2, 4, 6, 8 }, radius = "50%", clip = true, child })
    f.screen:mount(view)
    h.has_rect(child, 8, 2, 188, 92)
    f.screen:click(40, 8) -- inside a pill, but not inside the ellipse
    f.screen:click(40, 30)
    assert.same({ "child" }, log)
    pixel(40, 8, BLACK)
    assert.same({ "50%", { 2, 4, 6, 8 } }, { view.radius, view.border_width })
  end)

  it("keep a shadow to a corner that is longer than half of a side", function()
    local glow = { blur = 2, spread = 2, color = "#fff" }
    f.screen:mount(box(20, 20, 100, 100, { radius = { 100, 0, 0, 0 }, background = "#f00", shadow = glow }))
    pixel(42, 42, BLACK)
    pixel(48, 48, WHITE, 90)
  end)

  it("leave no rim between an opaque box and a shadow of its colour", function()
    local ring = { spread = 9, color = "#fff" }
    f.screen:mount(box(20, 20, 60, 60, { radius = 30, background = "#fff", shadow = ring }))
    for x = 24, 34 do
      pixel(x, 29, WHITE)
    end
  end)

  it("fade a letter and its outline as one, with no layer", function()
    local label = ui.text { "H", font_size = 100, color = "#fff", outline = { width = 3, color = "#000" } }
    f.screen:mount(box(0, 0, 200, 200, { background = "#fff", label }))
    f.screen:settle()
    local function picture(opacity, layer)
      label.opacity, label.layer = opacity, layer
      f.screen:step()
      return f.screen:pixels()
    end
    assert.is_true(h.difference(picture(1, false), picture(0.5, true)) > 100)
    assert.is_true(h.difference(picture(0.5, true), picture(0.5, false)) <= 2)
  end)

  it("scale pixel art by whole numbers", function()
    f.folder:write("dot.png", png.encode(4, 4, function() return 0xffffffff end))
    f.screen:mount(box(0, 0, 30, 40, { src = "dot.png", fit = "whole", filter = "nearest" }))
    assert.equal(28 * 28, h.ink(f.screen, 0, 0, 40, 40))
    f.screen:configure { design = { 70, 70 }, whole_scale = true }
    f.screen:step()
    assert.equal(2, ui.metrics.scale)
  end)

  it("take a gradient's colours by name, so that JSON can give it a shape", function()
    local GRADIENT = '{ "type": "conic", "angle": 180, "colors": [["$left", 0.5], ["#fff", 0.5]] }'
    local script = [[local ui = require("lunette")
      ui.theme("theme.json")
      ui.overlay { view = function() return ui.load_view("view.json") end }]]
    local theme = '{ "left": "#f00", "styles": { "wheel": { "background": %s } } }'
    local view = [[{ "type": "column", "width": 200, "height": 200, "children": [
      { "type": "view", "grow": 1, "style": "wheel" }, { "type": "view", "grow": 1, "background": %s } ] }]]
    f.folder:write("wheel/theme.json", theme:format(GRADIENT))
    f.folder:write("wheel/view.json", view:format(GRADIENT))
    f.folder:write("wheel/init.lua", script)
    assert(f.screen:load_mod(f.folder.path .. "/wheel"))
    for y = 50, 150, 100 do
      pixel(50, y, RED)
      pixel(150, y, WHITE)
    end
  end)

  it("refuse what has no meaning", function()
    for message, props in pairs {
      ["beyond the limit of 1000"] = { blur = 1001 },
      ["an image, or a gradient"] = { mask = "#000" },
      ["a conic gradient has no radius"] = { background = { "#000", "#fff", type = "conic", radius = 1 } },
      ["but not both"] = { background = { "#000", "#fff", colors = { "#000", "#fff" } } },
      ["2 to 16 colours, got 0"] = { background = { colors = "#000" } },
      ["shadow 2: "] = { shadow = { { blur = 1 }, { blur = -1 } } },
      ["cannot be inset"] = { text_shadow = { inset = true } },
      ["a percentage such as"] = { radius = "-5%" },
      ["translate_x: expected"] = { translate_x = "auto" },
    } do
      h.raises(function() ui.view(props) end, message)
    end
    h.raises(function() ui.span { "a", blur = 1 } end, "has no box")
  end)

  it("are bounded for a mod, which keeps its views", function()
    assert(f.screen:load_mod(f.folder:write("rude.lua", [[
      local ui = require("lunette")
      ui.overlay { view = function()
        local row = ui.row { position = "absolute", left = 0, top = 0, width = 100, wrap = true }
        for _ = 1, 150 do row:add(ui.view { width = 4, height = 4, background = "#f00", blur = 0.5 }) end
        return row
      end }]])))
    f.screen:step()
    pixel(98, 22, RED)
    h.reported(f.screen, "the mod 'rude' has more than 512", "each blur as 4")
  end)
end)
