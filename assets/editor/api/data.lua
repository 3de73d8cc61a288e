---@meta _
-- Data.

---@class lunette
local ui = {}

---One value that bindings and effects can follow, from `ui.state`, `ui.computed` or `ui.bind`.
---@class ui.State
local State = {}

---Gives the value. The binding or the effect that is running comes to depend on it.
---@return any
function State:get() end

---Changes the value. What depends on it runs later in the frame.
---@param value any
function State:set(value) end

---A value that bindings and effects can follow. A table is held as it is.
---@param value? any
---@return ui.State
function ui.state(value) end

---A value that is worked out when it is read and something that it read has changed.
---@param compute fun(): any
---@return ui.State
function ui.computed(compute) end

---Runs the function now, and again whenever something that it read changes.
---@param body function
function ui.effect(body) end

---Has the function called when the current owner ends, or before the current effect runs again.
---@param body function
function ui.cleanup(body) end

---Calls the function without depending on what it reads.
---@param body function
---@return any ...
function ui.untrack(body, ...) end

---Calls the function. What it makes belongs to the mod, and so outlasts the running menu.
---@param body function
---@return any ...
function ui.detach(body, ...) end

---Makes a deep copy of a table, whose keys bindings and effects can follow one by one.
---@generic T: table
---@param values T
---@return T
function ui.observable(values) end

---Gives a state for a dotted path in an observable, a state or an item. A path alone is one in `ui.data`.
---@param root any
---@param path? string|integer
---@return ui.State
function ui.bind(root, path) end

---Inserts into an observable list, as `table.insert` does.
---@param list any
---@param position integer
---@param value any
---@overload fun(list: any, value: any)
function ui.insert(list, position, value) end

---Removes `count` items from an observable list, as `table.remove` removes one.
---@param list any
---@param position? integer
---@param count? integer
---@return any
function ui.remove(list, position, count) end

---Sorts a list in place.
---@param list any
---@param order? string|table|fun(a: any, b: any): any a field's name, as for `table.sort`, or keys as for `ui.sorted`
function ui.sort(list, order) end

---A read-only list of the source's items in order, which follows the source item by item.
---@param source any
---@param order? any a path, a function, `{ by =, descending = }`, a list of those, or a state that holds one
---@return any
function ui.sorted(source, order) end

---A read-only list of the items that pass the test, which follows the source item by item.
---@param source any
---@param test any a function, a path, `{ search =, by = }`, or a state that holds one
---@return any
function ui.filtered(source, test) end

---Replaces all that an observable holds.
---@param observable any
---@param values table
function ui.assign(observable, values) end
