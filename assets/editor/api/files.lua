---@meta _
-- Files and saves.

---@class lunette
local ui = {}

---A text file of the mod's, as UTF-8 with "\n" at the ends of its lines.
---@param path string
---@return string? text, string? message
function ui.read(path) end

---A JSON file of the mod's, as plain tables.
---@param path string
---@return any data, string? message
function ui.read_json(path) end

---Writes a save of this mod, whole or not at all.
---@param name string
---@param model any a model, an observable or a plain table
---@return true? ok, string? message
function ui.save(name, model) end

---Fills the model in place with all that is good in the save. With `true`, a message names the bad values.
---With only a name, it gives the plain data that was saved, or false.
---@param name string
---@param model? any a model, an observable or a plain table
---@return any found, string? message
function ui.restore(name, model) end
