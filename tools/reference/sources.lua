-- What the two references are made of.
local api_files = require("tools.reference.api_files")
local read_annotations = require("tools.reference.read_annotations")
local read_header = require("tools.reference.read_header")

-- In the order in which a game needs them.
local HEADERS = [[lunette types mods input data calls play actions lookup views images fonts costs mod_list
  vulkan opengl render sdl glfw web seat window testing]]

-- The scripts of lunette.testing are their own declarations.
local TESTING = "testing testing/mods testing/views testing/input testing/host testing/pixels testing/costs"

---@class reference.Section
---@field title string
---@field declarations reference.Declaration[]

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

---@type reference.Header[]
local headers = {}
for name in HEADERS:gmatch("%S+") do
  table.insert(headers, read_header(name .. ".h", read(("include/lunette/%s.h"):format(name))))
end

-- A file names a class again to add functions to it, and the reference lists the class only once.
local is_listed = {}

---@param section reference.Section
---@param path string
local function add_declarations(section, path)
  for _, declaration in ipairs(read_annotations(read(path))) do
    if not is_listed[declaration.name] then
      is_listed[declaration.name] = true
      table.insert(section.declarations, declaration)
    end
  end
end

---@type reference.Section[]
local sections = {}
for index, file in ipairs(api_files) do
  sections[index] = { title = file.title, declarations = {} }
  add_declarations(sections[index], file.path)
end

local testing = { title = "Testing", declarations = {} }
for script in TESTING:gmatch("%S+") do
  add_declarations(testing, ("lua/lunette/%s.lua"):format(script))
end
table.insert(sections, testing)

return { sections = sections, headers = headers }
