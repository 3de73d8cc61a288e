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
---@field extends? lunette.Model
---@field subtypes lunette.Model[] that extend it directly
---@field package shape? userdata
---@field package screen? lightuserdata that the shape was made on
---@overload fun(values?: table): any
local Model = { text = metadata.text }

local OPTIONS = options.merge(
  metadata.OPTIONS,
  { version = "integer", migrate = "function", view = "string|function|table", extends = "table" }
)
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

local make_shape

---@param field lunette.Field
---@param made lunette.Model[] gets each model whose shape is made on the way
---@return table rule as core/model/shape.c reads it
local function rule_of(field, made)
  local rule =
    { name = field.name, type = field.type, optional = field.optional, default = definition.default_of(field) }
  rule.min, rule.max, rule.clamp, rule.numbers = field.min, field.max, field.clamp, field.numbers
  rule.element = field.element and rule_of(field.element, made)
  if field.bonus then
    local base = options.merge(rule, { name = "base", optional = false })
    base.default = type(field.default) == "number" and field.default or nearest_to_zero(field)
    local stat =
      native.shape { name = "Stat", is_stat = true, base, { name = "bonus", type = field.type, default = 0 } }
    return { name = field.name, type = "model", optional = field.optional, default = field.default, shapes = { stat } }
  end
  for i, model in ipairs(field.models or {}) do
    rule.shapes = rule.shapes or {}
    rule.shapes[i] = model == "self" and model or make_shape(model --[[@as lunette.Model]], made)
  end
  return rule
end

---@param model lunette.Model
---@param made lunette.Model[]
---@return userdata
function make_shape(model, made)
  if model.screen ~= native.screen_id() then
    local description = { name = model.name, version = model.version, definition = model }
    description.base = model.extends and make_shape(model.extends, made)
    description.migrate = model.migrate
      and function(data, version)
        return model.migrate(data, version) or data
      end
    for i, field in ipairs(model.fields) do
      description[i] = rule_of(field, made)
      description[i].is_unsaved = field.saved == false
    end
    model.shape, model.screen = native.shape(description), native.screen_id()
    made[#made + 1] = model
  end
  return model.shape
end

---@param model lunette.Model
---@return userdata
function definition.shape_of(model)
  if model.screen == native.screen_id() then
    return model.shape
  end
  local made = {}
  make_shape(model, made)
  -- JSON may name any subtype, so the core must know them. They come last, since their fields may lead back here.
  for _, each in ipairs(made) do
    for _, subtype in ipairs(each.subtypes) do
      make_shape(subtype, made)
    end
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

---Whether it is that model, or extends it.
---@param other lunette.Model
---@return boolean
function Model:is_a(other)
  if getmetatable(other) ~= "lunette.model" then
    native.raise("is_a takes what ui.model returned")
  end
  return self == other or (self.extends ~= nil and self.extends:is_a(other))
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

-- The subtypes get the change too, but for what they say differently.
---@param model lunette.Model
---@param name string of a field
---@param key string
---@param value any
local function describe_field(model, name, key, value)
  local field = model:field(name) --[[@as table]]
  for _, subtype in ipairs(model.subtypes) do
    if subtype:field(name)[key] == field[key] then
      describe_field(subtype, name, key, value)
    end
  end
  field[key] = value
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
  local changes = {}
  for name, given in pairs(own.fields or {}) do
    local place = ("%s: %s"):format(where, name)
    local change = options.copy({}, given, FIELD_DOCUMENT_OPTIONS, place)
    local field = known_field(self, name, where)
    if change.labels then
      fields.check_labels(field, change.labels, place)
    end
    metadata.check(change, place)
    changes[name] = change
  end
  metadata.check(own, where)
  own.fields, own["$schema"] = nil, nil
  for key, value in pairs(own) do
    self[key] = value
  end
  for name, change in pairs(changes) do
    for key, value in pairs(change) do
      describe_field(self, name, key, value)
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

-- Gives it the fields of its base, and then its own. One that is declared again keeps its place.
---@param model lunette.Model
---@param declared lunette.Field[]
local function add_fields(model, declared)
  local positions, is_own = {}, {}
  for i, field in ipairs(model.extends and model.extends.fields or {}) do
    model.fields[i], positions[field.name] = fields.copy(field, model.extends), i
  end
  for _, field in ipairs(declared) do
    local position = positions[field.name] or #model.fields + 1
    local inherited = model.fields[position]
    if is_own[field.name] then
      native.raise(("%s: two fields are named '%s'"):format(model.name, field.name))
    elseif inherited and (inherited.type ~= field.type or not inherited.bonus ~= not field.bonus) then
      local problem = "%s: the field '%s' must keep the type that it has in %s, with or without a bonus"
      native.raise(problem:format(model.name, field.name, model.extends.name))
    end
    model.fields[position], is_own[field.name] = fields.copy(field), true
  end
end

---@param model lunette.Model
---@param field lunette.Field
local function make_with_only(model, field)
  native.instance(native.shape { name = model.name, version = model.version, rule_of(field, {}) })
end

-- Making one checks the defaults, so that a bad one is an error at once. That error is given the line of its field.
---@param model lunette.Model
local function check_defaults(model)
  local is_made, problem = pcall(model --[[@as function]])
  if is_made then
    return
  end
  for _, field in ipairs(model.fields) do
    local is_good, fault = pcall(make_with_only, model, field)
    if not is_good and field.place then
      native.raise(field.place .. tostring(fault):gsub("^.-:%d+: ", "", 1))
    end
  end
  error(problem, 0)
end

---@param name string
---@param declared lunette.Field[]
---@param given? table
---@return lunette.Model
function definition.model(name, declared, given)
  if type(name) ~= "string" or name == "" or type(declared) ~= "table" then
    native.raise("ui.model takes a name and a list of fields")
  end
  local model = setmetatable({ name = name, version = 1, fields = {}, subtypes = {} }, MODEL)
  options.copy(model, given, OPTIONS, name)
  metadata.check(model, name)
  if model.version < 1 then
    native.raise(name .. ": versions count from 1")
  elseif model.migrate and model.version == 1 then
    native.raise(name .. ": `migrate` would never run; give a `version` above 1")
  elseif model.extends and getmetatable(model.extends) ~= "lunette.model" then
    native.raise(name .. ": extends: expected what ui.model returned")
  end
  for key, field in pairs(declared) do
    if math.type(key) ~= "integer" or getmetatable(field) ~= fields.Field then
      native.raise(("%s: expected a list of ui.field declarations, got a %s at [%s]"):format(name, type(field), key))
    elseif key ~= 1 and declared[key - 1] == nil then
      native.raise(("%s: the list of fields has a hole before [%d]"):format(name, key))
    end
  end
  add_fields(model, declared)
  for _, field in ipairs(model.fields) do
    check_references(model, field)
  end
  if native.has_screen() then
    check_defaults(model)
  end
  if model.extends then
    table.insert(model.extends.subtypes, model)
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

---The rest of ui.field_of.
---@param value any
---@param name string
---@return lunette.Field?
function definition.field_in(value, name)
  local model = definition.model_of(value)
  return model and model:field(name)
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

---The number of the choice that an enum holds; nil if it is optional and holds none.
---@param value any a model
---@param name string
---@return integer?
function definition.number_of(value, name)
  local model = definition.check(value, "ui.number_of")
  local field = model:field(name) or known_field(model, name, "ui.number_of")
  if not field.numbers then
    native.raise(("ui.number_of: the field '%s' is no enum"):format(name))
  end
  return field.numbers[value[name]]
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
