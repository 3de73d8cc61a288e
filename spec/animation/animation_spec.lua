local ui = require("lunette")
local h = require("spec.support.helpers")

describe("animation", function()
  local f = h.fixture()

  local function box(props)
    local all = { width = 20, height = 20, background = "#fff" }
    for key, value in pairs(props or {}) do
      all[key] = value
    end
    return f.screen:mount(ui.view(all))
  end
  local function after(seconds, view, property)
    f.screen:step(seconds)
    return view[property]
  end

  it("goes to a value or by one, and leaves it there", function()
    local view = box { translate_x = 10 }
    view:animate { width = 120, by = { translate_x = -30 }, duration = 1, easing = "linear" }
    assert.same({ 45, 2.5 }, { after(0.25, view, "width"), view.translate_x })
    h.has_rect(view, 0, 0, 45, 20)
    assert.same({ 120, -20 }, { after(5, view, "width"), view.translate_x })
    f.screen:step()
    assert.same({ 0, 0 }, { f.screen:stats().bytes, f.screen:stats().allocations })
  end)

  it("keeps the others going while a few at a time end, each with all its values", function()
    local views = {}
    for i = 1, 12 do
      views[i] = box()
    end
    for i = 1, 12 do
      local seconds = i * 5 % 12 + 1
      views[i]:animate { translate_x = 10 * seconds, scale = 2, opacity = 0.5, duration = seconds, easing = "linear" }
    end
    for second = 1, 13 do
      f.screen:step(1)
      for i, view in ipairs(views) do
        assert.near(10 * math.min(second, i * 5 % 12 + 1), view.translate_x, 0.01)
      end
    end
    assert.same({ 0.5, 20 }, { views[5].opacity, views[5].width })
    assert.same(box({ scale = 2 }).scale, views[5].scale)
  end)

  it("blends colours without darkening through clear, and keeps a token", function()
    local view = box { background = "#0000" }
    view:animate { background = "#f00", duration = 1, easing = "linear" }
    assert.equal("#ff000080", after(0.5, view, "background"))
    view:animate({ background = "$accent" }):finish()
    ui.theme { accent = "#123456" }
    assert.equal("#123456", view.background)
  end)

  it("takes a shader's parameters and an image's source below 0", function()
    local view = box { source = { 0, 0, 8, 8 } }
    view:animate { parameters = { -10, 4 }, source = { -4, -8, 8, 8 }, duration = 1, easing = "linear" }
    assert.same({ { -5, 2, 0, 0 }, { -2, -4, 8, 8 } }, { after(0.5, view, "parameters"), view.source })
  end)

  it("eases along the curves of CSS", function()
    local expected = { linear = 25, ease = 40.85, ease_in = 9.35, ease_out = 37.81, ease_in_out = 12.92 }
    expected[{ 0, 1, 0, 1 }] = 94.93
    for easing, value in pairs(expected) do
      local view = box()
      view:animate { rotate = 100, duration = 1, easing = easing }
      assert.near(value, after(0.25, view, "rotate"), 0.02)
    end
  end)

  it("waits, loops and alternates", function()
    local view = box()
    local animation =
      view:animate { rotate = 100, duration = 1, delay = 1, loops = 2, alternate = true, easing = "linear" }
    assert.same({ 0, 75, 25 }, { after(0.5, view, "rotate"), after(1.25, view, "rotate"), after(1, view, "rotate") })
    assert.same({ 0, false }, { after(1, view, "rotate"), animation:alive() })
  end)

  it("plays keyframes", function()
    local view = box()
    view:animate {
      duration = 2,
      easing = "linear",
      keyframes = { { rotate = 0 }, { at = 0.25, rotate = 100 }, { rotate = 40 } },
    }
    assert.same({ 50, 80, 40 }, { after(0.25, view, "rotate"), after(0.75, view, "rotate"), after(9, view, "rotate") })
  end)

  it("plays a sequence, and calls back in order even across one long frame", function()
    local log, note = h.log()
    local view = box()
    view:animate {
      easing = "linear",
      on_start = note("start"),
      on_end = note("end"),
      { rotate = 100, duration = 1, on_end = note("turned") },
      { duration = 1 },
      { by = { rotate = 20 }, opacity = 0, duration = 1, on_start = note("fading") },
    }
    assert.same({ 100, { "start", "turned" } }, { after(1.5, view, "rotate"), log })
    assert.same({ 120, 0 }, { after(9, view, "rotate"), view.opacity })
    assert.same({ "start", "turned", "fading", "end" }, log)
  end)

  it("springs past its goal the same at any frame rate, and keeps its speed when redirected", function()
    local view, other = box(), box()
    view:animate { rotate = 100, spring = { stiffness = 100, damping = 4 } }
    f.screen:advance(0.3)
    local value = view.rotate
    other:animate { rotate = 100, spring = { stiffness = 100, damping = 4 } }
    assert.near(value, after(0.3, other, "rotate"), 0.01)
    assert.near(151.513, value, 0.01) -- from the equation of a damped oscillator
    view = box()
    view:animate { rotate = 100, spring = true }
    value = after(0.08, view, "rotate")
    view:animate { rotate = 0, spring = true }
    assert.is_true(after(0.01, view, "rotate") > value)
    assert.equal(0, after(5, view, "rotate"))
  end)

  it("gives way to a later animation or an assignment, property by property", function()
    local view = box()
    view:animate { rotate = 100, opacity = 0, width = 120, duration = 1, easing = "linear" }
    f.screen:step(0.5)
    view:animate { rotate = 0, duration = 1, easing = "linear" }
    view.opacity = 0.9
    assert.same({ 37.5, 0.9, 95 }, { after(0.25, view, "rotate"), view.opacity, view.width })
  end)

  it("stops where it is when cancelled, and ends silently with its view", function()
    local view = box()
    local animation = view:animate { rotate = 100, duration = 1, easing = "linear", on_end = error }
    f.screen:step(0.5)
    animation:cancel()
    assert.equal(50, after(1, view, "rotate"))
    animation = view:animate { rotate = 0, on_end = error }
    view:destroy()
    f.screen:step(1)
    assert.is_false(animation:alive())
  end)

  it("lets a callback destroy the view or start the next", function()
    local view = box()
    view:animate { rotate = 10, on_end = function(same) same:animate { opacity = 0, on_end = same.destroy } end }
    f.screen:advance(1)
    assert.is_false(view:alive())
  end)

  it("freezes with the game on its clock", function()
    local view = box()
    view:animate { translate_x = 100, duration = 1, easing = "linear", clock = "game" }
    f.screen:step(0.25)
    f.screen:game_speed(0)
    assert.equal(25, after(1, view, "translate_x"))
    f.screen:game_speed(2)
    assert.equal(75, after(0.25, view, "translate_x"))
  end)

  it("drives a state, a scroll offset, and whatever reads the property", function()
    local gold, pane = ui.state(0), f.screen:mount(ui.scroll { height = 50, ui.view { height = 500 } })
    local view = box()
    local label = f.screen:mount(ui.text(function() return gold:get() .. " " .. view.translate_x end))
    ui.animate(gold, { value = 10, duration = 1, easing = "linear" })
    pane:animate { scroll_y = 100, duration = 1, easing = "linear" }
    view:animate { translate_x = 8, duration = 1, easing = "linear" }
    f.screen:step(0.125)
    assert.same({ "3 2", 25 }, { after(0.125, label, "text"), pane.scroll_y })
  end)

  it("keeps a state whole that it moves by a whole amount", function()
    local gold, share = ui.state(5), ui.state(5)
    ui.animate(gold, { by = { value = 10 }, duration = 1, easing = "linear" })
    ui.animate(share, { by = { value = 10.0 }, duration = 1, easing = "linear" })
    f.screen:step(0.125)
    assert.equal("6 6.25", gold:get() .. " " .. share:get())
    f.screen:advance(1)
    assert.equal("15", tostring(gold:get()))
  end)

  it("of a state takes over from that state's alone", function()
    local states = {}
    for i = 1, 200 do
      states[i] = ui.state(0)
      ui.animate(states[i], { value = 80, duration = 1, easing = "linear" })
    end
    for i = 1, 200, 2 do
      ui.animate(states[i], { value = -8, duration = 0.25, easing = "linear" })
    end
    f.screen:step(0.25)
    f.screen:step(0.25)
    for i, state in ipairs(states) do
      assert.equal(i % 2 == 1 and -8 or 40, state:get())
    end
  end)

  it("names what is wrong at the caller's line", function()
    local view = box()
    h.raises(function() view:animate { opacty = 0 } end, "animation_spec.lua:", "did you mean 'opacity'")
    h.raises(function() view:animate { visible = false } end, "neither a number nor a colour")
    h.raises(function() view:animate { opacity = 0, easing = "linaer" } end, "did you mean 'linear'")
    h.raises(function() view:animate { opacity = 0, duration = -1 } end, "duration")
    h.raises(function() view:animate { { rotate = "#fff" } } end, "step 1", "rotate")
    h.raises(function() view.transition = { "wrap" } end, "transition", "wrap")
  end)

  it("goes straight to the end of a movement, but still fades, with reduced motion", function()
    ui.set_reduced_motion(true)
    local view = box()
    view:animate { translate_x = 100, opacity = 0, duration = 1, easing = "linear" }
    assert.same({ 100, 0.75, true }, { after(0.25, view, "translate_x"), view.opacity, ui.input.reduced_motion })
  end)

  describe("a transition", function()
    it(
      "names its properties only if it was given some",
      function()
        assert.same(
          { 0, 1 },
          { #ui.view({ transition = 1 }).transition, #ui.view({ transition = { "scale" } }).transition }
        )
      end
    )

    it("eases a change of state, of a binding or of a constant, and can turn back", function()
      local width = ui.state(20)
      local view =
        box { width = width, transition = { duration = 1, easing = "linear" }, styles = { hover = { rotate = 40 } } }
      f.screen:move(10, 10)
      assert.near(20, after(0.5 - 1 / 60, view, "rotate"), 0.01)
      f.screen:leave()
      assert.near(10, after(0.5 - 1 / 60, view, "rotate"), 0.01)
      width:set(120)
      view.opacity = 0
      f.screen:step(0)
      assert.same({ 45, 0.75 }, { after(0.25, view, "width"), view.opacity })
      assert.same({ 120, 0 }, { after(1, view, "width"), view.rotate })
    end)

    it("covers only what it lists, and not a view's first values", function()
      local view = box { opacity = function() return 0.5 end, transition = { "opacity", duration = 2 } }
      view.rotate = 90
      assert.same({ 0.5, 90, 2 }, { view.opacity, view.rotate, view.transition.duration })
    end)
  end)

  describe("of rows", function()
    local fade = { opacity = 0, duration = 1, easing = "linear" }

    it("plays their entrance, and keeps a dead row in its place until its exit ends", function()
      local items, runs = ui.observable { { id = "a" }, { id = "b" }, { id = "c" } }, 0
      local list = f.screen:mount(ui.list {
        source = items,
        key = "id",
        template = function(item)
          local function text()
            runs = runs + 1
            return item.id
          end
          return ui.button {
            name = item.id,
            enter = fade,
            exit = fade,
            on_click = error,
            ui.list { count = 1, template = function() return ui.text(text) end },
          }
        end,
      })
      local b = list:find("b")
      assert.equal(0.5, after(0.5, b, "opacity"))
      f.screen:step(1)
      b:focus()
      local removed = ui.remove(items, 2)
      f.screen:step(0)
      removed.id = "changed"
      assert.same({ 0.75, "a b c", 3 }, { after(0.25, b, "opacity"), h.texts(list), runs })
      assert.same({ false }, { f.screen:click(b), f.screen:focused() })
      f.screen:step(1)
      assert.same({ false, "a c" }, { b:alive(), h.texts(list) })
    end)

    it("lets one branch of ui.show leave before the next opens from no height", function()
      local on = ui.state(true)
      local root = f.screen:mount(ui.column {
        ui.show {
          when = on,
          view = function() return ui.text { "on", exit = fade } end,
          otherwise = function()
            return ui.view {
              name = "off",
              enter = { height = 0, duration = 1, easing = "linear" },
              ui.view { height = 40, shrink = 0 },
            }
          end,
        },
      })
      on:set(false)
      f.screen:step(0)
      assert.same(
        { 0.5, "on" },
        { after(0.5, root:children()[1]:children()[1], "opacity"), h.texts(root), root:find("off") }
      )
      f.screen:step(0.5)
      assert.equal(10, after(0.25, root:find("off"), "height"))
      assert.same({ "auto", "" }, { after(1, root:find("off"), "height"), h.texts(root) })
    end)
  end)

  it("slides and fades by a node alone, hits where it is, and draws as if it had been put there", function()
    local random, clicked = h.random(3), nil
    local root, boxes = f.screen:mount(ui.view { width = 150, height = 150, clip = true }), {}
    for i = 1, 40 do
      boxes[i] = root:add(ui.view {
        position = "absolute",
        left = random(200) - 30,
        top = random(200) - 30,
        width = 20,
        height = 20,
        background = "#f80",
        i % 4 == 0 and ui.text("A"),
      })
      boxes[i]:animate {
        translate_x = random(160) - 80,
        translate_y = random(80),
        opacity = 0.3,
        duration = random(9) / 5,
        loops = math.huge,
        alternate = true,
      }
    end
    local runner = root:add(ui.view { width = 10, height = 10, on_click = function() clicked = true end })
    runner:animate { translate_x = 100, duration = 1, easing = "linear" }
    for _ = 1, 30 do
      f.screen:step()
      f.screen:draw()
    end
    assert.same({ 0, 0 }, { f.screen:stats().layouts, f.screen:stats().allocations })
    f.screen:click(55, 5)
    assert.is_true(clicked)
    local moving = f.screen:pixels()
    for _, each in ipairs(boxes) do
      each.translate_x, each.translate_y, each.opacity = each.translate_x, each.translate_y, each.opacity
    end
    root.visible = false
    f.screen:step(0)
    root.visible = true
    f.screen:step(0)
    f.screen:draw(true)
    assert.equal(0, (h.difference(moving, f.screen:pixels())))
  end)
end)
