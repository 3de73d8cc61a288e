-- The phrases that the generated files share.
local words = {}

---@param list string[]
---@param format string of each
---@param separator string
---@return string
function words.join(list, format, separator)
  local formatted = {}
  for index, word in ipairs(list) do
    formatted[index] = format:format(word)
  end
  return table.concat(formatted, separator)
end

---A link to the heading of that name on the same page.
---@param name string
---@return string
function words.link(name)
  return ("[`%s`](#%s)"):format(name, name:lower():gsub("[^%w_]", ""))
end

---@param property ui.Property
---@return string
function words.meaning(property)
  return property.doc .. (property.only and (" Only on %s."):format(words.join(property.only, "`ui.%s`", ", ")) or "")
end

---For an editor, whose types say less than the manual's.
---@param property ui.Property
---@return string
function words.tip(property)
  local is_plain = property.type == "EVENT" or property.type == "KEYWORD" or not property.takes:find("[ ,]")
  return words.meaning(property)
    .. (is_plain and "" or (" Takes: %s."):format(property.takes))
    .. (property.default and (" Default: `%s`."):format(property.default) or "")
end

---What each type of property is in JSON's terms. A token or a bind may stand for any of them.
---@type table<string, string[]>
local SHAPES = {}
for shapes, types in pairs {
  boolean = "BOOLEAN",
  number = "NUMBER AMOUNT FRACTION",
  integer = "COUNT",
  string = "COLOR STRING KEYWORD PATH",
  array = "REGION POINTS",
  object = "STATES",
  ["array object"] = "SHADOW",
  ["number string"] = "WEIGHT",
  ["boolean number"] = "STRENGTH",
  ["number array"] = "PAIR GAP EDGES VECTOR TRACKS ARC DASH",
  ["number string array"] = "LENGTH MARGINS CORNERS",
  ["string array"] = "POINT",
  ["string array object"] = "FILL MASK",
  ["number array object"] = "TRANSITION",
  ["number object"] = "OUTLINE",
  ["boolean number string object"] = "RULE",
  ["string object"] = "SHARED",
  [""] = "OWN EVENT",
} do
  for name in types:gmatch("%S+") do
    SHAPES[name] = {}
    for shape in shapes:gmatch("%S+") do
      table.insert(SHAPES[name], shape)
    end
  end
end

---@param property ui.Property
---@return string[] shapes none if it takes anything
function words.shapes(property)
  return SHAPES[property.type] or error("no shape is known for the type " .. property.type)
end

return words
