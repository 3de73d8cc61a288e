-- The arguments that an attribute declares, and the checking of those that it is given.
local native = require("lunette.native")
local options = require("lunette.options")
local ui = require("lunette")

---@class lunette.Parameter
---@field name string
---@field is_optional boolean
---@field types? string|table<string, string> as ui.expect takes them
---@field choices? string[] in place of `types`
---@field is_choice? table<string, true>

---@class lunette.Parameters
---@field rest? lunette.Parameter stands for all that follow the others
---@field [integer] lunette.Parameter

local parameters = {}

local FORM = 'expected { name, types }, such as { "cost", "integer" }, or { name, { choices } }'

---@param types any
---@param where string
local function check_type_names(types, where)
  for name in (options.check(types, "string", where) .. "|"):gmatch("(.-)|") do
    if not pcall(ui.matches, nil, name) then
      native.raise(("%s: there is no type '%s'"):format(where, name))
    end
  end
end

---@param given any
---@param where string
---@return lunette.Parameter
local function read_one(given, where)
  local is_pair = options.is_plain(given) and #given == 2 and type(given[1]) == "string"
  local name = is_pair and (given[1]:match("^([%a_][%w_]*)%??$") or given[1]:match("^%.%.%.$"))
    or native.raise(where .. ": " .. FORM)
  local parameter, types = { name = name, is_optional = name ~= given[1] }, given[2]
  if type(types) ~= "table" then
    check_type_names(types, where)
    parameter.types = types
  elseif types[1] then
    parameter.choices, parameter.is_choice = {}, {}
    for i, choice in ipairs(types) do
      parameter.choices[i] = options.check(choice, "string", where .. ": a choice")
      parameter.is_choice[choice] = true
    end
  else
    for key, types_of_option in pairs(types) do
      check_type_names(types_of_option, ("%s: %s"):format(where, options.check(key, "string", where)))
    end
    parameter.types = options.merge(types)
  end
  return parameter
end

---@param declared table an attribute's `arguments`
---@param attribute_name string with that of its schema
---@return lunette.Parameters
function parameters.read(declared, attribute_name)
  local list = {}
  for key in pairs(declared) do
    if math.type(key) ~= "integer" or key < 1 or key > #declared then
      native.raise(attribute_name .. ": arguments: expected a list, since their order matters")
    end
  end
  for i = 1, #declared do
    local where = ("%s: argument %d"):format(attribute_name, i)
    local parameter = read_one(declared[i], where)
    if list.rest then
      native.raise(where .. ": nothing can follow '...'")
    elseif parameter.name == "..." then
      list.rest = parameter
    else
      list[i] = parameter
    end
  end
  return list
end

---@param parameter lunette.Parameter
---@param value any
---@param where string
local function check_value(parameter, value, where)
  local types = parameter.types
  local may_be_nil = parameter.is_optional or type(types) == "string" and ("|" .. types .. "|"):find("|nil|")
  if value == nil and not may_be_nil then
    native.raise(where .. " is missing")
  elseif value ~= nil and types then
    options.check(value, types, where)
  elseif value ~= nil then
    options.check_choice(options.check(value, "string", where), parameter.is_choice, where)
  end
end

---Raises an error unless the arguments fit.
---@param list lunette.Parameters
---@param arguments table as table.pack gives them
---@param where string
---@param is_unknown fun(value: any): boolean whether that argument is yet to be worked out
function parameters.check(list, arguments, where, is_unknown)
  for i = 1, math.max(#list, arguments.n) do
    local parameter, value = list[i] or list.rest, arguments[i]
    if not parameter and value ~= nil then
      native.raise(("%s takes %d argument%s, and got %d"):format(where, #list, #list == 1 and "" or "s", arguments.n))
    elseif parameter and not is_unknown(value) then
      check_value(parameter, value, ("%s: argument %d (%s)"):format(where, i, parameter.name))
    end
  end
end

---Whether a function at that position is an argument, and so is no block.
---@param list lunette.Parameters
---@param position integer
---@param value function
---@return boolean
function parameters.wants_function(list, position, value)
  local parameter = list[position]
  return parameter ~= nil
    and not parameter.is_optional
    and type(parameter.types) == "string"
    and ui.matches(value, parameter.types)
end

return parameters
