-- The reference's section on lunette.testing, whose scripts are their own declarations.
local read_annotations = require("tools.reference.read_annotations")

local SCRIPTS = { "testing", "testing/mods", "testing/views", "testing/input", "testing/host", "testing/pixels",
  "testing/costs" }

---@param member reference.Member
---@return boolean
local function is_public(member) return member.name ~= "private" and member.name ~= "package" end

---@param declaration reference.Declaration
---@return reference.Member[]
local function public_members(declaration)
  local members = {}
  for _, member in ipairs(declaration.members) do
    if is_public(member) then table.insert(members, member) end
  end
  return members
end

---@type reference.Section
local section = { title = "Testing", declarations = {} }

-- Each script names the class lunette.Screen again, to add methods to it.
local is_listed = {}
for _, script in ipairs(SCRIPTS) do
  local file <close> = assert(io.open(("lua/lunette/%s.lua"):format(script), "rb"))
  for _, declaration in ipairs(read_annotations(file:read("a"))[1].declarations) do
    if not is_listed[declaration.name] and not declaration.is_private then
      is_listed[declaration.name] = true
      declaration.members = public_members(declaration)
      table.insert(section.declarations, declaration)
    end
  end
end

return section
