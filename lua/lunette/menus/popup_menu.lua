-- Opens the menu of items that a popup, a dropdown, a context menu or a submenu is.
local floating = require("lunette.controls.floating")
local native = require("lunette.native")
local options = require("lunette.options")
local ui = require("lunette")

local OPTIONS = {
  items = "any",
  x = "number",
  y = "number",
  below = "view",
  owner = "view",
  index = "integer",
  virtual = "boolean",
  on_item_select = "function",
}

local popup_menu = {}

---@class lunette.Popup
---@field items any
---@field index? integer
---@field is_long? boolean only the items in sight get rows
---@field on_item_select? fun(menu: any, item: any)
---@field opener? any the view that it belongs to, which it does not outlive
---@field placement lunette.Placement
---@field on_create? fun(items: lunette.Items)
---@field on_close? fun()
---@field watch_outside? fun(backdrop: any, box: any) listens around the box, where a press would otherwise close it

---@param popup lunette.Popup
---@return any menu
function popup_menu.open(popup)
  local update_place
  local function view(menu, list)
    list.gap = 0
    local box = popup.is_long and list or ui.scroll { style = "popup", list }
    box.enter = { opacity = 0, duration = 0.08 }
    local backdrop = ui.view { width = "100%", height = "100%", focus_trap = true, box }
    popup.placement.player = select(2, native.popup_facts(menu))
    update_place = floating.keep_placed(box, popup.placement)
    if popup.watch_outside then
      popup.watch_outside(backdrop, box)
    else
      backdrop:on("pointer_down", function(event)
        if event.target == backdrop then
          menu:close()
        end
      end)
    end
    return backdrop
  end
  return native.push_popup {
    items = popup.items,
    index = popup.index,
    item_style = "popup_item",
    close_on_select = "self",
    view = view,
    on_item_select = popup.on_item_select,
    on_create = function(menu)
      local items = getmetatable(menu).items
      items.is_popup, items.is_long = true, popup.is_long
      items.leaves_focus = not native.popup_facts(menu)
      if popup.on_create then
        popup.on_create(items)
      end
    end,
    on_load = function()
      update_place()
    end,
    on_update = function(menu)
      if popup.opener and not popup.opener:alive() then
        menu:close()
      end
    end,
    on_close = popup.on_close,
  }
end

---ui.popup: a menu of items at a point, or under a view. A click beside it closes it.
---@param given table
---@return any menu
function popup_menu.popup(given)
  local popup = options.copy({ items = {} }, given, OPTIONS, "ui.popup")
  local x, y = popup.x or 0, popup.y or 0
  if popup.below and (popup.x or popup.y) then
    ui.raise("ui.popup goes either `below` a view, or at `x` and `y`")
  elseif x ~= x or y ~= y then
    ui.raise("ui.popup: `x` or `y` is not a number")
  end
  local placement = popup.below and floating.below(popup.below) or floating.at(x, y)
  placement.view = popup.owner or placement.view
  return popup_menu.open {
    items = popup.items,
    index = popup.index,
    is_long = popup.virtual,
    on_item_select = popup.on_item_select,
    opener = popup.owner,
    placement = placement,
  }
end

return popup_menu
