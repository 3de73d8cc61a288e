-- Mods, and the C API, whose cases are in bench/data_driver.c.
local support = require("bench.wide.support")

local cases, case = support.cases()

local MOD = [[local ui = require("lunette")
ui.theme { styles = { own = { padding = 2 } } }
ui.on("tick", function() end)
ui.overlay { name = "panel", view = function()
  local rows = { wrap = true }
  for i = 1, %d do
    rows[i] = ui.edit { name = "field" .. i, style = "own", text = i, width = 60 }
  end
  return ui.row(rows)
end }]]

---@param folder string
---@param count integer
---@param views integer in each
---@return string[] paths
local function write_mods(folder, count, views)
  return support.repeated(count, function(i)
    local path = ("%s/mod%d.lua"):format(folder, i)
    support.write(path, MOD:format(views))
    return path
  end)
end

---@param screen any
---@param paths string[]
---@return any[]
local function load_all(screen, paths)
  return support.repeated(#paths, function(i)
    return assert(screen:load_mod(paths[i]))
  end)
end

case("reload a mod of many views", 300, "all", function(size, screen, folder)
  local mod = load_all(screen, write_mods(folder, 1, size))[1]
  return function()
    assert(mod:reload())
  end
end)

case("load and unload mods", 20, "all", function(size, screen, folder)
  local paths = write_mods(folder, size, 10)
  return function()
    local mods = load_all(screen, paths)
    for i = #mods, 1, -1 do
      mods[i]:unload()
    end
  end
end)

case("load and unload mods, C", 20, "all", function(size, _, folder)
  write_mods(folder, size, 10)
  return support.through_c(folder, { "load" })
end)

for _, command in ipairs { "shot *.lua -o shot.png", "check *.lua" } do
  case("load mods, lunette " .. command:match("%a+"), 20, "all", function(size, _, folder)
    write_mods(folder, size, 10)
    return support.through_command(folder, command)
  end)
end

-- Its theme restyles them all.
case("reload one mod among many", 20, "all", function(size, screen, folder)
  local mod = load_all(screen, write_mods(folder, size, 10))[1]
  return function()
    assert(mod:reload())
  end
end)

case("require every file of a zip", 200, "all", function(size, screen, folder)
  for i = 1, size do
    support.write(("%s/mod/Part%d.lua"):format(folder, i), "return " .. i)
  end
  support.write(folder .. "/mod/init.lua", ('for i = 1, %d do require("part" .. i) end'):format(size))
  support.shell(("cd '%s' && zip -qr mod.zip mod"):format(folder))
  return function()
    assert(screen:load_mod(folder .. "/mod.zip")):unload()
  end
end)

case("an event for every mod", 20, "all", function(size, screen, folder)
  load_all(screen, write_mods(folder, size, 10))
  return function()
    screen:emit("tick")
  end
end)

for _, each in ipairs {
  { "set one path", "one" },
  { "set many paths", "all" },
  { "set a list of records", "all" },
  { "set a list as JSON", "all" },
  { "get a list", "all" },
  { "set one among watchers", "one" },
  { "emit events", "all" },
} do
  case(each[1] .. ", C", 1000, each[2], function(size)
    local median =
      tonumber(support.shell(("build/bench/data_driver '%s' %d"):format(each[1], size)):match("([%d.]+) "))
    return function()
      return median / 1e6
    end
  end)
end

return cases
