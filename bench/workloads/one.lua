local screens = require("screens")

local labels, count = {}, screens.count
screens.show(screens.inventory(screens.records(1000), labels), function(frame)
  local slot = frame * 7 % 1000
  labels[slot + 1].text = count(slot, frame)
end)
