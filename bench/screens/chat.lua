-- A chat in many scripts, with markup and emoji. The player types, and a line arrives in every fourth frame.
local ui = require("lunette")
local common = require("common")

local SPEAKERS = { "Zoé", "Ярослав", "ليلى", "小明", "דניאל", "Σοφία" }
local SAYINGS = {
  "Anyone for the crypt? We need a healer 🙏",
  "Продаю меч, почти не ржавый, торг уместен",
  "نلتقي عند البوابة الشمالية بعد خمس دقائق",
  "今晚八点在城门集合，别迟到",
  "gg 🎉",
}
local log = ui.observable {}

local function say(i)
  table.insert(log, { id = i, speaker = common.pick(SPEAKERS, i), words = common.pick(SAYINGS, i) .. " " .. i })
end

for i = 1, 100 do
  say(i)
end

local function line(said)
  local values = { minute = said.id % 50 + 10, speaker = said.speaker, words = said.words }
  return ui.markup("<color=#889>[20:{{minute}}]</color> <who>{{speaker}}</who>: {{words}}", values,
    { who = { color = "$accent", weight = 700 } })
end

local function view()
  return ui.column { style = "panel", width = 520, height = 640,
    ui.virtual_list { source = log, key = "id", grow = 1, basis = 0, stick_to_end = true, template = line },
    ui.edit { autofocus = true, placeholder = "Say something", on_submit = function(event) event.view.text = "" end },
  }
end

common.play {
  language = "en",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    common.input(frame // 30 % 2 == 0 and "text" or "erase", common.pick({ "é", "t", " ", "ж" }, frame))
    if frame % 4 == 0 then
      say(101 + frame)
      table.remove(log, 1)
    end
  end,
}
