-- Opens and closes the submenus of an item menu.
-- Each is a popup on top of the stack. The menus under it hear nothing, so it tells them of the pointer.
local base = require("lunette.controls.base")
local floating = require("lunette.controls.floating")
local native = require("lunette.native")
local options = require("lunette.options")
local popup_menu = require("lunette.menus.popup_menu")
local ui = require("lunette")

local HOVER_SECONDS = 0.15 -- passing over an item does not open it
local GRACE_SECONDS = 0.3 -- how long the pointer may rest on another item, on its way to the submenu
local AIM_SLACK = 16
local BOX_INSET = 5 -- a popup's border and padding
local OPEN_STYLES = { menu_item = "menu_item_on", popup_item = "popup_item_on" }

local submenus = {}

---Closes all that is open above these items.
---@param items lunette.Items
function submenus.close(items)
  local child = items.child
  if child then
    submenus.close(child)
    child.menu:close()
  end
end

---@param view any
---@param x number
---@param y number
---@return boolean
local function contains(view, x, y)
  local bounds = floating.bounds(view)
  return bounds ~= nil and x >= bounds[1] and y >= bounds[2] and x < bounds[3] and y < bounds[4]
end

---@param view any
---@param x number
---@param y number
---@return boolean is_in_sight the point is in the view, and no view around it cuts it off there
local function shows_at(view, x, y)
  local outer = view:parent()
  while outer do
    if (outer.clip or native.kind_of(outer) == "scroll") and not contains(outer, x, y) then
      return false
    end
    outer = outer:parent()
  end
  return contains(view, x, y)
end

---@param items lunette.Items? the first menu to search; its parents follow
---@param event any
---@return lunette.Items? menu that is under the pointer
---@return lunette.Entry? entry that is, if it can be chosen and is not open already
local function under_pointer(items, event)
  while items and not (items.list_view:alive() and shows_at(items.list_view, event.x, event.y)) do
    items = items.parent
  end
  if not items then
    return nil
  end
  for row, entry in pairs(items.entries) do
    if contains(row, event.x, event.y) then
      local is_open = items.child and items.child.opener == entry
      return items, not (is_open or row.disabled) and entry or nil
    end
  end
  return items
end

---@param event any a move of the pointer
---@param box any
---@return boolean is_heading going straight on, the pointer would reach the box
local function is_heading_for(event, box)
  local left, top, width, height = box:rect()
  local steps = ((event.x < left and left or left + width) - event.x) / event.dx
  local arrival = event.y + event.dy * steps
  return event.dx ~= 0 and steps >= 0 and arrival >= top - AIM_SLACK and arrival <= top + height + AIM_SLACK
end

---@param parent lunette.Items
---@param backdrop any
---@param box any
local function watch_outside(parent, backdrop, box)
  local grace
  backdrop:on("pointer_move", function(event)
    if grace then
      grace:cancel()
    end
    if event.target ~= backdrop or ui.input.device == "touch" then
      return
    end
    local items, entry = under_pointer(parent, event)
    if not (items and entry) then
      return
    end
    local function switch()
      if entry.row:alive() then
        submenus.close(items)
        items:activate(entry.index:get())
        submenus.hover(items, entry)
      end
    end
    if is_heading_for(event, box) then
      grace = ui.after(GRACE_SECONDS, switch)
    else
      switch()
    end
  end)
  backdrop:on("pointer_down", function(event)
    if event.target == backdrop and not under_pointer(parent, event) then
      local root = parent:root()
      submenus.close(root)
      if root.is_popup then
        root.menu:close()
      end
    end
  end)
  backdrop:on("click", function(event)
    if event.target == backdrop then
      local items, entry = under_pointer(parent, event)
      if items and entry then
        submenus.close(items)
        items:select(entry)
      end
    end
  end)
end

---@param items lunette.Items
---@param entry lunette.Entry
---@return lunette.Placement
local function placement_of(items, entry)
  local target = floating.beside(entry.row)
  if items.definition.arrange == "horizontal" then
    return { target = target, view = entry.row, side = "bottom", keeps_axis = true }
  end
  local side = base.mirrored(entry.row, "right")
  return { target = target, view = entry.row, side = side, gap = BOX_INSET + 2, shift = -BOX_INSET }
end

---@param items lunette.Items
---@param entry lunette.Entry whose item has `items`
function submenus.open(items, entry)
  submenus.close(items)
  local row, source = entry.row, entry.item.items
  if options.is_callable(source) then
    local where = native.place(source) .. "the result of `items`"
    source = options.check(source(items:root().menu, entry.item), "list|state", where)
  end
  local open_style = OPEN_STYLES[entry.style]
  local function set_style(style)
    if open_style and row:alive() then
      row.style = style
    end
  end
  popup_menu.open {
    items = source,
    opener = row,
    placement = placement_of(items, entry),
    watch_outside = function(backdrop, box)
      watch_outside(items, backdrop, box)
    end,
    on_create = function(child)
      child.parent, child.opener, child.place = items, entry, items.place
      items.child = child
    end,
    on_close = function()
      items.child = nil
      set_style(entry.style)
    end,
  }
  set_style(open_style)
end

---The mouse is on an item. If that has a submenu and the mouse stays, it opens.
---@param items lunette.Items
---@param entry lunette.Entry
function submenus.hover(items, entry)
  if not entry:has_submenu() or (entry.hover_timer and entry.hover_timer:alive()) then
    return
  end
  entry.row:own(function()
    entry.hover_timer = ui.after(HOVER_SECONDS, function()
      if items:is_on_top() and items:index() == entry.index:get() then
        submenus.open(items, entry)
      end
    end)
  end)
end

return submenus
