-- The globals of the statements that grammar.lua writes, in one Lua state.
local ui = require("lunette")

local CALLS_A_STATEMENT = 60

local globals = setmetatable({ ui = ui, native = require("lunette.native") }, { __index = _G })
local calls_left = 0

-- Functions that call each other would otherwise go on until the mod's time ran out.
function globals.F(body)
  return function(...)
    calls_left = calls_left - 1
    if calls_left >= 0 then
      return body(...)
    end
  end
end

function globals.show(view) globals.Menu2 = ui.push(ui.menu { name = "b", view = view }) end

function globals.borrow(mod, name) return ui.import(mod).global(name) end

-- A table that runs `body` whenever Lunette so much as looks at it.
function globals.trap(body)
  local function length()
    body()
    return 2
  end
  return setmetatable({}, { __index = body, __newindex = body, __call = body, __tostring = body, __len = length })
end

function globals.cycle()
  local list = {}
  list[1], list.x, list.children = list, list, list
  return list
end

function globals.inspect(object, key)
  pcall(function() return #object, pairs(object)(object) end)
  return tostring(object), object[key]
end

local function run(statement)
  calls_left = CALLS_A_STATEMENT
  return (pcall(load(statement, "=statement", "t", globals) or error))
end

return { globals = globals, run = run }
