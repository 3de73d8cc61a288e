---@meta _
-- Menus.

---@class lunette
local ui = {}

---An open menu. It also has the fields of its definition.
---@class ui.Menu
---@field player? integer The player whose own menu it is, or nil if it is everyone's.
---@field name string The name in its definition.
---@field state any Its observable data.
---@field args any What it was pushed with.
---@field root ui.View The view that its `view` function returned.
---@field reloaded boolean Whether a reload of its mod has built it again.
---@field items any The items of an item menu, as an observable list.
---@field index integer The number of the active item.
---@field close fun(self: ui.Menu, result?: any) Closes it, with a result for the menu below.
---@field [string] any The fields of its definition, and your own.

---A function that an item menu calls for one of its items.
---@alias ui.ItemHook fun(self: ui.Menu, item: any): any

---Returns the index of the item to move to, `false` to stay, or nil for the usual move.
---@alias ui.MoveHook fun(self: ui.Menu, direction: "left"|"right"|"up"|"down", index: integer): integer|false|nil

---One choice in an item menu, a popup or a context menu.
---@class ui.Item
---@field text? ui.Text What it says.
---@field name? string The name of its view, and the menu's result if it has no `value`.
---@field value? any The menu's result, if selecting it closes that.
---@field icon? string|ui.Source The image before its text.
---@field disabled? boolean|ui.Source It cannot be chosen, and the focus passes over it.
---@field checked? boolean|ui.Source Shows a tick while it is true.
---@field separator? boolean It is a line between items.
---@field items? (ui.Item|string)[]|ui.State|fun(self: ui.Menu, item: any): any Its submenu.
---@field style? string|ui.Props The style of its view.
---@field view? fun(self: ui.Menu, item: any): ui.View Makes content of your own, which goes before the text.
---@field close_on_select? "self"|"all"|false What choosing it closes, in place of the menu's setting.
---@field on_create? ui.ItemHook Is called when its view has been made.
---@field on_activate? ui.ItemHook Is called when the player moves to it.
---@field on_deactivate? ui.ItemHook Is called when the player moves away from it.
---@field on_select? ui.ItemHook Is called when the player chooses it.

---Describes a menu. It needs a `view` or `items`, and any other field is your own.
---@class ui.MenuDefinition
---@field name? string The name by which `ui.push`, the game and other mods know it.
---@field state? table Each push gets a copy, which lasts through reloads.
---@field view? fun(self: ui.Menu, items: ui.View): ui.View Builds its root view. An item menu passes its list too.
---@field cancelable? boolean With `false`, Escape and a pad's B do not close it.
---@field exclusive? boolean Hides all that is under it.
---@field cursors? "shared"|"each" Whether the players move one focus, or one each.
---@field sample_args? table What `lunette check` opens it with.
---@field items? (ui.Item|string)[]|ui.State|fun(self: ui.Menu): any The choices of an item menu.
---@field title? ui.Text A heading above the items.
---@field arrange? "vertical"|"horizontal"|"grid" How the items are laid out.
---@field columns? integer The number of columns of a grid of items.
---@field index? integer The item that is active at first.
---@field wrap? boolean With `false`, the focus stops at the first and the last item.
---@field item_style? string|ui.Props The style of every item.
---@field close_on_select? "self"|"all" Whether a choice closes this menu, or all those below it too.
---@field on_move? ui.MoveHook Decides where a direction leads.
---@field on_item_create? ui.ItemHook Is called after each item's `on_create`.
---@field on_item_activate? ui.ItemHook Is called after each item's `on_activate`.
---@field on_item_deactivate? ui.ItemHook Is called after each item's `on_deactivate`.
---@field on_item_select? ui.ItemHook Is called after each item's `on_select`.
---@field on_create? fun(self: ui.Menu) Is called before `view`.
---@field on_load? fun(self: ui.Menu) Is called after `view`.
---@field on_update? fun(self: ui.Menu, dt: number) Is called once a frame, also while the menu is paused.
---@field on_fixed_update? fun(self: ui.Menu, dt: number) Is called 60 times a second, whatever the frame rate.
---@field on_pause? fun(self: ui.Menu) Is called when another menu opens over it.
---@field on_resume? fun(self: ui.Menu, result: any) Is called with the result of the menu above, when that closes.
---@field on_close? fun(self: ui.Menu, result: any): number? Is called as it closes. It may return seconds to wait.
---@field on_before_destroy? fun(self: ui.Menu) Is called just before its views are destroyed.
---@field on_release? fun(self: ui.Menu) Is called after its views are destroyed.

---Defines a menu, which `ui.push` can then open by its name.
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

---An open overlay.
---@class ui.Overlay
---@field name? string The name in its definition.
---@field state any Its observable data.
---@field root ui.View The view that its `view` function returned.
---@field close fun(self: ui.Overlay) Plays its root's `exit`, and ends it.

---Describes an overlay.
---@class ui.OverlayDefinition
---@field view fun(self: ui.Overlay): ui.View Builds its root view.
---@field name? string The name by which the game and other mods know it.
---@field state? table The data that it starts with.
---@field above? boolean Over the menus, instead of under them.
---@field on_update? fun(self: ui.Overlay, dt: number) Is called once a frame.

---Shows a layer that is not modal, such as a HUD.
---@param definition ui.OverlayDefinition
---@return ui.Overlay
function ui.overlay(definition) end
