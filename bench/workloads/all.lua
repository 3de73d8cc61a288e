local screens = require("screens")

local labels, count = {}, screens.count
screens.show(screens.inventory(screens.records(1000), labels), function(frame)
  for slot = 0, 999 do
    labels[slot + 1].text = count(slot, frame)
  end
end)
