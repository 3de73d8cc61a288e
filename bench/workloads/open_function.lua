local screens = require("screens")

local records = screens.records(1000)
screens.cycle(function()
  return screens.inventory(records)
end)
