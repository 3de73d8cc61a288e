-- The text of each generated file, by its path.
local properties = require("lunette").properties()
local sources = require("tools.reference.sources")

---@type table<string, string>
return {
  ["docs/properties.md"] = require("tools.reference.manual")(properties),
  ["docs/reference-lua.md"] = require("tools.reference.lua_page")(sources.sections),
  ["docs/reference-c.md"] = require("tools.reference.c_page")(sources.headers),
  ["assets/editor/properties.lua"] = require("tools.reference.annotations")(properties),
  ["assets/editor/view.schema.json"] = require("tools.reference.view_schema")(properties),
}
