local ui = require("lunette")
local h = require("spec.support.helpers")

describe("an animation", function()
  local f = h.fixture()

  local function box(props)
    props.width, props.height = 100, 50
    return f.screen:mount(ui.view(props))
  end

  it("goes from a colour through gradients, and stays on the last", function()
    local view = box { background = "#000" }
    view:animate {
      { background = { "#f00", "#00f", type = "conic" } },
      { background = { "#f00", "#00f", type = "conic", angle = 90 } },
      duration = 1,
      easing = "linear",
    }
    f.screen:step(0.5)
    assert.same({ "#800000", 0 }, view.background[1])
    f.screen:step(1)
    assert.equal(45, view.background.angle)
    f.screen:step(1)
    assert.equal(90, view.background.angle)
  end)

  it("fades in the shadows that one end lacks, and keeps what it reached when cancelled", function()
    local view = box { shadow = { blur = 10, color = "#000" } }
    local shadows = { { blur = 20, color = "#000" }, { x = 4, color = "#fff", inset = true } }
    local animation = view:animate { shadow = shadows, duration = 1, easing = "linear" }
    f.screen:step(0.5)
    animation:cancel()
    f.screen:step(1)
    assert.equal(15, view.shadow[1].blur)
    assert.same({ x = 4, y = 0, blur = 0, spread = 0, color = "#ffffff80", inset = true }, view.shadow[2])
    h.raises(function() view:animate { by = { shadow = { blur = 1 } } } end, "`by` cannot add")
  end)

  it("wipes a view in with a mask, and slides it by its own width", function()
    local view = box {
      background = "#fff",
      enter = { mask = { "#0000", "#0000" }, translate_x = "-100%", duration = 1, easing = "linear" },
    }
    f.screen:step(0.5)
    h.has_pixel(f.screen, 45, 10, { 128, 128, 128 }, 6)
    h.has_pixel(f.screen, 55, 10, { 0, 0, 0 })
    f.screen:step(1)
    assert.is_nil(view.mask)
    h.has_pixel(f.screen, 95, 10, { 255, 255, 255 })
  end)

  local HALF_WAY = {
    blur = { 8, 4 }, backdrop_blur = { 8, 4 }, saturation = { 0, 0.5 }, brightness = { 3, 2 }, contrast = { 2, 1.5 },
    hue_rotate = { -90, -45 }, rotate_x = { 60, 30 }, rotate_y = { 60, 30 }, perspective = { 600, 300 },
    border_width = { { 2, 4, 6, 8 }, { 1, 2, 3, 4 } }, translate_y = { "50%", "25%" },
  }

  it("and a transition take each number of an effect half way, and a binding sets it", function()
    for name, values in pairs(HALF_WAY) do
      local animated = box {}
      local state = ui.state(animated[name])
      local bound = box { [name] = state, transition = { name, duration = 1, easing = "linear" } }
      state:set(values[1])
      f.screen:step(0)
      animated:animate { [name] = values[1], duration = 1, easing = "linear" }
      f.screen:step(0.5)
      assert.same({ values[2], values[2] }, { animated[name], bound[name] }, name)
    end
  end)

  it("and a transition take the glow of a text, and of a box in a state", function()
    local TIMING = { duration = 1, easing = "linear" }
    local GLOW = { blur = 8, color = "#ff0" }
    local label = f.screen:mount(ui.text { "Glow", text_shadow = { blur = 2, color = "#ff0" }, transition = TIMING })
    local animated = f.screen:mount(ui.text("Glow"))
    local button = box { transition = TIMING, styles = { disabled = { shadow = GLOW } } }
    label.text_shadow, button.disabled = GLOW, true
    f.screen:step(0)
    animated:animate { text_shadow = GLOW, duration = 1, easing = "linear" }
    f.screen:step(0.5)
    assert.equal(5, label.text_shadow.blur)
    assert.same({ "#ffff0080", "#ffff0080" }, { animated.text_shadow.color, button.shadow.color })
  end)

  it("tilts at once under reduced motion, but still fades a filter", function()
    ui.set_reduced_motion(true)
    local view = box {}
    view:animate { rotate_y = 60, saturation = 0, duration = 1, easing = "linear" }
    f.screen:step(0.5)
    assert.same({ 60, 0.5 }, { view.rotate_y, view.saturation })
  end)

  it("takes a radius from units to a percentage, and never past 0", function()
    local view = box { radius = 5, transition = { duration = 1, easing = "linear" } }
    view.radius = "50%"
    f.screen:step(0.5)
    assert.equal(15, view.radius)
    f.screen:step(1)
    assert.equal("50%", view.radius)
    view:animate { radius = 0, duration = 1, easing = "back" }
    f.screen:step(0.7)
    assert.equal(0, view.radius)
  end)
end)

describe("stagger", function()
  local f = h.fixture()
  local ENTER = { opacity = 0, duration = 1, easing = "linear" }

  it("lets children enter in turn, with what is inside them", function()
    local inner = ui.view { enter = ENTER }
    local first, second, plain = ui.view { enter = ENTER }, ui.view { enter = ENTER, inner }, ui.view {}
    local parent = f.screen:mount(ui.view { stagger = 0.25, first, ui.view { visible = false }, second, plain })
    f.screen:step(0.4)
    assert.near(0.25, first.opacity - second.opacity, 1e-3)
    assert.equal(second.opacity, inner.opacity)
    assert.equal(0, plain.opacity)
    f.screen:step(1)
    assert.equal(1, plain.opacity)
    local late = ui.view { enter = ENTER }
    parent:add(late)
    f.screen:step()
    f.screen:step(0.1)
    assert.is_true(late.opacity > 0.09)
  end)

  it("counts the rows of a list", function()
    local rows = {}
    f.screen:mount(ui.list {
      count = 3,
      stagger = 0.1,
      template = function()
        rows[#rows + 1] = ui.view { enter = ENTER }
        return rows[#rows]
      end,
    })
    f.screen:step(0.5)
    assert.near(0.2, rows[1].opacity - rows[3].opacity, 1e-3)
  end)

  it("is no key of an animation", function()
    h.raises(function() f.screen:mount(ui.view {}):animate { stagger = 1 } end, "whose children enter")
  end)
end)
