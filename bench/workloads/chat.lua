local ui = require("lunette")
local screens = require("screens")

local KEPT, PREPARED = 200, 1300
local WORDS = {}
for word in ("the dragon guards ancient gold beneath a frozen mountain and we need two more healers tonight"):gmatch("%a+") do
  WORDS[#WORDS + 1] = word
end

local names, texts = {}, {}
for n = 0, PREPARED - 1 do
  local who, text, seed = ("[Player %02d] "):format(n % 40), "#" .. n, n
  while #who + #text < 117 do
    seed = (seed * 1103515245 + 12345) % (1 << 31)
    text = text .. " " .. WORDS[(seed >> 16) % 16 + 1]
  end
  names[n], texts[n] = who, text
end

local pane = ui.scroll { width = 500, height = 1000, stick_to_end = true, scrollbar_width = 0 }
local shown = {}

---@param n integer
local function append(n)
  local who, text = names[n % PREPARED], texts[n % PREPARED]
  shown[n % KEPT] = pane:add(ui.text { who, ui.span { text, color = "#c0e0ff" } })
end

for n = 0, KEPT - 1 do
  append(n)
end
screens.show(ui.view { width = "100%", height = "100%", font_size = 14, color = "#ffc040", pane }, function(frame)
  shown[frame % KEPT]:destroy()
  append(KEPT + frame)
end)
