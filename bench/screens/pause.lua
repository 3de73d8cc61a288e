-- An item menu in Thai, with ticks and a submenu. A pad goes round it, and into the submenu and out.
local ui = require("lunette")
local common = require("common")

local hints = ui.state(true)
local saves = {}
for i = 1, 12 do
  saves[i] = { text = "ช่องบันทึกที่ " .. i, disabled = i % 5 == 0 }
end

local ITEMS = {
  { text = "เล่นต่อ" },
  { text = "โหลดเกม", items = saves },
  { text = "บันทึกเกม" },
  { separator = true },
  { text = "แสดงคำแนะนำ", checked = hints, on_select = function() hints:set(not hints:get()) end },
  { text = "ตั้งค่า" },
  { text = "ผู้เล่นหลายคน", disabled = true },
  { separator = true },
  { text = "ออกจากเกม" },
}

local MOVES = { "down", "right", "down", "down", "down", "up", "left", "down", "down", "down", "down", "down" }
common.play {
  language = "th",
  font = "Noto Sans Thai",
  open = function() return ui.push { title = "หยุดชั่วคราว", items = ITEMS } end,
  step = function(frame) common.input("action", common.pick(MOVES, frame)) end,
}
