-- 500 letters of differing heights in Arabic. The wheel scrolls them.
local ui = require("lunette")
local common = require("common")

local SENDERS = { "ليلى", "دار المزاد", "نقابة التجار", "يوسف" }
local SENTENCE = "وصلت بضاعتك إلى الميناء، ويمكنك استلامها قبل غروب الشمس. "
local letters = ui.observable {}
for i = 1, 500 do
  local body = SENTENCE:rep(i % 3 + 1) .. i
  letters[i] = { id = i, from = common.pick(SENDERS, i), body = body, gold = i * 7, read = false }
end
local list

local function letter_view(letter)
  return ui.column { padding = 8, gap = 4, radius = 6, background = "#303040",
    ui.row { gap = 8, align = "center",
      ui.checkbox { value = ui.bind(letter, "read") },
      ui.text { text = letter.from, grow = 1, weight = function() return letter.read and 400 or 700 end },
      ui.text(ui.tr("gold", { count = letter.gold })),
    },
    ui.text { text = letter.body, color = "#b0b0c0" },
  }
end

local function view()
  list = ui.virtual_list { source = letters, key = "id", gap = 4, grow = 1, basis = 0, template = letter_view }
  return ui.column { style = "panel", width = 640, height = 900, ui.text { text = "البريد", style = "heading" }, list }
end

common.play {
  language = "ar",
  font = "Noto Naskh Arabic",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    local x, y = common.middle(list)
    common.input("wheel", x, y, frame // 500 % 2 == 0 and 1 or -1)
  end,
}
