-- What appears over the screen: ui.context_menu, ui.dialog and ui.tooltip.
local base = require("lunette.controls.base")
local descriptions = require("lunette.controls.descriptions")
local floating = require("lunette.controls.floating")
local options = require("lunette.options")
local ui = require("lunette")

local CONTEXT_MENU_EVENTS = { "right_click", "long_press", "action" }

local popups = { float = floating.float, tooltip = require("lunette.controls.tooltips") }

---Has a screen reader say a text, which the focus would never reach.
---@param label any
---@return any label
local function spoken(label)
  ui.untrack(function()
    ui.speak(label.text or "")
  end)
  return label
end

-- The slots of a bag often share one list, which is then checked once.
local checked = setmetatable({}, { __mode = "v" })

---@param items any
---@param event any
local function open_context_menu(items, event)
  local list = items
  if type(items) == "function" then
    list = items() or {}
    descriptions.check_items(list, ui.where(items) .. "ui.context_menu")
  end
  ui.popup { items = list, owner = event.view, x = event.x, y = event.y, below = not event.x and event.target or nil }
end

---Opens a popup on a right click, a long press, or the "menu" action.
---@param view any
---@param items any a list, or a function that gives one
---@return any view
function popups.context_menu(view, items)
  ui.expect(view, "view", "ui.context_menu")
  if not items or items ~= checked.last then
    descriptions.check_items(items, "ui.context_menu")
    checked.last = items
  end
  view:on(CONTEXT_MENU_EVENTS, function(event)
    if event.type ~= "action" or event.action == "menu" then
      event:stop()
      open_context_menu(items, event)
    end
  end)
  return view
end

---Asks a question. The menu's result is the chosen button's `value`, or else its text; nil if it is cancelled.
---@param given { title?: any, text?: any, view?: function, buttons?: any[], cancelable?: boolean, player?: integer }
---@return any menu
function popups.dialog(given)
  local allowed = {
    title = "any",
    text = "any",
    view = "function",
    buttons = "table",
    cancelable = "boolean",
    on_close = "function",
    player = "integer",
  }
  local dialog = options.copy({ buttons = { "OK" } }, given, allowed, "ui.dialog")
  descriptions.check_buttons(dialog.buttons)
  local function view(self)
    local buttons = ui.row { style = "dialog_buttons" }
    for index, option in ipairs(dialog.buttons) do
      local value, text, disabled = base.choice(option)
      local own = options.is_record(option) and option or {}
      buttons:add(ui.button {
        name = own.name,
        text = text,
        disabled = disabled,
        style = own.style or index == 1 and "primary",
        on_click = function()
          self:close(value)
        end,
      })
    end
    local title = dialog.title and ui.text { text = dialog.title, style = "dialog_title" }
    local text = dialog.text and ui.text { text = dialog.text }
    local box = ui.column {
      style = "dialog",
      enter = { scale = 0.94, duration = 0.14, easing = "ease_out" },
      title and spoken(title),
      text and spoken(text),
      dialog.view and dialog.view(self),
      buttons,
    }
    return ui.view { style = "scrim", enter = { opacity = 0, duration = 0.14 }, box }
  end
  local menu = { view = view, cancelable = dialog.cancelable, on_close = dialog.on_close }
  return ui.push(menu, nil, { player = dialog.player })
end

return popups
