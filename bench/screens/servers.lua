-- 2,000 servers in Russian, filtered and sorted by their ping. Five of them answer in each frame.
local ui = require("lunette")
local common = require("common")

local NAMES = { "Тихая гавань", "Только хардкор", "Ёлки и волки", "Новичкам сюда" }
local MAPS = { "Перевал", "Болото", "Крепость" }
local servers = ui.observable {}
for i = 1, 2000 do
  local name = common.pick(NAMES, i) .. " №" .. i
  servers[i] = { id = i, name = name, map = common.pick(MAPS, i), players = i * 7 % 33, ping = 10 + i * 37 % 290 }
end
local hides_full, region = ui.state(true), ui.state("Европа")
local shown = ui.filtered(ui.sorted(servers, "ping"), function(server)
  return server.players < 32 or not hides_full:get()
end)

local function row(server)
  local line = ui.row { gap = 8, align = "center", focusable = true, styles = { hover = { background = "#404060" } },
    ui.text { text = server.name, grow = 1, max_lines = 1, overflow = "ellipsis" },
    ui.text { text = server.map, width = 120 },
    ui.text { text = function() return server.players .. " из 32" end, width = 100 },
    ui.text { text = ui.bind(server, "ping"), width = 50, text_align = "end",
      color = function() return server.ping < 60 and "#6c6" or "#d84" end },
  }
  return ui.context_menu(line, { "Подключиться", "В избранное" })
end

local function view()
  return ui.column { style = "panel", width = 900, height = 960,
    ui.row { gap = 16, align = "center",
      ui.dropdown { value = region, options = { "Европа", "Азия", "Америка" }, width = 200 },
      ui.checkbox { value = hides_full, text = "Скрыть заполненные" },
      ui.text(function() return "Найдено: " .. #shown end),
    },
    ui.virtual_list { source = shown, key = "id", item_height = 26, grow = 1, basis = 0, template = row },
  }
end

common.play {
  language = "ru",
  font = "Noto Sans",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    for k = 1, 5 do
      local server = servers[(frame * 131 + k * 397) % #servers + 1]
      server.ping, server.players = 10 + (frame * 17 + k * 59) % 290, (frame + k) % 33
    end
  end,
}
