-- Checks the tables of options that scripts give to the built-in modules.
local ui = require("lunette")

local options = {}

---@param value any
---@return boolean
function options.is_callable(value)
  local metatable = type(value) == "table" and getmetatable(value)
  return type(value) == "function" or (type(metatable) == "table" and metatable.__call ~= nil)
end

---@param value any
---@return boolean
function options.is_plain(value)
  return type(value) == "table" and not getmetatable(value)
end

---@param value any
---@return boolean has_fields it is a plain table, an observable, or a list's item
function options.is_record(value)
  return ui.matches(value, "list")
end

options.check = ui.expect

---@param value any
---@param choices table<string, any> whose keys are the values allowed
---@param where string
function options.check_choice(value, choices, where)
  if not choices[value] then
    ui.raise(("%s: %s"):format(where, ui.unknown_name("value", value, choices)))
  end
end

---@param value number
---@param where string
function options.check_amount(value, where)
  local is_usable = value >= 0 and value < math.huge
  if not is_usable then
    ui.raise(("%s: expected a finite number from 0, got %s"):format(where, value))
  end
end

---Copies the options into `target`, or raises an error that starts with `where`.
---@generic T: table
---@param target T
---@param given any
---@param allowed table<string, string> the types of each option
---@param where string
---@return T
function options.copy(target, given, allowed, where)
  for name, value in next, ui.expect(given, allowed, where) or {} do
    rawset(target, name, value)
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
