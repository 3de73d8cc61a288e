-- The player's portrait, and how the battle stands.
local ui = require("lunette")

local FULL_MANA = 100

---@param title string
---@param path string of a number in ui.data
---@param most integer
---@param colors string[] from the bar's start to its end, which glows
---@return ui.View
local function gauge(title, path, most, colors)
  local value = ui.bind(path)
  local number = ui.span { text = value, font_size = 16, weight = "bold", color = "$text" }
  return ui.column {
    gap = 7,
    ui.row {
      align = "center",
      justify = "space_between",
      ui.text { title, style = "note" },
      ui.text { style = "note", number, " / " .. most },
    },
    ui.view {
      style = "groove",
      ui.view {
        height = "100%",
        radius = 4,
        background = { colors[1], colors[2], angle = 90 },
        shadow = { blur = 10, color = colors[2] .. "a0" },
        enter = { scale = { 0, 1 }, duration = 0.6, easing = "ease_out" },
        pivot = "left",
        width = function()
          return { 0, math.min(value:get() / most, 1) }
        end,
      },
    },
  }
end

---@return ui.View
return function()
  return ui.row {
    name = "commander",
    style = "frosted",
    grow = 1,
    align = "center",
    padding = { 0, 28, 0, 14 },
    gap = 16,
    enter = { opacity = 0, translate_y = -16, delay = 0.05 },
    ui.image { src = "art/knight.svg", mask = "art/brush.svg", width = 280, height = 336, shrink = 0 },
    ui.column {
      grow = 1,
      gap = 20,
      ui.column {
        gap = 4,
        ui.text { "COMMANDER", style = "eyebrow" },
        ui.text { "Ysolde Varn", font_size = 28, weight = "bold" },
        ui.text { "Warden of the western shore", style = "note" },
      },
      ui.view { style = "rule" },
      gauge("Raiders felled", "score.wardens", ui.data.goal, { "#e08a1e", "#ffd978" }),
      gauge("Wardens lost", "score.raiders", ui.data.goal, { "#c22f48", "#ff8a70" }),
      gauge("Mana", "mana", FULL_MANA, { "#2f62e0", "#7fdcff" }),
    },
  }
end
