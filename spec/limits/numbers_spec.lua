local ui = require("lunette")
local h = require("spec.support.helpers")
local scene = require("spec.fuzz.scene")

local NAN, INFINITY = 0 / 0, math.huge
local ODD = { NAN, INFINITY, -INFINITY, -1, -1e9, 1e9, 1e300, 1e-40, math.mininteger }

describe("NaN, infinite and negative numbers", function()
  local f = h.fixture()

  -- Whether or not `try` refuses a number, the screen is whole afterwards, and still takes a click.
  local function survives(try)
    for _, number in ipairs(ODD) do
      local root = f.screen:mount(ui.column { height = 100 })
      pcall(try, number, root)
      f.screen:advance(0.05)
      scene.check_screen(f.screen)
      f.screen:configure { width = 200, height = 200, density = 1, ui_scale = 1, design = {}, safe_area = {} }
      root:destroy()
      for _, message in ipairs(f.screen:errors()) do
        scene.check_message(message, "")
      end
      local clicks = 0
      local button =
        f.screen:mount(ui.button { width = 50, height = 40, on_click = function() clicks = clicks + 1 end })
      h.has_rect(button, 0, 0, 50, 40)
      f.screen:click(button)
      assert.equal(1, clicks)
      button:destroy()
    end
  end

  it("are refused by a property, which keeps its value", function()
    local view = ui.view { width = 5, padding = 2 }
    for _, number in ipairs { NAN, INFINITY, -INFINITY } do
      h.raises(function() view.width = number end, "width", "between -1e9 and 1e9")
      h.raises(function() view.padding = { 1, number } end, "padding", "between -1e9 and 1e9")
    end
    h.raises(function() view.padding = -1 end, "not negative")
    h.has_rect(f.screen:mount(view), 0, 0, 5, 4)
  end)

  it("in any property of any view leave every box finite", function()
    scene.use_folder(f.folder.path)
    local target = require("spec.fuzz.targets.property")
    for _, name in ipairs(require("spec.fuzz.properties").names) do
      local lines = {}
      for _, value in ipairs { "0/0", "1/0", "{0/0,-1/0}", "-1e9", "1e9", "{1e9,1e9}", "1e-40" } do
        for _, view in ipairs(target.views) do
          lines[#lines + 1] = ("%s %s %s"):format(view, name, value)
        end
      end
      local ok, fault = pcall(target.run, table.concat(lines, "\n"))
      assert(ok, name .. ": " .. tostring(fault))
    end
  end)

  it("cannot grow to infinity through nested percentages and ratios", function()
    for _, props in ipairs {
      { width = { 1e9, 1e9 }, height = { 1e9, 1e9 }, shrink = 0 },
      { min_width = "1000000000%", aspect_ratio = 1e-30 },
      { position = "absolute", left = { 0, -1e9 }, right = { 0, -1e9 }, aspect_ratio = 1e-9 },
      { layout = "grid", columns = { { 0, 1e9 } }, rows = { { 0, 1e9 } }, grow = 1 },
      { scale = 1e9, rotate = 45, clip = true, width = 9, height = 9, layer = true },
    } do
      local view = ui.text("Some words")
      for _ = 1, 12 do
        view = ui.view { style = props, background = "#fff", view }
      end
      scene.check_layout(f.screen:mount(view))
      f.screen:click(1, 1)
      view:destroy()
    end
  end)

  it("do no harm as time", function()
    survives(function(number, root)
      root:add(ui.view {}):animate { width = 50, from = { width = 0 }, duration = 1, loops = 1e9 }
      root:own(ui.every, 0.01, function() end)
      f.screen:step(number)
      f.screen:game_speed(number)
    end)
    survives(function(number, root)
      root:own(ui.every, number, function() end)
    end)
  end)

  for _, key in ipairs { "duration", "delay", "loops", "width", "easing", "stiffness", "damping" } do
    it("do no harm as an animation's " .. key, function()
      survives(function(number, root)
        local animation = { width = 50, from = { width = 0 }, duration = 0.03 }
        if key == "stiffness" or key == "damping" then
          animation.duration, animation.spring = nil, { [key] = number }
        else
          animation[key] = key == "easing" and { 0.5, number, 0.5, number } or number
        end
        root:add(ui.view {}):animate(animation)
      end)
    end)
  end

  for _, key in ipairs { "count", "item_height", "item_width", "scroll_y", "gap" } do
    it("do no harm as a virtual list's " .. key, function()
      survives(function(number, root)
        local props = { count = 1000, height = 50, template = { type = "text", text = "a" } }
        props[key] = number
        root:add(ui.virtual_list(props))
      end)
    end)
  end

  for _, key in ipairs { "min", "max", "step", "value" } do
    it("do no harm as a slider's " .. key, function()
      survives(function(number, root)
        root:add(ui.slider { [key] = number }):focus()
        f.screen:press("right")
        f.screen:click(50, 10)
      end)
    end)
  end

  it("do no harm as input", function()
    survives(function(number, root)
      root:add(ui.scroll { height = 50, ui.edit { text = "a", height = 500 } })
      f.screen:down(5, 5)
      f.screen:move(number, number)
      f.screen:up(number, number)
      f.screen:wheel(5, 5, number, number)
      f.screen:touch(1, "begin", 5, 5)
      f.screen:touch(1, "move", number, number)
      f.screen:touch(1, "end", number, number)
      f.screen:axis("right_y", number)
      f.screen:axis("right_y", 0)
      f.screen:keyboard { height = number, duration = number }
      f.screen:keyboard {}
    end)
  end)

  for _, key in ipairs { "density", "ui_scale", "design", "safe_area" } do
    it("do no harm as the display's " .. key, function()
      survives(function(number, root)
        root:add(ui.view { safe_area = true, ui.text("Some words") })
        local is_list = key == "design" or key == "safe_area"
        f.screen:configure { [key] = is_list and { number, number, number, number } or number }
      end)
    end)
  end
end)
