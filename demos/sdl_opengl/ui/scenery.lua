-- The moon, the hills, the sea and the ferry, over the sky that the game draws.
local ui = require("lunette")

local SEA = 170 -- its height

---@param properties table
---@return ui.View
local function placed(properties)
  properties.position = "absolute"
  return ui.view(properties)
end

---@param speed number units for each mile
---@param span number after which it comes round again
---@return fun(): number
local function drift(speed, span)
  return function()
    return -((ui.data.miles or 0) * speed % span)
  end
end

---@return ui.View
local function stars()
  local sky = { width = "100%", height = "60%" }
  for index = 1, 70 do
    local size = 1.5 + index % 3 * 0.6
    sky[index] = placed { left = ("%d%%"):format(index * index * 37 % 101), top = ("%d%%"):format(index * 53 % 97),
      width = size, height = size, radius = size, background = "#fff", opacity = 0.25 + index % 5 * 0.15 }
  end
  return placed(sky)
end

---@param color string
---@param size number of a hill
---@param speed number
---@return ui.View
local function hills(color, size, speed)
  local range = { bottom = SEA, width = "100%", translate_x = drift(speed, size * 3) }
  for index = 1, 30 do
    range[index] = placed { left = (index - 2) * size, bottom = -size * (0.86 + index % 3 * 0.08),
      width = size * 1.2, height = size * 1.2, radius = size / 9, rotate = 45, background = color }
  end
  return placed(range)
end

---@return ui.View
local function sea()
  local water = { bottom = 0, width = "100%", height = SEA, background = { "#23407a", "#070d22" } }
  for index = 1, 6 do
    local width = 30 + index * 9 + index % 3 * 22
    water[index] = placed { right = 170 - width / 2 + index % 2 * 14, top = index * 14 - 6, width = width, height = 3,
      radius = 2, background = "#ffefc4", opacity = 0.6 - index * 0.075 }
  end
  return placed(water)
end

---@return ui.View
local function ferry()
  local cabin = { left = 34, bottom = 26, width = 104, height = 26, radius = { 8, 12, 0, 0 }, background = "#e9e4d8",
    direction = "row", justify = "center", align = "center", gap = 8 }
  for index = 1, 5 do
    cabin[index] = ui.view { width = 10, height = 10, radius = 5, background = "#f2a63b" }
  end
  return placed { left = "56%", bottom = SEA - 62, width = 180, height = 80,
    rotate = function()
      return math.sin((ui.data.miles or 0) * 1.5) * 2
    end,
    placed { left = 62, bottom = 50, width = 18, height = 24, radius = 3, background = "#d9534f" },
    placed(cabin),
    placed { bottom = 0, width = 180, height = 28, radius = { 3, 3, 28, 14 }, background = { "#b8403f", "#5e1f2c" } },
  }
end

---@return ui.View
return function()
  return placed { width = "100%", height = "100%",
    placed { bottom = SEA, width = "100%", height = 300, background = { "#f08a6c00", "#f08a6c80" } },
    stars(),
    placed { right = 130, top = 70, width = 80, height = 80, radius = 40, background = "#ffefc4",
      shadow = { blur = 70, spread = 14, color = "#ffe2a060" } },
    hills("#3d3765", 260, 6),
    hills("#20244a", 150, 18),
    sea(),
    ferry(),
  }
end
