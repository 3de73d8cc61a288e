local ui = require("lunette")
local screens = require("screens")

local KEPT, PREPARED = 200, 1300
local SENTENCE = "the dragon guards ancient gold beneath a frozen mountain and we need two more healers tonight"

local words, prepared = {}, {}
for word in SENTENCE:gmatch("%a+") do
  words[#words + 1] = word
end
for n = 0, PREPARED - 1 do
  local who, text, seed = ("[Player %02d] "):format(n % 40), "#" .. n, n
  while #who + #text < 117 do
    seed = (seed * 1103515245 + 12345) % (1 << 31)
    text = text .. " " .. words[(seed >> 16) % 16 + 1]
  end
  prepared[n] = { id = n, who = who, text = text }
end

local messages = ui.observable(table.move(prepared, 0, KEPT - 1, 1, {}))
local pane = ui.virtual_list {
  width = 500,
  height = 1000,
  font_size = 14,
  stick_to_end = true,
  scrollbar_width = 0,
  source = messages,
  key = "id",
  template = {
    type = "text",
    { type = "span", name = "who", color = "#ffc040" },
    { type = "span", name = "text", color = "#c0e0ff" },
  },
  binds = { { source = "who", target = "who.text" }, { source = "text", target = "text.text" } },
}
screens.show(ui.view { width = "100%", height = "100%", pane }, function(frame)
  ui.remove(messages, 1)
  ui.insert(messages, prepared[(KEPT + frame) % PREPARED])
end)
