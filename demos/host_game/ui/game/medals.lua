-- The medals of this battle. One picture serves for each, whether it is won or still locked.
local ui = require("lunette")

local MEDALS = {
  { art = "sword", title = "First Blood", felled = 1 },
  { art = "shield", title = "Shield Wall", felled = 5 },
  { art = "flame", title = "Beacon", felled = 10 },
  { art = "banner", title = "Turning Tide", felled = 20 },
  { art = "star", title = "Champion", felled = 30 },
  { art = "crown", title = "Sovereign", felled = 40 },
}

---@return ui.View
local function halo()
  return ui.view {
    position = "absolute",
    left = -24,
    top = -24,
    right = -24,
    bottom = -24,
    background = { "#ffb640b0", "#ff902038", "#ff902000", type = "radial", radius = 0.5 },
    blend = "add",
  }
end

---@return ui.View
local function padlock()
  return ui.view { style = "padlock", ui.image { src = "art/lock.svg", width = 15, height = 15 } }
end

---@param medal { art: string, title: string, felled: integer }
---@param is_won boolean
---@return ui.View
local function emblem(medal, is_won)
  local picture = ui.image { src = "art/" .. medal.art .. ".svg", width = 72, style = not is_won and "locked" or nil }
  return ui.column {
    name = medal.art,
    width = 120,
    align = "center",
    gap = 2,
    enter = { opacity = 0, translate_y = 10 },
    ui.view { margin = { 0, 0, 6, 0 }, is_won and halo(), picture, not is_won and padlock() },
    ui.text { medal.title, font_size = 13, weight = "bold", color = is_won and "$text" or "$muted" },
    ui.text { is_won and "Won" or ("Fell %d"):format(medal.felled), style = "note", font_size = 11 },
  }
end

-- The game stands still, so the score is read just once.
---@return ui.View
return function()
  local row, won = ui.row { justify = "space_between", stagger = 0.05 }, 0
  for _, medal in ipairs(MEDALS) do
    local is_won = ui.data.score.wardens >= medal.felled
    won = won + (is_won and 1 or 0)
    row:add(emblem(medal, is_won))
  end
  return ui.column {
    name = "medals",
    style = "frosted",
    padding = { 20, 28 },
    gap = 14,
    enter = { opacity = 0, translate_y = 16, delay = 0.1 },
    ui.row {
      justify = "space_between",
      ui.text { "MEDALS", style = "eyebrow" },
      ui.text { ("%d of %d"):format(won, #MEDALS), style = "note" },
    },
    row,
  }
end
