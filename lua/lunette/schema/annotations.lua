-- A schema as types for lua-language-server, which `lunette types` writes into a mod's folder.

-- The types of ui.expect that the editor knows by another name.
local EDITOR_TYPES = { text = "ui.Text", view = "ui.View", state = "ui.State", list = "table|userdata" }

---@param map table<string, any>
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param text string
---@return string
local function quoted(text)
  return (("%q"):format(text):gsub("\n", "n"))
end

---@param name string
---@return string
local function field_name(name)
  return name:find("^[%a_][%w_]*$") and name or ("[%s]"):format(quoted(name))
end

---@param schema lunette.Schema
---@return string
local function class_of(schema)
  return "schema." .. schema.name:gsub("[^%w_.\128-\255]", "_")
end

---@param parameter lunette.Parameter
---@return string
local function type_of(parameter)
  local types, parts = parameter.types, {}
  if type(types) == "string" then
    return (types:gsub("%a+", EDITOR_TYPES))
  elseif types then
    for i, key in ipairs(sorted_keys(types)) do
      parts[i] = ("%s?: %s"):format(field_name(key), (types[key]:gsub("%a+", EDITOR_TYPES)))
    end
    return ("{ %s }"):format(table.concat(parts, ", "))
  end
  for i, choice in ipairs(parameter.choices) do
    parts[i] = quoted(choice)
  end
  return table.concat(parts, "|")
end

---@param attribute lunette.Attribute
---@return string
local function signature_of(attribute)
  local list, parts = attribute.parameters, {}
  local block = attribute.block and ("fun(d: %s.Attributes)"):format(class_of(attribute.block))
  local result = attribute.binder and ": ui.Export" or ""
  if not list and block then
    -- Any arguments may come before the block, but mostly none or one does.
    return ("(fun(block?: %s)%s)|(fun(argument: any, block?: %s)%s)|(fun(...: any)%s)"):format(
      block, result, block, result, result
    )
  elseif not list then
    return "fun(...: any)" .. result
  end
  -- A block may come in the place of the arguments that are left out.
  local or_block = block and ("|(%s)"):format(block) or ""
  for i, parameter in ipairs(list) do
    local form = parameter.is_optional and "%s?: %s" .. or_block or "%s: %s"
    parts[i] = form:format(parameter.name, type_of(parameter))
  end
  if list.rest then
    parts[#parts + 1] = "...: " .. type_of(list.rest) .. or_block
  elseif block then
    parts[#parts + 1] = "block?: " .. block
  end
  return ("fun(%s)%s"):format(table.concat(parts, ", "), result)
end

---@param schema lunette.Schema
---@return string class, string text
return function(schema)
  local class = class_of(schema)
  local method = ("(self: %s, body: fun(d: %s.Attributes), scope?: ui.Scope|table)"):format(class, class)
  local lines = {
    ("---@param name %s"):format(quoted(schema.name)),
    "---@param attributes table<string, ui.Attribute|function>",
    "---@param options? { model?: function|ui.Model }",
    ("---@return %s"):format(class),
    "function ui.schema(name, attributes, options) end",
    "",
    ("---@class %s: ui.Schema"):format(class),
    ("---@field build fun%s: any, table<string, any>"):format(method),
    ("---@field define fun%s: any"):format(method),
    "",
    ("---@class %s.Attributes"):format(class),
  }
  for _, name in ipairs(sorted_keys(schema.attributes)) do
    local attribute = schema.attributes[name]
    local description = attribute.description and " # " .. attribute.description:gsub("%s+", " ") or ""
    lines[#lines + 1] = ("---@field %s %s%s"):format(field_name(name), signature_of(attribute), description)
  end
  return class, table.concat(lines, "\n") .. "\n"
end
