-- ui.schema: small languages for declaring things. A definition is recorded and checked, and only then run.
local exports = require("lunette.schema.exports")
local native = require("lunette.native")
local options = require("lunette.options")
local parameters = require("lunette.schema.parameters")
local ui = require("lunette")

---@class lunette.Attribute
---@field name string
---@field action? fun(model: any, ...: any)
---@field parameters? lunette.Parameters
---@field description? string
---@field check? fun(...: any)
---@field binder? lunette.Schema|fun(model: any, ...: any): any
---@field block? lunette.Schema
---@field required? boolean
---@field unique? boolean

---@class lunette.Schema
---@field name string
---@field attributes table<string, lunette.Attribute>
---@field synonyms? table<string, string> the attribute to suggest for a name that is none
---@field package model? fun(): any
local Schema = {}
Schema.__index = Schema

-- One use of an attribute.
---@class lunette.Call
---@field attribute lunette.Attribute
---@field place string
---@field where string the place, and the names of the schema and the attribute
---@field arguments table but for the block
---@field block? lunette.Recording
---@field block_model? any
---@field export? string
---@field is_lazy? boolean
---@field is_closed? boolean

---@class lunette.Recording
---@field schema lunette.Schema
---@field [integer] lunette.Call

local Lazy = { __name = "lazy argument" }

local ATTRIBUTE_OPTIONS = {
  action = "function",
  arguments = "table",
  description = "string",
  check = "function",
  binder = "function|table|string",
  block = "table|string",
  required = "boolean",
  unique = "boolean",
}

---@param value any
---@return boolean
local function is_schema(value)
  return getmetatable(value) == Schema
end

---@param value any
---@return boolean
local function is_lazy(value)
  return getmetatable(value) == Lazy
end

local Handle = {}
Handle.__index = Handle

---Exports what the attribute's binder gives under this name.
---@param name string
function Handle.as(handle, name)
  local call = getmetatable(handle) == Handle and handle.call or native.raise("call `as` with a colon")
  local where = handle.where
  if not call.attribute.binder then
    native.raise(("%s has no binder, so it cannot be exported with `as`"):format(where))
  elseif type(name) ~= "string" or call.export or handle.recording.is_closed then
    native.raise(("%s: `as` takes one name, once, inside the definition"):format(where))
  end
  call.export = name
  return handle
end

