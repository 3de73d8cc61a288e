-- ui.autocomplete: an edit that offers suggestions as the player types.
local base = require("lunette.controls.base")
local floating = require("lunette.controls.floating")
local ui = require("lunette")

local OPTIONS = { suggestions = "list|state|function", max_suggestions = "integer", on_select = "function" }
local EDIT_EVENTS = { "change", "click", "key", "submit", "focus", "blur" }
local POINTER_EVENTS = { "enter", "leave" }
local USUAL_COUNT = 8
local NONE = 0

---@class lunette.Autocomplete
---@field edit any
---@field options table
---@field where string the line of the script that made it
---@field matches? any a computed value, from the first time that suggestions are wanted
---@field is_wanted any a state: the player has typed or asked, and has not dismissed them
---@field has_focus any a state
---@field is_pointed_at any a state: a press now would be in the box
---@field active any a state: the position of the one that `confirm` takes
local Autocomplete = {}
Autocomplete.__index = Autocomplete

---@param suggestion any
---@return string
local function text_of(suggestion)
  local _, text = base.choice(base.read(suggestion))
  return tostring(base.read(text))
end

---A message may have these round its values. In an edit, the player would have to erase each one unseen.
---@param text string
---@return string
local function without_direction_marks(text)
  return (text:gsub("\u{2068}", ""):gsub("\u{2069}", ""):gsub("\u{200F}", ""))
end

---@return fun(): any all that suit what is typed
function Autocomplete:finder()
  local suggestions = self.options.suggestions
  local function typed()
    return self.edit.text or ""
  end
  if type(suggestions) == "function" then
    return function()
      return ui.expect(suggestions(typed()) or {}, "list", self.where .. "the result of `suggestions`")
    end
  end
  local found = ui.filtered(suggestions or {}, { search = typed, by = text_of })
  return function()
    return found
  end
end

-- Most edits are never typed in, and a long list takes a while to search for the first time.
function Autocomplete:start()
  local find = self:finder()
  self.matches = ui.computed(function()
    local matches, all = {}, find()
    for index = 1, math.min(#all, self.options.max_suggestions or USUAL_COUNT) do
      matches[index] = all[index]
    end
    return matches
  end)
  local is_open = ui.computed(function()
    return self:is_open()
  end)
  ui.effect(function()
    if is_open:get() then
      ui.untrack(floating.show, function()
        return self:box()
      end, floating.below(self.edit))
    end
  end)
end

-- A press in the box takes the focus from the edit, and must not close it before that is a click.
---@return boolean
function Autocomplete:is_open()
  return self.is_wanted:get() and (self.has_focus:get() or self.is_pointed_at:get()) and #self.matches:get() > 0
end

---@param is_wanted boolean
function Autocomplete:want(is_wanted)
  if is_wanted and not self.matches then
    self.edit:own(self.start, self)
  end
  self.active:set(NONE)
  self.is_wanted:set(is_wanted and not self.edit.read_only)
end

---@param position integer
function Autocomplete:take(position)
  local suggestion, edit = self.matches:get()[position], self.edit
  if suggestion == nil or not edit:alive() then
    return
  end
  edit:focus()
  edit:change(without_direction_marks(text_of(suggestion)))
  if edit:alive() then
    self:want(false)
  end
  if self.options.on_select then
    self.options.on_select(suggestion)
  end
end

---@param position integer
---@return any
function Autocomplete:row(position)
  local function text()
    local suggestion = self.matches:get()[position]
    return suggestion ~= nil and text_of(suggestion)
  end
  local row = ui.view {
    style = "suggestion",
    role = "suggestion",
    selected = function()
      return self.active:get() == position
    end,
    on_click = function()
      -- What the handlers make must outlive the box.
      base.outermost(self.edit):own(self.take, self, position)
    end,
    ui.text { text = text, overflow = "ellipsis" },
  }
  ui.effect(function()
    if self.active:get() == position then
      ui.untrack(row.scroll_into_view, row)
    end
  end)
  return row
end

---@return any
function Autocomplete:box()
  local rows = ui.list {
    count = function()
      return #self.matches:get()
    end,
    template = function(position)
      return self:row(position)
    end,
  }
  local box = ui.scroll { style = "suggestions", rows }
  box:on(POINTER_EVENTS, function(event)
    self.is_pointed_at:set(event.type == "enter")
  end)
  ui.cleanup(function()
    self.is_pointed_at:set(false)
  end)
  return box
end

---Past either end is the text as it was typed.
---@param step integer
function Autocomplete:move(step)
  local matches = self.matches:get()
  local position = (math.min(self.active:get(), #matches) + step) % (#matches + 1)
  self.active:set(position)
  ui.cue("move")
  ui.speak(position == NONE and self.edit.text or text_of(matches[position]))
end

---@param event any
function Autocomplete:hear_key(event)
  local action = event.action
  if not self:is_open() then
    -- Down alone moves the focus, and a pad must be able to leave too.
    local is_asked_for = event.chord == "alt+down" or event.key == "pad_x"
    if not is_asked_for then
      return
    end
    self:want(true)
  elseif action == "up" or action == "down" then
    self:move(action == "up" and -1 or 1)
  elseif action == "cancel" then
    self:want(false)
  elseif (event.key == "enter" or event.key == "pad_a") and self.matches:get()[self.active:get()] ~= nil then
    ui.cue("select")
    self:take(self.active:get())
  else
    return
  end
  event:stop()
end

---@param event any
function Autocomplete:hear(event)
  local kind = event.type
  if kind == "key" then
    self:hear_key(event)
  elseif kind == "focus" or kind == "blur" then
    self.has_focus:set(kind == "focus")
    local is_press_in_box = self.is_pointed_at:get() and (ui.input.device == "mouse" or ui.input.device == "touch")
    if not is_press_in_box then
      self:want(false)
    end
  else
    self:want(kind ~= "submit")
  end
end

---@param props table `suggestions`, `max_suggestions`, `on_select`, and the properties of an edit
---@return any edit
local function autocomplete(props)
  local given, properties = {}, { role = "autocomplete" }
  for name, value in pairs(ui.expect(props, "table", "props")) do
    if OPTIONS[name] then
      given[name] = value and ui.expect(value, OPTIONS[name], name) or nil
    else
      properties[name] = value
    end
  end
  if (given.max_suggestions or 1) < 1 then
    ui.raise("max_suggestions: expected 1 or more")
  end
  local self = setmetatable({ edit = ui.edit(properties), options = given, where = ui.where() }, Autocomplete)
  self.is_wanted, self.has_focus, self.is_pointed_at = ui.state(false), ui.state(false), ui.state(false)
  self.active = ui.state(NONE)
  self.edit:on(EDIT_EVENTS, function(event)
    self:hear(event)
  end)
  return self.edit
end

return { autocomplete = autocomplete }
