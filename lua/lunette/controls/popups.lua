-- What appears over the screen: ui.popup, ui.context_menu, ui.dialog, ui.tooltip and ui.toast.
local base = require("lunette.controls.base")
local options = require("lunette.options")
local ui = require("lunette")

local TOOLTIP_DELAY, TOAST_SECONDS, MOST_TOASTS, GAP = 0.5, 3, 5, 4

local popups = {}

---Makes the props those of a view at that point of the canvas, which is kept on the screen.
---@param props table
---@param x number
---@param y number
---@return table
local function floating(props, x, y)
  local safe = ui.metrics.safe_area
  props.position, props.safe_area, props.left, props.top = "absolute", true, x - safe.left, y - safe.top
  props.anchor = props.anchor or { 0, 0 }
  return props
end

---A menu of items at a point, or under a view. A click beside it closes it.
---@param given { items: any, x?: number, y?: number, below?: any, index?: integer }
---@return any menu
function popups.popup(given)
  local place = options.copy(
    { x = 0, y = 0 },
    given,
    { items = "any", x = "number", y = "number", below = "userdata", index = "integer" },
    "ui.popup"
  )
  if place.below then
    local _, _, width, height = place.below:rect()
    place.x, place.y = place.below:to_canvas(0, height + GAP)
    place.width = width
  end
  return ui.push {
    items = place.items or {},
    index = place.index,
    item_style = "popup_item",
    close_on_select = "self",
    view = function(self, list)
      list.gap = 0
      local function close_from_outside(event)
        return event.target == event.view and self:close()
      end
      local box = floating(
        { style = "popup", min_width = place.width, enter = { opacity = 0, duration = 0.08 }, list },
        place.x,
        place.y
      )
      return ui.view { width = "100%", height = "100%", on_pointer_down = close_from_outside, ui.scroll(box) }
    end,
  }
end

---Opens a popup on a right click, a long press, or the "menu" action.
---@param view any
---@param items any a list, or a function that gives one
---@return any view
function popups.context_menu(view, items)
  local function open(event)
    if event.type ~= "action" or event.action == "menu" then
      event:stop()
      popups.popup { items = base.read(items), x = event.x, y = event.y, below = not event.x and event.target or nil }
    end
  end
  for _, name in ipairs { "right_click", "long_press", "action" } do
    view:on(name, open)
  end
  return view
end

---Asks a question. The menu's result is the chosen button's `value`, or else its text; nil if it is cancelled.
---@param given { title?: any, text?: any, view?: function, buttons?: any[], cancelable?: boolean }
---@return any menu
function popups.dialog(given)
  local allowed = {
    title = "any",
    text = "any",
    view = "function",
    buttons = "table",
    cancelable = "boolean",
    on_close = "function",
  }
  local dialog = options.copy({ buttons = { "OK" } }, given, allowed, "ui.dialog")
  local function view(self)
    local buttons = ui.row { style = "dialog_buttons" }
    for index, option in ipairs(dialog.buttons) do
      local value, text = base.choice(option)
      local own = type(option) == "table" and not getmetatable(option) and option or {}
      local function choose()
        self:close(value)
      end
      buttons:add(
        ui.button { name = own.name, text = text, style = own.style or index == 1 and "primary", on_click = choose }
      )
    end
    local box = ui.column {
      style = "dialog",
      enter = { scale = 0.94, duration = 0.14, easing = "ease_out" },
      dialog.title and ui.text { text = dialog.title, style = "dialog_title" },
      dialog.text and ui.text { text = dialog.text },
      dialog.view and dialog.view(self),
      buttons,
    }
    return ui.view { style = "scrim", enter = { opacity = 0, duration = 0.14 }, box }
  end
  return ui.push { view = view, cancelable = dialog.cancelable, on_close = dialog.on_close }
end

---Shows text, or what `{ view = function }` makes, while the view is hovered or has the keys' or the pad's focus.
---@param view any
---@param content any
---@return any view
function popups.tooltip(view, content)
  local pending
  local function show()
    local _, _, width, height = view:rect()
    local x, top = view:to_canvas(width / 2, 0)
    local _, bottom = view:to_canvas(width / 2, height)
    local is_below = bottom < ui.metrics.height * 0.7
    local inner = type(content) == "table" and not getmetatable(content) and content.view()
      or ui.text { text = content }
    local box =
      { style = "tooltip", anchor = { 0.5, is_below and 0 or 1 }, enter = { opacity = 0, duration = 0.1 }, inner }
    local tip = ui.view(floating(box, x, is_below and bottom + GAP or top - GAP))
    ui.overlay {
      above = true,
      view = function()
        return tip
      end,
    }
  end
  local function hide()
    if pending and pending:alive() then
      pending:destroy()
    end
  end
  local function wait()
    hide()
    -- The timer, and the tip that it makes, end with this; and this ends with the view.
    view:own(function()
      pending = ui.view {}
    end)
    pending:own(function()
      ui.after(TOOLTIP_DELAY, show)
    end)
  end
  view:on("enter", wait)
  view:on("focus", function()
    return ui.input.device ~= "mouse" and wait()
  end)
  for _, name in ipairs { "leave", "blur", "pointer_down" } do
    view:on(name, hide)
  end
  return view
end

local toasts

---A short message that goes away by itself, and outlasts the menu that shows it.
---@param text any
---@param given? { duration?: number, style?: string }
---@return any view
function popups.toast(text, given)
  local toast = options.copy(
    { duration = TOAST_SECONDS, style = "toast" },
    given,
    { duration = "number", style = "string" },
    "ui.toast"
  )
  if not (toasts and toasts.root:alive()) then
    ui.detach(function()
      toasts = ui.overlay {
        above = true,
        view = function()
          return ui.column { style = "toasts" }
        end,
      }
    end)
  end
  local view = toasts.root:add(ui.view {
    style = toast.style,
    enter = { opacity = 0, translate_y = 12, duration = 0.18, easing = "ease_out" },
    exit = { opacity = 0, duration = 0.25 },
    ui.text { text = text },
  })
  view:own(function()
    ui.after(toast.duration, function()
      view:dismiss()
    end)
  end)
  local shown = toasts.root:children()
  if #shown > MOST_TOASTS then
    shown[1]:destroy()
  end
  return view
end

return popups
