-- Runs layout cases: trees of properties, each with the rectangle that Chromium gives it.
local ui = require("lunette")

local function build(node, placed)
  local definition = {}
  for name, value in pairs(node.props) do
    definition[name] = value
  end
  for i, child in ipairs(node.children) do
    definition[i] = build(child, placed)
  end
  local view = ui.view(definition)
  if node.rect then
    placed[#placed + 1] = { view = view, rect = node.rect }
  end
  return view
end

local function first_difference(placed, tolerance)
  for i = #placed, 1, -1 do
    local expected, actual = placed[i].rect, { placed[i].view:rect() }
    for k = 1, 4 do
      if math.abs(expected[k] - actual[k]) > tolerance then
        return ("expected %s, got %s"):format(table.concat(expected, " "), table.concat(actual, " "))
      end
    end
  end
end

-- Returns a line for each case that fails.
return function(screen, cases, tolerance)
  local failures = {}
  for _, case in ipairs(cases) do
    local placed = {}
    local root = screen:mount(build(case.tree, placed))
    local problem = first_difference(placed, tolerance)
    if problem then
      failures[#failures + 1] = case.name .. ": " .. problem
    end
    root:destroy()
  end
  return failures
end
