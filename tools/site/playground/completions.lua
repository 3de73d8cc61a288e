-- What the editor can complete, from the declarations that other editors use. completion.js reads it.
local files = require("tools.site.files")
local read_annotations = require("tools.reference.read_annotations")

local SOURCES = { "assets/editor/lunette.lua", "assets/editor/properties.lua", "assets/editor/busted.lua" }
local TESTING = { "", "/costs", "/host", "/input", "/mods", "/pixels", "/views" }

-- The class of each local that the declarations define functions on.
local CLASS_OF_LOCAL = {
  ui = "lunette",
  View = "ui.View",
  State = "ui.State",
  Message = "ui.Message",
  Screen = "lunette.Screen",
}

---@class playground.Member
---@field name string
---@field text string
---@field type? string
---@field parameters? string of a function
---@field takes? string the class of a function's first parameter
---@field isMethod? boolean

---@type table<string, { parent: string?, members: playground.Member[] }>
local classes = {}

---@param name string
local function class_named(name)
  classes[name] = classes[name] or { members = {} }
  return classes[name]
end

---@param declaration reference.Declaration
local function add_class(declaration)
  local class = class_named(declaration.name)
  class.parent = class.parent or declaration.type
  for _, field in ipairs(declaration.members) do
    local name = field.name:match("^([%a_][%w_]*)%??$")
    local is_method = not field.name:find("?", 1, true) and field.type:find("^fun%(self") ~= nil
    if name and name ~= "private" then
      table.insert(class.members, { name = name, type = field.type, text = field.text, isMethod = is_method })
    end
  end
end

---@param declaration reference.Declaration
local function add_function(declaration)
  local owner, mark, name = declaration.name:match("^(%w+)([.:])([%w_]+)$")
  if not CLASS_OF_LOCAL[owner] then
    return
  end
  local first = declaration.members[1]
  table.insert(class_named(CLASS_OF_LOCAL[owner]).members, {
    name = name,
    text = declaration.text,
    parameters = declaration.parameters,
    takes = first and first.type:match("^ui%.%u%w+"),
    isMethod = mark == ":",
  })
end

---@param source string
local function add_source(source)
  local public = source:gsub("%-%-%-@private\n.-\nend\n", "")
  for _, section in ipairs(read_annotations(public)) do
    for _, declaration in ipairs(section.declarations) do
      if declaration.kind == "class" then
        add_class(declaration)
      elseif declaration.kind == "function" then
        add_function(declaration)
      end
    end
  end
end

for _, path in ipairs(SOURCES) do
  add_source(files.read(path))
end
for _, part in ipairs(TESTING) do
  add_source(files.read(("lua/lunette/testing%s.lua"):format(part)))
end

return classes
