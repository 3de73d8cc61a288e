-- `all`, with a string in each label. The variants change its script.
local ui = require("lunette")
local screens = require("screens")

local PREFIXES = { accent = "é", cyrillic = "Ж", chinese = "金" }

local labels, count = {}, screens.count
local prefix = PREFIXES[ui.data.variant] or "x"
screens.show(screens.inventory(screens.records(1000), labels), function(frame)
  for slot = 0, 999 do
    labels[slot + 1].text = prefix .. count(slot, frame)
  end
end)
