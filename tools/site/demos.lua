-- The demos of the gallery, each as a project.
local files = require("tools.site.files")

---@class site.Demo
---@field name string
---@field folder string of its source
---@field summary string
---@field hint string what to try
---@field touch_hint? string the same on a touch screen, if `hint` speaks of keys or a mouse
---@field project site.Project

local DESIGN = { 1280, 720 }
local CAMP = { id = "camp", title = "Camp", files = files.read_all("demos/camp") }

---@param name string of a folder in demos/
---@param title string
---@return site.Project
local function alone(name, title)
  return { id = name, title = title, design = DESIGN, files = files.read_all("demos/" .. name) }
end

---@param design integer[]
---@param project site.Project
---@return site.Project
local function also_upright(design, project)
  project.upright_design = design
  return project
end

---A mod that adds an entry to the camp's menus.
---@param name string
---@param title string
---@param menu string Lua for the menu that the entry opens
---@return site.Project
local function in_camp(name, title, menu)
  local project = alone(name, title)
  local opening = ("\n-- The gallery goes straight to it.\nui.push(%s)\n"):format(menu)
  project.files["init.lua"] = project.files["init.lua"] .. opening
  project.before = { CAMP }
  return project
end

---The host game's pause screen. Its HUD needs the game's C, so that is left out.
---@return site.Project
local function pause_screen()
  local project = alone("host_game/ui/game", "A pause screen")
  project.id = "game"
  project.files["hud.lua"] = nil
  project.files["field.lua"] = nil
  for name, content in pairs(project.files) do
    project.files[name] = content:gsub('require%("lunette"%)', 'require("stand_in")')
  end
  for name, content in pairs(files.read_all("tools/site/pause")) do
    project.files[name] = content
  end
  project.files["art/night.png"] = files.read("demos/camp/art/night.png")
  return project
end

---@type site.Demo[]
return {
  {
    name = "camp",
    folder = "demos/camp",
    summary = "A title, a HUD, an inventory, saves and options: the menus of a small game.",
    hint = "Take the road, or drag things about in the inventory. The arrow keys, Enter and Escape work too.",
    touch_hint = "Take the road, or drag things about in the inventory.",
    project = alone("camp", "Emberfall"),
  },
  {
    name = "pause",
    folder = "demos/host_game/ui/game",
    summary = "Frosted glass, masks, vector art and cards that tilt, from a game written in C.",
    hint = "Point at the spell's card, and click it for the next. Here a script stands in for the game.",
    touch_hint = "Tap the spell's card for the next. Here a script stands in for the game.",
    project = pause_screen(),
  },
  {
    name = "raid",
    folder = "demos/raid",
    summary = "Raid frames, cooldowns, chat and windows, in use while the player walks.",
    hint = "Walk with W, A, S and D, and cast with 1 to 4. Enter chats, and Escape opens the menu.",
    touch_hint = "Tap a spell to cast it. Walking needs a keyboard.",
    project = alone("raid", "A raid's HUD"),
  },
  {
    name = "auction",
    folder = "demos/auction",
    summary = "A table of 20,000 lots and a tree of their kinds, in English and Arabic.",
    hint = "Sort by a column, search, and change the language to see the whole screen mirrored.",
    project = alone("auction", "An auction house"),
  },
  {
    name = "party",
    folder = "demos/party",
    summary = "A character select for four players, and then a split screen with a menu for each.",
    hint = "Choose with the arrow keys and Enter. Press a button on each gamepad to join.",
    touch_hint = "Tap a hero. The other players join with gamepads.",
    project = alone("party", "Four players"),
  },
  {
    name = "controls",
    folder = "demos/controls",
    summary = "Every stock control, in the dark theme and the light.",
    hint = "Each works by mouse, keys, gamepad and touch.",
    project = also_upright({ 520, 620 }, alone("controls", "Controls")),
  },
  {
    name = "languages",
    folder = "demos/languages",
    summary = "One menu in eight scripts, with plurals, shaping and text that runs right to left.",
    hint = "Choose a language on the left, and the menu follows in place.",
    project = alone("languages", "Languages"),
  },
  {
    name = "drawing",
    folder = "demos/drawing",
    summary = "The ways to draw a box, a line, a path and an image.",
    hint = "Open it in the playground, and change any of them.",
    project = in_camp("drawing", "Drawing", "samples"),
  },
  {
    name = "peddler",
    folder = "demos/peddler",
    summary = "A stranger's mod that adds a game of dice to Emberfall without touching its files.",
    hint = "Roll, and then look for what it has added to the title, the inventory and the road.",
    project = in_camp("peddler", "A mod of a mod", "dice.menu"),
  },
}
