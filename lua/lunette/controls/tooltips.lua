-- ui.tooltip. Until its view is pointed at or focused, a tooltip is one listener.
local base = require("lunette.controls.base")
local floating = require("lunette.controls.floating")
local options = require("lunette.options")
local ui = require("lunette")

local DELAY = 0.5
local WARM_SECONDS = 0.3 -- after the player has left a tip, the next one opens at once for this long
local POINTER_WIDTH, POINTER_HEIGHT = 12, 18
local WHEEL_NOTCH, STICK_SPEED = 48, 900
local STARTING_EVENTS = { "enter", "focus" }
local OPTIONS = {
  text = "text",
  view = "function",
  delay = "number",
  side = "string",
  follow = "boolean",
  width = "number",
  max_width = "number",
}

-- The time for which the pointer or the focus stays on a view that has a tooltip.
---@class lunette.Visit
---@field view any
---@field tip table its options
---@field owner any a view that owns all that the visit makes
---@field stage? any a view that owns the wait, or the tip
---@field pointer? number[] where it is, unless the focus made the visit
---@field is_shown? boolean
---@field is_dismissed? boolean
local Visit = {}
Visit.__index = Visit

-- Only the last visit shows its tip. The others are to the views around it, or by another device.
---@type lunette.Visit[]
local visits = {}
-- A spec has several screens, which their metrics tell apart.
local warm_timer, warm_metrics

---@return boolean
local function is_warm()
  return rawequal(warm_metrics, ui.metrics) and warm_timer:alive()
end

local function keep_warm()
  warm_metrics = ui.metrics
  ui.detach(function()
    warm_timer = ui.after(WARM_SECONDS, function() end)
  end)
end

---@return boolean
local function are_keys_in_use()
  return ui.input.device == "keyboard" or ui.input.device == "gamepad"
end

---Listens until the running scope ends.
---@param view any
---@param event string
---@param listener function
local function listen(view, event, listener)
  local connection = view:on(event, listener)
  ui.cleanup(function()
    connection:disconnect()
  end)
end

---@param parent any
---@return any owner a view that is never shown, and ends with the parent or when it is destroyed
local function new_owner(parent)
  local owner
  parent:own(function()
    owner = ui.view {}
  end)
  return owner
end

function Visit:hide()
  if self.stage and self.stage:alive() then
    self.stage:destroy()
  end
  self.stage, self.is_shown = nil, false
end

---Hides the tip because the player has moved on, perhaps to the next one.
function Visit:give_way()
  if self.is_shown then
    keep_warm()
  end
  self:hide()
end

---@param start fun() what it makes lasts until the next stage
function Visit:enter_stage(start)
  self:hide()
  self.stage = new_owner(self.owner)
  self.stage:own(start)
end

---@return any? content nil if the script has nothing to show
function Visit:content()
  local tip = self.tip
  if not tip.view then
    return ui.text { text = tip.text }
  end
  local content = tip.view()
  return content and options.check(content, "view", ui.where(tip.view) .. "ui.tooltip: the result of `view`")
end

---@param content any
---@return any box
function Visit:box(content)
  local tip = self.tip
  local style = { style = "tooltip", width = tip.width, max_width = tip.max_width or tip.width }
  local box = ui.scroll { style = style, enter = { opacity = 0, duration = 0.1 }, content }
  if tip.text then
    box.visible = function()
      return (base.read(tip.text) or "") ~= ""
    end
  end
  -- The pointer passes through a tip, so one that is too tall is scrolled from its view.
  listen(self.view, "wheel", function(event)
    local before = box.scroll_y
    box.scroll_y = before + event.dy * WHEEL_NOTCH
    if box.scroll_y ~= before then
      event:stop()
    end
  end)
  ui.on("frame", function(frame)
    if ui.input.right_y ~= 0 then
      box.scroll_y = box.scroll_y + ui.input.right_y * STICK_SPEED * frame.dt
    end
  end)
  return box
end

