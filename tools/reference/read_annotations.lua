-- Reads the public declarations of a Lua file, each of which is a paragraph of LuaLS annotations.

---@class reference.Member
---@field name string
---@field type string
---@field text string

---@class reference.Declaration
---@field kind "function"|"class"|"alias"
---@field name string
---@field text string
---@field type? string What an alias stands for, or what a class extends.
---@field parameters? string As in the function's heading.
---@field members reference.Member[] Parameters or fields.
---@field results reference.Member[] A name may be empty.
---@field overloads string[]
---@field is_private? boolean

-- A type may hold spaces inside brackets, after the colon that leads to a function's results, and between those.
---@param text string
---@return string type, string description
local function split_type(text)
  local flat = text
  for _, brackets in ipairs { "%b()", "%b{}", "%b<>", '%b""' } do
    flat = flat:gsub(brackets, function(inside) return ("_"):rep(#inside) end)
  end
  flat = flat:gsub("_: ", "___"):gsub("^(%S*), ", "%1__")
  local length = #flat:match("^%S*")
  return text:sub(1, length), text:sub(length + 2)
end

---@type table<string, fun(declaration: reference.Declaration, rest: string)>
local TAGS = {}

function TAGS.param(declaration, rest)
  local name, remainder = rest:match("^(%S+) (.*)")
  local type, text = split_type(remainder)
  table.insert(declaration.members, { name = name, type = type, text = text })
end

function TAGS.field(declaration, rest)
  local is_hidden = rest:find("^private ") or rest:find("^package ")
  if not is_hidden then TAGS.param(declaration, rest) end
end

-- One tag may name several results, as in "number x, number y in pixels".
TAGS["return"] = function(declaration, rest)
  local type, remainder = split_type(rest)
  local name, text = remainder:match("^([%w_.]*) ?(.*)")
  local others = text:match("^, (.*)")
  table.insert(declaration.results, { name = name, type = type, text = others and "" or text })
  if others then TAGS["return"](declaration, others) end
end

function TAGS.overload(declaration, rest) table.insert(declaration.overloads, rest) end

function TAGS.private(declaration) declaration.is_private = true end

function TAGS.class(declaration, rest)
  declaration.kind = "class"
  declaration.name = rest:match("^[^:]*")
  declaration.type = rest:match(": (.*)")
end

function TAGS.alias(declaration, rest)
  declaration.kind = "alias"
  declaration.name, declaration.type = rest:match("^(%S+) (.*)")
end

---@param source string
---@return reference.Declaration[]
return function(source)
  local declarations = {}
  local declaration ---@type reference.Declaration

  local function start_next()
    if declaration and declaration.name ~= "" and not declaration.is_private then
      table.insert(declarations, declaration)
    end
    declaration = { kind = "function", name = "", text = "", members = {}, results = {}, overloads = {} }
  end

  start_next()
  for line in (source .. "\n"):gmatch("(.-)\n") do
    local tag, rest = line:match("^%-%-%-@(%a+) ?(.*)")
    if tag then
      local read = TAGS[tag]
      if read then read(declaration, rest) end
      if tag == "alias" then start_next() end
    elseif line:find("^%-%-%-[^-]") then
      declaration.text = declaration.text .. (declaration.text == "" and "" or "\n") .. line:sub(4)
    elseif line:find("^function ") then
      declaration.name, declaration.parameters = line:match("^function (.-)%((.-)%)")
    elseif line == "" then
      start_next()
    end
  end
  return declarations
end
