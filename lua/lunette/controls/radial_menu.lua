-- ui.radial_menu: a ring of items, of which the player chooses one by its direction.
-- Angles are in turns, clockwise from the top.
local base = require("lunette.controls.base")
local descriptions = require("lunette.controls.descriptions")
local options = require("lunette.options")
local ui = require("lunette")

local OPTIONS = {
  items = "list",
  title = "text",
  x = "number",
  y = "number",
  index = "integer",
  held = "boolean",
  player = "integer",
  on_close = "function",
}
local EVENTS = { "pointer_down", "pointer_move", "click", "right_click", "axis", "action", "key" }
local DIRECTIONS = { up = 0, right = 0.25, down = 0.5, left = 0.75 }
local STICKS = { "left", "right" }
local MOST_ITEMS = 16
local HOLE, HUB = 0.42, 0.4 -- shares of the radius
local GAP = 4
local STICK_REACH = 0.5
local LETTER_WIDTH = 0.6 -- of a typical letter, in ems
local LAST_SPACED_LETTER = 0xDFF -- later scripts, such as Thai and Chinese, may break where there is no space
local TURN = 2 * math.pi

---@class lunette.Wheel
---@field options table
---@field items table[]
---@field active any a state: the position of the item that would be chosen, or nil
---@field axes table<string, number>
---@field menu any
---@field ring any
---@field radius number
---@field is_closed? boolean
local Wheel = {}
Wheel.__index = Wheel

---@param from number
---@param to number
---@return number turns the shorter way round; negative is anticlockwise
local function turns_between(from, to)
  return 0.5 - (from - to + 0.5) % 1
end

---@param position integer
---@return number
function Wheel:angle_of(position)
  return (position - 1) / #self.items
end

---@param position integer
---@return boolean
function Wheel:is_enabled(position)
  return not base.read(self.items[position].disabled)
end

---@param position? integer
function Wheel:activate(position)
  position = position and self:is_enabled(position) and position or nil
  if position and position ~= self.active:get() then
    ui.cue("move")
  end
  self.active:set(position)
end

