-- A cycle is two frames: one builds and shows the screen, and the next frees it.
local ui = require("lunette")
local screens = require("screens")

local records, holder = screens.records(1000), ui.view { width = "100%", height = "100%" }
local inventory
screens.show(holder, function(frame)
  if frame % 2 == 0 then
    inventory = holder:add(screens.inventory(records))
  else
    inventory:destroy()
  end
end)
