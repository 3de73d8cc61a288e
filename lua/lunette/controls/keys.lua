-- ui.prompt shows the key of an action, and ui.key_field lets the player choose another.
local base = require("lunette.controls.base")
local check = require("lunette.options").check
local check_choice = require("lunette.options").check_choice
local pad_glyphs = require("lunette.controls.pad_glyphs")
local ui = require("lunette")

local LISTENING_SECONDS = 5
local DEVICES = { keyboard = true, gamepad = true }
local PROMPT = {
  options = {
    action = "string|state|function",
    text = "any",
    device = "string",
    player = "number",
    visible = "boolean|state|function",
  },
  defaults = { base_style = "prompt" },
}
local KEY_FIELD = {
  options = { action = "string", device = "string", player = "number" },
  defaults = { role = "key field", focusable = true },
}
-- Another key may join one of these, so a key field takes it alone only when it is released.
local STARTS_CHORD = {
  shift = true,
  ctrl = true,
  alt = true,
  super = true,
  pad_l1 = true,
  pad_r1 = true,
  pad_l2 = true,
  pad_r2 = true,
  pad_back = true,
}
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

---Like pcall, but a lack of memory is raised, since it says nothing about the name.
---@param call fun(name: string): any
---@param name string
---@return boolean is_accepted, any result
local function accepts(call, name)
  local ok, result = pcall(call, name)
  if not ok and (result == "not enough memory" or tostring(result):find("out of memory$")) then
    error(result, 0)
  end
  return ok, result
end

