-- What appears over the screen: ui.popup, ui.context_menu, ui.dialog, ui.tooltip and ui.toast.
local base = require("lunette.controls.base")
local options = require("lunette.options")
local ui = require("lunette")

local TOOLTIP_DELAY, TOAST_SECONDS, MOST_TOASTS, GAP = 0.5, 3, 5, 4

local popups = {}

---Puts a view, or its props, at that point of the canvas, and keeps it on the screen.
---@param props any
---@param x number
---@param y number
---@return table
local function floating(props, x, y)
  local safe = ui.metrics.safe_area
  props.position, props.safe_area, props.left, props.top = "absolute", true, x - safe.left, y - safe.top
  return props
end

---Has a screen reader say a text, which the focus would never reach.
---@param label any
---@return any label
local function spoken(label)
  ui.untrack(function()
    ui.speak(label.text or "")
  end)
  return label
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
        { style = "popup", anchor = { 0, 0 }, min_width = place.width, enter = { opacity = 0, duration = 0.08 }, list },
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
  return ui.push { view = view, cancelable = dialog.cancelable, on_close = dialog.on_close }
end

---Shows a tip beside the view, and keeps it there when the view moves.
---@param view any
---@param content any
local function show_tip(view, content)
  local inner = type(content) == "table" and not getmetatable(content) and content.view() or ui.text { text = content }
  local tip = ui.view { style = "tooltip", enter = { opacity = 0, duration = 0.1 }, inner }
  local function place()
    local _, _, width, height = view:rect()
    local x, top = view:to_canvas(width / 2, 0)
    local _, bottom = view:to_canvas(width / 2, height)
    local is_below = bottom < ui.metrics.height * 0.7
    floating(tip, x, is_below and bottom + GAP or top - GAP)
    tip.anchor = is_below and "top" or "bottom"
  end
  place()
  ui.on("frame", place)
  ui.overlay {
    above = true,
    view = function()
      return tip
    end,
  }
end

---Shows text, or what `{ view = function }` makes, while the view is hovered, is held by a finger, or has the focus of
---the keys or the pad.
---@param view any
---@param content any
---@return any view
function popups.tooltip(view, content)
  local pending
  local function hide()
    if pending and pending:alive() then
      pending:destroy()
    end
  end
  -- What waits for the tip, and the tip itself, end with `pending`; and that ends with the view.
  local function start(waiting)
    hide()
    view:own(function()
      pending = ui.view {}
    end)
    pending:own(waiting)
  end
  local function show()
    start(function()
      show_tip(view, content)
    end)
  end
  local function wait()
    start(function()
      ui.after(TOOLTIP_DELAY, show)
    end)
  end
  -- Whatever hears a long press takes the click away, so this listens only under a finger.
  local function wait_for_long_press()
    local connection = view:on("long_press", show)
    ui.cleanup(function()
      connection:disconnect()
    end)
  end
  view:on("enter", wait)
  view:on("focus", function()
    return ui.input.device ~= "mouse" and wait()
  end)
  view:on("pointer_down", function()
    hide()
    return ui.input.device == "touch" and start(wait_for_long_press)
  end)
  view:on("leave", hide)
  view:on("blur", hide)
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
    spoken(ui.text { text = text }),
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
