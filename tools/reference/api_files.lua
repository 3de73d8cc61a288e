-- The files that declare `require("lunette")`. Each is a section of the Lua reference, in this order.
---@type { title: string, path: string }[]
return {
  { title = "The module", path = "assets/editor/lunette.lua" },
  { title = "Views", path = "assets/editor/api/views.lua" },
  { title = "Data", path = "assets/editor/api/data.lua" },
  { title = "Lists and templates", path = "assets/editor/api/lists.lua" },
  { title = "Text", path = "assets/editor/api/text.lua" },
  { title = "Menus", path = "assets/editor/api/menus.lua" },
  { title = "The game and other mods", path = "assets/editor/api/mods.lua" },
  { title = "Events, time and animation", path = "assets/editor/api/time.lua" },
  { title = "Input", path = "assets/editor/api/input.lua" },
  { title = "Controls", path = "assets/editor/api/controls.lua" },
  { title = "Models", path = "assets/editor/api/models.lua" },
  { title = "Files and saves", path = "assets/editor/api/files.lua" },
  { title = "Schemas", path = "assets/editor/api/schemas.lua" },
}
