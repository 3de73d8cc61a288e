-- Building a screen, showing it and destroying it, through each way in.
local support = require("bench.wide.support")
local ui = require("lunette")

local cases, case = support.cases()
local json, repeated = support.json, support.repeated

---@param size integer
---@param make fun(i: integer): table
---@return table
local function flow(size, make)
  return repeated(size, make, { type = "row", wrap = true, width = "100%", gap = 2 })
end

---@param script string
---@return fun(size: integer): table
local function paragraphs(script)
  return function(size)
    return flow(size, function(i)
      return { type = "text", width = 180, text = i .. " " .. support.SAMPLES[script]:rep(2) }
    end)
  end
end

---Twenty chains, whose sizes all come from their content.
---@param types string[] taken in turn on the way in
---@return fun(depth: integer): table
local function nested(types)
  return function(depth)
    return flow(20, function()
      local node = { type = "text", text = support.SAMPLES.Latin }
      for level = 1, depth do
        node = { type = types[level % #types + 1], padding = 1, align = level % 3 == 0 and "start" or nil, node }
      end
      return node
    end)
  end
end

---@param columns any
---@return fun(size: integer): table
local function grid(columns)
  return function(size)
    return repeated(size, function(i)
      return { type = "text", text = i, column_span = i % 7 == 0 and 2 or nil, row_span = i % 11 == 0 and 2 or nil }
    end, { type = "grid", columns = columns, width = "100%" })
  end
end

local CONTROLS = { "checkbox", "slider", "stepper", "progress", "edit", "button" }

---@type [string, integer, fun(size: integer): table][]
local SCREENS = {
  { "grid of shares", 1000, grid(12) },
  { "grid of auto tracks", 1000, grid { "auto", "auto", "1fr", 60, "auto" } },
  { "nested flex", 4, nested { "row", "column" } },
  { "nested grids", 4, nested { "grid", "row" } },
  { "Latin text", 200, paragraphs("Latin") },
  { "CJK text", 200, paragraphs("CJK") },
  { "Arabic text", 200, paragraphs("Arabic") },
  {
    "spans",
    200,
    function(size)
      return repeated(size, function(i)
        return { type = "span", text = "word " .. i .. " ", weight = i % 2 == 0 and 700 or 400, underline = i % 5 == 0 }
      end, { type = "text", width = 900 })
    end,
  },
  {
    "boxes that all differ",
    1000,
    function(size)
      return flow(size, function(i)
        local color = ("#%06x"):format(i * 7919 % 0xffffff)
        return {
          type = "view",
          width = 8 + i % 9,
          height = 12,
          z = i % 5,
          radius = 3,
          background = color,
          shadow = { blur = 2 },
        }
      end)
    end,
  },
  {
    "controls",
    100,
    function(size)
      return flow(size, function(i)
        return { type = CONTROLS[i % #CONTROLS + 1], width = 120 }
      end)
    end,
  },
}

---@param node table
---@return any
local function construct(node)
  local props = {}
  for key, value in pairs(node) do
    props[key] = math.type(key) and construct(value) or value
  end
  props.type = nil
  return ui[node.type](props)
end

---@param screen any
---@param view any
local function show_once(screen, view)
  screen:mount(view):destroy()
  screen:step()
end

local MOD = [[local ui = require("lunette")
ui.push(ui.menu { view = function() return ui.load_view("view.json") end })]]

for _, each in ipairs(SCREENS) do
  local name, usual, describe = each[1], each[2], each[3]
  case(name .. ", constructors", usual, "all", function(size, screen)
    local description = describe(size)
    return function()
      show_once(screen, construct(description))
    end
  end)
  case(name .. ", JSON", usual, "all", function(size, screen, folder)
    local text = json(describe(size))
    return function(step)
      -- A file is compiled once for each version of its text.
      support.write(folder .. "/view.json", text .. (" "):rep(step))
      local started = os.clock()
      show_once(screen, ui.load_view("view.json"))
      return os.clock() - started
    end
  end)
  local function write_mod(size, folder)
    support.write(folder .. "/mod/view.json", json(describe(size)))
    support.write(folder .. "/mod/init.lua", MOD)
  end
  case(name .. ", C", usual, "all", function(size, _, folder)
    write_mod(size, folder)
    return support.through_c(folder, { "reload" })
  end)
  for _, command in ipairs { "shot mod -o shot.png", "check mod" } do
    case(name .. ", lunette " .. command:match("%a+"), usual, "all", function(size, _, folder)
      write_mod(size, folder)
      return support.through_command(folder, command)
    end)
  end
end

case("wrapping columns 200 deep, constructors", 10, "all", function(depth, screen)
  local description = { type = "text", text = support.SAMPLES.Latin:rep(20) }
  for level = 1, depth do
    local row = { type = "row", padding = 1, description, { type = "text", text = level } }
    description = { type = "column", wrap = true, row, { type = "text", text = level } }
  end
  return function()
    show_once(screen, construct(description))
  end
end)

case("nested 200 deep, constructors", 20, "all", function(depth, screen)
  local description = nested { "row", "column", "grid" }(depth)
  return function()
    show_once(screen, construct(description))
  end
end)

return cases
