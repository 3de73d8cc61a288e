---@meta _
-- Lists and templates.

---@class lunette
local ui = {}

---Says where a property of a data template gets its value.
---@class ui.Bind
---@field source? string A dotted path in the item; "#" is its index.
---@field bind? string A path in `ui.data`.
---@field target string A property of the root, or "name.property"; or a part of one, as in "box.shadow.blur".
---@field convert? table|fun(value: any, item: any): any A function of the value, or a table to look it up in.
---@field tr? string Instead of `convert`, the key of a translation.
---@field format? string Text in which `{{}}` is the value, and `{{path}}` a member of it.

---@class ui.ListProps: ui.Props
---@field source? any The items: a list, or a state or a function that gives one.
---@field count? integer|ui.Source In place of a source: the items are the numbers up to this.
---@field key? string|fun(item: any): any A dotted path or a function that tells which item is which.
---@field template ui.Template|fun(item: any, index: ui.State): ui.View Makes the row of an item.
---@field binds? ui.Bind[] What a data template takes from each item.
---@field otherwise? ui.Template Shown while there are no items.

---Keeps a row for each item.
---@param props ui.ListProps
---@return ui.View
function ui.list(props) end

---@class ui.VirtualListProps: ui.ListProps
---@field item_height? number The height of every row. Without it, rows are measured.
---@field item_width? number Makes a grid with as many columns of this width as fit.

---A scroll view that holds only the rows in sight.
---@param props ui.VirtualListProps
---@return ui.View
function ui.virtual_list(props) end

---@class ui.ShowProps: ui.Props
---@field when any A value, or a state or a function that gives one.
---@field view? ui.Template What shows while `when` is truthy. It gets that value.
---@field otherwise? ui.Template What shows while it is not.
---@field keyed? boolean Each new value of `when` builds `view` again.

---Builds `view` while `when` is truthy, and `otherwise` while it is not.
---@param props ui.ShowProps
---@return ui.View
function ui.show(props) end

---Registers a template under a name, which `ui.create`, view files and other mods can use as a type.
---@param name string
---@param definition ui.Template
function ui.template(name, definition) end

---Makes a view of any type, such as `"text"`, `"list"` or a registered template.
---@param type string
---@param props? table
---@return ui.View
function ui.create(type, props) end

---Makes a view from a view file of the mod.
---@param path string a JSON file that holds a data template
---@param props? table
---@return ui.View
function ui.load_view(path, props) end
