---@meta _
-- Lists and templates.

---@class lunette
local ui = {}

---@class ui.Bind
---@field source? string A dotted path in the item; "#" is its index.
---@field bind? string A path in `ui.data`.
---@field target string A property of the root, or "name.property"; or a part of one, as in "box.shadow.blur".
---@field convert? table|fun(value: any, item: any): any
---@field tr? string Instead of `convert`, the key of a translation.
---@field format? string

---@class ui.ListProps: ui.Props
---@field source? any
---@field count? integer|ui.Source In place of a source: the items are the numbers up to this.
---@field key? string|fun(item: any): any
---@field template ui.Template|fun(item: any, index: ui.State): ui.View
---@field binds? ui.Bind[]
---@field otherwise? ui.Template Shown while there are no items.

---Keeps a row for each item.
---@param props ui.ListProps
---@return ui.View
function ui.list(props) end

---@class ui.VirtualListProps: ui.ListProps
---@field item_height? number
---@field item_width? number

---A scroll view that holds only the rows in sight.
---@param props ui.VirtualListProps
---@return ui.View
function ui.virtual_list(props) end

---@class ui.ShowProps: ui.Props
---@field when any
---@field view? ui.Template
---@field otherwise? ui.Template
---@field keyed? boolean Each new value of `when` builds `view` again.

---Builds `view` while `when` is truthy, and `otherwise` while it is not.
---@param props ui.ShowProps
---@return ui.View
function ui.show(props) end

---Registers a type.
---@param name string
---@param definition ui.Template
function ui.template(name, definition) end

---Makes a view of any type, such as `"text"`, `"list"` or a registered template.
---@param type string
---@param props? table
---@return ui.View
function ui.create(type, props) end

---Makes a view from a view file of the mod.
---@param path string of a JSON view file
---@param props? table
---@return ui.View
function ui.load_view(path, props) end