---@param x number
---@param y number
function Wheel:point_towards(x, y)
  self:activate(math.floor(math.atan(x, -y) / TURN * #self.items + 0.5) % #self.items + 1)
end

---@param event any
function Wheel:follow_pointer(event)
  local x, y = self.ring:to_local(event.x, event.y)
  x, y = x - self.radius, y - self.radius
  local reach = math.sqrt(x * x + y * y) / self.radius
  if reach < HUB or (reach > 1 and not self.options.held) then
    self:activate(nil)
  else
    self:point_towards(x, y)
  end
end

---A stick that springs back leaves the item active.
---@param stick string
function Wheel:follow_stick(stick)
  local x, y = self.axes[stick .. "_x"], self.axes[stick .. "_y"]
  if x * x + y * y >= STICK_REACH * STICK_REACH then
    self:point_towards(x, y)
  end
end

---A quick player tilts the stick before the menu is open, and one that is held still sends no event.
function Wheel:read_sticks()
  local input = self.options.player and ui.input.players[self.options.player] or ui.input
  for _, stick in ipairs(STICKS) do
    self.axes[stick .. "_x"], self.axes[stick .. "_y"] = input[stick .. "_x"], input[stick .. "_y"]
    self:follow_stick(stick)
  end
end

---@param event any
function Wheel:hear_axis(event)
  local stick = event.axis:match("^(%a+)_[xy]$")
  if stick then
    event:stop()
    self.axes[event.axis] = event.value
    self:follow_stick(stick)
  end
end

---@param from integer
---@param step integer
---@return integer position of the next item that is not disabled, or else `from`
function Wheel:neighbour(from, step)
  for distance = 1, #self.items do
    local position = (from + step * distance - 1) % #self.items + 1
    if self:is_enabled(position) then
      return position
    end
  end
  return from
end

---Goes one item round the ring, if that is no further from the direction. With none active, it goes straight there.
---@param angle number
function Wheel:step_towards(angle)
  local function miss(position)
    return math.abs(turns_between(self:angle_of(position), angle))
  end
  local best = self.active:get()
  if best then
    local position = self:neighbour(best, turns_between(self:angle_of(best), angle) < 0 and -1 or 1)
    self:activate(miss(position) <= miss(best) + 1e-9 and position or best)
    return
  end
  for position = 1, #self.items do
    if self:is_enabled(position) and (not best or miss(position) < miss(best) - 1e-9) then
      best = position
    end
  end
  self:activate(best)
end

---Closes the menu with the active item, or with none.
function Wheel:choose()
  local position = self.active:get()
  if self.is_closed then
    return
  elseif not (position and self:is_enabled(position)) then
    self.menu:close()
    return
  end
  local item = self.items[position]
  local result = item.value
  if result == nil then
    result = item.name or position
  end
  if item.on_select then
    item.on_select(self.menu, item)
  end
  self.menu:close(result)
end

---@param event any
function Wheel:hear_action(event)
  local action = event.action
  if DIRECTIONS[action] then
    self:step_towards(DIRECTIONS[action])
  elseif action == "next" or action == "next_tab" then
    self:activate(self:neighbour(self.active:get() or #self.items, 1))
  elseif action == "previous" or action == "previous_tab" then
    self:activate(self:neighbour(self.active:get() or 1, -1))
  elseif action ~= "confirm" or self.active:get() then
    return
  end
  event:stop()
end

---@param event any
function Wheel:hear_key(event)
  local position = tonumber(event.key:match("^[1-9]$") or "")
  if position and self.items[position] and self:is_enabled(position) then
    event:stop()
    self.active:set(position)
    ui.cue("select")
    self:choose()
  end
end

---@param event any
function Wheel:hear(event)
  local kind = event.type
  if kind == "axis" then
    self:hear_axis(event)
  elseif kind == "action" then
    self:hear_action(event)
  elseif kind == "key" then
    self:hear_key(event)
  elseif kind == "right_click" then
    self.menu:close()
  elseif event.x then
    self:follow_pointer(event)
  end
  if kind == "click" then
    self:choose()
  end
end

---@param angle number
---@param distance number
---@return number x, number y in the ring's box
function Wheel:point(angle, distance)
  return self.radius + distance * math.sin(angle * TURN), self.radius - distance * math.cos(angle * TURN)
end

---@param position integer
---@return string path data
function Wheel:outline(position)
  local middle, parts = self:angle_of(position), {}
  local function arc(command, distance, sign)
    -- The gaps are as wide at the hole as at the rim. Two halves serve a slice of any size.
    local half = sign * (0.5 / #self.items - math.asin(math.min(GAP / 2 / distance, 1)) / TURN)
    local sweep = ("A%.2f %.2f 0 0 %d "):format(distance, distance, sign > 0 and 1 or 0)
    parts[#parts + 1] = command .. ("%.2f %.2f"):format(self:point(middle - half, distance))
    parts[#parts + 1] = sweep .. ("%.2f %.2f"):format(self:point(middle, distance))
    parts[#parts + 1] = sweep .. ("%.2f %.2f"):format(self:point(middle + half, distance))
  end
  arc("M", self.radius - 1, 1)
  arc("L", self.radius * HOLE, -1)
  return table.concat(parts) .. "Z"
end

---@param text string
---@return integer letters
local function longest_word(text)
  local longest, length = 0, 0
  for _, code in utf8.codes(utf8.len(text) and text or "") do
    local may_break = code <= (" "):byte() or code == ("-"):byte() or code > LAST_SPACED_LETTER
    length = may_break and 0 or length + 1
    longest = math.max(longest, length)
  end
  return longest
end

---Text that shrinks a little to fit. With a word that may still be too long, it keeps to one line and so ends in
---an ellipsis, since a word that is broken anywhere is harder to read.
---@param source any
---@param width number
---@param lines integer
---@return any
local function label(source, width, lines)
  local view = ui.text { style = "radial_text", text = source }
  view.line_break = function()
    local is_too_long = longest_word(tostring(view.text)) * LETTER_WIDTH * view.min_font_size > width
    return is_too_long and "none" or "word"
  end
  view.max_lines = lines
  return view
end

---@param position integer
function Wheel:add_item(position)
  local item, size = self.items[position], 2 * self.radius
  local function is_active()
    return self.active:get() == position
  end
  local shape = { style = "radial_slice", d = self:outline(position), width = size, height = size }
  self.ring:add(ui.path(options.merge(shape, { selected = is_active, disabled = item.disabled, hit_test = "none" })))
  local distance = self.radius * (1 + HOLE) / 2
  local left, top = self:point(self:angle_of(position), distance)
  local width = math.min(self.radius * (1 - HOLE), distance * TURN / #self.items) - 3 * GAP
  self.ring:add(ui.view {
    style = "radial_item",
    name = item.name,
    left = left,
    top = top,
    width = width,
    selected = is_active,
    disabled = item.disabled,
    item.icon and ui.image { style = "radial_icon", src = item.icon } or label(item.text, width, 2),
  })
end

---@return any
function Wheel:caption()
  local item = self.items[self.active:get()]
  return base.read(item and item.text or self.options.title)
end

---@return any[] area the x, y, width and height of the player's part of the screen
function Wheel:area()
  local player = self.options.player
  return player and { ui.player_area(player) } or { 0, 0, ui.metrics.width, ui.metrics.height }
end

---@return number scale at which the ring fits that part
function Wheel:scale()
  local area = self:area()
  return math.min(math.min(area[3], area[4]) / (2 * self.radius + 2 * GAP), 1)
end

---@param axis 1|2
---@param wanted? number
---@return number place of the ring's middle, which keeps it all in that part
function Wheel:middle(axis, wanted)
  local area = self:area()
  local start, size = area[axis], area[axis + 2]
  local reach = math.min(self.radius * self:scale(), size / 2)
  return math.max(math.min(wanted and wanted - start or size / 2, size - reach), reach)
end

---@param menu any
---@return any
function Wheel:view(menu)
  local function caption()
    return self:caption()
  end
  self.menu = menu
  self.ring = ui.view { style = "radial_menu", role = "radial menu", focusable = true, spoken_label = caption }
  self.radius = math.max(ui.expect(self.ring.width, "number", "the width of the style radial_menu") / 2, 1)
  self.ring.position, self.ring.anchor, self.ring.height = "absolute", "center", 2 * self.radius
  self.ring.enter = { opacity = 0, rotate = -8, duration = 0.12, easing = "ease_out" }
  self.ring.scale = function()
    return self:scale()
  end
  self.ring.left = function()
    return self:middle(1, self.options.x)
  end
  self.ring.top = function()
    return self:middle(2, self.options.y)
  end
  for position = 1, #self.items do
    self:add_item(position)
  end
  local size = 2 * HUB * self.radius
  local hub = self.ring:add(ui.view { style = "radial_hub", left = "50%", top = "50%", width = size, height = size })
  hub:add(label(caption, size - 3 * GAP, 3))
  local scrim = ui.view { style = "radial_scrim", self.ring }
  scrim:on(EVENTS, function(event)
    self:hear(event)
  end)
  return scrim
end

---The menu's result is the chosen item's `value`, `name` or index; nil if none is chosen.
---@param given table
---@return any menu
local function radial_menu(given)
  local chosen = options.copy({ items = {} }, given, OPTIONS, "ui.radial_menu")
  descriptions.check_slices(chosen.items)
  if #chosen.items < 1 or #chosen.items > MOST_ITEMS then
    ui.raise(("ui.radial_menu needs 1 to %d `items`"):format(MOST_ITEMS))
  elseif chosen.index and not chosen.items[chosen.index] then
    ui.raise(("ui.radial_menu: index: there is no item %d"):format(chosen.index))
  elseif chosen.x ~= chosen.x or chosen.y ~= chosen.y then
    ui.raise("ui.radial_menu: `x` or `y` is not a number")
  end
  local self = setmetatable({ options = chosen, items = {}, active = ui.state(chosen.index), axes = {} }, Wheel)
  for position, item in ipairs(chosen.items) do
    self.items[position] = options.is_record(item) and item or { text = item }
  end
  ui.untrack(self.read_sticks, self)
  return ui.push({
    view = function(menu)
      return self:view(menu)
    end,
    choose = function()
      self:choose()
    end,
    on_close = function(...)
      self.is_closed = true
      return chosen.on_close and chosen.on_close(...)
    end,
  }, nil, { player = chosen.player })
end

return { radial_menu = radial_menu }
