-- One price changes in 20,000 records that are shown sorted by it.
local ui = require("lunette")
local common = require("common")

local lots = ui.observable {}
for i = 1, 20000 do
  table.insert(lots, { id = i, name = "Lot " .. i, price = i * 7919 % 100000 })
end

local function row(lot)
  return ui.row { gap = 8, ui.text { text = lot.name, width = 200 }, ui.text(ui.bind(lot, "price")) }
end

local by_price = ui.sorted(lots, "price")
local list = ui.virtual_list { source = by_price, key = "id", item_height = 24, height = 1000, template = row }
common.show(list, function(frame)
  lots[frame * 37 % 20000 + 1].price = frame * 101 % 100000
end)
