-- What a character and a paragraph can look like.
local ui = require("lunette")

local PROSE = "The dragon guards ancient gold beneath a frozen mountain, and we need two more healers before "
  .. "the moon is up tonight."

---@return any
local function characters()
  local clicks = ui.state(0)
  return ui.column {
    gap = 10,
    ui.row {
      gap = 18,
      font_size = 32,
      weight = "bold",
      ui.text { "Victory", color = "$accent", outline = { width = 2.5, color = "#6b3410" } },
      ui.text { "Ghost", color = "#9fd8ff", outline = { width = 1.2, hollow = true } },
      ui.text { "Fire", color = "#fff3d6", text_shadow = { blur = 12, color = "#ff5a1f" } },
    },
    ui.text { "CHAPTER ONE", letter_spacing = 6, font_size = 14, color = "$muted" },
    ui.text {
      "Spans are ",
      ui.span { "bold", weight = "bold" },
      ", ",
      ui.span { "slanted", italic = true },
      ", ",
      ui.span { "large", font_size = 24, color = "$success" },
      ", ",
      ui.span { "marked", background = "#4c74e0" },
      ", ",
      ui.span { "struck", strikethrough = { thickness = 2, color = "$danger" } },
      " or ",
      ui.span {
        name = "link",
        text = function()
          return clicks:get() == 0 and "clickable" or ("clicked ×%d"):format(clicks:get())
        end,
        color = "#8fb8ff",
        underline = true,
        styles = { hover = { color = "$accent" } },
        on_click = function()
          clicks:set(clicks:get() + 1)
        end,
      },
      ". Press ",
      ui.view {
        padding = { 1, 7 },
        radius = 5,
        background = "$border",
        ui.text { "E", font_size = 14, weight = "bold" },
      },
      " to talk.",
      line_spacing = 5,
    },
    ui.text {
      "🐉 ⚔️ 🛡️ 🧙‍♀️ 👨‍👩‍👧 👍🏽 🇧🇷 Ελληνικά 한국어",
      font_size = 22,
    },
  }
end

---@return any
return function()
  return ui.column {
    style = "panel",
    width = 472,
    justify = "space_between",
    characters(),
    ui.text { PROSE .. " " .. PROSE, text_align = "justify", text_indent = 24, line_spacing = 4, font_size = 15 },
    ui.text { "1. " .. PROSE, head_indent = 19, text_indent = -19, tail_indent = 40, font_size = 15, color = "$muted" },
    ui.text { PROSE .. " " .. PROSE, max_lines = 2, overflow = "ellipsis", font_size = 15 },
    ui.row {
      gap = 10,
      ui.button { text = "Save", width = 130 },
      ui.button { text = "Einstellungen speichern", width = 180, max_lines = 1, overflow = "shrink" },
    },
    ui.edit { password = true, text = "swordfish" },
    ui.edit { input_filter = "number", placeholder = "Numbers only" },
  }
end
