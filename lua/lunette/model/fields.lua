-- ui.field: the declarations that a model is made of.
local metadata = require("lunette.model.metadata")
local native = require("lunette.native")
local options = require("lunette.options")

---@alias lunette.FieldType "integer"|"number"|"boolean"|"string"|"enum"|"model"|"list"

---@class lunette.Field: lunette.Metadata
---@field type lunette.FieldType
---@field place? string the line that gave it a default
---@field default? any
---@field optional? boolean it may be nil
---@field saved? boolean false leaves it out of saves
---@field min? number
---@field max? number of a number; or the most characters of a string, or items of a list
---@field step? number of its editor
---@field clamp? boolean a number beyond a limit becomes the limit, instead of being refused
---@field bonus? boolean it holds `base`, `bonus` and their sum, `value`
---@field of? string the field whose value is the maximum that a presenter shows
---@field choices? string[] of an enum, in order
---@field numbers? table<string, integer> of those choices
---@field labels? table<string, lunette.Words> of those choices
---@field models? (lunette.Model|"self")[]
---@field element? lunette.Field of a list
---@field view? any
---@field item_view? any
---@field parent? string the name of the view that its own view goes in
---@field color? string|fun(value: any): string
local Field = { text = metadata.text }
Field.__index = Field

local VIEW = "string|function|table"
local COLOR = "string|function"
local COMMON = options.merge(
  metadata.OPTIONS,
  { default = "any", optional = "boolean", saved = "boolean", view = VIEW .. "|boolean", parent = "string" }
)

---@param limit string
---@return table<string, string>
local function numeric(limit)
  return options.merge(
    COMMON,
    { min = limit, max = limit, step = limit, clamp = "boolean", bonus = "boolean", of = "string", color = COLOR }
  )
end

local OPTIONS = {
  integer = numeric("integer"),
  number = numeric("number"),
  boolean = COMMON,
  string = options.merge(COMMON, { max = "integer" }),
  enum = options.merge(COMMON, { labels = "table" }),
  model = options.merge(COMMON, { color = COLOR }),
  list = options.merge(COMMON, { max = "integer", item_view = VIEW }),
}

---@param field lunette.Field
---@param problem string
local function refuse(field, problem)
  native.raise(("the field '%s': %s"):format(field.name, problem))
end

---@param field lunette.Field
local function check_limits(field)
  if field.min ~= field.min or field.max ~= field.max then
    refuse(field, "a limit cannot be NaN")
  elseif (field.min or -math.huge) > (field.max or math.huge) then
    refuse(field, "`min` is above `max`")
  elseif (field.type == "string" or field.type == "list") and (field.max or 0) < 0 then
    refuse(field, "`max` is a length, and cannot be negative")
  elseif field.clamp and not (field.min or field.max) then
    refuse(field, "`clamp` needs a `min` or a `max` to clamp to")
  end
  local has_usable_step = not field.step or (field.step > 0 and field.step < math.huge)
  if not has_usable_step then
    refuse(field, "`step` must be above 0")
  end
end

---@param field lunette.Field
local function check_looks(field)
  if field.view == false and (field.parent or field.color) then
    refuse(field, ("`%s` has no effect with `view = false`"):format(field.parent and "parent" or "color"))
  elseif field.type == "model" and field.color and field.view ~= "bar" then
    refuse(field, 'a nested model has a `color` only with `view = "bar"`')
  end
end

---@param kind lunette.FieldType
---@param name any
---@param given any
---@return lunette.Field
local function declare(kind, name, given)
  if type(name) ~= "string" or not name:find("^[^.$%d][^.]*$") or name:find("\0", 1, true) then
    native.raise(
      ("a field needs a name that has no dot, and starts with no digit or $; got %s"):format(tostring(name))
    )
  end
  local where = ("the field '%s'"):format(name)
  local field = options.copy(setmetatable({ name = name, type = kind }, Field), given, OPTIONS[kind], where)
  field.place = field.default ~= nil and native.place() or nil
  metadata.check(field, where)
  check_limits(field)
  check_looks(field)
  return field
end

---@param value any
---@return boolean
local function is_model(value)
  return value == "self" or getmetatable(value) == "lunette.model"
end

