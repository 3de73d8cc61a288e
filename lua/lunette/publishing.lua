-- What mods offer each other. It lies in ui.data.mods, so reads are tracked and only its own mod can write it.
local native = require("lunette.native")
local ui = require("lunette")

-- The table that this script has put there. One from before a reload is replaced as a whole.
---@type any
local mine

---@return any
local function own_table()
  local mods, id = ui.data.mods, native.mod_id()
  mods[id] = mods[id] or {}
  local own = mods[id]
  if not mine or own.published ~= mine then
    own.published = {}
    mine = own.published
    local published = mine
    ui.detach(ui.cleanup, function()
      own.published = own.published ~= published and own.published or nil
    end)
  end
  return mine
end

local publishing = {}

---@param values table<string, any>
function publishing.publish(values)
  if type(values) ~= "table" then
    native.raise("ui.publish takes a table of values and functions by name")
  end
  local published = ui.untrack(own_table)
  for name, value in pairs(values) do
    published[name] = value
  end
end

---@param id string
---@return any
function publishing.import(id)
  if type(id) ~= "string" then
    native.raise("ui.import takes the id of a mod")
  end
  local theirs = ui.data.mods[id]
  return getmetatable(theirs) == getmetatable(ui.data) and theirs.published or nil
end

return publishing
