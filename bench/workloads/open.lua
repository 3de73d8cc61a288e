local ui = require("lunette")
local screens = require("screens")

local records = screens.records(1000)
ui.template("slot", screens.SLOT)
screens.cycle(function()
  return screens.inventory_list(records, "slot")
end)
