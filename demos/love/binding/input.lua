-- Gives LÖVE's events to the UI first. The game's callbacks get those that it does not take.
local love = require("love")
local utf8 = require("utf8")
local C = require("binding.api").C

-- The values of <lunette/input.h>.
local POINTER_MOVE, POINTER_DOWN, POINTER_UP, POINTER_LEAVE, WHEEL = 0, 1, 2, 3, 4
local KEY_PRESS, KEY_RELEASE, TEXT, COMPOSE, PAD_AXIS, WINDOW_FOCUS, WINDOW_BLUR = 5, 6, 7, 8, 12, 13, 14

-- Gives each of LÖVE's names the value after the one before.
---@param values table<string, integer>
---@param first integer
---@param names string
local function enumerate(values, first, names)
  for name in names:gmatch("%S+") do
    values[name] = first
    first = first + 1
  end
  return values
end

local KEYS = { space = 32, kpenter = 128 }
enumerate(KEYS, 128, "return escape tab backspace delete insert left right up down home end pageup pagedown")
enumerate(KEYS, 158, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 lshift lctrl lalt lgui")
enumerate(KEYS, 170, "rshift rctrl ralt rgui")
local PAD_BUTTONS = enumerate({}, 142, "a b x y dpleft dpright dpup dpdown leftshoulder rightshoulder")
enumerate(PAD_BUTTONS, 154, "leftstick rightstick back start")
local AXES = enumerate({}, 0, "leftx lefty rightx righty triggerleft triggerright")
local MODIFIERS = { shift = 1, ctrl = 2, alt = 4, gui = 8 }

-- As of the event at hand. love.keyboard.isDown already knows of those that follow it in the frame.
local is_down = {}

local function held_modifiers()
  local held = 0
  for name, bit in pairs(MODIFIERS) do
    if is_down["l" .. name] or is_down["r" .. name] then held = held + bit end
  end
  return held
end

---@param name string
---@return integer? key if the name is one character
local function character_key(name) return utf8.len(name) == 1 and C.lun_character_key(utf8.codepoint(name)) or nil end

local function pointer(type, x, y, button)
  if button > 3 then return nil end
  x, y = love.window.toPixels(x, y)
  return { type = type, x = x, y = y, button = button - 1, modifiers = held_modifiers() }
end

local function key(type, name, scancode)
  is_down[name] = type == KEY_PRESS
  local code = KEYS[name] or character_key(name)
  return code and { type = type, key = code, position = character_key(scancode), modifiers = held_modifiers() }
end

local function pad_button(type, name) return PAD_BUTTONS[name] and { type = type, key = PAD_BUTTONS[name] } end

-- Each makes the members of a lun_input from the arguments of LÖVE's event, or else nothing.
local TRANSLATORS = {
  mousemoved = function(x, y) return pointer(POINTER_MOVE, x, y, 1) end,
  mousepressed = function(x, y, button) return pointer(POINTER_DOWN, x, y, button) end,
  mousereleased = function(x, y, button) return pointer(POINTER_UP, x, y, button) end,
  mousefocus = function(is_inside) return not is_inside and { type = POINTER_LEAVE } end,
  wheelmoved = function(right, up)
    local x, y = love.window.toPixels(love.mouse.getPosition())
    return { type = WHEEL, x = x, y = y, wheel_x = right, wheel_y = -up, modifiers = held_modifiers() }
  end,
  keypressed = function(name, scancode) return key(KEY_PRESS, name, scancode) end,
  keyreleased = function(name, scancode) return key(KEY_RELEASE, name, scancode) end,
  textinput = function(text) return { type = TEXT, text = text } end,
  textedited = function(text) return { type = COMPOSE, text = text, cursor = #text } end,
  gamepadpressed = function(_, name) return pad_button(KEY_PRESS, name) end,
  gamepadreleased = function(_, name) return pad_button(KEY_RELEASE, name) end,
  gamepadaxis = function(_, name, value) return { type = PAD_AXIS, axis = AXES[name], value = value } end,
  focus = function(has_focus) return { type = has_focus and WINDOW_FOCUS or WINDOW_BLUR } end,
}

local input = {}

---@param ui LoveInstance
function input.attach(ui)
  love.keyboard.setKeyRepeat(true)
  for name, translate in pairs(TRANSLATORS) do
    local tell_game = love.handlers[name]
    love.handlers[name] = function(...)
      local event = translate(...)
      if not (event and ui:send(event)) then tell_game(...) end
    end
  end
  local tell_game_of_size = love.handlers.resize
  love.handlers.resize = function(...)
    ui:resize()
    tell_game_of_size(...)
  end
end

return input
