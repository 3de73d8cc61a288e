-- ui.tr: messages that follow the language, and the states among their values.

---@class lunette.Translator
---@field find fun(self: lunette.Translator, key: string, place: string, ...: any): string?
---@field number fun(self: lunette.Translator, number: number, localised: boolean, ...: any): string
---@field steers fun(self: lunette.Translator, text: string): boolean
---@field isolate fun(self: lunette.Translator, text: string): string
---@field is_cell fun(self: lunette.Translator, value: any): boolean

local native = require("lunette.native")
---@type fun(): lunette.Translator
local new_translator = require("lunette.native_translator")

local DEEPEST_NESTING, MOST_NESTED = 8, 100

---@class lunette.Message
---@field package translator lunette.Translator
---@field package key string
---@field package place string of the call that made it
---@field package values table<string, any>
local Message = {}
Message.__index = Message

local translation = { new_translator = new_translator }

---@param value any
---@return boolean
function translation.is_message(value)
  return getmetatable(value) == Message
end

---What a state, a function or a message stands for now.
---@param translator lunette.Translator
---@param value any
---@return any
function translation.read(translator, value)
  for _ = 1, DEEPEST_NESTING do
    if translator:is_cell(value) then
      value = value:get()
    elseif type(value) == "function" or translation.is_message(value) then
      value = value()
    else
      break
    end
  end
  return value
end

---@param translator lunette.Translator
---@param values table<string, any>
---@param path string such as "player.name"
---@return any
function translation.value_at(translator, values, path)
  local value = values[path]
  if value == nil and path:find(".", 1, true) then
    value = values
    for name in path:gmatch("[^.]+") do
      value = translation.read(translator, value)
      if type(value) ~= "table" and type(value) ~= "userdata" then
        return nil
      end
      value = value[name]
    end
  end
  return translation.read(translator, value)
end

---The inside of a placeholder: "name", "- name" or "gold, number".
---@param inside string
---@return string path, string format
function translation.parse_placeholder(inside)
  return inside:match("^%s*%-?%s*([^,%s]*)%s*,?%s*(.*)")
end

---@param translator lunette.Translator
---@param value number
---@param format string such as "number(maximumFractionDigits: 1)" or "currency(EUR)"
---@return string
local function format_number(translator, value, format)
  local kind = format:match("^%a*"):lower()
  local currency = kind == "currency" and format:match("[(:]%s*(%u%u%u)%s*[;)]") or nil
  local least, most = format:match("minimumFractionDigits:%s*(%d+)"), format:match("maximumFractionDigits:%s*(%d+)")
  return translator:number(value, kind == "number" or kind == "currency", tonumber(least), tonumber(most), currency)
end

---@param translator lunette.Translator
---@param value any
---@param path string
---@param format string
---@return string
function translation.to_text(translator, value, path, format)
  if type(value) == "number" then
    return format_number(translator, value, format)
  elseif type(value) ~= "string" and type(value) ~= "boolean" then
    error(("the value '%s' must be a string or a number, and is a %s"):format(path, type(value)), 0)
  end
  return tostring(value)
end

---@class lunette.NestedOption
---@field text string
---@field path? string of the value that it stands for

---The inside of $t(girls, {"count": {{girls}}, "context": "small"}).
---@param inside string
---@return string key, table<string, lunette.NestedOption> options
local function parse_nesting(inside)
  local key, given = inside:match("^([^,]*),%s*{(.*)}")
  local options = {}
  for name, text in (given or ""):gmatch("%f[%w_]([%w_]+)[\"']?%s*:%s*[\"']?([^,\"']*)") do
    local placeholder = text:match("^{{([^{}]*)}}")
    local path = placeholder and translation.parse_placeholder(placeholder)
    options[name] = { text = text:match("^.*%S") or "", path = path }
  end
  return key or inside, options
end

---Gives a nested template its options. A value is only renamed, so that it is still put in once, and literally.
---@param template string
---@param options table<string, lunette.NestedOption>
---@return string
local function apply_options(template, options)
  return (
    template:gsub("{{([^{}]*)}}", function(inside)
      local path, format = translation.parse_placeholder(inside)
      local option = options[path]
      return option and (option.path and ("{{%s,%s}}"):format(option.path, format) or option.text)
    end)
  )
