-- Controls for a number: ui.slider, ui.stepper and ui.progress.
local base = require("lunette.controls.base")
local ui = require("lunette")

local FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.07
local FINGER_SLACK = 5 -- less than it takes to start scrolling
local LIMIT = "number|state|function"
local OPTIONS = { min = LIMIT, max = LIMIT, step = LIMIT, format = "function" }

-- Limits can be bound, and so may arrive in any order. They change what is shown, never the value.
---@class lunette.Range
---@field root any
---@field options table
---@field least number
---@field most number
local Range = {}
Range.__index = Range

---@return number least, number most
function Range:limits()
  local least = base.read_as(self.options.min, "number", "min") or self.least
  return least, math.max(base.read_as(self.options.max, "number", "max") or self.most, least)
end

---@return number
function Range:value()
  local least, most = self:limits()
  return math.min(math.max(tonumber(self.root.value) or 0, least), most)
end

---@return number[] length that is its share of the range
function Range:length()
  local least, most = self:limits()
  return { 0, most > least and (self:value() - least) / (most - least) or 0 }
end

-- Whole numbers for a range of ten or more, and hundredths of a smaller one.
---@return number
function Range:step()
  local least, most = self:limits()
  local step = base.read_as(self.options.step, "number", "step") or most - least >= 10 and 1 or (most - least) / 100
  return step > 0 and step or 1
end

---@param wanted number
function Range:set(wanted)
  local least, most = self:limits()
  local step, origin = self:step(), least > -math.huge and least or 0
  local value = origin + math.floor((wanted - origin) / step + 0.5) * step
  -- Three steps of 0.1 are 0.3.
  value = math.type(value) == "float" and math.abs(value) < 1e6 and math.floor(value * 1e9 + 0.5) / 1e9 or value
  value = math.min(math.max(wanted >= most and most or value, least), most)
  self.root:change(math.tointeger(value) or value)
end

---@return any
function Range:text()
  local format = self.options.format
  return format and format(self:value()) or self:value()
end

---@param event any
---@param amount number
function Range:nudge(event, amount)
  local sign = event.action == "right" and 1 or event.action == "left" and -1
  if sign then
    local before = self.root.value
    event:stop()
    self:set(self:value() + sign * amount)
    if self.root:alive() and self.root.value ~= before then
      ui.cue("move")
    end
  end
end

---@param props? table
---@param own table
---@param least number
---@param most number
---@return lunette.Range, any root
local function range_of(props, own, least, most)
  local root, options = base.root(props, OPTIONS, own)
  return setmetatable({ root = root, options = options, least = least, most = most }, Range), root
end

---@param range lunette.Range
---@param name "text"|"length"
---@return function
local function bound(range, name)
  return function()
    return range[name](range)
  end
end

---A mouse moves a slider at once. A finger may mean to scroll the page, so it must first go sideways, or lift.
---@param root any
---@param follow fun(event: any)
local function follow_presses(root, follow)
  local press, is_held
  root:on("pointer_down", function(event)
    if event.button == "left" then
      press, is_held = event, ui.input.device ~= "touch"
      return is_held and follow(event)
    end
  end)
  root:on("pointer_move", function(event)
    if not press or event.buttons % 2 == 0 then
      return
    end
    local across, down = math.abs(event.x - press.x), math.abs(event.y - press.y)
    if is_held or across >= math.max(down, FINGER_SLACK) then
      is_held = root:capture_pointer()
      follow(event)
    elseif down >= FINGER_SLACK then
      press = nil
    end
  end)
  root:on("pointer_up", function(event)
    if event.button == "left" then
      local is_tap = press and not is_held and not event.cancelled
      press = nil
      return is_tap and follow(event)
    end
  end)
end

local controls = {}

---@param props? table `value`, `min` (0), `max` (100), `step`, and `format`: a function, or false for no number
---@return any
function controls.slider(props)
  local range, root = range_of(props, { style = "slider", role = "slider", focusable = true, value = 0 }, 0, 100)
  local length = bound(range, "length")
  local track = ui.view {
    style = "slider_track",
    ui.view { style = "slider_fill", width = length },
    ui.view { style = "slider_knob", left = length },
  }
  local function follow(event)
    local least, most = range:limits()
    local width = select(3, track:rect())
    if width > 0 then
      range:set(least + (most - least) * math.min(math.max(track:to_local(event.x, event.y) / width, 0), 1))
    end
  end
  follow_presses(root, follow)
  root:on("action", function(event)
    local least, most = range:limits()
    range:nudge(
      event,
      range.options.step and range:step() or range:step() * math.max((most - least) / range:step() // 20, 1)
    )
  end)
  return base.fill(
    root,
    track,
    range.options.format ~= false and ui.text { style = "slider_number", text = bound(range, "text") }
  )
end

---@param props? table `value`, `min`, `max`, `step` (1), `format`
---@return any
function controls.stepper(props)
  local range, root =
    range_of(props, { style = "stepper", role = "stepper", focusable = true, value = 0 }, -math.huge, math.huge)
  range.options.step = range.options.step or 1
  root:on("action", function(event)
    range:nudge(event, range:step())
  end)
  local function button(text, sign)
    local held
    local function step(wait)
      range:set(range:value() + sign * range:step())
      if root:alive() then
        root:own(function()
          held = ui.after(wait, function()
            step(NEXT_REPEAT)
          end)
        end)
      end
    end
    local function let_go()
      held = held and held:cancel()
    end
    return ui.view {
      style = "stepper_button",
      opacity = function()
        return range:value() == select(sign > 0 and 2 or 1, range:limits()) and 0.4
      end,
      on_pointer_down = function(event)
        let_go()
        return event.button == "left" and step(FIRST_REPEAT)
      end,
      on_pointer_up = let_go,
      on_leave = let_go,
      ui.text(text),
    }
  end
  return base.fill(
    root,
    button("−", -1),
    ui.text { style = "stepper_number", text = bound(range, "text") },
    button("+", 1)
  )
end

---@param props? table `value`, `min` (0), `max` (1)
---@return any
function controls.progress(props)
  local range, root = range_of(props, { style = "progress", role = "progress", value = 0 }, 0, 1)
  return base.fill(root, ui.view { style = "progress_fill", width = bound(range, "length") })
end

return controls
