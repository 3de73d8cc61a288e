-- Key fields for 30 actions in Polish. The focus moves down them, and every 20th frame rebinds one.
local ui = require("lunette")
local common = require("common")

local LABELS = { "Użyj zaklęcia", "Zmień broń", "Otwórz księgę", "Wezwij wierzchowca", "Połóż pułapkę" }
local PAD = { "pad_l2", "pad_r2", "pad_l3", "pad_r3", "pad_back" }
local COUNT = 30

local function key(i)
  return (i > 15 and "ctrl+" or "") .. string.char(("a"):byte() + i % 15)
end

for i = 1, COUNT do
  ui.action("deed" .. i, {
    label = common.pick(LABELS, i) .. " " .. i,
    keys = { key(i), common.pick(PAD, i) },
    context = "game",
    on_press = function() end,
  })
end

local function view()
  local cells = {}
  for i = 1, COUNT do
    table.insert(cells, {
      ui.text { text = common.pick(LABELS, i) .. " " .. i, align_self = "center" },
      ui.key_field { action = "deed" .. i, device = "keyboard" },
      ui.key_field { action = "deed" .. i, device = "gamepad" },
    })
  end
  return ui.column { style = "panel", width = 720, height = 900,
    ui.text { text = "Sterowanie", style = "heading" },
    ui.scroll { grow = 1, basis = 0, ui.grid { columns = { "1fr", 180, 180 }, gap = 6, cells } },
  }
end

common.play {
  language = "pl",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    common.input("action", frame // 25 % 2 == 0 and "down" or "up")
    if frame % 20 == 19 then
      ui.rebind("deed1", frame % 40 == 19 and { "f5" } or nil)
    end
  end,
}
