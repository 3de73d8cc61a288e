-- The driver loads 50 of these. Each holds about 2 MB, and replaces some of it in every frame.
local ui = require("lunette")
local common = require("common")

local KEPT, REPLACED = 12000, 10

---@param n integer
---@return table
local function record(n)
  return { id = n, name = "Record number " .. n }
end

local records = {}
for n = 1, KEPT do
  records[n] = record(n)
end

common.show(ui.view {}, function(frame)
  for n = frame * REPLACED, (frame + 1) * REPLACED - 1 do
    records[n * 7919 % #records + 1] = record(KEPT + n)
  end
end)
