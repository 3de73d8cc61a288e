-- The scores of 64 players in Ukrainian, in two sorted teams. Four of them score in each frame.
local ui = require("lunette")
local common = require("common")

local NAMES = { "Їжак", "Ґава", "Євшан", "Лисиця", "Вовкулака", "Зірка", "Сокіл" }
local players = ui.observable {}
for i = 1, 64 do
  players[i] = { id = i, team = i % 2, name = common.pick(NAMES, i) .. i, score = i * 37 % 500, wins = 0, ping = 20 }
end

local function row(player, index)
  local function number(text)
    return ui.text { text = text, width = 70, text_align = "end" }
  end
  return ui.row { padding = { 2, 8 }, background = function() return index:get() % 2 == 0 and "#ffffff10" end,
    ui.text { text = index, width = 36, color = "$muted" },
    ui.text { text = player.name, grow = 1 },
    number(ui.bind(player, "score")),
    number(ui.bind(player, "wins")),
    number(function() return player.ping .. " мс" end),
  }
end

local function team(title, number)
  local members = ui.filtered(players, function(player) return player.team == number end)
  return ui.column { style = "panel", width = 560,
    ui.text { text = title, style = "heading" },
    ui.list { source = ui.sorted(members, { by = "score", descending = true }), key = "id", template = row },
  }
end

local function view()
  return ui.row { gap = 16, font_size = 15, team("Сині", 0), team("Жовті", 1) }
end

common.play {
  language = "uk",
  font = "DejaVu Sans Mono",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    for k = 1, 4 do
      local player = players[(frame * 13 + k * 17) % #players + 1]
      player.score, player.wins, player.ping = player.score + 25, player.wins + 1, 20 + frame * k % 90
    end
  end,
}
