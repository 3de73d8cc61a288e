-- Controls for a number: ui.slider, ui.stepper and ui.progress.
local base = require("lunette.controls.base")
local ui = require("lunette")

local FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.07
local FINGER_SLACK = 5 -- less than it takes to start scrolling
local LIMIT = "number|state|function"
local OPTIONS = { min = LIMIT, max = LIMIT, step = LIMIT, format = "function" }
local SLIDER = { options = OPTIONS, defaults = { base_style = "slider", role = "slider", focusable = true, value = 0 } }
local STEPPER = {
  options = OPTIONS,
  defaults = { base_style = "stepper", role = "stepper", focusable = true, value = 0 },
}
local PROGRESS = {
  options = { min = LIMIT, max = LIMIT },
  defaults = { base_style = "progress", role = "progress", value = 0 },
}
local SLIDER_EVENTS = { "pointer_down", "pointer_move", "pointer_up", "key", "action" }
local STEPPER_EVENTS = { "action", "wheel" }
local STEP_BUTTON_EVENTS = { "pointer_down", "pointer_up", "leave" }
local INFINITY = math.huge
local MOST_STEPS_FROM_MIN = 1e6
local KEY_PRESSES_ACROSS = 20 -- a slider that has no `step`

-- Integers wrap around at their ends, and this stops there.
---@param value number
---@param amount number
---@return number
local function add(value, amount)
  local sum = value + amount
  if amount > 0 and sum < value then
    return math.maxinteger
  elseif amount < 0 and sum > value then
    return math.mininteger
  end
  return sum
end

-- A float, since the distance between two integers may not fit in one.
---@param from number
---@param to number
---@return number
local function distance(from, to)
  return (to + 0.0) - from
end

---@param number number
---@return number same as an integer, if it is whole
local function simplest(number)
  return math.tointeger(number) or number
end

