-- Tabs of sliders, dropdowns, steppers, radio groups and checkboxes in French. A pad goes through and changes them.
local ui = require("lunette")
local common = require("common")

local NAMES = { "Qualité des ombres", "Distance d’affichage", "Détail des reflets", "Densité de l’herbe", "Éclairage" }
local LEVELS = { "Désactivé", "Faible", "Élevé" }
local chosen = ui.observable {}

local CONTROLS = {
  function(value) return ui.slider { value = value, step = 5, width = 260 } end,
  function(value) return ui.dropdown { value = value, options = LEVELS, width = 260 } end,
  function(value) return ui.stepper { value = value, min = 0, max = 100 } end,
  function(value) return ui.radio_group { value = value, options = LEVELS, direction = "row" } end,
  function(value) return ui.checkbox { value = value, text = "Activé" } end,
}
local DEFAULTS = { 50, "Faible", 8, "Élevé", true }
for i = 0, 59 do
  chosen["option" .. i] = DEFAULTS[i % 5 + 1]
end

local function page(first)
  return function()
    local rows = {}
    for i = first, first + 19 do
      local row = ui.row { align = "center", justify = "space_between",
        ui.text(common.pick(NAMES, i // 2)),
        CONTROLS[i % 5 + 1](ui.bind(chosen, "option" .. i)),
      }
      table.insert(rows, ui.tooltip(row, "Réduisez cette valeur si le jeu est saccadé."))
    end
    return ui.column { gap = 4, rows }
  end
end

local function view()
  return ui.column { style = "panel", width = 760,
    ui.tabs {
      { text = "Vidéo", view = page(0) },
      { text = "Audio", view = page(20) },
      { text = "Accessibilité", view = page(40) },
    },
    ui.row { gap = 16,
      ui.prompt { action = "confirm", text = "Modifier" },
      ui.prompt { action = "cancel", text = "Retour" },
    },
  }
end

local MOVES = { "down", "right", "left", "down" }
common.play {
  language = "fr",
  font = "Noto Sans",
  open = function() return ui.push { view = view } end,
  step = function(frame) common.input("action", frame % 40 == 39 and "next_tab" or common.pick(MOVES, frame)) end,
}
