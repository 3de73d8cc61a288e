-- A screen as its player: pointer, keys, text, fingers and sticks.
local dump = require("lunette.dump")
local check_options = require("lunette.testing.options").check

---@class lunette.Screen
---@field private number? integer of the player; 1 if there is none
---@field private held? table<string, boolean> the modifier keys that are down
local Screen = {}

local MOST_PLAYERS = 8
local MODIFIER_BITS = { shift = 1, ctrl = 2, alt = 4, super = 8 }

---@param screen any
---@return integer bits of the modifier keys that this player holds
local function held_modifiers(screen)
  local bits = 0
  for name in pairs(rawget(screen, "held") or {}) do
    bits = bits | MODIFIER_BITS[name]
  end
  return bits
end

---@param screen any
---@param kind string
---@param x number
---@param y number
---@param button? string such as "right" or "ctrl+left"
---@return boolean consumed
local function send_button(screen, kind, x, y, button)
  local bits = held_modifiers(screen)
  for name in (button or ""):gmatch("([^+]*)%+") do
    bits = bits | (MODIFIER_BITS[name] or error(("'%s' is not shift, ctrl, alt or super"):format(name), 3))
  end
  return screen.native:send_pointer(screen.number, bits, kind, x, y, button and button:match("[^+]*$"))
end

---@param key string such as "w", "ctrl+w" or "@w"
---@return string? position of that key on a US keyboard, if it prints without Shift
local function us_position(key)
  return ("+" .. key:lower()):match("%+@?([a-z0-9`=;',./\\%[%]%-])$")
end

---@param screen any
---@param key string
---@param is_down boolean
---@param layout? lunette.KeyLayout
---@return boolean consumed
local function send_key(screen, key, is_down, layout)
  local given = check_options(layout, "position symbol")
  if MODIFIER_BITS[key] then
    screen.held = rawget(screen, "held") or {}
    screen.held[key] = is_down or nil
  end
  local is_us = not layout or key:find("@.$")
  local position = given.position or is_us and us_position(key) or nil
  return screen.native:send_key(screen.number, held_modifiers(screen), key, is_down, position, given.symbol)
end

---What a host knows of a key in a keyboard layout.
---@class lunette.KeyLayout
---@field position? string what the key in that place prints on a US keyboard
---@field symbol? string what the press types

---Gives an object with the screen's input calls, which sends them as that player.
---@param number integer 1 to 8
---@return lunette.Screen
function Screen:player(number)
  if math.type(number) ~= "integer" or number < 1 or number > MOST_PLAYERS then
    error(("players are 1 to %d, not %s"):format(MOST_PLAYERS, tostring(number)), 2)
  end
  local screen = self --[[@as any]]
  screen.players = screen.players or { screen }
  screen.players[number] = screen.players[number] or setmetatable({ number = number }, { __index = screen.players[1] })
  return screen.players[number]
end

---Moves the pointer to a point.
---@param x number
---@param y number
---@return boolean consumed
function Screen:move(x, y)
  return self:after_frame(send_button(self, "move", x, y))
end

---Presses a button of the pointer at a point, and holds it.
---@param x number
---@param y number
---@param button? string "left", "right" or "middle", after any modifiers, as in "shift+left"
---@return boolean consumed
function Screen:down(x, y, button)
  return self:after_frame(send_button(self, "down", x, y, button))
end

---Releases a button of the pointer at a point.
---@param x number
---@param y number
---@param button? string "left", "right" or "middle", after any modifiers, as in "shift+left"
---@return boolean consumed
function Screen:up(x, y, button)
  return self:after_frame(send_button(self, "up", x, y, button))
end

---The pointer leaves the window.
function Screen:leave()
  self:after_frame(send_button(self, "leave", 0, 0))
end

---Presses the pointer at one place, and lets it go at another. Each is a view, its name or its text, or `{ x, y }`.
---@param from any
---@param to any
function Screen:drag(from, to)
  local function point(place)
    return type(place) == "table" and place or { self:center(place) }
  end
  local start, finish = point(from), point(to)
  self:down(start[1], start[2])
  self:move(finish[1], finish[2])
  self:up(finish[1], finish[2])
end

local SCROLLS = { scroll = true, virtual_list = true }

---Whether the scroll views around the view show that point.
---@param view any
---@param x number in canvas units
---@param y number
---@return boolean
local function is_in_sight(view, x, y)
  local around = view:parent()
  while around do
    if SCROLLS[dump.kind(around)] then
      local local_x, local_y = around:to_local(x, y)
      local _, _, width, height = around:rect()
      if local_x < 0 or local_y < 0 or local_x > width or local_y > height then
        return false
      end
    end
    around = around:parent()
  end
  return true
end

---Clicks a point, or the middle of a view, which may be given by its name or its text.
---@param x number
---@param y number
---@param button? string "left", "right" or "middle", after any modifiers, as in "shift+left"
---@return boolean consumed
---@overload fun(self: lunette.Screen, view: any, button?: string): boolean
function Screen:click(x, y, button)
  if type(x) ~= "number" then
    local view = self:need(x)
    local _, _, width, height = view:rect()
    if width == 0 or height == 0 then
      error(("cannot click %s: it is hidden or has no size"):format(tostring(view)), 2)
    end
    button = y --[[@as any]]
    x, y = self:center(view)
    if not is_in_sight(view, view:to_canvas(width / 2, height / 2)) then
      error(("cannot click %s: it is scrolled out of sight"):format(tostring(view)), 2)
    end
  end
  send_button(self, "move", x, y)
  local consumed = send_button(self, "down", x, y, button)
  send_button(self, "up", x, y, button)
  return self:after_frame(consumed)
