-- Four players choose among 32 heroes in Spanish, each with a cursor. All of them move in each frame.
local ui = require("lunette")
local common = require("common")

local NAMES = { "Íñigo", "Begoña", "Ramón", "Águeda", "Nuño", "Sofía", "Andrés" }
local looked_at = ui.observable { 1, 1, 1, 1 }

local function portrait(i)
  return ui.button { direction = "column", width = 120, height = 120, transition = 0.1,
    styles = { focus = { scale = 1.05 } },
    on_focus = function(event) looked_at[event.player] = i end,
    ui.image { src = "icons.png", source = common.icon(i), width = 64, height = 64 },
    ui.text(common.pick(NAMES, i)),
  }
end

local function summary(player)
  local function stat(name, salt)
    return ui.row { gap = 8, align = "center",
      ui.text { text = name, width = 80 },
      ui.progress { grow = 1, max = 10, value = function() return looked_at[player] * salt % 10 + 1 end },
    }
  end
  return ui.column { style = "panel", width = 260,
    ui.text { style = "heading", text = function() return common.pick(NAMES, looked_at[player]) end },
    stat("Fuerza", 3), stat("Maña", 7), stat("Espíritu", 9),
    ui.prompt { action = "confirm", text = "Elegir", player = player },
  }
end

local function view()
  local portraits = {}
  for i = 1, 32 do
    portraits[i] = portrait(i)
  end
  return ui.column { gap = 24, align = "center",
    ui.grid { columns = 8, gap = 12, portraits },
    ui.row { gap = 12, summary(1), summary(2), summary(3), summary(4) },
  }
end

local MOVES = { "right", "right", "down", "left", "left", "up" }
common.play {
  language = "es",
  open = function() return ui.push { cursors = "each", view = view } end,
  step = function(frame)
    for player = 1, 4 do
      common.input("action", common.pick(MOVES, frame + player), player)
    end
  end,
}
