-- ui.window: a panel that the player can move by its title and resize by its corner.
local base = require("lunette.controls.base")
local ui = require("lunette")

local OPTIONS = {
  title = "any",
  on_close = "function",
  left = "number",
  top = "number",
  right = "number",
  bottom = "number",
  resizable = "boolean",
  remember = "string",
}
local RAISING_EVENTS = { "pointer_down", "action", "text" }
local HOVER_EVENTS = { "enter", "leave" }
local KEY_STEP = 16
local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local X, Y = 1, 2
local NEAR_EDGES, FAR_EDGES, SIZES = { "left", "top" }, { "right", "bottom" }, { "width", "height" }
local LEAST_SIZE = { 120, 72 }

---@class lunette.Window
---@field root any
---@field options table<string, any>
---@field room any observable `{width, height}` of what it stays inside
---@field size any observable `{width, height}`, as last measured
---@field is_resized? boolean
---@field saved? any the model that `remember` names
local Window = {}
Window.__index = Window

---Its room is its parent. A parent that is too small to hold it is only an anchor, and then the screen is.
function Window:measure()
  local size = { select(3, self.root:rect()) }
  local parent = self.root:parent()
  local parent_size = parent and { select(3, parent:rect()) } or { 0, 0 }
  for axis = X, Y do
    local holds_it = parent_size[axis] > 0 and parent_size[axis] >= size[axis]
    self.room[axis] = holds_it and parent_size[axis] or ui.metrics[SIZES[axis]]
    self.size[axis] = size[axis]
  end
end

---@param axis integer
---@param place number
---@return number
function Window:kept_inside(axis, place)
  return math.max(math.min(place, self.room[axis] - self.size[axis]), 0)
end

---Where it shows. Its value is left alone, so it goes back there when the screen grows again.
---@param axis integer
---@return number
function Window:place(axis)
  local value, from_far_edge = self.root.value, self.options[FAR_EDGES[axis]]
  local place = self.options[NEAR_EDGES[axis]] or 0
  if value then
    place = ui.expect(ui.expect(value, "table|userdata", "value")[axis], "number", "value")
  elseif from_far_edge then
    place = self.room[axis] - self.size[axis] - from_far_edge
  end
  return self:kept_inside(axis, place)
end

---@param x number
---@param y number
function Window:move_to(x, y)
  self:measure()
  self.root:change { self:kept_inside(X, x), self:kept_inside(Y, y) }
end

---@param width number
---@param height number
function Window:resize_to(width, height)
  self:measure()
  local place = { self:place(X), self:place(Y) }
  if not self.root.value then
    self.root:change(place) -- or else one that hangs from a far edge would grow away from its grip
  end
  for axis, size in ipairs { width, height } do
    self.root[SIZES[axis]] = math.max(math.min(size, self.room[axis] - place[axis]), LEAST_SIZE[axis])
  end
  self.is_resized = true
  self:measure()
end

function Window:save()
  local saved, value = self.saved, self.root.value
  if not (saved and value) then
    return
  end
  local before = ui.to_json(saved)
  saved.is_placed, saved.x, saved.y = true, value[X], value[Y]
  if self.is_resized then
    saved.width, saved.height = self.size[X], self.size[Y]
  end
  if ui.to_json(saved) ~= before then
    local _, problem = ui.save("window-" .. self.options.remember, saved)
    if problem then
      ui.report(problem)
    end
  end
end

local Placement

function Window:restore()
  Placement = Placement
    or ui.model("Window placement", {
      ui.field.boolean("is_placed"),
      ui.field.number("x"),
      ui.field.number("y"),
      ui.field.number("width", { min = 0 }),
      ui.field.number("height", { min = 0 }),
    })
  local saved = Placement()
  local _, problem = ui.restore("window-" .. self.options.remember, saved)
  if problem then
    ui.report(problem)
  end
  self.saved = saved
  if saved.is_placed then
    self.root:change { saved.x, saved.y }
  end
  if self.options.resizable and saved.width > 0 and saved.height > 0 then
    self.root.width, self.root.height = saved.width, saved.height
  end
end

---@param view any
---@param start fun(): number, number what the drag changes
---@param change fun(x: number, y: number)
function Window:follow_drags(view, start, change)
  local offset_x, offset_y = 0, 0
  view:on("pointer_down", function(event)
    self:measure()
    local x, y = start()
    offset_x, offset_y = x - event.x, y - event.y
  end)
  view:on("drag", function(event)
    event:stop()
    change(event.x + offset_x, event.y + offset_y)
  end)
  view:on("pointer_up", function()
    self:save()
  end)
