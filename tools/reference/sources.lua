-- What the two references are made of.
local read_annotations = require("tools.reference.read_annotations")
local read_header = require("tools.reference.read_header")

-- In the order in which a game needs them.
local HEADERS = [[lunette types mods input data calls play actions lookup views images fonts costs mod_list
  vulkan opengl render sdl glfw seat window testing]]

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

return { sections = read_annotations(read("assets/editor/lunette.lua")), headers = headers }
