-- Which rows of a table or a tree are selected, and how each device changes that.
-- The rows take the focus themselves, so the directions, pages and Tab work as in any list.
local base = require("lunette.controls.base")
local options = require("lunette.options")
local ui = require("lunette")

local MODES = { single = true, multiple = true, none = true }
local ROW_EVENTS = { "click", "double_click", "right_click", "long_press", "key", "focus" }
local MOVES = { up = true, down = true, left = true, right = true }
local JUMPS = { home = true, ["end"] = true, page_up = true, page_down = true, pad_l2 = true, pad_r2 = true }

---@class lunette.Rows
---@field list fun(): any the items that show, in order
---@field key_of fun(item: any): any
---@field activate fun(position: integer)

---@class lunette.Selection
---@field root any whose `value` is the selected key, or a list of those
---@field mode string
---@field rows lunette.Rows
---@field keys any a computed value: the set of the selected keys
---@field anchor? { key: any, position: integer } where a range starts
---@field move? any the event of a key that is about to move the focus
---@field chosen? any the key that the player selected last
local Selection = {}
Selection.__index = Selection

---@param event any of a key
---@return boolean
local function is_move(event)
  return MOVES[event.action] or JUMPS[event.key] or false
end

---@param root any
---@param mode? string|false
---@param rows lunette.Rows
---@return lunette.Selection
function Selection.new(root, mode, rows)
  mode = mode == false and "none" or mode or "single"
  options.check_choice(mode, MODES, "selection")
  local self = setmetatable({ root = root, mode = mode, rows = rows }, Selection)
  local where = ui.where() .. "value"
  self.keys = root:own(ui.computed, function()
    local value = mode ~= "none" and root.value
    return base.set_of(value and (mode == "single" and { value } or base.list_or_report(value, where)))
  end)
  root:on({ "key", "action" }, function(event)
    self.move = is_move(event) and event or nil
  end)
  return self
end

---@param key any
---@return boolean
function Selection:has(key)
  return self.keys:get()[key] == true
end

---@param position integer
---@return any key or nil past the end
function Selection:key_at(position)
  local item = self.rows.list()[position]
  return item and self.rows.key_of(item)
end

---@param key any
---@return integer?
function Selection:find(key)
  local list, key_of = self.rows.list(), self.rows.key_of
  for position = 1, #list do
    if key_of(list[position]) == key then
      return position
    end
  end
end

---@param first integer
---@param last integer
---@param adds? boolean to what is selected already
function Selection:select_range(first, last, adds)
  local old, keys = base.as_list(self.root.value), {}
  local was_selected, has_new_key = self.keys:get(), false
  for index, key in ipairs(adds and old or {}) do
    keys[index] = key
  end
  local list, key_of = self.rows.list(), self.rows.key_of
  for position = math.min(first, last), math.max(first, last) do
    local key = key_of(list[position])
    has_new_key = has_new_key or not was_selected[key]
    if not (adds and was_selected[key]) then
      keys[#keys + 1] = key
    end
  end
  if has_new_key or #keys ~= #old then
    self.root:change(keys)
  end
end

---@param position integer
function Selection:select(position)
  local key = self:key_at(position)
  self.anchor, self.chosen = { key = key, position = position }, key
  if self.mode == "single" then
    self.root:change(key)
  elseif self.mode == "multiple" then
    self:select_range(position, position)
  end
end

---@param position integer
function Selection:toggle(position)
  local key = self:key_at(position)
  self.anchor = { key = key, position = position }
  self.root:change(base.toggled(base.as_list(self.root.value), key))
end

---@return integer? position of the anchor now, if it is still a row
function Selection:find_anchor()
  local anchor = self.anchor
  if not anchor then
    return nil
  end
  local has_stayed = self:key_at(anchor.position) == anchor.key
  return has_stayed and anchor.position or self:find(anchor.key)
end

---@param position integer
---@param adds boolean
function Selection:extend_to(position, adds)
  local first = self:find_anchor() or position
  self.anchor = { key = self:key_at(first), position = first }
  self:select_range(first, position, adds)
end

---@param event any
---@return boolean
local function has_command_key(event)
  return event.ctrl or event.super
end

---@param event any
---@return string
local function device_of(event)
  return ui.input.players[event.player or 1].device
end

-- A pad and a finger have no modifiers, so in a multiple selection they always add and remove.
---@param event any
---@return boolean
function Selection:only_toggles(event)
  local device = device_of(event)
  return self.mode == "multiple" and (device == "gamepad" or device == "touch")
end

---@type table<string, fun(selection: lunette.Selection, position: integer, event: any)>
local handlers = {}

function handlers.click(selection, position, event)
  local is_multiple = selection.mode == "multiple"
  if is_multiple and event.shift then
    selection:extend_to(position, has_command_key(event))
  elseif is_multiple and (has_command_key(event) or selection:only_toggles(event)) then
    selection:toggle(position)
  elseif event.x then
    selection:select(position)
  else
    -- This is `confirm`.
    if not selection:has(selection:key_at(position)) then
      selection:select(position)
    end
    selection.rows.activate(position)
  end
end

function handlers.double_click(selection, position, event)
  if not (event.shift or has_command_key(event) or selection:only_toggles(event)) then
    selection.rows.activate(position)
  end
end

-- A context menu is about the selection, so that must hold the row.
function handlers.right_click(selection, position)
  if not selection:has(selection:key_at(position)) then
    selection:select(position)
  end
end

handlers.long_press = handlers.right_click

function handlers.key(selection, position, event)
  local is_multiple = selection.mode == "multiple"
  if event.action == "menu" then
    handlers.right_click(selection, position, event)
  elseif is_multiple and is_move(event) then
    selection.anchor = selection.anchor or { key = selection:key_at(position), position = position }
  elseif is_multiple and event.key == "a" and has_command_key(event) then
    event:stop()
    selection:select_range(1, #selection.rows.list())
  elseif is_multiple and event.key == "space" and not event.shift then
    event:stop()
    selection:toggle(position)
  end
end

-- The focus also comes by Tab, by a click and back from a menu, and none of those may change the selection.
function handlers.focus(selection, position, event)
  local move = selection.move
  selection.move = nil
  if not move or move.time ~= event.time or has_command_key(move) or selection:only_toggles(move) then
    return
  elseif move.shift and selection.mode == "multiple" then
    selection:extend_to(position, false)
  else
    selection:select(position)
  end
end

---@param event any
---@return boolean is_taken by a control in the row, such as a button
local function is_for_inner_control(event)
  local view = event.target
  while view and view ~= event.view do
    if not view:alive() or view.focusable then
      return true
    end
    view = view:parent()
  end
  return false
end

---@param props table of the row, which this adds to
---@param key any
---@param index any the row's state
---@return any row
function Selection:row(props, key, index)
  props.focusable = true
  props.selected = function()
    return self.keys:get()[key]
  end
  local row = ui.view(props)
  row:on(ROW_EVENTS, function(event)
    if not is_for_inner_control(event) then
      handlers[event.type](self, index:get(), event)
    end
  end)
  return row
end

---Scrolls to a single row that a script selects.
---@param list any
function Selection:keep_in_sight(list)
  if self.mode ~= "single" then
    return
  end
  list:own(ui.effect, function()
    local key = self.root.value
    local position = key and key ~= self.chosen and ui.untrack(self.find, self, key)
    self.chosen = key
    if position then
      ui.untrack(list.scroll_to, list, position, "nearest")
    end
  end)
end

return Selection
