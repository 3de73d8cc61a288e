-- Changes to a screen that is showing, and input to it.
local support = require("bench.wide.support")
local ui = require("lunette")

local cases, case = support.cases()
local repeated = support.repeated

---@param screen any
---@param size integer
---@param make fun(i: integer): any
---@param container? string
---@return any[] views, any parent
local function crowd(screen, size, make, container)
  local views = repeated(size, make)
  local parent = ui[container or "row"] { views, wrap = true, columns = 20, shrink = 0 }
  screen:mount(ui.scroll { width = "100%", height = "100%", parent })
  return views, parent
end

---@param i integer
---@return any
local function button(i)
  return ui.button { text = "Item " .. i, width = 90 }
end

---@return any
local function box()
  return ui.view { width = 12, height = 12, background = "$accent" }
end

case("recolour one box", 1000, "one", function(size, screen)
  local views = crowd(screen, size, box)
  return function(step)
    views[step % size + 1].background = step % 2 == 0 and "#f00" or "#0f0"
    screen:step()
  end
end)

case("one cell's text in a grid", 1000, "all", function(size, screen)
  local views = crowd(screen, size, ui.text, "grid")
  return function(step)
    views[step % size + 1].text = "changed " .. step
    screen:step()
  end
end)

case("add and remove a child", 1000, "all", function(size, screen)
  local _, parent = crowd(screen, size, box)
  return function()
    local added = parent:add(box(), size // 2)
    screen:step()
    added:destroy()
    screen:step()
  end
end)

case("add children one by one", 1000, "all", function(size, screen)
  return function()
    local parent = screen:mount(ui.row { wrap = true, width = "100%" })
    for i = 1, size do
      parent:add(box(), i % 2 == 0 and i or 1)
    end
    screen:step()
    for _, child in ipairs(parent:children()) do
      child:destroy()
    end
    parent:destroy()
  end
end)

case("a leaf of a deep tree", 20, "all", function(depth, screen)
  local leaf = ui.text(support.SAMPLES.Latin)
  local root = leaf
  for level = 1, depth do
    root = ui[level % 2 == 0 and "row" or "column"] { padding = 1, root, ui.text(level) }
  end
  screen:mount(root)
  return function(step)
    leaf.text = support.SAMPLES.Latin:rep(step % 3 + 1)
    screen:step()
  end
end)

case("resize a screen of buttons", 1000, "all", function(size, screen)
  crowd(screen, size, button)
  return function(step)
    screen:resize(1920 - step % 2 * 300, 1080)
  end
end)

case("move the safe area", 1000, "all", function(size, screen)
  crowd(screen, size, function(i)
    return ui.text { text = i, position = "absolute", left = i % 1900, top = 0, safe_area = true }
  end)
  return function(step)
    screen:configure { safe_area = { step % 2 * 20, 0, 0, 0 } }
  end
end)

case("change the density", 1000, "all", function(size, screen)
  crowd(screen, size, button)
  return function(step)
    screen:configure { density = 1 + step % 2 / 2 }
  end
end)

case("scroll a long pane", 1000, "one", function(size, screen)
  local _, parent = crowd(screen, size, button)
  return function(step)
    parent:parent().scroll_y = step * 37 % 500
    screen:step()
  end
end)

case("hover among buttons", 1000, "one", function(size, screen)
  crowd(screen, size, button)
  return function(step)
    screen:move(step * 97 % 1800, 20)
  end
end)

case("animate widths", 500, "all", function(size, screen)
  for _, view in ipairs((crowd(screen, size, box))) do
    view:animate { to = { width = 20, background = "#fff" }, duration = 1, loops = math.huge, alternate = true }
  end
  return function()
    screen:step()
  end
end)

case("start and end animations of states", 500, "all", function(size, screen)
  local states = repeated(size, function()
    return ui.state(0)
  end)
  return function(step)
    for _, state in ipairs(states) do
      ui.animate(state, { value = step + 1, duration = 0.01 })
    end
    screen:step()
  end
end)

case("a frame among waiting tasks", 1000, "one", function(size, screen)
  for _ = 1, size do
    ui.task(function()
      ui.wait(1000)
    end)
  end
  return function()
    screen:step()
  end
end)

case("start and wake tasks", 1000, "all", function(size, screen)
  return function()
    for i = 1, size do
      ui.task(function()
        ui.wait(i % 2 == 0 and "go" or 0.001 * (i % 10))
      end)
    end
    ui.emit("go")
    screen:step()
    screen:step()
  end
end)

case("listeners on many views", 1000, "all", function(size, screen)
  return function()
    local views = repeated(size, button)
    for _, view in ipairs(views) do
      view:on("click", function() end)
    end
    local parent = screen:mount(ui.row { wrap = true, width = "100%", views })
    screen:click(views[1])
    parent:destroy()
  end
end)

case("open a menu of items", 100, "all", function(size, screen)
  local menu =
    ui.menu { items = repeated(size, function(i)
      return { name = "item" .. i, text = "Item " .. i }
    end) }
  return function()
    ui.push(menu)
    screen:press("down")
    ui.pop()
    screen:advance(0.5)
  end
end)

case("move in a menu of items", 100, "one", function(size, screen)
  ui.push(ui.menu { items = repeated(size, function(i)
    return { name = "item" .. i, text = "Item " .. i }
  end) })
  return function()
    screen:press("down")
  end
end)

case("open a dropdown", 100, "all", function(size, screen)
  local dropdown = screen:mount(ui.dropdown { options = repeated(size, function(i)
    return "Option " .. i
  end) })
  return function()
    screen:click(dropdown)
    screen:press("escape")
    screen:advance(0.5)
  end
end)

return cases