end

---Turns the wheel with the pointer at a point.
---@param x number
---@param y number
---@param dy number notches; positive goes down through the content
---@param dx? number
---@return boolean consumed
function Screen:wheel(x, y, dy, dx)
  return self:after_frame(self.native:send_pointer(self.number, held_modifiers(self), "wheel", x, y, dy, dx))
end

---Presses a key, such as "enter", "ctrl+a" or "pad_l1+pad_a", and releases it.
---@param key string
---@param layout? lunette.KeyLayout
---@return boolean consumed
function Screen:press(key, layout)
  local held, rest = key:match("^(pad_[%w_]+)%+(.+)")
  if held then
    send_key(self, held, true)
    local consumed = self:press(rest)
    send_key(self, held, false)
    return self:after_frame(consumed)
  end
  local consumed = send_key(self, key, true, layout)
  send_key(self, key, false, layout)
  return self:after_frame(consumed)
end

---Holds a key down. Called again, it is a repeat. A modifier applies to the keys and clicks that follow.
---@param key string
---@param layout? lunette.KeyLayout
---@return boolean consumed
function Screen:key_down(key, layout)
  return self:after_frame(send_key(self, key, true, layout))
end

---Releases a key.
---@param key string
---@param layout? lunette.KeyLayout
---@return boolean consumed
function Screen:key_up(key, layout)
  return self:after_frame(send_key(self, key, false, layout))
end

---Sends an action whatever its keys are, as a host does for Steam Input.
---@param name string such as "confirm" or "mod:name"
---@param is_down? boolean by default it is pressed and released
---@return boolean consumed
function Screen:action(name, is_down)
  local consumed = self.native:send_action(self.number, name, is_down ~= false)
  if is_down == nil then
    self.native:send_action(self.number, name, false)
  end
  return self:after_frame(consumed)
end

---The player's pad is plugged in. Pressing anything also joins.
function Screen:join_game()
  self:after_frame(self.native:set_player_present(self.number or 1, true))
end

---The player's pad is unplugged.
function Screen:leave_game()
  self:after_frame(self.native:set_player_present(self.number or 1, false))
end

---Gives the keys that the player has for each action.
---@return table<string, string[]> keys by action, as the host reads them
function Screen:bindings()
  return self.native:bindings(self.number)
end

---Says whose glyphs the player's pad has.
---@param family "xbox"|"playstation"|"nintendo"
function Screen:pad_family(family)
  self:after_frame(self.native:pad_family(self.number, family))
end

---Types the text, or commits a composition.
---@param text string
---@return boolean consumed
function Screen:type(text)
  return self:after_frame(self.native:send_text(self.number, text))
end

---Puts the text in the clipboard, and presses Ctrl+V.
---@param text string
---@return boolean consumed
function Screen:paste(text)
  self.native:clipboard(text)
  return self:press("ctrl+v")
end

---Gives the text in the clipboard.
---@return string
function Screen:clipboard()
  return self.native:clipboard()
end

---Shows unfinished text, as an input method does. `type` commits, and "" cancels.
---@param text string
---@param cursor? integer bytes before it; by default all
---@param selection? integer[] the bytes before the start and before the end of its selected part
---@return boolean consumed
function Screen:compose(text, cursor, selection)
  return self:after_frame(self.native:compose(text, cursor or #text, table.unpack(selection or { 0, 0 })))
end

---Replaces bytes of the focused edit's text, as autocorrection does.
---@param start integer bytes before them
---@param finish integer bytes up to their end
---@param text string
---@return boolean consumed
function Screen:replace(start, finish, text)
  return self:after_frame(self.native:replace(text, 0, start, finish))
end

---Moves a soft keyboard. With no height it goes away.
---@param to { x?: number, y?: number, width?: number, height?: number, duration?: number, curve?: string }
---@return boolean consumed
function Screen:keyboard(to)
  local defaults = { x = 0, width = self.options.width, height = 0, duration = 0 }
  local keys = check_options(to, "x y width height duration curve", defaults)
  local top = keys.y or self.options.height - keys.height
  return self:after_frame(self.native:keyboard(keys.x, top, keys.width, keys.height, keys.duration, keys.curve))
end

---What the host has been told: `starts`, `stops`, `active`, and the caret's `x`, `y`, `width` and `height`.
---@return table<string, any>
function Screen:text_input()
  return self.native:text_input()
end

---Sends one event of a finger.
---@param id integer
---@param phase "begin"|"move"|"end"|"cancel"
---@param x number
---@param y number
---@param details? { taps?: integer, force?: number, radius?: number }
---@return boolean consumed
function Screen:touch(id, phase, x, y, details)
  local given = check_options(details, "taps force radius")
  return self:after_frame(self.native:touch(id, phase, x, y, given.taps, given.force, given.radius, self.number))
end

---Moves a stick or a trigger, and leaves it there.
---@param axis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@param value number
---@return boolean consumed
function Screen:axis(axis, value)
  return self:after_frame(self.native:axis(axis, value, self.number))
end

---Says that the window has got or lost the focus.
---@param has_focus boolean
function Screen:window_focus(has_focus)
  self:after_frame(self.native:window_focus(has_focus))
end

return Screen