end

---On the title, confirm starts a move and grab a resize. The arrows do it, and any of the three ends it.
---@param mode any a state: "move", "resize" or nil
---@param event any
function Window:hear_action(mode, event)
  local current, step = mode:get(), STEPS[event.action]
  local starts = event.action == "confirm" and "move" or event.action == "grab" and self.options.resizable and "resize"
  if step and current == "move" then
    self:move_to(self:place(X) + step[X] * KEY_STEP, self:place(Y) + step[Y] * KEY_STEP)
  elseif step and current == "resize" then
    self:resize_to(self.size[X] + step[X] * KEY_STEP, self.size[Y] + step[Y] * KEY_STEP)
  elseif current and (starts or event.action == "cancel") then
    mode:set(nil)
    self:save()
  elseif starts then
    self:measure()
    mode:set(starts)
  else
    return
  end
  event:stop()
end

---@param mode any
---@return any
function Window:title(mode)
  local view = ui.view {
    role = "window title",
    focusable = true,
    style = base.switch(function()
      return mode:get()
    end, "window_title"),
    on_focus = function()
      ui.bring_to_front(self.root)
    end,
    on_blur = function()
      if mode:get() and self.root:alive() then
        mode:set(nil)
        self:save()
      end
    end,
    on_action = function(event)
      self:hear_action(mode, event)
    end,
    ui.text { text = self.options.title },
  }
  self:follow_drags(view, function()
    return self:place(X), self:place(Y)
  end, function(x, y)
    self:move_to(x, y)
  end)
  return view
end

---Its marks show while the pointer is over the window, and while the keys resize it.
---@param mode any
---@return any
function Window:grip(mode)
  local is_hovered = ui.state(false)
  self.root:on(HOVER_EVENTS, function(event)
    is_hovered:set(event.type == "enter")
  end)
  local function is_marked()
    return is_hovered:get() or mode:get() == "resize"
  end
  local view = ui.view {
    style = "window_grip",
    role = "window grip",
    ui.line { style = "window_grip_mark", visible = is_marked, points = { { 4, 14 }, { 14, 4 } } },
    ui.line { style = "window_grip_mark", visible = is_marked, points = { { 9, 14 }, { 14, 9 } } },
  }
  self:follow_drags(view, function()
    return self.size[X], self.size[Y]
  end, function(width, height)
    self:resize_to(width, height)
  end)
  return view
end

function Window:stay_on_screen()
  local root = self.root
  for axis = X, Y do
    root[NEAR_EDGES[axis]] = function()
      return self:place(axis)
    end
  end
  local function measure()
    self:measure()
  end
  root:own(function()
    ui.after(0, measure) -- it has no parent yet
    ui.on("metrics", measure)
  end)
end

---@param props table its options, `value` (its place, `{x, y}`), and children
---@return any
local function window(props)
  ui.expect(props, "table", "props")
  local own = { base_style = "window" } ---@type table<string, any>
  for axis = X, Y do
    if props[NEAR_EDGES[axis]] and props[FAR_EDGES[axis]] then
      ui.raise(("a window takes `%s` or `%s`, not both"):format(NEAR_EDGES[axis], FAR_EDGES[axis]))
    end
    own["max_" .. SIZES[axis]] = function()
      return ui.metrics[SIZES[axis]]
    end
  end
  if not (props.right or props.bottom) then
    own.value = { props.left or 0, props.top or 0 }
  end
  local root, options, children = ui.control(props, { options = OPTIONS, defaults = own, children = true })
  options.resizable = options.resizable ~= false
  local room, size = ui.observable { math.huge, math.huge }, ui.observable { 0, 0 }
  if options.right or options.bottom then
    room[X], room[Y] = ui.untrack(function()
      return ui.metrics.width, ui.metrics.height
    end)
  end
  local self = setmetatable({ root = root, options = options, room = room, size = size }, Window)
  if options.remember then
    ui.untrack(self.restore, self)
  end
  self:stay_on_screen()
  root:on(RAISING_EVENTS, function()
    ui.bring_to_front(root)
  end)

  local mode = ui.state()
  local close = options.on_close
    and ui.button { style = "window_close", text = "×", spoken_label = "Close", on_click = options.on_close }
  local bar = ui.row { style = "window_bar", shrink = 0, self:title(mode), close }
  local body = ui.column { style = "window_body", grow = 1, children }
  root:add(bar)
  root:add(body)
  if options.resizable then
    root:add(self:grip(mode))
  end
  return root
end

return { window = window }
