-- ui.prompt shows the key of an action.
local base = require("lunette.controls.base")
local check = require("lunette.options").check
local check_choice = require("lunette.options").check_choice
local keys = require("lunette.controls.keys")
local pad_glyphs = require("lunette.controls.pad_glyphs")
local ui = require("lunette")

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

---@param key string
---@param player? integer
---@return any view a key cap, or a glyph for each button of a pad's chord
local function draw_key(key, player)
  if not keys.is_on_pad(key) then
    return ui.text {
      style = "key_cap",
      text = function()
        return keys.name(key)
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
  check_choice(options.device or "keyboard", keys.DEVICES, "device")
  keys.report_if_missing(root, options.action)
  local place = ui.where()
  local function key()
    return keys.of_action(check(base.read(options.action), "string", place .. "action"), options)
  end
  root.visible = function()
    local is_wanted = options.visible == nil or base.read(options.visible)
    return (is_wanted or false) and keys.device_of { player = options.player } ~= "touch" and key() ~= nil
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

return controls