---@param field lunette.Field
---@param types any
---@return (lunette.Model|"self")[]
local function model_types(field, types)
  local list = is_model(types) and { types } or types
  local valid = type(list) == "table" and #list > 0
  for key, each in pairs(valid and list or {}) do
    valid = valid and math.type(key) == "integer" and is_model(each) and (key == 1 or list[key - 1] ~= nil)
  end
  if not valid then
    refuse(field, 'expected a model, a list of models, or "self"')
  end
  return table.move(list, 1, #list, 1, {})
end

---@param field lunette.Field
---@param labels table<string, lunette.Words>
---@param where string
local function check_labels(field, labels, where)
  if not field.numbers then
    native.raise(where .. ": labels: only an enum has choices to label")
  end
  for name, words in pairs(labels) do
    if not field.numbers[name] then
      native.raise(("%s: labels: %s"):format(where, native.unknown("choice", name, field.numbers)))
    end
    metadata.check_words(words, ("%s: labels: %s"):format(where, name))
  end
end

---@param field lunette.Field
---@param choices any a list of names, which count from 1; or names with their numbers
local function read_choices(field, choices)
  local names, numbers, taken = {}, {}, {}
  for key, value in pairs(type(choices) == "table" and choices or {}) do
    local name, number = key, value
    if math.type(key) == "integer" then
      name, number = value, key
    end
    if type(name) ~= "string" or math.type(number) ~= "integer" or numbers[name] or taken[number] then
      refuse(field, "each choice needs a name and a number that no other has")
    end
    names[#names + 1], numbers[name], taken[number] = name, number, true
  end
  if #names == 0 then
    refuse(field, 'expected choices, such as { "mage", "rogue" } or { mage = 10, rogue = 20 }')
  end
  table.sort(names, function(a, b)
    return numbers[a] < numbers[b]
  end)
  field.choices, field.numbers = names, numbers
  check_labels(field, field.labels or {}, ("the field '%s'"):format(field.name))
end

---@param field lunette.Field
---@return boolean
local function holds_self(field)
  for _, each in ipairs(field.models or {}) do
    if each == "self" then
      return true
    end
  end
  return false
end

---@param list lunette.Field
---@param element lunette.Field
local function check_element(list, element)
  if element.optional and not holds_self(element) then
    refuse(list, "its element cannot be `optional`, since a list has no holes")
  end
  for _, option in ipairs { "of", "saved", "parent" } do
    if element[option] ~= nil then
      refuse(list, ("its element cannot have `%s`"):format(option))
    end
  end
end

---@type table<string, fun(name: string, ...: any): lunette.Field>
local field = {}

for _, kind in ipairs { "integer", "number", "boolean", "string" } do
  field[kind] = function(name, given)
    return declare(kind, name, given)
  end
end

function field.enum(name, choices, given)
  local declared = declare("enum", name, given)
  read_choices(declared, choices)
  return declared
end

function field.model(name, types, given)
  local declared = declare("model", name, given)
  declared.models = model_types(declared, types)
  if holds_self(declared) then
    if declared.optional == false then
      refuse(declared, 'a field that holds "self" is always optional')
    end
    declared.optional = true
  end
  return declared
end

-- `element` is what ui.field.model takes; or "integer", "number", "boolean" or "string"; or a field.
function field.list(name, element, given)
  local declared = declare("list", name, given)
  if getmetatable(element) == Field then
    check_element(declared, element)
    declared.element = element
  elseif element == "integer" or element == "number" or element == "boolean" or element == "string" then
    declared.element = declare(element, name)
  else
    declared.element = field.model(name, element)
  end
  return declared
end

---The types that a field can hold, if it holds models: those that it names, and their subtypes so far.
---@param declared lunette.Field
---@param owners lunette.Model[] what "self" stands for
---@return lunette.Model[]
local function models_of(declared, owners)
  local models, seen = {}, {}
  local function add(types)
    for _, model in ipairs(types) do
      if model == "self" then
        add(owners)
      elseif not seen[model] then
        models[#models + 1], seen[model] = model, true
        add(model.subtypes)
      end
    end
  end
  add(declared.models or {})
  return models
end

---A copy, since one declaration may serve two models that describe it differently.
---@param declared lunette.Field
---@param owner? lunette.Model takes the place of "self"
---@return lunette.Field
local function copy(declared, owner)
  local made = setmetatable(options.merge(declared), Field)
  made.element = declared.element and copy(declared.element, owner)
  if owner and declared.models then
    made.models = {}
    for i, model in ipairs(declared.models) do
      made.models[i] = model == "self" and owner or model
    end
  end
  return made
end

---Whether a `view` is a table that has one for each type of model, by name.
---@param view any
---@return boolean
local function is_view_by_type(view)
  return type(view) == "table" and not (view.type or view.template or getmetatable(view))
end

return {
  field = field,
  Field = Field,
  copy = copy,
  models_of = models_of,
  check_labels = check_labels,
  is_view_by_type = is_view_by_type,
}
