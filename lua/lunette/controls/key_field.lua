-- ui.key_field lets the player choose another key for an action.
local base = require("lunette.controls.base")
local check_choice = require("lunette.options").check_choice
local keys = require("lunette.controls.keys")
local ui = require("lunette")

local LISTENING_SECONDS = 5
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

---@param event table of a key
---@return string? chord such as "ctrl+@w", if the key has a position that can be bound
local function chord_by_position(event)
  if event.position and keys.accepts(ui.printed_key, event.position) then
    return event.chord:sub(1, -#event.key - 1) .. event.position
  end
end

---@param bound string[]
---@return boolean
local function has_position(bound)
  for _, key in ipairs(bound) do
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
  local bound = ui.keys(action, player)
  local at = keys.find(bound, keys.is_on_pad(key)) or #bound + 1
  local old = bound[at]
  local context, is_stock = own and own.context or "always", own and own.stock or false
  local function is_rival(other)
    return other.stock == is_stock and (other.context == context or other.context == "always" or context == "always")
  end
  for _, other in ipairs(all) do
    for index, taken in ipairs(other.keys) do
      local is_same = taken == event.chord or taken == by_position
      if is_same and other == own then
        bound[index] = old
      elseif is_same and is_rival(other) and (old or #other.keys > 1) then
        table.remove(other.keys, index)
        other.keys[#other.keys + 1] = old
        ui.rebind(other.name, other.keys, player)
      end
    end
  end
  bound[at] = key
  ui.rebind(action, bound, player)
end

---@param options table a key field's
---@return any label of an action that has the field's key too, or nil
local function clash_of(options)
  if not keys.action_exists(options.action) then
    return nil
  end
  local names, labels = ui.clashes(options.action, options.player)
  local key = names[1] and keys.of_action(options.action, options)
  for index, name in ipairs(key and names or {}) do
    for _, taken in ipairs(ui.keys(name, options.player)) do
      if key and ui.printed_key(taken) == ui.printed_key(key) then
        return labels[index]
      end
    end
  end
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
    if options.action and keys.action_exists(options.action) then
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
    local suits = not options.device or (options.device == "gamepad") == keys.is_on_pad(event.key)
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

local controls = {}

---@param props? table `action`, which it rebinds, `device` and `player`; or `value`, the name of a key
---@return any
function controls.key_field(props)
  local listening = ui.state(false)
  local root, options = ui.control(props, KEY_FIELD)
  check_choice(options.device or "keyboard", keys.DEVICES, "device")
  if options.action and props and props.value ~= nil then
    ui.raise("a key field shows either its `action` or a `value`")
  end
  root.base_style = props and props.base_style or base.switch(function()
    return listening:get()
  end, "key_field")
  listen_on_click(root, options, listening)
  root:add(ui.text(function()
    return listening:get() and "…"
      or root.value and keys.name(base.read_as(root.value, "string", "value") or "", options.player)
      or "—"
  end))
  if not options.action then
    return root
  end
  keys.report_if_missing(root, options.action)
  root.value = function()
    return keys.of_action(options.action, options)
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
