-- ui.model: a type of observable that checks what is written to it. The checks themselves are the core's.
local fields = require("lunette.model.fields")
local metadata = require("lunette.model.metadata")
local ui = require("lunette")
local native = require("lunette.native")
local options = require("lunette.options")

---@class lunette.Model: lunette.Metadata
---@field fields lunette.Field[]
---@field version integer
---@field migrate? fun(data: table, from_version: integer): table?
---@field view? any
---@field package shape? userdata
---@field package screen? lightuserdata that the shape was made on
---@overload fun(values?: table): any
local Model = { text = metadata.text }

local OPTIONS =
  options.merge(metadata.OPTIONS, { version = "integer", migrate = "function", view = "string|function|table" })
local DOCUMENT_OPTIONS = options.merge(metadata.OPTIONS, { fields = "table", ["$schema"] = "string" })
local FIELD_DOCUMENT_OPTIONS = options.merge(metadata.OPTIONS, { labels = "table" })
local EMPTY = { boolean = false, string = "" }

-- For models that a reload has left with the old script's definition.
---@type table<string, lunette.Model>
local newest = {}

local definition = {}

---@param field lunette.Field
---@return number
local function nearest_to_zero(field)
  return math.min(math.max(0, field.min or 0), field.max or math.huge)
end

---@param field lunette.Field
---@return any
function definition.default_of(field)
  if field.default ~= nil or field.optional then
    return field.default
  elseif field.type == "integer" or field.type == "number" then
    return nearest_to_zero(field)
  end
  return field.choices and field.choices[1] or EMPTY[field.type]
end

---@param field lunette.Field
---@return table rule as core/model/shape.c reads it
local function rule_of(field)
  local rule =
    { name = field.name, type = field.type, optional = field.optional, default = definition.default_of(field) }
  rule.min, rule.max, rule.clamp, rule.numbers = field.min, field.max, field.clamp, field.numbers
  rule.element = field.element and rule_of(field.element)
  if field.bonus then
    local base = options.merge(rule, { name = "base", optional = false })
    base.default = type(field.default) == "number" and field.default or nearest_to_zero(field)
    local stat =
      native.shape { name = "Stat", is_stat = true, base, { name = "bonus", type = field.type, default = 0 } }
    return { name = field.name, type = "model", optional = field.optional, default = field.default, shapes = { stat } }
  end
  for i, model in ipairs(field.models or {}) do
    rule.shapes = rule.shapes or {}
    rule.shapes[i] = model == "self" and model or definition.shape_of(model --[[@as lunette.Model]])
  end
  return rule
end

---@param model lunette.Model
---@return userdata
function definition.shape_of(model)
  if model.screen ~= native.screen_id() then
    local description = { name = model.name, version = model.version, definition = model }
    description.migrate = model.migrate
      and function(data, version)
        return model.migrate(data, version) or data
      end
    for i, field in ipairs(model.fields) do
      description[i] = rule_of(field)
    end
    model.shape, model.screen = native.shape(description), native.screen_id()
  end
  return model.shape
end

local MODEL = {
  __metatable = "lunette.model",
  __index = Model,
  __call = function(model, values)
    return native.instance(definition.shape_of(model), values)
  end,
  __tostring = function(model)
    return "model " .. model.name
  end,
}

---@param name string
---@return lunette.Field?
function Model:field(name)
  for _, field in ipairs(self.fields) do
    if field.name == name then
      return field
    end
  end
end

---@param model lunette.Model
---@param name any
---@param where string
---@return lunette.Field
local function known_field(model, name, where)
  local names = {}
  for _, field in ipairs(model.fields) do
    names[field.name] = field
  end
  return names[name] or native.raise(("%s: %s"):format(where, native.unknown("field", name, names)))
end

---Adds metadata: the model's own, and each field's under `fields`. After an error nothing has changed.
---@param source string|table a JSON file of the mod, or what one would hold
---@return lunette.Model self
function Model:describe(source)
  local where, document, problem = self.name, source, nil
  if type(source) == "string" then
    where, document, problem = source, ui.read_json(source)
  end
  local own =
    options.copy({}, document or native.raise(problem or "describe takes a path or a table"), DOCUMENT_OPTIONS, where)
  local changes = { [self] = own }
  for name, given in pairs(own.fields or {}) do
    local place = ("%s: %s"):format(where, name)
    local change = options.copy({}, given, FIELD_DOCUMENT_OPTIONS, place)
    local field = known_field(self, name, where)
    if change.labels then
      fields.check_labels(field, change.labels, place)
    end
    metadata.check(change, place)
    changes[field] = change
  end
  metadata.check(own, where)
  own.fields, own["$schema"] = nil, nil
  for described, change in pairs(changes) do
    for key, value in pairs(change) do
      described[key] = value
    end
  end
  return self
