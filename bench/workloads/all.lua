-- The variants change the font or the look of the labels.
local ui = require("lunette")
local screens = require("screens")

local LOOKS = {
  noto = { font = "Noto Sans" },
  spaced = { letter_spacing = 0.5 },
  outline = { outline = { width = 1 } },
  shadow = { text_shadow = { x = 1, y = 1, color = "#000" } },
}

local labels, count = {}, screens.count
local inventory = screens.inventory(screens.records(1000), labels)
for name, value in pairs(LOOKS[ui.data.variant] or {}) do
  inventory[name] = value
end

screens.show(inventory, function(frame)
  for slot = 0, 999 do
    labels[slot + 1].text = count(slot, frame)
  end
end)
