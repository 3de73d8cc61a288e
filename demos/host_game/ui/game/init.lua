-- The game's own UI. It is a mod like any other, and saving one of its files reloads it.
local ui = require("lunette")

ui.theme("theme.json")
require("field")
require("hud")
require("menus")