end

---@param model lunette.Model
---@param field lunette.Field that holds models
---@param view any
---@param where string
local function check_view_by_type(model, field, view, where)
  if not (field.models and fields.is_view_by_type(view)) then
    return
  end
  local names = {}
  for _, each in ipairs(fields.models_of(field, { model })) do
    names[each.name] = true
  end
  for name in pairs(view) do
    if not names[name] then
      native.raise(("%s: %s"):format(where, native.unknown("type", name, names)))
    end
  end
end

-- Checks the options that name other fields or types.
---@param model lunette.Model
---@param field lunette.Field
local function check_references(model, field)
  local where = ("%s.%s"):format(model.name, field.name)
  local maximum = field.of and known_field(model, field.of, where .. ": of")
  if maximum and maximum.type ~= "integer" and maximum.type ~= "number" and maximum.type ~= "model" then
    native.raise(("%s: of: '%s' holds no number"):format(where, field.of))
  end
  check_view_by_type(model, field, field.view, where .. ": view")
  if field.element then
    check_view_by_type(model, field.element, field.item_view, where .. ": item_view")
  end
end

---@param name string
---@param declared lunette.Field[]
---@param given? table
---@return lunette.Model
function definition.model(name, declared, given)
  if type(name) ~= "string" or name == "" or type(declared) ~= "table" then
    native.raise("ui.model takes a name and a list of fields")
  end
  local model = options.copy(setmetatable({ name = name, version = 1, fields = {} }, MODEL), given, OPTIONS, name)
  metadata.check(model, name)
  if model.version < 1 then
    native.raise(name .. ": versions count from 1")
  elseif model.migrate and model.version == 1 then
    native.raise(name .. ": `migrate` would never run; give a `version` above 1")
  end
  for key, field in pairs(declared) do
    if math.type(key) ~= "integer" or getmetatable(field) ~= fields.Field then
      native.raise(("%s: expected a list of ui.field declarations, got a %s at [%s]"):format(name, type(field), key))
    elseif key ~= 1 and declared[key - 1] == nil then
      native.raise(("%s: the list of fields has a hole before [%d]"):format(name, key))
    end
  end
  local seen = {}
  for i, field in ipairs(declared) do
    if seen[field.name] then
      native.raise(("%s: two fields are named '%s'"):format(name, field.name))
    end
    -- A copy, since one declaration may serve two models that describe it differently.
    model.fields[i], seen[field.name] = setmetatable(options.merge(field), fields.Field), true
  end
  for _, field in ipairs(model.fields) do
    check_references(model, field)
  end
  -- Making one checks the defaults, so that a bad one is an error at the definition.
  if native.has_screen() then
    model()
  end
  newest[name] = model
  return model
end

---@param value any
---@return lunette.Model? model that the value is of
function definition.model_of(value)
  local name, model = native.type_of(value)
  return getmetatable(model) == "lunette.model" and model or newest[name]
end

---@param value any
---@param caller string
---@return lunette.Model
function definition.check(value, caller)
  local name = native.type_of(value)
  local problem = name and ("%s: this mod has not defined the model '%s'"):format(caller, name)
  return definition.model_of(value)
    or native.raise(problem or ("%s: expected a model, got a %s"):format(caller, type(value)))
end

---@param value any
---@param seen table<userdata, true>
local function drop_bonuses(value, seen)
  if type(value) ~= "userdata" or seen[value] then
    return
  end
  seen[value] = true
  if select(3, native.type_of(value)) then
    value.bonus = 0
    return
  end
  for _, member in pairs(value) do
    drop_bonuses(member, seen)
  end
end

---Sets every bonus in a model to 0, at any depth; or only those in one of its fields.
---@param value any a model, or a field that has a bonus
---@param name? string
function definition.reset(value, name)
  if name then
    value = value[known_field(definition.check(value, "ui.reset"), name, "ui.reset").name]
  elseif not native.type_of(value) then
    definition.check(value, "ui.reset")
  end
  drop_bonuses(value, {})
end

return definition
