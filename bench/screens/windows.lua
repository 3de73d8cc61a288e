-- Three windows of friends in Turkish. The mouse moves one by its title, and then resizes it.
local ui = require("lunette")
local common = require("common")

local NAMES = { "Çağrı", "Gülşen", "İlkay", "Ömür", "Işık" }
local PLACES = { "Kuzey Ormanı’nda avlanıyor", "Çarşıda", "Zindanın üçüncü katında savaşıyor" }
local first

local function friend(i)
  return ui.row { gap = 8, align = "center",
    ui.image { src = "icons.png", source = common.icon(i) },
    ui.column { grow = 1,
      ui.text { text = common.pick(NAMES, i), weight = 700 },
      ui.text { text = common.pick(PLACES, i), color = "$muted" },
    },
    ui.button { text = "Çağır", on_click = function() end },
  }
end

local function window(title, left)
  return ui.window { title = title, left = left, top = 100, width = 420, height = 600, on_close = function() end,
    ui.scroll { grow = 1, basis = 0, ui.list { count = 25, gap = 4, template = friend } },
  }
end

local function view()
  first = window("Arkadaşlar", 100)
  return ui.view { width = "100%", height = "100%", first, window("Lonca", 700), window("Yakındakiler", 1300) }
end

local grip_x, grip_y
common.play {
  language = "tr",
  font = "Noto Sans",
  open = function() return ui.overlay { view = view } end,
  step = function(frame)
    local at = frame % 30
    if at == 0 then
      local x, y, width, height = first:rect()
      local resizes = frame % 60 == 30
      grip_x, grip_y = x + (resizes and width - 6 or 60), y + (resizes and height - 6 or 14)
    end
    local reach = math.min(at, 29 - at) * 5
    common.input(at == 0 and "down" or at == 29 and "up" or "move", grip_x + reach, grip_y + reach)
  end,
}
