-- Writes the part of the editor's types that is about properties.
local words = require("tools.reference.words")

local PARTICULAR = {
  enter = "ui.Animation",
  exit = "ui.Animation",
  style = "string|ui.Props|(string|ui.Props|false)[]|ui.Source",
  styles = "{ hover?: ui.Props, selected?: ui.Props, focus?: ui.Props, pressed?: ui.Props, dragged?: ui.Props, "
    .. "disabled?: ui.Props }",
  text = "ui.Text",
}

---@param property ui.Property
---@return string
local function type_of(property)
  local shapes = table.concat(words.shapes(property), "|"):gsub("array|object", "table")
  if PARTICULAR[property.name] or property.type == "EVENT" then
    return PARTICULAR[property.name] or "ui.Handler|false"
  elseif property.type == "KEYWORD" then
    return words.join(property.keywords, '"%s"', "|") .. "|ui.Source"
  elseif shapes == "" then
    return "any"
  end
  local token = shapes:find("string") and "" or "|string"
  return shapes:gsub("array", "table"):gsub("object", "table") .. token .. "|ui.Source"
end

---@param properties ui.Property[]
---@return string
return function(properties)
  local props, fields, events = {}, {}, {}
  for index, property in ipairs(properties) do
    props[index] = ("---@field %s? %s %s"):format(property.name, type_of(property), words.tip(property))
    fields[index] = ("---@field %s any %s"):format(property.name, property.doc)
    events[#events + 1] = property.name:match("^on_(.*)")
  end
  return table.concat({
    "---@meta _\n-- `tools/generate` writes this from the property table.\n",
    ("---@alias ui.EventName %s\n"):format(words.join(events, '"%s"', "|")),
    "---Properties go by name, and children by position.\n---@class ui.Props\n---@field [integer] any",
    table.concat(props, "\n"),
    "\n---@class ui.ViewFields",
    table.concat(fields, "\n") .. "\n",
  }, "\n")
end
