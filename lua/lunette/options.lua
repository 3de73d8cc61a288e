-- Checks the tables of options that scripts give to the built-in modules.
local native = require("lunette.native")

local options = {}

---@param value any
---@return boolean
function options.is_callable(value)
  local metatable = type(value) == "table" and getmetatable(value)
  return type(value) == "function" or (type(metatable) == "table" and metatable.__call ~= nil)
end

---@param value any
---@param types string such as "string|table"; "integer", "state" and "any" are types too
---@return boolean
local function has_type(value, types)
  for name in types:gmatch("%a+") do
    local is_function = name == "function" and options.is_callable(value)
    local is_state = name == "state" and getmetatable(value) == "lunette.state"
    if name == "any" or name == type(value) or name == math.type(value) or is_function or is_state then
      return true
    end
  end
  return false
end

---Gives the value back, or raises an error that starts with `where`.
---@generic T
---@param value T
---@param types string
---@param where string
---@return T
function options.check(value, types, where)
  if not has_type(value, types) then
    native.raise(("%s: expected %s, got a %s"):format(where, types:gsub("|", " or "), type(value)))
  end
  return value
end

---Copies the options into `target`, or raises an error that starts with `where`.
---@generic T: table
---@param target T
---@param given any
---@param allowed table<string, string> the types of each option
---@param where string
---@return T
function options.copy(target, given, allowed, where)
  if given ~= nil and type(given) ~= "table" then
    native.raise(("%s: expected a table of options, got a %s"):format(where, type(given)))
  end
  for name, value in pairs(given or {}) do
    if not allowed[name] then
      native.raise(("%s: %s"):format(where, native.unknown("option", name, allowed)))
    end
    rawset(target, name, options.check(value, allowed[name], where .. ": " .. name))
  end
  return target
end

---@param ... table<any, any>
---@return table<any, any> all a new table with the keys of all of them; later ones win
function options.merge(...)
  local all = {}
  for _, part in ipairs { ... } do
    for name, value in pairs(part) do
      all[name] = value
    end
  end
  return all
end

return options
