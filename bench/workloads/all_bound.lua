local ui = require("lunette")
local screens = require("screens")

local bag, count = ui.observable(screens.records(1000)), screens.count
local records = { table.unpack(bag) }
screens.show(screens.inventory_list(bag, screens.SLOT), function(frame)
  for slot = 0, 999 do
    local record = records[slot + 1]
    record.count = count(slot, frame)
  end
end)
