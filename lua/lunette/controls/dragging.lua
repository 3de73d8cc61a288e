-- Drag and drop, by pointer, keys or pad: ui.draggable and ui.drop_zone.
local base = require("lunette.controls.base")
local options = require("lunette.options")
local ui = require("lunette")

local THRESHOLD = 6

---@class lunette.Drag
---@field source any
---@field data any
---@field ghost any what is carried; all that the drag makes ends with it
---@field zone? any
---@field highlight? any
---@field follows_focus? boolean
---@field on_end? fun(dropped: boolean)

---@type table<any, { accepts?: (fun(data: any): boolean), on_drop: function }>
local zones = {}
---@type lunette.Drag?
local current

---@param drag lunette.Drag
---@param view any
---@param x number
---@param y number
local function carry(drag, view, x, y)
  drag.ghost.translate_x, drag.ghost.translate_y = x, y
  while
    view and not (zones[view] and not view.disabled and (not zones[view].accepts or zones[view].accepts(drag.data)))
  do
    view = view:parent()
  end
  if view ~= drag.zone and drag.highlight then
    drag.highlight:destroy()
  end
  if view ~= drag.zone then
    drag.zone, drag.highlight = view, view and view:add(ui.view { style = "drop_highlight" })
  end
end

---@param drag lunette.Drag
---@param drops boolean
local function finish(drag, drops)
  local zone = drops and drag.zone and zones[drag.zone]
  drag.ghost:destroy()
  if zone then
    zone.on_drop { data = drag.data, source = drag.source, target = drag.zone }
  end
  ui.cue(zone and "select" or "cancel")
  if drag.on_end then
    drag.on_end(zone and true or false)
  end
end

---@param source any
---@param given table
---@return lunette.Drag
local function begin(source, given)
  local _, _, width, height = source:rect()
  local drag = { source = source, data = base.read(given.data), on_end = given.on_end }
  source:own(function()
    drag.ghost = ui.overlay({
      above = true,
      view = function()
        local look = given.preview and given.preview(drag.data)
          or ui.view { style = "drag_preview", width = width, height = height }
        return ui.view { style = "drag_ghost", look }
      end,
    }).root
  end)
  local connection = base.outermost(source):on("action", function(event)
    if event.action == "cancel" or event.action == "confirm" or event.action == "grab" then
      event:stop()
      if drag.follows_focus then
        carry(drag, ui.focused(), 0, 0)
      end
      return event.repeats or finish(drag, event.action ~= "cancel")
    end
  end)
  drag.ghost:own(function()
    ui.cleanup(function()
      connection:disconnect()
      current = current ~= drag and current or nil
      return drag.highlight and drag.highlight:destroy()
    end)
  end)
  current = drag
  return drag
end

-- What is carried goes where the focus goes.
---@param drag lunette.Drag
local function follow_focus(drag)
  drag.follows_focus = true
  local function follow()
    local view = ui.focused()
    if view and base.outermost(view) ~= base.outermost(drag.source) then
      finish(drag, false)
    elseif view then
      local _, _, width, height = view:rect()
      carry(drag, view, view:to_canvas(width * 0.75, height * 0.25))
    end
  end
  drag.ghost:own(function()
    ui.on("frame", follow)
  end)
  follow()
end

local dragging = {}

---@param view any
---@param given { data?: any, preview?: (fun(data: any): any), on_end?: fun(dropped: boolean) }
---@return any view
function dragging.draggable(view, given)
  given = options.copy({}, given, { data = "any", preview = "function", on_end = "function" }, "ui.draggable")
  local from, drag
  view.focusable = true
  view:on("pointer_down", function(event)
    from, drag = event, nil
  end)
  view:on("drag", function(event)
    if not drag and not current and from and math.abs(event.x - from.x) + math.abs(event.y - from.y) >= THRESHOLD then
      drag = begin(view, given)
      view:capture_pointer()
    end
    if drag and drag == current then
      carry(drag, ui.view_at(event.x, event.y), event.x, event.y)
    end
  end)
  view:on("pointer_up", function(event)
    return drag and drag == current and event.button == "left" and finish(drag, not event.cancelled)
  end)
  view:on("action", function(event)
    if
      not current
      and not event.repeats
      and (event.action == "grab" or event.action == "confirm" and not view.on_click)
    then
      event:stop()
      follow_focus(begin(view, given))
      ui.cue("select")
    end
  end)
  return view
end

---@param view any
---@param given { accepts?: (fun(data: any): boolean), on_drop: fun(event: { data: any, source: any, target: any }) }
---@return any view
function dragging.drop_zone(view, given)
  zones[view] = options.copy(
    { on_drop = function() end },
    given,
    { accepts = "function", on_drop = "function" },
    "ui.drop_zone"
  )
  view.focusable = true
  view:own(function()
    ui.cleanup(function()
      zones[view] = nil
    end)
  end)
  return view
end

return dragging