---@param schema lunette.Schema
---@param given table<lunette.Attribute, string>
---@return string? names of the required attributes that are not given, as they stand between quotes
local function missing_attributes(schema, given)
  local missing = {}
  for name, attribute in pairs(schema.attributes) do
    missing[#missing + 1] = attribute.required and not given[attribute] and name or nil
  end
  table.sort(missing)
  return missing[1] and table.concat(missing, "', '")
end

---Takes the block off the end of the arguments. A nil there is a block that is left out.
---@param call lunette.Call
---@return function? body
local function take_block(call)
  local arguments, declared = call.arguments, call.attribute.parameters
  local last = arguments[arguments.n]
  local is_block = options.is_callable(last)
    and not (declared and parameters.wants_function(declared, arguments.n, last))
  if is_block or last == nil and arguments.n > 0 then
    arguments[arguments.n], arguments.n = nil, arguments.n - 1
  end
  local missing = not is_block and missing_attributes(call.attribute.block, {})
  if missing then
    native.raise(("%s takes a block, function(d) ... end, that gives '%s'"):format(call.where, missing))
  end
  return is_block and last or nil
end

---@param call lunette.Call
local function check_arguments(call)
  if call.attribute.parameters then
    parameters.check(call.attribute.parameters, call.arguments, call.where, is_lazy)
  end
end

---What the attribute's functions get after the model.
---@param call lunette.Call
---@param block any comes last, if the attribute has one
---@return any ...
local function unpack_arguments(call, block)
  local arguments, declared = call.arguments, call.attribute.parameters
  if not call.block then
    return table.unpack(arguments, 1, arguments.n)
  end
  -- With declared arguments it always has the same position, whichever of them were left out.
  local count = declared and (declared.rest and math.max(#declared, arguments.n) or #declared) or arguments.n
  local all = table.move(arguments, 1, count, 1, {})
  all[count + 1] = block
  return table.unpack(all, 1, count + 1)
end

local record

---@param recording lunette.Recording|table
---@param attribute lunette.Attribute
---@param place string
---@param arguments table
---@return table handle
local function add_call(recording, attribute, place, arguments)
  local where = ("%s%s.%s"):format(place, recording.schema.name, attribute.name)
  local call = { attribute = attribute, place = place, where = where, arguments = arguments }
  if recording.is_closed then
    native.raise(where .. " is used after its definition has ended")
  elseif attribute.unique and recording.given[attribute] then
    native.raise(("%s is unique, and was given already at %s"):format(where, recording.given[attribute]:sub(1, -3)))
  end
  recording.given[attribute], recording[#recording + 1] = place, call
  local body = attribute.block and take_block(call)
  check_arguments(call)
  if attribute.block then
    call.block = body and record(attribute.block, body) or { schema = attribute.block }
  end
  for i = 1, arguments.n do
    call.is_lazy = call.is_lazy or is_lazy(arguments[i])
  end
  if attribute.check and not call.is_lazy then
    attribute.check(unpack_arguments(call, body))
  end
  return setmetatable({ call = call, recording = recording, where = where:sub(#place + 1) }, Handle)
end

---@param schema lunette.Schema
---@param name any
local function refuse_attribute(schema, name)
  local meant = schema.synonyms and schema.synonyms[name]
  local problem = meant and ("unknown attribute '%s'; did you mean '%s'?"):format(name, meant)
  native.raise(("%s: %s"):format(schema.name, problem or native.unknown("attribute", name, schema.attributes)))
end

---@param schema lunette.Schema
---@param body function
---@return lunette.Recording
function record(schema, body)
  local recording, writer = { schema = schema, given = {} }, {}
  setmetatable(writer, {
    __index = function(_, name)
      local attribute, place = schema.attributes[name], native.place()
      if not attribute then
        refuse_attribute(schema, name)
      end
      return function(...)
        local arguments = rawequal(..., writer) and table.pack(select(2, ...)) or table.pack(...)
        return add_call(recording, attribute, place, arguments)
      end
    end,
    __newindex = function(_, name)
      native.raise(("%s: attributes are called, not assigned: d.%s(value)"):format(schema.name, name))
    end,
  })
  body(writer)
  recording.is_closed = true
  local missing = missing_attributes(schema, recording.given)
  if missing then
    native.raise(("%s%s: the required attribute '%s' is missing"):format(native.place(body), schema.name, missing))
  end
  return recording
end

-- One definition as it runs.
---@class lunette.Run
---@field scope lunette.Scope
---@field binds boolean
---@field names table<string, any>
---@field postponed lunette.Waiter[]

local perform

---@param run lunette.Run
---@param call lunette.Call
---@param value any
local function export(run, call, value)
  if call.export then
    run.names[call.export] = value
    run.scope:provide(call.export, value)
  end
end

---@param run lunette.Run
---@param model any
---@param call lunette.Call
local function act(run, model, call)
  local attribute = call.attribute
  if attribute.action then
    attribute.action(model, unpack_arguments(call, call.block_model))
  end
  if is_schema(attribute.binder) then
    return
  end
  local binder = run.binds and attribute.binder --[[@as function?]]
  if binder then
    export(run, call, (binder(model, unpack_arguments(call, call.block_model))))
  elseif call.export then
    run.scope:provide(call.export, nil)
  end
end

---@param call lunette.Call
---@return thread that works out its lazy arguments
local function lazy_thread(call)
  return coroutine.create(function(exported)
    local arguments = call.arguments
    for i = 1, arguments.n do
      if is_lazy(arguments[i]) then
        arguments[i] = arguments[i].compute(exported)
      end
    end
    check_arguments(call)
  end)
end

---@param run lunette.Run
---@param recording lunette.Recording
---@param model? any
---@return any model
function perform(run, recording, model)
  local make = recording.schema.model
  model = model or make and make() or {}
  ---@type table<lunette.Attribute, lunette.Repeats>
  local postponed_repeats = {}
  for _, call in ipairs(recording) do
    if call.block then
      call.block_model = perform(run, call.block)
      if is_schema(call.attribute.binder) then
        export(run, call, call.block_model)
      end
    end
    local repeats = postponed_repeats[call.attribute] or call.is_lazy and { turn = 1 }
    if repeats then
      postponed_repeats[call.attribute] = repeats
      table.insert(run.postponed, {
        thread = call.is_lazy and lazy_thread(call) or nil,
        place = call.place,
        export = call.export,
        repeats = repeats,
        act = function()
          act(run, model, call)
        end,
      })
    else
      act(run, model, call)
    end
  end
  return model
end

---@param recording lunette.Recording
---@param places table<string, string>
---@param scope lunette.Scope
local function gather_exports(recording, places, scope)
  for _, call in ipairs(recording) do
    local earlier = call.export and (places[call.export] or scope.places[call.export])
    if earlier then
      native.raise(("%sthe name '%s' was exported already at %s"):format(call.place, call.export, earlier:sub(1, -3)))
    elseif call.export then
      places[call.export] = call.place
    end
    if call.block then
      gather_exports(call.block, places, scope)
    end
  end
end

---@param schema lunette.Schema
---@param binds boolean
---@param body function
---@param given any a scope, or { scope =, model = }
---@return any model, table<string, any> names
local function define(schema, binds, body, given)
  if not is_schema(schema) or not options.is_callable(body) then
    native.raise("call it as schema:build(function(d) ... end)")
  end
  given = exports.is_scope(given) and { scope = given }
    or options.copy({}, given, { scope = "table", model = "any" }, schema.name)
  if given.scope and not exports.is_scope(given.scope) then
    native.raise(schema.name .. ": scope: expected what ui.scope() gave")
  end
  local run = { scope = given.scope or exports.scope(), binds = binds, names = {}, postponed = {} }
  local recording, places = record(schema, body), {}
  gather_exports(recording, places, run.scope)
  run.scope:expect(places)
  local model = perform(run, recording, given.model)
  for _, waiter in ipairs(run.postponed) do
    run.scope:postpone(waiter)
  end
  run.scope:resume()
  if not given.scope then
    run.scope:finish()
  end
  return model, run.names
end

---Runs each action once, and no binder.
---@param body fun(d: any)
---@param given? lunette.Scope|{ scope?: lunette.Scope, model?: any }
---@return any model
function Schema:define(body, given)
  return (define(self, false, body, given))
end

---Runs each action once, then its binder.
---@param body fun(d: any)
---@param given? lunette.Scope|{ scope?: lunette.Scope, model?: any }
---@return any model, table<string, any> exports
function Schema:build(body, given)
  return define(self, true, body, given)
end

---@param schema lunette.Schema
---@param name any
---@param given any
---@return lunette.Attribute
local function read_attribute(schema, name, given)
  local where = ("%s.%s"):format(schema.name, name)
  local attribute = { name = name }
  if options.is_callable(given) then
    attribute.action = given
  else
    options.copy(attribute, given, ATTRIBUTE_OPTIONS, where)
  end
  attribute.parameters = attribute.arguments and parameters.read(attribute.arguments, where)
  -- "self" is how a schema nests itself.
  attribute.block = attribute.block == "self" and schema or attribute.block
  attribute.binder = attribute.binder == "self" and schema or attribute.binder
  attribute.block = attribute.block or is_schema(attribute.binder) and attribute.binder or nil
  local has_good_binder = not attribute.binder
    or attribute.binder == attribute.block
    or options.is_callable(attribute.binder)
  if type(name) ~= "string" or not has_good_binder or (attribute.block and not is_schema(attribute.block)) then
    native.raise(
      where .. ": an attribute has a name; its `block` is a schema, and its `binder` a function or that schema"
    )
  end
  return attribute
end

---@param name string
---@param attributes table<string, table|function>
---@param given? { model?: fun(): any }
---@return lunette.Schema
local function create(name, attributes, given)
  if type(name) ~= "string" or type(attributes) ~= "table" then
    native.raise("ui.schema takes a name and a table of attributes")
  end
  local made =
    options.copy(setmetatable({ name = name, attributes = {} }, Schema), given, { model = "function|table" }, name)
  if made.model and not options.is_callable(made.model) and getmetatable(made.model) ~= "lunette.model" then
    native.raise(name .. ": model: expected a function, or what ui.model gave")
  end
  for key, attribute in pairs(attributes) do
    made.attributes[key] = read_attribute(made, key, attribute)
  end
  return made
end

---A script's schema is also described to `lunette types`, if that is the host.
---@param name string
---@param attributes table<string, table|function>
---@param given? { model?: fun(): any }
---@return lunette.Schema
local function schema(name, attributes, given)
  local made = create(name, attributes, given)
  local annotate = native.has_screen() and ui.host["lunette.annotate"]
  if annotate then
    annotate(require("lunette.schema.annotations")(made))
  end
  return made
end

---@param compute fun(exported: table<string, any>): any
---@return table
local function lazy(compute)
  return setmetatable(
    { compute = options.is_callable(compute) and compute or native.raise("ui.lazy takes a function") },
    Lazy
  )
end

return { create = create, schema = schema, scope = exports.scope, lazy = lazy }