---@param wanted number
---@param origin number
---@param step number
---@return number nearest that is a whole number of steps from the origin
local function snap(wanted, origin, step)
  wanted, origin, step = simplest(wanted), simplest(origin), simplest(step)
  -- A float would lose the last digits of a large integer.
  if math.type(wanted) == "integer" and math.type(origin) == "integer" and math.type(step) == "integer" then
    local excess = (wanted % step - origin % step) % step
    return add(wanted, excess >= step - excess and step - excess or -excess)
  end
  local steps = (distance(origin, wanted) / step + 0.5) // 1
  if math.abs(steps) == INFINITY then
    return wanted
  end
  local value = origin + steps * step
  -- Rounding far below the step makes three steps of 0.1 come to 0.3.
  local scale = math.max(1e9, 10 ^ (6 - math.log(step, 10) // 1))
  return math.abs(value) * scale < 1e15 and (value * scale + 0.5) // 1 / scale or value
end

-- Limits can be bound, and so may arrive in any order. They change what is shown, never the value.
---@class lunette.Range
---@field root any
---@field options table
---@field least number the constant `min`, or its default
---@field most number
---@field has_bound_limits boolean
---@field notches? number of the wheel, that have not made a whole step yet
local Range = {}
Range.__index = Range

---@return number least, number most
function Range:limits()
  if not self.has_bound_limits then
    return self.least, self.most
  end
  local least = base.read_as(self.options.min, "number", "min") or self.least
  return least, math.max(base.read_as(self.options.max, "number", "max") or self.most, least)
end

---@return number value, number least, number most
function Range:read()
  local least, most = self.least, self.most
  if self.has_bound_limits then
    least, most = self:limits()
  end
  local value = tonumber(self.root.value) or 0
  return value < least and least or value > most and most or value, least, most
end

---@return number
function Range:value()
  return (self:read())
end

---@return fun(): number[] binding for a length that is the value's share of the range
function Range:length()
  return function()
    local value, least, most = self:read()
    -- Halves, since the whole of the widest range is beyond a float.
    local start = least / 2
    local half = most / 2 - start
    return { 0, half > 0 and half < INFINITY and (value / 2 - start) / half or 0 }
  end
end

-- Whole numbers for a range of ten or more, and hundredths of a smaller one.
---@return number
function Range:step()
  local least, most = self:limits()
  local span = distance(least, most)
  local step = base.read_as(self.options.step, "number", "step") or span >= 10 and 1 or span / 100
  return step > 0 and step < INFINITY and step or 1
end

-- Steps count from `min`. One that is so far below 0 that it only stands for "no limit" would put them at odd
-- places, so then they count from 0.
---@return number
function Range:origin()
  local least, most = self:limits()
  local far = MOST_STEPS_FROM_MIN * self:step()
  return least < -far and distance(least, most) > far and 0 or least
end

---@param wanted number
function Range:set(wanted)
  local least, most = self:limits()
  local value
  if wanted >= most then
    value = most
  elseif wanted <= least then
    value = least
  else
    value = math.min(math.max(snap(wanted, self:origin(), self:step()), least), most)
  end
  self.root:change(simplest(value))
end

---@param amount number
function Range:move(amount)
  self:set(add(simplest(self:value()), simplest(amount)))
end

---@return any
function Range:text()
  local format = self.options.format
  return format and format(self:value()) or self:value()
end

---@param event any
---@param amount number
function Range:nudge(event, amount)
  local action = base.mirrored(self.root, event.action)
  local sign = action == "right" and 1 or action == "left" and -1
  if sign then
    local before = self.root.value
    event:stop()
    self:move(sign * amount)
    if self.root:alive() and self.root.value ~= before then
      ui.cue("move")
    end
  end
end

---@param name string
---@param limit number
---@param needs_ends boolean
local function check_limit(name, limit, needs_ends)
  if limit ~= limit or needs_ends and (limit == INFINITY or limit == -INFINITY) then
    ui.raise(("%s: expected a finite number, got %s"):format(name, limit))
  end
end

---Gives a control that has no limits those of the setting or the model's field that it is bound to.
---@param options table
---@param field? table
local function adopt_limits(options, field)
  if not field or (field.type ~= "number" and field.type ~= "integer") then
    return
  end
  options.min = field.min ~= -INFINITY and field.min or nil
  options.max = field.max ~= INFINITY and field.max or nil
  -- The usual step of a short range is a fraction.
  local needs_whole_step = field.type == "integer" and distance(options.min or 0, options.max or INFINITY) < 10
  options.step = options.step or field.step or needs_whole_step and 1 or nil
end

---@param props? table
---@param definition ui.ControlDefinition
---@param least number
---@param most number
---@return lunette.Range, any root
local function range_of(props, definition, least, most)
  local root, options = ui.control(props, definition)
  local value = props and props.value
  if value and not ui.matches(value, "number|userdata") and type(value) ~= "function" and not tonumber(value) then
    ui.raise(("value: expected a number, got a %s"):format(type(value)))
  end
  if definition ~= PROGRESS and type(value) == "userdata" and not (options.min or options.max) then
    adopt_limits(options, ui.field_of(value))
  end

  -- Only constants can be checked here. Bound ones may be wrong for a moment while they arrive.
  local min, max, step = options.min, options.max, options.step
  local is_min_constant, is_max_constant = min and type(min) == "number", max and type(max) == "number"
  local needs_ends = most < INFINITY
  if is_min_constant then
    check_limit("min", min, needs_ends)
    least = min
  end
  if is_max_constant then
    check_limit("max", max, needs_ends)
    most = max
  end
  if is_min_constant and is_max_constant and min > max then
    ui.raise("`min` is above `max`")
  end
  local is_step_usable = not step or type(step) ~= "number" or (step > 0 and step < INFINITY)
  if not is_step_usable then
    ui.raise(("step: expected a number above 0, got %s"):format(step))
  end

  local has_bound_limits = (min and not is_min_constant) or (max and not is_max_constant) or false
  if not has_bound_limits and most < least then
    most = least
  end
  local range = { root = root, options = options, least = least, most = most, has_bound_limits = has_bound_limits }
  return setmetatable(range, Range), root
end

---@param style string
function Range:add_number(style)
  if self.options.format ~= false then
    local function text()
      return self:text()
    end
    self.root:add(ui.text { style = style, text = text })
  end
end

---@class lunette.Slider
---@field range lunette.Range
---@field track any
---@field press? any the event, while the left button or a finger is down
---@field is_held? boolean the knob follows that press

---@param slider lunette.Slider
---@param event any
local function follow(slider, event)
  local range, track = slider.range, slider.track
  local least, most = range:limits()
  local width = select(3, track:rect())
  if width <= 0 then
    return
  end
  local share = track:to_local(event.x, event.y) / width
  if track:is_mirrored() then
    share = 1 - share
  end
  if share <= 0 then
    range:set(least)
  elseif share >= 1 then
    range:set(most)
  elseif least > -INFINITY and most < INFINITY then
    range:set(least * (1 - share) + most * share)
  end
end

-- A mouse moves a slider at once. A finger may mean to scroll the page, so it must first go sideways, or lift.
---@type table<string, fun(slider: lunette.Slider, event: any)>
local slider_handlers = {}

function slider_handlers.pointer_down(slider, event)
  if event.button ~= "left" then
    return
  end
  slider.press, slider.is_held = event, ui.input.device ~= "touch"
  if slider.is_held then
    follow(slider, event)
  end
end

function slider_handlers.pointer_move(slider, event)
  local press = slider.press
  if not press or event.buttons % 2 == 0 then
    return
  end
  local across, down = math.abs(event.x - press.x), math.abs(event.y - press.y)
  if slider.is_held or across >= math.max(down, FINGER_SLACK) then
    slider.is_held = slider.range.root:capture_pointer()
    follow(slider, event)
  elseif down >= FINGER_SLACK then
    slider.press = nil
  end
end

function slider_handlers.pointer_up(slider, event)
  if event.button ~= "left" then
    return
  end
  local is_tap = slider.press and not slider.is_held and not event.cancelled
  slider.press = nil
  if is_tap then
    follow(slider, event)
  end
end

function slider_handlers.key(slider, event)
  local least, most = slider.range:limits()
  local wanted = event.chord == "home" and least or event.chord == "end" and most
  if wanted then
    event:stop()
    slider.range:set(wanted)
  end
end

function slider_handlers.action(slider, event)
  local range = slider.range
  local least, most = range:limits()
  local step = range:step()
  local steps = distance(least / KEY_PRESSES_ACROSS, most / KEY_PRESSES_ACROSS) / step
  local is_coarse = not range.options.step and steps >= 1 and steps < INFINITY
  range:nudge(event, is_coarse and step * ((steps + 1e-9) // 1) or step)
end

---Steps now, and again after the wait, for as long as the button is held.
---@param range lunette.Range
---@param button { sign: integer, timer?: any }
---@param wait number
local function keep_stepping(range, button, wait)
  range:move(button.sign * range:step())
  if range.root:alive() then
    button.timer = range.root:own(ui.after, wait, function()
      keep_stepping(range, button, NEXT_REPEAT)
    end)
  end
end

---@param range lunette.Range
---@param text string
---@param sign integer
---@return any
local function step_button(range, text, sign)
  local function opacity()
    local least, most = range:limits()
    return range:value() == (sign > 0 and most or least) and 0.4
  end
  local view, button = ui.view { style = "stepper_button", opacity = opacity, ui.text(text) }, { sign = sign }
  view:on(STEP_BUTTON_EVENTS, function(event)
    button.timer = button.timer and button.timer:cancel()
    if event.type == "pointer_down" and event.button == "left" then
      keep_stepping(range, button, FIRST_REPEAT)
    end
  end)
  return view
end

-- Only a stepper that has the focus takes the wheel, so that scrolling a page past one changes nothing.
---@param range lunette.Range
---@param event any
local function turn(range, event)
  if ui.focused(event.player) ~= range.root or event.dy == 0 then
    return
  end
  event:stop()
  local steps, rest = math.modf((range.notches or 0) - event.dy)
  range.notches = rest
  if steps ~= 0 then
    range:move(steps * range:step())
  end
end

local controls = {}

---@param props? table `value`, `min` (0), `max` (100), `step`, and `format`: a function, or false for no number
---@return any
function controls.slider(props)
  local range, root = range_of(props, SLIDER, 0, 100)
  local length = range:length()
  local track = root:add(ui.view {
    style = "slider_track",
    ui.view { style = "slider_fill", width = length },
    ui.view { style = "slider_knob", inset_start = length },
  })
  range:add_number("slider_number")
  local slider = { range = range, track = track }
  root:on(SLIDER_EVENTS, function(event)
    slider_handlers[event.type](slider, event)
  end)
  return root
end

---@param props? table `value`, `min`, `max`, `step` (1), and `format`: a function, or false for no number
---@return any
function controls.stepper(props)
  local range, root = range_of(props, STEPPER, -INFINITY, INFINITY)
  range.options.step = range.options.step or 1
  root:on(STEPPER_EVENTS, function(event)
    if event.type == "wheel" then
      turn(range, event)
    else
      range:nudge(event, range:step())
    end
  end)
  root:add(step_button(range, "−", -1))
  range:add_number("stepper_number")
  root:add(step_button(range, "+", 1))
  return root
end

---@param props? table `value`, `min` (0), `max` (1)
---@return any
function controls.progress(props)
  if type(props) == "table" and props.on_change then
    ui.raise("on_change: the player cannot change a progress bar")
  end
  local range, root = range_of(props, PROGRESS, 0, 1)
  root:add(ui.view { style = "progress_fill", width = range:length() })
  return root
end

return controls
