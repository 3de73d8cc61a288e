-- What the controls share. Like them, it uses only what every mod has.
local options = require("lunette.options")
local ui = require("lunette")

local base = {}

---@param source any a constant, a state or a function
---@return any
function base.read(source)
  local kind = type(source)
  if kind == "function" then
    return source()
  elseif kind == "userdata" and getmetatable(source) == "lunette.state" then
    return source:get()
  end
  return source
end

---The same, or nil; what it gives must be of those types.
---@param source any
---@param types string
---@param name string
---@return any
function base.read_as(source, types, name)
  local value = source and base.read(source)
  return value and ui.expect(value, types, name) or nil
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
