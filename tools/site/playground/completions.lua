-- What the editor can complete, from the declarations that other editors use. completion.js reads it.
local files = require("tools.site.files")
local read_annotations = require("tools.reference.read_annotations")
local sources = require("tools.reference.sources")

-- What the Lua reference leaves to other pages.
local OTHER_FILES = { "assets/editor/properties.lua", "assets/editor/busted.lua" }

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
    if name then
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

---@param declarations reference.Declaration[]
local function add_all(declarations)
  for _, declaration in ipairs(declarations) do
    if declaration.kind == "class" then
      add_class(declaration)
    elseif declaration.kind == "function" then
      add_function(declaration)
    end
  end
end

for _, section in ipairs(sources.sections) do
  add_all(section.declarations)
end
for _, path in ipairs(OTHER_FILES) do
  add_all(read_annotations(files.read(path)))
end

return classes
