-- The driver reads the memory in use after frames 2 and 4. The variant `bound` is a list of observable records.
local ui = require("lunette")
local screens = require("screens")

local records, holder = screens.records(1000), ui.view { width = "100%", height = "100%" }

---@param shown bench.Record[]
---@return any
local function inventory(shown)
  if ui.data.variant == "bound" then
    return screens.inventory_list(ui.observable(shown), screens.SLOT)
  end
  return screens.inventory(shown)
end

screens.show(holder, function(frame)
  if frame == 0 then
    holder:add(inventory(screens.records(64)))
  elseif frame == 1 then
    holder:children()[1]:destroy()
  elseif frame == 3 then
    holder:add(inventory(records))
  else
    collectgarbage()
  end
end)
