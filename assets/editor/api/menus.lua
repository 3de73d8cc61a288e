---@meta _
-- Menus.

---@class lunette
local ui = {}

---An open menu. It also has the fields of its definition.
---@class ui.Menu
---@field player? integer Whose own menu it is.
---@field name string
---@field state any
---@field args any
---@field root ui.View
---@field reloaded boolean
---@field items any
---@field index integer Of the active item.
---@field close fun(self: ui.Menu, result?: any)
---@field [string] any

---@alias ui.ItemHook fun(self: ui.Menu, item: any): any

---@class ui.Item
---@field text? ui.Text
---@field name? string
---@field value? any The menu's result, if selecting it closes that.
---@field icon? string|ui.Source
---@field disabled? boolean|ui.Source
---@field checked? boolean|ui.Source Shows a tick while it is true.
---@field separator? boolean It is a line between items.
---@field items? (ui.Item|string)[]|ui.State|fun(self: ui.Menu, item: any): any Its submenu.
---@field style? string|ui.Props
---@field view? fun(self: ui.Menu, item: any): ui.View
---@field close_on_select? "self"|"all"|false
---@field on_create? ui.ItemHook
---@field on_activate? ui.ItemHook
---@field on_deactivate? ui.ItemHook
---@field on_select? ui.ItemHook

---@class ui.MenuDefinition
---@field name? string
---@field state? table Each push gets a copy, which lasts through reloads.
---@field view? fun(self: ui.Menu, items: ui.View): ui.View
---@field cancelable? boolean
---@field exclusive? boolean Hides all that is under it.
---@field cursors? "shared"|"each" Whether the players move one focus, or one each.
---@field sample_args? table What `lunette check` opens it with.
---@field items? (ui.Item|string)[]|ui.State|fun(self: ui.Menu): any
---@field title? ui.Text
---@field arrange? "vertical"|"horizontal"|"grid"
---@field columns? integer
---@field index? integer
---@field wrap? boolean
---@field item_style? string|ui.Props
---@field close_on_select? "self"|"all"
---@field on_move? fun(self: ui.Menu, direction: "left"|"right"|"up"|"down", index: integer): integer|false|nil
---@field on_item_create? ui.ItemHook
---@field on_item_activate? ui.ItemHook
---@field on_item_deactivate? ui.ItemHook
---@field on_item_select? ui.ItemHook
---@field on_create? fun(self: ui.Menu)
---@field on_load? fun(self: ui.Menu)
---@field on_update? fun(self: ui.Menu, dt: number)
---@field on_fixed_update? fun(self: ui.Menu, dt: number)
---@field on_pause? fun(self: ui.Menu)
---@field on_resume? fun(self: ui.Menu, result: any)
---@field on_close? fun(self: ui.Menu, result: any): number? May return seconds to wait.
---@field on_before_destroy? fun(self: ui.Menu)
---@field on_release? fun(self: ui.Menu)

---Defines a menu.
---@param definition ui.MenuDefinition
---@return ui.MenuDefinition
function ui.menu(definition) end

---Opens a menu on top of the stack. If that fails, it raises an error and nothing changes.
---@param menu ui.MenuDefinition|string
---@param args? any
---@param options? { player?: integer } A menu with no player is everyone's.
---@return ui.Menu
function ui.push(menu, args, options) end

---Opens a menu, then closes the old top.
---@param menu ui.MenuDefinition|string
---@param args? any
---@param options? { player?: integer }
---@return ui.Menu
function ui.replace(menu, args, options) end

---Closes the top menu. The one below gets the result in `on_resume`.
---@param result? any
function ui.pop(result) end

---Closes that menu, or the top one, and all below it.
---@param menu? ui.Menu
---@param result? any
function ui.close_all(menu, result) end

---Gives the top menu. The read is tracked.
---@param player? integer
---@return ui.Menu menu or nil
function ui.top(player) end

---Counts the open menus. The read is tracked.
---@param player? integer
---@return integer
function ui.depth(player) end

---@class ui.Overlay
---@field name? string
---@field state any
---@field root ui.View
---@field close fun(self: ui.Overlay)

---@class ui.OverlayDefinition
---@field view fun(self: ui.Overlay): ui.View
---@field name? string
---@field state? table
---@field above? boolean Over the menus, instead of under them.
---@field on_update? fun(self: ui.Overlay, dt: number)

---A layer that is not modal.
---@param definition ui.OverlayDefinition
---@return ui.Overlay
function ui.overlay(definition) end
