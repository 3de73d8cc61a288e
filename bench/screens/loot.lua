-- A HUD in Portuguese. Every fifth frame brings a toast and a line in a feed, and a purse counts up.
local ui = require("lunette")
local common = require("common")

local FINDS = { "Poção de cura", "Coração de dragão", "Lâmina élfica", "Pão de viagem" }
local feed, gold = ui.observable {}, ui.state(0)
for i = 1, 8 do
  feed[i] = { id = -i, name = common.pick(FINDS, i), count = i }
end

local function line(find)
  return ui.row { gap = 6, align = "center", enter = { opacity = 0, translate_x = 40 }, exit = { opacity = 0 },
    ui.image { src = "icons.png", source = common.icon(find.id) },
    ui.markup("Você achou <b>{{count}}×</b> <color=#fc4>{{name}}</color>", { name = find.name, count = find.count }),
  }
end

local function view()
  return ui.column { position = "absolute", right = 24, top = 24, gap = 8, text_shadow = { y = 1, color = "#000" },
    ui.text { text = ui.tr("gold", { count = gold }), font_size = 24 },
    ui.list { source = feed, key = "id", gap = 2, template = line },
  }
end

common.play {
  language = "pt-BR",
  font = "Noto Serif",
  open = function() return ui.overlay { view = view } end,
  step = function(frame)
    if frame % 5 == 0 then
      ui.toast("Novo item: " .. common.pick(FINDS, frame))
      table.insert(feed, { id = frame, name = common.pick(FINDS, frame), count = frame % 9 + 1 })
      table.remove(feed, 1)
      ui.animate(gold, { value = frame * 250, duration = 0.5 })
    end
  end,
}
