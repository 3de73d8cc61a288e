-- Reads what the public headers declare.
local headers = {}

local function shell(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  assert(pipe:close(), command)
  return output
end

---@return string[] names such as "lunette.h"
function headers.list()
  local names = {}
  for name in require("lfs").dir("include/lunette") do names[#names + 1] = name:match("^[%w_]+%.h$") end
  table.sort(names)
  return names
end

---@param name string
---@return string
function headers.read(name)
  local file <close> = assert(io.open("include/lunette/" .. name))
  return file:read("a")
end

-- The part of it that C sees, without comments.
---@param name string
---@return string
function headers.code(name)
  return (headers.read(name):gsub("/%*.-%*/", ""):gsub('extern "C%+%+" %b{}', ""))
end

-- "const char *name" gives "const char *", and "uint32_t programs[8]" gives "uint32_t *".
local function type_of(parameter)
  if parameter:find("(", 1, true) then return (parameter:gsub("%(%*[%w_]+%)", "(*)")) end
  local type, array = parameter:match("^(.-)[%w_]+(%[?[%w_]*%]?)$")
  return ((type .. (array == "" and "" or "*")):gsub("^const struct ", "const "):gsub("^struct ", ""):gsub(" $", ""))
end

---@param name string
---@return {name: string, result: string, parameters: string[]}[]
function headers.functions(name)
  local found = {}
  for declaration in headers.code(name):gsub("\nLUN_[%u_]*API ", "\n"):gmatch("\n(%a[^\n(]-%f[%w_]lun_[%w_]+%b());") do
    local result, called, list = declaration:gsub("%s+", " "):match("^(.-) ?([%w_]+)%((.*)%)$")
    local parameters = {}
    local shielded = list:gsub("%b()", function(inner) return (inner:gsub(",", ";")) end)
    for parameter in shielded:gmatch(" ?([^,]+)") do
      if parameter ~= "void" then parameters[#parameters + 1] = type_of((parameter:gsub(";", ","))) end
    end
    found[#found + 1] = { name = called, result = result, parameters = parameters }
  end
  return found
end

-- The members of each struct with their offsets, as clang lays them out on 64-bit Linux.
---@return table<string, {size: integer, members: string[]}>
function headers.layouts()
  local dump = shell("clang --target=x86_64-linux-gnu -Iinclude -x c -fsyntax-only"
    .. " -Xclang -fdump-record-layouts-complete include/lunette/*.h")
  local layouts = {}
  for name, body, size in dump:gmatch("0 | struct (lun_[%w_]+)\n(.-)%[sizeof=(%d+)") do
    local members = {}
    for offset, member in body:gmatch("(%d+) |   (%S[^\n]*)") do members[#members + 1] = member .. " at " .. offset end
    layouts[name] = { size = tonumber(size), members = members }
  end
  return layouts
end

local function add_enumerators(facts, body)
  local base, step = "0", 0
  for item in body:gsub("%s+", " "):gmatch(" ?([^,]+)") do
    local name, value = item:match("^([%w_]+) ?=? ?(.-) ?$")
    if name and value ~= "" then base, step = value, 0 end
    -- A count follows its list.
    if name and not name:find("_COUNT$") then
      facts[#facts + 1] = ("%s = %s"):format(name, step == 0 and base or base == "0" and step or base .. " + " .. step)
    end
    step = step + 1
  end
end

-- All that a built program depends on, as sorted lines.
---@return string[]
function headers.binary_interface()
  local facts = {}
  for name, layout in pairs(headers.layouts()) do
    facts[#facts + 1] = ("%s: %d bytes"):format(name, layout.size)
    for _, member in ipairs(layout.members) do
      if not member:find(" reserved at ") then facts[#facts + 1] = name .. ": " .. member end
    end
  end
  for _, header in ipairs(headers.list()) do
    for body in headers.code(header):gmatch("enum[%w_ ]*{(.-)}") do add_enumerators(facts, body) end
    for _, each in ipairs(headers.functions(header)) do
      facts[#facts + 1] = ("%s(%s): %s"):format(each.name, table.concat(each.parameters, ", "), each.result)
    end
  end
  table.sort(facts)
  return facts
end

return headers
