-- Writes the JSON schema of view files.
local json = require("dkjson")
local words = require("tools.reference.words")

local CORE = { "view", "row", "column", "grid", "text", "span", "image", "button", "edit", "scroll", "line", "path" }
local OPTIONS = {
  list = "source count key template otherwise",
  virtual_list = "source count key template item_width item_height",
  show = "when view otherwise keyed",
  checkbox = "text",
  radio_group = "options",
  dropdown = "options placeholder",
  slider = "min max step format",
  stepper = "min max step format",
  progress = "min max",
  tabs = "pages",
  table = "source key columns filter sort widths selection item_height placeholder on_activate",
  tree = "source children key text template open selection indent item_height on_activate",
  autocomplete = "suggestions max_suggestions on_select",
  color_picker = "alpha swatches",
  split = "min",
  window = "title on_close resizable remember",
  prompt = "action text device player",
  key_field = "action device player",
}

---@param name string
---@return table
local function ref(name)
  return { ["$ref"] = "#/definitions/" .. name }
end

---@param description string
---@return table
local function text(description)
  return { type = "string", description = description }
end

local BIND = {
  type = "object",
  additionalProperties = false,
  properties = {
    source = text("A dotted path in the item or the parameters; # is the index."),
    bind = text("A dotted path in ui.data."),
    format = text("Text in which {{path}} is a member of the value, and {{}} the value."),
    convert = { type = "object", description = "A table to look the value up in." },
    tr = text("The key of a translation, whose values are the members of the value."),
    target = text("In `binds`: a property of the root, or name.property; or a part of one, as in box.shadow.blur."),
  },
}

---@param property ui.Property
---@return table
local function schema_of(property)
  local shapes = words.shapes(property)
  local constant = property.type == "KEYWORD" and { enum = property.keywords } or shapes[1] and { type = shapes }
  local is_list_option = property.name == "source"
  return {
    description = words.tip(property),
    anyOf = not is_list_option and constant and { constant, ref("other") } or nil,
  }
end

-- A template of the mod's own may take any key, so only the stock types are held to a list.
---@param kind string
---@param properties ui.Property[]
---@return table
local function keys_of(kind, properties)
  local names = {}
  for name in (OPTIONS[kind] or ""):gmatch("%S+") do
    names[#names + 1] = name
  end
  local box = kind == "virtual_list" and "scroll" or kind == "autocomplete" and "edit" or kind
  for _, property in ipairs(properties) do
    for _, only in ipairs(property.only or {}) do
      names[#names + 1] = only == box and property.name or nil
    end
  end
  return {
    ["if"] = { properties = { type = { const = kind } } },
    ["then"] = { propertyNames = names[1] and { anyOf = { ref("common"), { enum = names } } } or ref("common") },
  }
end

-- Sorted, and with each entry of the two long tables on a line.
---@param value any
---@param depth integer
---@return string
local function encode(value, depth)
  if type(value) ~= "table" then
    return json.encode(value) --[[@as string]]
  end
  local parts, is_list = {}, value[1] ~= nil
  for key, member in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or json.encode(key) .. ": ") .. encode(member, depth + 1)
  end
  if not is_list then
    table.sort(parts)
  end
  local margin = depth < 2 and "\n" .. ("  "):rep(depth + 1) or ""
  local inside = margin .. table.concat(parts, "," .. (depth < 2 and margin or " ")) .. margin:sub(1, -3)
  return (is_list and "[%s]" or "{%s}"):format(inside)
end

---@param properties ui.Property[]
---@return string
return function(properties)
  local types, rules = table.move(CORE, 1, #CORE, 1, {}), {}
  for name in pairs(OPTIONS) do
    types[#types + 1] = name
  end
  table.sort(types)
  local template = { anyOf = { { type = "string" }, { ["$ref"] = "#" } } }
  local known = {
    ["$schema"] = { type = "string" },
    _comment = { description = "A note for the reader, which Lunette ignores." },
    type = { description = "A stock type, a template's name or a view file.", type = "string", examples = types },
    children = { type = "array", items = { ["$ref"] = "#" } },
    params = { type = "object", description = "On the root: parameters with their defaults." },
    binds = { type = "array", items = ref("bind") },
    slot = { type = "boolean", description = "This view takes the children given to ui.create." },
    on_create = { description = "A bind that gives a function of the view.", allOf = { ref("bind") } },
  }
  local common = { "$schema", "_comment", "type", "children", "params", "binds", "slot", "on_create" }
  known.template, known.view, known.otherwise = template, template, template
  for _, property in ipairs(properties) do
    known[property.name] = schema_of(property)
    common[#common + 1] = not property.only and property.name or nil
  end
  for index, kind in ipairs(types) do
    rules[index] = keys_of(kind, properties)
  end
  local other = { anyOf = { ref("bind"), { type = "string", pattern = "^\\$" }, { enum = { false } } } }
  return encode({
    ["$schema"] = "http://json-schema.org/draft-07/schema#",
    ["$comment"] = "`tools/generate` writes this from the property table.",
    title = "A Lunette view file",
    type = "object",
    required = { "type" },
    properties = known,
    allOf = rules,
    definitions = { bind = BIND, other = other, common = { enum = common } },
  }, 0) .. "\n"
end
