-- The text of each file that comes from the property table, by its path.
local properties = require("lunette").properties()

---@type table<string, string>
return {
  ["docs/properties.md"] = require("tools.reference.manual")(properties),
  ["assets/editor/properties.lua"] = require("tools.reference.annotations")(properties),
  ["assets/editor/view.schema.json"] = require("tools.reference.view_schema")(properties),
}
