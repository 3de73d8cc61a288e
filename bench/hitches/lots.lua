-- 20,000 lots are shown sorted and filtered. In each frame the player clicks a column's head (the variant `order`),
-- types a letter (`search`, or `test` where a function filters), or a price changes (`price`).
local ui = require("lunette")
local common = require("common")

local FIRST = { "Ярослав", "Мирослава", "Zoé", "Jürgen", "Святогор", "Łucja", "Добрыня", "Søren" }
local LAST = { "Северный", "Großmann", "из Рощи", "d’Été", "Храбрая" }
local ORDERS = { "name", { by = "name", descending = true }, "price", { "seller", "price" } }
local TYPED = { "с", "се", "сев", "се", "с", "" }

---@param i integer
---@return string
local function name(i)
  return FIRST[i % #FIRST + 1] .. " " .. LAST[i // #FIRST % #LAST + 1]
end

local lots = ui.observable {}
for i = 1, 20000 do
  lots[i] = { id = i, name = name(i) .. " +" .. i * 31 % 997, seller = name(i * 7), price = i * 7919 % 100000 }
end

local variant, order, query = ui.data.variant, ui.state("price"), ui.state("")
local folded = ui.computed(function()
  return ui.fold(query:get())
end)

---@param lot table
---@return integer?
local function is_found(lot)
  return (ui.fold(lot.name):find(folded:get(), 1, true))
end

---@param lot table
---@return any
local function row(lot)
  return ui.row { gap = 8, ui.text { text = lot.name, width = 300 }, ui.text(ui.bind(lot, "price")) }
end

local shown = ui.filtered(ui.sorted(lots, order), variant == "test" and is_found or { search = query, by = "name" })
local list = ui.virtual_list { source = shown, key = "id", item_height = 24, height = 1000, template = row }
common.show(list, function(frame)
  if variant == "order" then
    order:set(ORDERS[frame % #ORDERS + 1])
  elseif variant == "price" then
    lots[frame * 37 % 20000 + 1].price = frame * 4201 % 100000
  else
    query:set(TYPED[frame % #TYPED + 1])
  end
end)
