---@meta _
-- The game and other mods.

---@class lunette
local ui = {}

---The functions that the game has registered for this mod. Any other name is nil.
---@type table<string, function>
ui.host = {}

---Edits another mod's menu or overlay each time that it is built. The edits are undone if the function fails, or
---when its owner ends.
---@param name string Such as `"game:pause"`.
---@param edit fun(root: ui.View, menu: ui.Menu)
---@return ui.Ticket
function ui.extend(name, edit) end

---Offers values and functions to other mods, until this one is unloaded.
---@param values table<string, any>
function ui.publish(values) end

---What that mod has published; nil if it is not loaded, or has published nothing.
---@param id string
---@return any
function ui.import(id) end
