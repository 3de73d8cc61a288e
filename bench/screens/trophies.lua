-- 60 cards in Italian, with gradients, shadows and grey icons, which enter in turn. They scroll, and a bar advances.
local ui = require("lunette")
local common = require("common")

local TITLES = { "Velocità della luce", "Né vinti né vincitori", "Più forte di così", "Città perduta" }
local trophies = ui.observable {}
for i = 1, 60 do
  trophies[i] = { id = i, title = common.pick(TITLES, i), count = i * 13 % 100, goal = 100, is_won = i % 4 == 0 }
end
local scroll

local function card(trophy)
  local function progress()
    return ui.row { gap = 8, align = "center",
      ui.progress { value = ui.bind(trophy, "count"), max = trophy.goal, grow = 1 },
      ui.text { font_size = 12, text = function() return trophy.count .. "/" .. trophy.goal end },
    }
  end
  return ui.row { gap = 12, padding = 12, radius = 8, enter = { opacity = 0, translate_y = 12 },
    background = { "#3a3a55", "#26263a" }, shadow = { y = 2, blur = 8, color = "#0008" },
    ui.image { src = "icons.png", source = common.icon(trophy.id), width = 64, height = 64,
      saturation = trophy.is_won and 1 or 0 },
    ui.column { grow = 1, gap = 4,
      ui.text { text = trophy.title, weight = 700 },
      ui.text { text = "Completa l’impresa " .. trophy.id .. " senza mai riposare.", font_size = 13, italic = true },
      ui.show { when = ui.bind(trophy, "is_won"), otherwise = progress,
        view = function() return ui.text { text = "Sbloccato ✓", color = "$accent" } end },
    },
  }
end

local function view()
  scroll = ui.scroll { grow = 1, basis = 0,
    ui.list { source = trophies, key = "id", columns = 3, gap = 12, stagger = 0.005, template = card } }
  return ui.column { style = "panel", width = 1300, height = 900,
    ui.text { text = "Trofei", style = "heading" }, scroll }
end

common.play {
  language = "it",
  font = "Noto Serif",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    scroll.scroll_y = math.abs(frame * 12 % 2400 - 1200)
    trophies[frame * 7 % #trophies + 1].count = frame % 100
  end,
}
