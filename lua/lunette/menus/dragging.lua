-- ui.draggable and ui.drop_zone. The core carries the drag, so that it can cross from one mod to another.
local base = require("lunette.controls.base")
local native = require("lunette.native")
local ui = require("lunette")

local THRESHOLD = 6
local DRAGGABLE_OPTIONS = { data = "any", preview = "function", on_end = "function" }
local DROP_ZONE_OPTIONS = { accepts = "function", on_drop = "function" }
local DRAG_EVENTS = { "pointer_down", "drag", "pointer_up", "action" }
local NO_OPTIONS = {}

---@class lunette.Draggable
---@field data? any
---@field preview? fun(data: any): any
---@field on_end? fun(dropped: boolean)
---@field press? any the event that may turn into a drag

---@param source any
---@param given lunette.Draggable
---@param data any
---@return any view that owns all that the preview makes
local function make_preview(source, given, data)
  local _, _, width, height = source:rect()
  local box = ui.view {}
  box:own(function()
    local look = given.preview and given.preview(data)
    box:add(look or ui.view { style = "drag_preview", width = width, height = height })
  end)
  return box
end

---@param source any
---@param given lunette.Draggable
---@param follows_focus boolean
---@return boolean has_begun
local function begin(source, given, follows_focus)
  local data = base.read(given.data)
  if given.data ~= nil and not data then
    return false
  end
  if not native.make_way_for_drag(source) then
    return false
  end
  source:own(function()
    if not follows_focus then
      source:capture_pointer()
    end
    native.begin_drag(source, make_preview(source, given, data), data, given.on_end, follows_focus)
  end)
  return true
end

---@param draggable lunette.Draggable
---@param event any
local function hear(draggable, event)
  local view, press = event.view, draggable.press
  if event.type == "pointer_down" and event.button == "left" then
    draggable.press = event
  elseif event.type == "drag" then
    if press and math.abs(event.x - press.x) + math.abs(event.y - press.y) >= THRESHOLD then
      draggable.press = nil
      begin(view, draggable, false)
    end
  elseif event.type == "pointer_up" and event.button == "left" then
    native.release_drag(view, not event.cancelled)
  elseif event.type == "action" then
    local grabs = event.action == "grab" or event.action == "confirm" and not view.on_click
    if grabs and not event.repeats and begin(view, draggable, true) then
      event:stop()
      ui.cue("select")
    end
  end
end

local dragging = {}

---@param view any
---@param given lunette.Draggable
---@return any view
function dragging.draggable(view, given)
  ui.expect(view, "view", "ui.draggable")
  given = ui.expect(given, DRAGGABLE_OPTIONS, "ui.draggable") or NO_OPTIONS
  local draggable = { data = given.data, preview = given.preview, on_end = given.on_end }
  view.focusable = true
  view:on(DRAG_EVENTS, function(event)
    hear(draggable, event)
  end)
  return view
end

---@param view any
---@param given { accepts?: (fun(data: any): boolean), on_drop: fun(event: { data: any, source: any, target: any }) }
---@return any view
function dragging.drop_zone(view, given)
  ui.expect(view, "view", "ui.drop_zone")
  given = ui.expect(given, DROP_ZONE_OPTIONS, "ui.drop_zone") or NO_OPTIONS
  local on_drop = given.on_drop
  local function drop(data, source)
    if on_drop then
      -- What the handler makes, such as a timer, ends with the zone's menu or overlay.
      base.outermost(view):own(function()
        on_drop { data = data, source = source, target = view }
      end)
    end
  end
  view.focusable = true
  view:own(native.add_drop_zone, view, given.accepts, drop)
  return view
end

return dragging
