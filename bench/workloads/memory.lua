-- The driver reads the memory in use after frames 2 and 4.
local ui = require("lunette")
local screens = require("screens")

local records, holder = screens.records(1000), ui.view { width = "100%", height = "100%" }
screens.show(holder, function(frame)
  if frame == 0 then
    holder:add(screens.inventory(screens.records(64)))
  elseif frame == 1 then
    holder:children()[1]:destroy()
  elseif frame == 3 then
    holder:add(screens.inventory(records))
  else
    collectgarbage()
  end
end)