end

---The text in the current language, with the messages that it names by $t(key) but none of its values.
---@param message lunette.Message
---@param value_at fun(path: string): any
---@return string? template nil if no file has the key
function translation.template_of(message, value_at)
  local nested = -1
  local function find(key, read, depth)
    local count = tonumber((read("count")))
    local template = message.translator:find(key, message.place, count, read("context"), (read("ordinal")))
    nested = nested + 1
    if depth > DEEPEST_NESTING or nested > MOST_NESTED then
      error(("the message '%s' names itself, or more than %d others"):format(message.key, MOST_NESTED), 0)
    end
    local function nest(inside)
      local inner, options = parse_nesting(inside)
      local found = find(inner, function(path)
        local option = options[path]
        return option and not option.path and option.text or read(option and option.path or path)
      end, depth + 1)
      return found and apply_options(found, options)
    end
    return template and (template:gsub("%$t%(([^()]+)%)", nest))
  end
  return find(message.key, value_at, 1)
end

---@param message lunette.Message
---@return string key, table<string, any> values, lunette.Translator translator
function translation.parts_of(message)
  return message.key, message.values, message.translator
end

---The message in the current language. The read is tracked.
---@return string
function Message:get()
  local translator = self.translator
  local function value_at(path)
    return translation.value_at(translator, self.values, path)
  end
  local template = translation.template_of(self, value_at)
  if not template then
    return self.key
  end
  local is_mixed = translator:steers(template)
  -- One pass, through a function: what is put in is never read again.
  return (
    template:gsub("{{([^{}]*)}}", function(inside)
      local path, format = translation.parse_placeholder(inside)
      local value = value_at(path)
      if value == nil then
        return nil
      end
      local text = translation.to_text(translator, value, path, format)
      local is_count = type(value) == "number" and value >= 0
      return not is_count and (is_mixed or translator:steers(text)) and translator:isolate(text) or text
    end)
  )
end

Message.__call, Message.__tostring = Message.get, Message.get

---@param left any
---@param right any
---@return string
function Message.__concat(left, right)
  return (translation.is_message(left) and left:get() or left)
    .. (translation.is_message(right) and right:get() or right)
end

---A plain table is copied, so that the caller may use it again. An observable is followed.
---@param values any
---@param level integer of the caller to blame, from here
---@return table<string, any>
function translation.keep_values(values, level)
  if values ~= nil and type(values) ~= "table" and type(values) ~= "userdata" then
    error("expected a table of values, got a " .. type(values), level + 1)
  elseif values ~= nil and getmetatable(values) ~= nil then
    return values
  end
  local copy = {}
  for name, value in pairs(values or copy) do
    copy[name] = value
  end
  return copy
end

---@param key string
---@param values? table<string, any> `count` chooses the plural form, and `context` a variant
---@return lunette.Message
function translation.tr(key, values)
  if type(key) ~= "string" then
    error("ui.tr takes a key, and got a " .. type(key), 2)
  end
  return setmetatable(
    { translator = new_translator(), key = key, place = native.place(), values = translation.keep_values(values, 2) },
    Message
  )
end

---The `convert` of a bind with `tr`. What is no table is the message's `value`, and a number its `count` too.
---@param key string
---@param place? string of the template
---@return fun(value: any, defaults?: table): string
function translation.converter(key, place)
  local translator, told = new_translator(), place and place .. ": " or ""
  return function(value, defaults)
    local given = value
    if type(value) ~= "table" and type(value) ~= "userdata" or translation.is_message(value) then
      given = { value = value, count = type(value) == "number" and value or nil }
    end
    local values = defaults
        and setmetatable({}, {
          __index = function(_, name)
            local own = given[name]
            if own == nil then
              return defaults[name]
            end
            return own
          end,
        })
      or given
    return Message.get { translator = translator, key = key, place = told, values = values }
  end
end

return translation
