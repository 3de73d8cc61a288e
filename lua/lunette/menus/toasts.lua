-- ui.toast. The core keeps the stack, which all mods share.
local native = require("lunette.native")
local options = require("lunette.options")
local ui = require("lunette")

local USUAL_SECONDS = 3
-- The core clips a stranger's toast to about this many lines.
local STRANGER_LINES = 3

---@param text any
---@param given? { duration?: number, style?: string }
---@return any view
local function toast(text, given)
  local usual = { duration = USUAL_SECONDS }
  local chosen = options.copy(usual, given, { duration = "number", style = "string" }, "ui.toast")
  if chosen.duration < 0 or chosen.duration ~= chosen.duration then
    native.raise("ui.toast: duration: expected a number of seconds, 0 or more")
  end
  local label = ui.text { text = text, max_lines = native.is_stranger() and STRANGER_LINES, overflow = "ellipsis" }
  local view = ui.view {
    base_style = "toast",
    style = chosen.style,
    enter = { opacity = 0, translate_y = 12, duration = 0.18, easing = "ease_out" },
    exit = { opacity = 0, duration = 0.25 },
    label,
  }
  ui.untrack(function()
    ui.speak(label.text or "")
  end)
  native.show_toast(view, chosen.duration)
  return view
end

return { toast = toast }
