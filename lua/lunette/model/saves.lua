-- Models as JSON, and in the mod's storage.
local definition = require("lunette.model.definition")
local native = require("lunette.native")

local MOST_COPIES = 1000

-- What each save held when this script last read or wrote it.
---@type table<string, { text: string, problem: string? }>
local seen = {}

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

---@param model lunette.Model
---@param text string
---@return any? value, string? message
function saves.from_json(model, text)
  if getmetatable(model) ~= "lunette.model" or type(text) ~= "string" then
    native.raise("ui.from_json takes what ui.model returned, and a string")
  end
  return native.from_json(definition.shape_of(model), text, "JSON")
end

---@param name any
---@param caller string
local function check_name(name, caller)
  if type(name) ~= "string" or name:find("\0", 1, true) then
    native.raise(caller .. " takes the name of a save, and a model")
  end
end

---Fills the model in place. After a failure it is as it was.
---@param name string
---@param value any a model
---@return boolean? found, string? message
function saves.restore(name, value)
  check_name(name, "ui.restore")
  local shape = definition.shape_of(definition.check(value, "ui.restore"))
  local text, problem = native.read_save(name)
  if not text then
    return text, problem and ("cannot read the save '%s': %s"):format(name, problem)
  end
  local restored
  restored, problem = native.restore(value, shape, text, name .. ".json")
  seen[name] = { text = text, problem = problem }
  if not restored then
    return nil, problem
  end
  return true
end

---@param name string
---@param text string
---@return string? name of the copy
---@return string? message
local function keep_copy(name, text)
  for number = 1, MOST_COPIES do
    local copy = ("%s.damaged-%d"):format(name, number)
    local there, problem = native.read_save(copy)
    if there == false then
      there, problem = native.write_save(copy, text)
    end
    if there == true or there == text or problem then
      return there and copy or nil, problem
    end
  end
  return nil, "there are too many copies already"
end

-- A save that this model cannot load may be all that is left of someone's game.
---@param name string
---@param shape userdata
---@return string? problem
local function protect_old_save(name, shape)
  local text, problem = native.read_save(name)
  if not text then
    return problem
  end
  local known = seen[name] and seen[name].text == text and seen[name]
  if known then
    problem = known.problem
  else
    problem = select(2, native.from_json(shape, text, name .. ".json"))
  end
  if not problem then
    return nil
  end
  local copy, failure = keep_copy(name, text)
  if copy and not known then
    native.report(
      ("the save that is being replaced could not be loaded, and is kept as '%s': %s"):format(copy, problem)
    )
  end
  return failure and "the old one is damaged, and no copy of it could be kept: " .. failure
end

---@param name string
---@param value any a model
---@return true? saved, string? message
function saves.save(name, value)
  check_name(name, "ui.save")
  local shape = definition.shape_of(definition.check(value, "ui.save"))
  local text, problem = native.to_json(value)
  problem = problem or protect_old_save(name, shape) or select(2, native.write_save(name, text))
  if problem then
    return nil, ("cannot save '%s': %s"):format(name, problem)
  end
  seen[name] = { text = text }
  return true
end

return saves