---@return lunette.Placement
function Visit:placement()
  local placement = { target = floating.beside(self.view), side = self.tip.side or "bottom", align = "center" }
  placement.view = self.view
  if self.tip.follow and self.pointer and ui.input.device ~= "touch" then
    placement.align = "start"
    function placement.target()
      local x, y = table.unpack(self.pointer)
      return { x, y, x + POINTER_WIDTH, y + POINTER_HEIGHT }
    end
  end
  return placement
end

function Visit:show()
  self:enter_stage(function()
    local content = self:content()
    if content then
      self.is_shown = true
      floating.show(function()
        return self:box(content)
      end, self:placement())
    end
  end)
end

function Visit:wait()
  local delay = self.tip.delay or DELAY
  local function show()
    self:show()
  end
  if ui.input.device == "touch" then
    -- Whatever hears a long press takes the click away, so this listens only under a finger.
    self:enter_stage(function()
      listen(self.view, "long_press", show)
    end)
  elseif delay == 0 or is_warm() then
    show()
  else
    self:enter_stage(function()
      ui.after(delay, show)
    end)
  end
end

function Visit:finish()
  local was_last = visits[#visits] == self
  self:give_way()
  self.owner:destroy()
  local outer = visits[#visits]
  if was_last and outer and outer.pointer and not outer.is_dismissed and ui.input.device == "mouse" then
    outer:wait()
  end
end

function Visit:watch()
  local function finish()
    self:finish()
  end
  visits[#visits + 1] = self
  ui.cleanup(function()
    for index = #visits, 1, -1 do
      if visits[index] == self then
        table.remove(visits, index)
      end
    end
  end)
  if not self.pointer then
    listen(self.view, "blur", finish)
    ui.on("frame", function()
      if not are_keys_in_use() then
        finish()
      end
    end)
    return
  end
  listen(self.view, "leave", finish)
  listen(self.view, "pointer_move", function(event)
    self.pointer = { event.x, event.y }
  end)
  listen(self.view, "pointer_down", function()
    self.is_dismissed = true
    self:hide()
    if ui.input.device == "touch" and visits[#visits] == self then
      self:wait()
    end
  end)
end

---@param tip table
---@param event any
local function start_visit(tip, event)
  local view = event.view
  local is_by_pointer = event.type == "enter"
  if not is_by_pointer and not are_keys_in_use() then
    return
  end
  if visits[#visits] and visits[#visits].owner:alive() then
    visits[#visits]:give_way()
  end
  local visit = setmetatable({ view = view, tip = tip, owner = new_owner(view) }, Visit)
  visit.pointer = is_by_pointer and { event.x, event.y } or nil
  visit.owner:own(function()
    visit:watch()
  end)
  visit:wait()
end

---@param given table
---@return table tip
local function read_options(given)
  local tip = options.copy({}, given, OPTIONS, "ui.tooltip")
  if (tip.text == nil) == (tip.view == nil) then
    ui.raise("ui.tooltip needs either `text` or `view`")
  end
  if tip.side then
    options.check_choice(tip.side, floating.SIDES, "ui.tooltip: side")
  end
  if tip.delay then
    options.check_amount(tip.delay, "ui.tooltip: delay")
  end
  if tip.width then
    options.check_amount(tip.width, "ui.tooltip: width")
  end
  if tip.max_width then
    options.check_amount(tip.max_width, "ui.tooltip: max_width")
  end
  return tip
end

---Shows a tip while the view is hovered, is held by a finger, or has the focus of the keys or the pad.
---@param view any
---@param content any a text, or a table of options; with nil or false there is no tip
---@return any view
local function tooltip(view, content)
  ui.expect(view, "view", "ui.tooltip")
  if not content then
    return view
  elseif ui.matches(content, "text") then
    view:on(STARTING_EVENTS, function(event)
      start_visit({ text = content }, event)
    end)
  else
    ui.expect(content, options.is_plain(content) and "table" or "text", "ui.tooltip")
    local tip = read_options(content)
    view:on(STARTING_EVENTS, function(event)
      start_visit(tip, event)
    end)
  end
  return view
end

return tooltip
