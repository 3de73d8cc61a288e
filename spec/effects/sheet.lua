-- Draws the cases of cases.lua as one sheet, and measures each against another picture of it.
local ui = require("lunette")
local testing = require("lunette.testing")

local sheet = {}

local LIMIT = 1 -- of a case's mean error, in 255ths

local function build(node)
  local definition = {}
  for key, value in pairs(node) do
    definition[key] = math.type(key) and build(value) or value
  end
  return ui.view(definition)
end

function sheet.mount(screen, list)
  screen:use()
  local all = ui.view {}
  for _, case in ipairs(list) do
    all:add(build(case.tree))
  end
  screen:mount(all)
end

-- The top left of a PNG file in the folder, in the form of screen:pixels().
function sheet.read(folder, name, width, height)
  local screen = testing.screen { width = width, height = height, folder = folder.path }
  screen:mount(ui.image { src = name, source = { 0, 0, width, height }, filter = "nearest" })
  screen:settle()
  local pixels = screen:pixels()
  screen:close()
  return pixels
end

-- Over the colour channels of one cell, in 255ths.
local function mean_error(expected, actual, row_length, box, density)
  local left, top, side = box.left * density, box.top * density, box.width * density
  local sum = 0
  for y = top, top + side - 1 do
    local first = 4 * (y * row_length + left) + 1
    local a = { expected:byte(first, first + 4 * side - 1) }
    local b = { actual:byte(first, first + 4 * side - 1) }
    for i = 1, #a do
      local difference = a[i] - b[i]
      sum = sum + (difference < 0 and -difference or difference)
    end
  end
  return sum / (3 * side * side)
end

-- Gives a line for each case whose mean error reaches the limit, the mean of all, and the worst.
function sheet.compare(list, expected, actual, row_length, density)
  local failures, sum, worst = {}, 0, 0
  for _, case in ipairs(list) do
    local off = mean_error(expected, actual, row_length, case.tree, density)
    sum, worst = sum + off, math.max(worst, off)
    failures[#failures + 1] = off >= LIMIT and ("%s is off by %.2f"):format(case.name, off) or nil
  end
  return failures, sum / #list, worst
end

return sheet
