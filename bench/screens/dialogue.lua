-- A conversation in Hebrew that types itself. Every 30th frame brings the next line and its answers.
local ui = require("lunette")
local common = require("common")

local LINES = {
  "עצרו! המעבר סגור מאז שירד השלג, ואיש לא חזר משם. אם אתם מחפשים את הפרדה, שאלו בפונדק.",
  "הזאבים ירדו מן ההר לפני 3 לילות. שומר השער ראה אותם, ומאז הוא לא מוכן לצאת מן המגדל.",
}
local ANSWERS = { "למה המעבר סגור?", "כמה תשלמו לנו?", "להתראות." }
local turn = ui.state(1)

local function answer(text, index)
  return ui.button { text = index:get() .. ". " .. text, on_click = function() turn:set(turn:get() + 1) end }
end

local function page(number)
  local words = common.pick(LINES, number)
  local line, length = ui.text { text = words, font_size = 22 }, ui.length(words)
  line:animate { from = { reveal = 0 }, reveal = length, duration = 0.5, easing = "linear" }
  return ui.column { gap = 12, grow = 1,
    ui.text { ui.span { "שומרת השער", weight = 700, color = "$accent" }, " (חשדנית)" },
    line,
    ui.list { source = ANSWERS, gap = 4, stagger = 0.05, template = answer },
  }
end

local function view()
  return ui.row { style = "panel", width = 900, gap = 16, text_direction = "rtl",
    ui.show { when = turn, keyed = true, view = page },
    ui.image { src = "icons.png", source = common.icon(9), width = 128, height = 128 },
  }
end

common.play {
  language = "he",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    if frame % 30 == 29 then
      turn:set(turn:get() + 1)
    end
  end,
}
