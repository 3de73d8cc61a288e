-- A helper for busted, by which the tests that draw are run again with other renderers, and no others are.
--
--   lunette test --helper spec/support/drawing_tests.lua -Xhelper record,LIST     notes each test that draws
--   lunette test --helper spec/support/drawing_tests.lua -Xhelper replay,LIST     runs only those
--
-- LIST has a line for each test: its file, its blocks and its name, between tabs.
local busted = require("busted")

local mode, list = arg[1], arg[2]

-- The file, and then the blocks that are open in it.
local path = {}
for _, kind in ipairs { "file", "describe" } do
  busted.subscribe({ kind, "start" }, function(element)
    table.insert(path, element.name)
    return nil, true
  end)
  busted.subscribe({ kind, "end" }, function()
    table.remove(path)
    return nil, true
  end)
end

local function line_of(name) return (table.concat(path, "\t") .. "\t" .. name):gsub("\n", " ") end

local function record()
  local output = assert(io.open(list, "w"))
  local has_drawn, has_chosen_renderer
  busted.subscribe({ "test", "start" }, function()
    has_drawn, has_chosen_renderer = false, false
    return nil, true
  end)
  busted.subscribe({ "test", "end" }, function(test)
    if has_drawn and not has_chosen_renderer then
      output:write(line_of(test.name) .. "\n"):flush()
    end
    return nil, true
  end)

  local screen = require("lunette.testing").screen()
  local Screen = getmetatable(screen)
  screen:close()
  for _, name in ipairs { "pixel", "pixels", "draw", "save", "compare", "use_renderer" } do
    local method = Screen[name]
    Screen[name] = function(...)
      has_drawn = true
      has_chosen_renderer = has_chosen_renderer or name == "use_renderer"
      return method(...)
    end
  end
end

local function replay()
  local is_listed = {}
  for line in io.lines(list) do
    is_listed[line] = true
  end
  local function filter(name) return nil, is_listed[line_of(name)] == true end
  busted.subscribe({ "register", "it" }, filter, { priority = 1 })
  busted.subscribe({ "register", "pending" }, filter, { priority = 1 })
end

assert(({ record = record, replay = replay })[mode], "expected record or replay")()
