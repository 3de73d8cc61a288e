-- What the controls share. Like them, it uses only what every mod has.
local options = require("lunette.options")
local ui = require("lunette")

local YIELDING = 1000
local SIZERS = { "height", "basis", "grow", "position", "aspect_ratio" }

local base = {}

---@param source any a constant, a state or a function
---@return any
function base.read(source)
  local kind = type(source)
  if kind == "function" then
    return source()
  elseif kind == "userdata" and ui.matches(source, "state") then
    return source:get()
  end
  return source
end

---Reads a source that may be nil, and raises an error unless what it gives is of those types.
---@param source any
---@param types string
---@param name string
---@return any
function base.read_as(source, types, name)
  local value = source and base.read(source)
  return value and ui.expect(value, types, name) or nil
end

---For an option that the control writes to.
---@param option any a state or a constant
---@return any state that one, or a new one that starts with the constant
function base.state_of(option)
  return ui.matches(option, "state") and option or ui.state(option or nil)
end

---@param value any
---@return any list the value if it is one, or else an empty one
function base.as_list(value)
  return ui.matches(value, "list") and value or {}
end

---Like base.as_list, but a wrong value is reported. An error would leave all that depends on the list without one.
---@param value any
---@param name string
---@return any list
function base.list_or_report(value, name)
  if value and not ui.matches(value, "list") then
    ui.report(("%s: expected a list, got a %s"):format(name, type(value)))
  end
  return base.as_list(value)
end

---@param list? any
---@return table<any, true>
function base.set_of(list)
  local set = {}
  for _, member in ipairs(list or set) do
    set[member] = true
  end
  return set
end

---@param list? any
---@param member any
---@return any[] copy without the member if it was there, and otherwise with it
function base.toggled(list, member)
  local copy, was_there = {}, false
  for _, each in ipairs(list or {}) do
    was_there = was_there or each == member
    copy[#copy + 1] = each ~= member and each or nil
  end
  copy[#copy + 1] = not was_there and member or nil
  return copy
end

---@generic T
---@param value T
---@return T
function base.itself(value)
  return value
end

---@param field string|function a dotted path, or a function of a record
---@return fun(record: any): any
function base.reader(field)
  if type(field) ~= "string" then
    return field
  end
  local keys = {}
  for key in field:gmatch("[^.]+") do
    keys[#keys + 1] = math.tointeger(tonumber(key)) or key
  end
  return function(record)
    for i = 1, #keys do
      record = record and record[keys[i]]
    end
    return record
  end
end

---Unless the props size it, a box round a virtual list takes the height that its siblings leave.
---It asks for all and gives way, since `grow` would widen it in a row.
---@param root any
---@param props table
function base.take_spare_height(root, props)
  if props.height then
    return
  end
  local spare = { height = "100%", shrink = YIELDING }
  for _, name in ipairs(SIZERS) do
    spare.height = not props[name] and spare.height or nil
  end
  root.base_style = { spare, root.base_style }
end

---@param condition fun(): any
---@param name string
---@return fun(): string style that is `name`, with "_on" while the condition holds
function base.switch(condition, name)
  local name_when_on = name .. "_on"
  return function()
    return condition() and name_when_on or name
  end
end

---@param view any
---@return any root of its menu or overlay
function base.outermost(view)
  while view:parent() do
    view = view:parent()
  end
  return view
end

local OPPOSITES = { left = "right", right = "left" }

---Lets a control be written for left to right alone.
---@param view any
---@param word any an action or a side
---@return any same with "left" and "right" exchanged if the view is mirrored
function base.mirrored(view, word)
  return OPPOSITES[word] and view:is_mirrored() and OPPOSITES[word] or word
end

---A view file has no ui.tr, and writes `{ "tr": "key" }`.
---@param text any
---@return any
function base.words(text)
  local key = type(text) == "table" and rawget(text, "tr")
  return key and ui.tr(key) or text
end

---An option is a value, or `{ value =, text =, disabled = }`.
---@param option any
---@return any value, any text, any disabled
function base.choice(option)
  if type(option) == "string" then
    return option, option
  elseif options.is_record(option) then
    local value, text = option.value == nil and option.text or option.value, base.words(option.text)
    return value, text or tostring(value), option.disabled
  end
  return option, tostring(option)
end

---@param source any
---@return any[]
function base.choices(source)
  return base.read_as(source, "list", "options") or {}
end

---@param source any
---@param value any
---@return integer? index, any text
function base.find_choice(source, value)
  for index, option in ipairs(base.choices(source)) do
    local own, text = base.choice(option)
    if own == value then
      return index, text
    end
  end
end

return base
