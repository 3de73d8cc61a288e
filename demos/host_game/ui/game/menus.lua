-- The game opens these by name, and stands still while either is open.
local ui = require("lunette")
local commander = require("commander")
local medals = require("medals")
local spell_card = require("spell_card")

local OBJECTIVE = "Hold the island. Fell %d raiders before %d of your wardens fall."

---@param key string
---@param meaning string
---@return ui.View
local function hint(key, meaning)
  return ui.row { gap = 8, align = "center", ui.text { key, style = "key_cap" }, ui.text { meaning, style = "note" } }
end

---@param heading string
---@param list ui.View
---@param can_resume boolean
---@return ui.View
local function sidebar(heading, list, can_resume)
  list.gap, list.stagger = 2, 0.04
  return ui.column {
    name = "panel",
    style = "frosted",
    width = 330,
    padding = { 34, 0, 24, 0 },
    enter = { opacity = 0, translate_x = -24 },
    ui.column {
      padding = { 0, 28 },
      ui.text { "THE SIEGE OF GULL ISLE", style = "eyebrow" },
      ui.text { heading, style = "headline" },
      ui.view { style = "rule", margin = { 14, 0, 20, 0 } },
    },
    ui.scroll { grow = 1, list },
    ui.column {
      padding = { 0, 28, 20, 28 },
      gap = 6,
      ui.text { "OBJECTIVE", style = "eyebrow" },
      ui.text { OBJECTIVE:format(ui.data.goal, ui.data.goal), style = "note", font_size = 14, line_height = 1.45 },
      ui.view { style = "rule", margin = { 14, 0, 0, 0 } },
    },
    ui.row { padding = { 0, 28 }, gap = 20, hint("Enter", "Select"), can_resume and hint("Esc", "Resume") },
  }
end

---@param heading string
---@param list ui.View
---@param can_resume boolean
---@return ui.View
local function screen(heading, list, can_resume)
  return ui.view {
    style = "scrim",
    backdrop_blur = 4,
    background = { "#060a1c00", "#040714b0", type = "radial", radius = 0.75 },
    enter = { opacity = 0, duration = 0.15 },
    ui.row {
      height = 600,
      gap = 24,
      sidebar(heading, list, can_resume),
      ui.column {
        width = 830,
        gap = 24,
        ui.row { grow = 1, gap = 24, commander(), spell_card() },
        medals(),
      },
    },
  }
end

local RESTART = {
  text = "New battle",
  icon = "art/restart.svg",
  on_select = function()
    ui.host.restart()
  end,
}
local QUIT = {
  text = "Quit",
  icon = "art/quit.svg",
  on_select = function()
    ui.host.quit()
  end,
}

-- Both hide the HUD. Lunette cannot see its map and its orb change, and would blur them anew in every frame.
ui.menu {
  name = "pause",
  exclusive = true,
  close_on_select = "self",
  item_style = "pause_item",
  items = { { text = "Resume", icon = "art/resume.svg" }, RESTART, QUIT },
  view = function(_, list)
    return screen("Paused", list, true)
  end,
}

ui.menu {
  name = "result",
  exclusive = true,
  cancelable = false,
  close_on_select = "self",
  item_style = "pause_item",
  items = { RESTART, QUIT },
  view = function(_, list)
    return screen(ui.data.score.wardens >= ui.data.goal and "Victory" or "Defeat", list, false)
  end,
}
