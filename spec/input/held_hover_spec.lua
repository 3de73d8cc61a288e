local ui = require("lunette")
local h = require("spec.support.helpers")

-- Each takes the right edge of the card from under the pointer.
local LOOKS = {
  tilt = { rotate_y = 25 },
  shrinking = { scale = 0.8 },
  shift = { translate_x = -200 },
  turn = { rotate = 45 },
}

describe("a view that its hover transforms", function()
  local f = h.fixture { width = 300, height = 300 }
  local log, note

  before_each(function()
    log, note = h.log()
  end)

  -- It lies from 40 to 170 across, and from 40 to 210 down.
  local function card(styles, transition)
    return ui.view {
      position = "absolute",
      left = 40,
      top = 40,
      width = 130,
      height = 170,
      perspective = 400,
      transition = transition,
      styles = styles,
      on_enter = note("enter"),
      on_leave = note("leave"),
      on_click = note("click"),
    }
  end
  local function mount(children)
    children.width, children.height = children.width or 300, 300
    return f.screen:mount(ui.view(children))
  end

  for name, look in pairs(LOOKS) do
    for _, transition in ipairs { 0, 0.15 } do
      it(("keeps the pointer through a %s of %g s, until that leaves its place"):format(name, transition), function()
        mount { ui.button { width = 300, height = 300 }, card({ hover = look }, transition) }
        f.screen:move(168, 205)
        f.screen:advance(0.5)
        f.screen:move(169, 206)
        f.screen:click(169, 206)
        assert.same({ "enter", "click" }, log)
        f.screen:move(250, 280)
        assert.same({ "enter", "click", "leave" }, log)
      end)
    end
  end

  it("keeps a still pointer that it caught on its way", function()
    mount { card({ hover = { translate_y = 300 } }, 0.3) }
    f.screen:move(100, 100)
    f.screen:settle()
    f.screen:move(100, 250)
    f.screen:advance(2)
    assert.same({ "enter", "leave", "enter" }, log)
  end)

  it("takes a click that shrinks it, or that gives it a focus which looks the same", function()
    for _, styles in ipairs { { pressed = LOOKS.shrinking }, { hover = LOOKS.shrinking, focus = LOOKS.shrinking } } do
      local view = card(styles)
      view.focusable, view.on_enter, view.on_leave = true, nil, nil
      local root = ui.view { width = 300, height = 300, ui.button "first", view }
      local menu = ui.push { view = function() return root end }
      f.screen:settle()
      f.screen:click(168, 205)
      menu:close()
    end
    assert.same({ "click", "click" }, log)
  end)

  for what, change in pairs {
    ["is covered"] = function(_, root) root:add(ui.button { width = 300, height = 300 }) end,
    ["is under a menu"] = function() ui.push { view = function() return ui.text "Paused" end } end,
    ["is hidden"] = function(view) view.visible = false end,
    ["is clipped"] = function(_, root)
      root.clip, root.width = true, 160
    end,
    ["is moved by a script"] = function(view) view.translate_x = -20 end,
    ["lets it through"] = function(_, root) root.hit_test = "none" end,
  } do
    it("loses the pointer when it " .. what, function()
      local view = card { hover = LOOKS.shrinking }
      local root = mount { view }
      f.screen:move(168, 205)
      change(view, root)
      f.screen:settle()
      assert.same({ "enter", "leave" }, log)
    end)
  end
end)
