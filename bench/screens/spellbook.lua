-- 96 spells in Vietnamese, with rich tooltips. The mouse sweeps over them, and meets a new one in every third frame.
local ui = require("lunette")
local common = require("common")

local NAMES = { "Quả cầu lửa", "Mũi tên băng", "Khiên ánh sáng", "Lưỡi dao gió", "Hồi phục" }
local buttons = {}

local function tip(i)
  local effect = "Gây <b>{{damage}}</b> sát thương cho mọi kẻ địch trong vòng <color=#8cf>{{range}} mét</color>."
  return ui.column { gap = 4, width = 280,
    ui.row { justify = "space_between",
      ui.text { text = common.pick(NAMES, i), weight = 700 },
      ui.text { text = "Cấp " .. i % 9 + 1, color = "$muted" },
    },
    ui.markup(effect, { damage = i * 12, range = i % 7 + 2 }),
    ui.progress { value = i % 10, max = 10 },
    ui.prompt { action = "confirm", text = "Học" },
  }
end

local function spell(i)
  buttons[i] = ui.button { width = 56, height = 56, padding = 0, transition = 0.1, on_click = function() end,
    styles = { hover = { scale = 1.1 } },
    ui.image { src = "icons.png", source = common.icon(i), saturation = i % 4 == 0 and 0 or 1 },
  }
  return ui.tooltip(buttons[i], { view = function() return tip(i) end, delay = 0 })
end

local function view()
  return ui.column { style = "panel", ui.text { text = "Sách phép thuật", style = "heading" },
    ui.list { count = 96, columns = 12, gap = 4, template = spell } }
end

common.play {
  language = "vi",
  font = "Noto Sans",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    local x, y = common.middle(buttons[frame // 3 % #buttons + 1])
    common.input("move", x + (frame % 3 - 1) * 20, y)
  end,
}
