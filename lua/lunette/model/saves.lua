-- Models as JSON, and in the mod's storage.
local definition = require("lunette.model.definition")
local native = require("lunette.native")

-- What this script knows of each save: the fingerprint of the text that it last restored whole or wrote; or
-- UNREAD, if the last restore did not get all of it. ui.save keeps a copy of such a save before it replaces it.
---@type table<string, integer|false>
local known = {}
local UNREAD = false

local saves = {}

---@param value any a model
---@return string
function saves.to_json(value)
  if not native.type_of(value) then
    definition.check(value, "ui.to_json")
  end
  local text, problem = native.to_json(value)
  return text or native.raise(problem)
end

---@param target any what ui.model returned, for a new model; or a model, which is filled in place
---@param text string
---@return any? value, string? message
function saves.from_json(target, text)
  local is_type = getmetatable(target) == "lunette.model"
  if not (is_type or native.type_of(target)) or type(text) ~= "string" then
    native.raise("ui.from_json takes what ui.model returned, or a model to fill; and a string")
  elseif is_type then
    return native.from_json(definition.shape_of(target), text)
  end
  return native.from_json(definition.shape_of(definition.check(target, "ui.from_json")), text, target)
end

---@param name any
---@param caller string
local function check_name(name, caller)
  if type(name) ~= "string" or name:find("\0", 1, true) then
    native.raise(caller .. " takes the name of a save, and a model or a table")
  end
end

---@param value any
---@return boolean is_plain it is a plain table, or an observable that has no model
local function is_plain_data(value)
  return type(value) == "table" and not getmetatable(value) or native.is_observable(value) and not native.type_of(value)
end

---@param name string
---@return table|false|nil data, string? message
local function read_plain(name)
  known[name] = UNREAD
  local fingerprint, data = native.restore_plain(name)
  if fingerprint == nil then
    return nil, data
  end
  known[name] = fingerprint or nil
  return fingerprint and data
end

---Names that the save lacks keep their values, which so serve as defaults. A list is replaced whole.
---@param name string
---@param target table
---@return boolean? found, string? message
local function restore_plain(name, target)
  local data, problem = read_plain(name)
  if not data then
    return data, problem
  end
  for index = #target, 1, -1 do
    target[index] = data[index]
  end
  for key, value in pairs(data) do
    target[key] = value
  end
  return true
end

---Fills the model in place with all that is good in the save. After a failure it is as it was.
---@param name string
---@param value any a model or a table; without one, the save's plain data is the result
---@return any found, string? message of the failure, or of the bad values that were left out
function saves.restore(name, value)
  check_name(name, "ui.restore")
  if value == nil then
    return read_plain(name)
  elseif is_plain_data(value) then
    return restore_plain(name, value)
  end
  local shape = definition.shape_of(definition.check(value, "ui.restore"))
  known[name] = UNREAD -- in case the script is stopped before the answer comes
  local fingerprint, problem = native.restore(name, value, shape)
  if not problem then
    known[name] = fingerprint or nil
  end
  return fingerprint and true, problem
end

---@param name string
---@param value any a model or a table
---@return true? saved, string? message
function saves.save(name, value)
  check_name(name, "ui.save")
  local shape = not is_plain_data(value) and definition.shape_of(definition.check(value, "ui.save")) or nil
  local fingerprint, problem, copy = native.save(name, value, shape, known[name])
  if not fingerprint then
    return nil, ("cannot save '%s': %s"):format(name, problem)
  end
  known[name] = fingerprint
  if copy then
    native.report(
      ("the save that is being replaced could not be loaded, and is kept as '%s': %s"):format(copy, problem)
    )
  end
  return true
end

---Writes only the fields that have changed, and leaves the others as they are stored.
---@param name string
---@param value any a model that has no migration
---@param before string its JSON when it was last saved or restored
---@return true? saved, string? message
function saves.save_changes(name, value, before)
  local shape = definition.shape_of(definition.check(value, "ui.settings"))
  local is_saved, detail = native.save_changes(name, value, shape, before)
  if not is_saved then
    return nil, ("cannot save '%s': %s"):format(name, detail)
  end
  if detail and known[name] ~= UNREAD then
    native.report(("a part of '%s' could not be loaded, and the file is kept as '%s'"):format(name, detail))
  end
  return true
end

return saves