---@param key string
---@return boolean
local function is_on_pad(key)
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
local function key_name(key, player)
  local is_key, printed = accepts(ui.printed_key, key)
  -- The `value` of a key field may be any text.
  if not is_key then
    return key
  end
  local name = printed:gsub("[%w_]+", function(word)
    if is_on_pad(word) then
      return NAMES[word] or pad_glyphs.name(ui.pad_family(player), word:sub(#"pad_" + 1))
    end
    return NAMES[word] or word:gsub("_", " "):gsub("^%l", string.upper)
  end)
  return (name:gsub("[\xC2-\xDF][\x80-\xBF]$", capital))
end

---@param keys string[]
---@param on_pad boolean
---@return integer? index of the first on that device
local function find_key(keys, on_pad)
  for index, key in ipairs(keys) do
    if is_on_pad(key) == on_pad then
      return index
    end
  end
end

---@param options table a control's `device` and `player`
---@return string device by default the one in use
local function device_of(options)
  return options.device or (ui.input.players[options.player or 0] or ui.input).device
end

---A binding that asks runs again when an action is made or ends.
---@param action string
---@return boolean
local function exists(action)
  return (accepts(ui.keys, action))
end

---A control may be made before its action, so a wrong name is reported only when a frame has passed.
---@param root any
---@param action any the control's option
local function report_if_missing(root, action)
  local place, reported = ui.where(), nil
  local function watch()
    local name = base.read(action)
    if type(name) ~= "string" or name == reported or exists(name) then
      return
    end
    ui.after(0, function()
      if exists(name) then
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
local function key_of(action, options)
  if not exists(action) then
    return nil
  end
  local keys = ui.keys(action, options.player)
  return keys[find_key(keys, device_of(options) == "gamepad") or 0]
end

---@param event table of a key
---@return string? chord such as "ctrl+@w", if the key has a position that can be bound
local function chord_by_position(event)
  if event.position and accepts(ui.printed_key, event.position) then
    return event.chord:sub(1, -#event.key - 1) .. event.position
  end
end

---@param keys string[]
---@return boolean
local function has_position(keys)
  for _, key in ipairs(keys) do
    if key:find("@.$") then
      return true
    end
  end
  return false
end

---An action that is bound by position, now or by default, stays so.
---@param action string
---@param event table of the key that the player chose
---@param player? integer
---@return string
local function key_to_store(action, event, player)
  for _, each in ipairs(ui.actions(player)) do
    if each.name == action and (has_position(each.keys) or has_position(each.defaults)) then
      return chord_by_position(event) or event.chord
    end
  end
  return event.chord
end

-- An action that can be on at the same time and had the key gets the old one, so that none is lost. The menus
-- keep their keys, unless it is one of their own actions that changes.
---@param action string
---@param key string
---@param event table of its press
---@param player? integer
local function assign(action, key, event, player)
  local by_position = chord_by_position(event)
  local all, own = ui.actions(player), nil
  for _, each in ipairs(all) do
    own = each.name == action and each or own
  end
  local keys = ui.keys(action, player)
  local at = find_key(keys, is_on_pad(key)) or #keys + 1
  local old = keys[at]
  local context, is_stock = own and own.context or "always", own and own.stock or false
  local function is_rival(other)
    return other.stock == is_stock and (other.context == context or other.context == "always" or context == "always")
  end
  for _, other in ipairs(all) do
    for index, taken in ipairs(other.keys) do
      local is_same = taken == event.chord or taken == by_position
      if is_same and other == own then
        keys[index] = old
      elseif is_same and is_rival(other) and (old or #other.keys > 1) then
        table.remove(other.keys, index)
        other.keys[#other.keys + 1] = old
        ui.rebind(other.name, other.keys, player)
      end
    end
  end
  keys[at] = key
  ui.rebind(action, keys, player)
end

---@param options table a key field's
---@return any label of an action that has the field's key too, or nil
local function clash_of(options)
  if not exists(options.action) then
    return nil
  end
  local names, labels = ui.clashes(options.action, options.player)
  local key = names[1] and key_of(options.action, options)
  for index, name in ipairs(key and names or {}) do
    for _, taken in ipairs(ui.keys(name, options.player)) do
      if key and ui.printed_key(taken) == ui.printed_key(key) then
        return labels[index]
      end
    end
  end
end

---@param key string
---@param player? integer
---@return any view a key cap, or a glyph for each button of a pad's chord
local function draw_key(key, player)
  if not is_on_pad(key) then
    return ui.text {
      style = "key_cap",
      text = function()
        return key_name(key)
      end,
    }
  end
  local function glyphs(family)
    local row = { align = "center", gap = 4, shrink = 0 }
    for button in key:gmatch("pad_(%w+)") do
      if #row > 0 then
        row[#row + 1] = ui.text("+")
      end
      row[#row + 1] = pad_glyphs.draw(family, button)
    end
    return ui.row(row)
  end
  local function family()
    return ui.pad_family(player)
  end
  return ui.show { when = family, keyed = true, view = glyphs }
end

local controls = {}

---@param props string|table the action; or `action`, `text`, `device` and `player`
---@return any
function controls.prompt(props)
  local given = type(props) == "table" and props or { action = props }
  local root, options = ui.control(given, PROMPT)
  check_choice(options.device or "keyboard", DEVICES, "device")
  report_if_missing(root, options.action)
  local place = ui.where()
  local function key()
    return key_of(check(base.read(options.action), "string", place .. "action"), options)
  end
  root.visible = function()
    local is_wanted = options.visible == nil or base.read(options.visible)
    return (is_wanted or false) and device_of { player = options.player } ~= "touch" and key() ~= nil
  end
  local cap = ui.show {
    when = key,
    keyed = true,
    view = function(shown)
      return draw_key(shown, options.player)
    end,
  }
  root:add(cap)
  if options.text then
    root:add(ui.text { text = options.text })
  end
  return root
end

---Makes a click on the field listen for a key, and take it.
---@param root any
---@param options table
---@param listening any a state
local function listen_on_click(root, options, listening)
  local timer, waiting
  local function stop()
    timer, waiting = timer and timer:cancel(), nil
    listening:set(false)
  end
  local function take(event)
    stop()
    local key = options.action and key_to_store(options.action, event, options.player) or event.chord
    root:change(key)
    if options.action and exists(options.action) then
      assign(options.action, key, event, options.player)
    end
  end
  root:on("blur", stop)
  root:on("click", function()
    stop()
    listening:set(true)
    -- A pad has no key to spare for giving up.
    root:own(function()
      timer = ui.after(LISTENING_SECONDS, stop)
    end)
  end)
  root:on("key", function(event)
    if not listening:get() then
      return
    end
    event:stop()
    local suits = not options.device or (options.device == "gamepad") == is_on_pad(event.key)
    if event.key == "escape" then
      stop()
    elseif suits and STARTS_CHORD[event.key] then
      waiting = true
    elseif suits and not event.repeats then
      take(event)
    end
  end)
  root:on("key_up", function(event)
    if waiting and STARTS_CHORD[event.key] then
      take(event)
    end
  end)
end

---@param props? table `action`, which it rebinds, `device` and `player`; or `value`, the name of a key
---@return any
function controls.key_field(props)
  local listening = ui.state(false)
  local root, options = ui.control(props, KEY_FIELD)
  check_choice(options.device or "keyboard", DEVICES, "device")
  if options.action and props and props.value ~= nil then
    ui.raise("a key field shows either its `action` or a `value`")
  end
  root.base_style = props and props.base_style or base.switch(function()
    return listening:get()
  end, "key_field")
  listen_on_click(root, options, listening)
  root:add(ui.text(function()
    return listening:get() and "…"
      or root.value and key_name(base.read_as(root.value, "string", "value") or "", options.player)
      or "—"
  end))
  if not options.action then
    return root
  end
  report_if_missing(root, options.action)
  root.value = function()
    return key_of(options.action, options)
  end
  local clash = ui.computed(function()
    return not listening:get() and clash_of(options) or false
  end)
  local function warning()
    local label = ui.text(function()
      return base.read(clash:get()) or ""
    end)
    return ui.row { justify = "center", gap = 4, color = "$danger", font_size = 12, ui.text("Also:"), label }
  end
  root:add(ui.show { when = clash, view = warning })
  return root
end

return controls
