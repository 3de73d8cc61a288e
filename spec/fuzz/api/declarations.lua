-- The API as assets/editor declares it, so that the fuzzer calls whatever is added there.
local scene = require("spec.fuzz.scene")

-- A function is { name, parameters, result }, with `class` if it is a method. A member is { name, type, is_optional }.
local declarations = { functions = {}, classes = {}, aliases = {} }

-- Splits at the separators that are outside all brackets.
function declarations.split(text, separator)
  local parts, from = {}, 1
  local outline = text:gsub("%b()", function(inner) return ("_"):rep(#inner) end)
  outline = outline:gsub("%b{}", function(inner) return ("_"):rep(#inner) end)
  outline = outline:gsub("%b<>", function(inner) return ("_"):rep(#inner) end)
  for at in (outline .. " " .. separator):gmatch("()" .. separator) do
    parts[#parts + 1], from = text:sub(from, at - 1):match("^%s*(.-)%s*$"), at + 1
  end
  return parts
end

-- Of "name? type and a comment", or "name?: type".
function declarations.member(text)
  local name, mark, rest = text:match("^([^%s?:]+)(%??):?%s*(.*)")
  local kind = declarations.split(rest:gsub("%): ", "):"), "[ ,]")[1]
  return { name = name, type = kind, is_optional = mark == "?" }
end

local function add_field(class, member)
  local parameters, result = member.type:match("^fun(%b()):?(.*)")
  table.insert(class.members, member)
  if parameters and not member.is_optional then
    local method = { name = member.name, class = class.name, parameters = {}, result = result }
    for _, text in ipairs(declarations.split(parameters:sub(2, -2), ",")) do
      table.insert(method.parameters, text ~= "" and declarations.member(text) or nil)
    end
    method.takes_self = method.parameters[1] and method.parameters[1].name == "self"
    table.remove(method.takes_self and method.parameters or {}, 1)
    table.insert(declarations.functions, method)
  end
end

local class, pending = nil, { parameters = {} }
local text = scene.read("assets/editor/properties.lua")
for _, file in ipairs(require("tools.reference.api_files")) do
  text = text .. scene.read(file.path)
end
for line in text:gmatch("[^\n]+") do
  local tag, rest = line:match("^%-%-%-@(%a+) (.*)")
  local owner, mark, name = line:match("^function (%a+)([.:])([%w_]+)")
  if tag == "class" then
    local class_name = rest:match("^[%w.]+")
    class = declarations.classes[class_name] or { name = class_name, parent = rest:match(": (%S+)"), members = {} }
    declarations.classes[class_name] = class
  elseif tag == "field" then
    add_field(class, declarations.member(rest))
  elseif tag == "alias" then
    declarations.aliases[rest:match("^%S+")] = declarations.member(rest).type
  elseif tag == "param" then
    table.insert(pending.parameters, declarations.member(rest))
  elseif tag == "return" then
    pending.result = rest:match("^%S+")
  elseif name then
    pending.name, pending.class, pending.takes_self = name, mark == ":" and "ui." .. owner or nil, mark == ":"
    table.insert(declarations.functions, pending)
    pending = { parameters = {} }
  end
end

return declarations
