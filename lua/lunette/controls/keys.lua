-- What ui.prompt and ui.key_field share: finding the key of an action, and naming it.
local base = require("lunette.controls.base")
local pad_glyphs = require("lunette.controls.pad_glyphs")
local ui = require("lunette")

local NAMES = {
  left = "←",
  right = "→",
  up = "↑",
  down = "↓",
  escape = "Esc",
  keypad_decimal = "Keypad .",
  keypad_divide = "Keypad /",
  keypad_multiply = "Keypad *",
  keypad_subtract = "Keypad -",
  keypad_add = "Keypad +",
  keypad_equal = "Keypad =",
  pad_left = "◀",
  pad_right = "▶",
  pad_up = "▲",
  pad_down = "▼",
}

local keys = {}

keys.DEVICES = { keyboard = true, gamepad = true }

---Like pcall, but a lack of memory is raised, since it says nothing about the name.
---@param call fun(name: string): any
---@param name string
---@return boolean is_accepted, any result
function keys.accepts(call, name)
  local ok, result = pcall(call, name)
  if not ok and (result == "not enough memory" or tostring(result):find("out of memory$")) then
    error(result, 0)
  end
  return ok, result
end

---@param key string
---@return boolean
function keys.is_on_pad(key)
  return key:find("pad_", 1, true) ~= nil
end

---@param letter string one character beyond ASCII
---@return string letter as a key cap has it
local function capital(letter)
  local code = utf8.codepoint(letter)
  local is_latin = code >= 0xE0 and code <= 0xFE and code ~= 0xF7
  local is_greek = code >= 0x3B1 and code <= 0x3C9 and code ~= 0x3C2
  if is_latin or is_greek or (code >= 0x430 and code <= 0x44F) then
    return utf8.char(code - 0x20)
  end
  return code >= 0x450 and code <= 0x45F and utf8.char(code - 0x50) or letter
end

---@param key string such as "ctrl+page_up"
---@param player? integer
---@return string name such as "Ctrl+Page up"
function keys.name(key, player)
  local is_key, printed = keys.accepts(ui.printed_key, key)
  -- The `value` of a key field may be any text.
  if not is_key then
    return key
  end
  local name = printed:gsub("[%w_]+", function(word)
    if keys.is_on_pad(word) then
      return NAMES[word] or pad_glyphs.name(ui.pad_family(player), word:sub(#"pad_" + 1))
    end
    return NAMES[word] or word:gsub("_", " "):gsub("^%l", string.upper)
  end)
  return (name:gsub("[\xC2-\xDF][\x80-\xBF]$", capital))
end

---@param bound string[]
---@param on_pad boolean
---@return integer? index of the first on that device
function keys.find(bound, on_pad)
  for index, key in ipairs(bound) do
    if keys.is_on_pad(key) == on_pad then
      return index
    end
  end
end

---@param options table a control's `device` and `player`
---@return string device by default the one in use
function keys.device_of(options)
  return options.device or (ui.input.players[options.player or 0] or ui.input).device
end

---A binding that asks runs again when an action is made or ends.
---@param action string
---@return boolean
function keys.action_exists(action)
  return (keys.accepts(ui.keys, action))
end

---A control may be made before its action, so a wrong name is reported only when a frame has passed.
---@param root any
---@param action any the control's option
function keys.report_if_missing(root, action)
  local place, reported = ui.where(), nil
  local function watch()
    local name = base.read(action)
    if type(name) ~= "string" or name == reported or keys.action_exists(name) then
      return
    end
    ui.after(0, function()
      if keys.action_exists(name) then
        return
      end
      local names = {}
      for _, each in ipairs(ui.actions()) do
        names[each.name] = true
      end
      reported = name
      error(place .. ui.unknown_name("action", name, names), 0)
    end)
  end
  root:own(function()
    ui.effect(watch)
  end)
end

---@param action string
---@param options table a control's `device` and `player`
---@return string?
function keys.of_action(action, options)
  if not keys.action_exists(action) then
    return nil
  end
  local bound = ui.keys(action, options.player)
  return bound[keys.find(bound, keys.device_of(options) == "gamepad") or 0]
end

return keys
