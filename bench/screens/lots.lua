-- A ui.table of 20,000 lots in Russian, sorted by price. In each frame one price changes, or the player clicks a
-- column's head (the variant `order`), types or erases a letter (`search`), or goes down a row (`walk`).
local ui = require("lunette")
local common = require("common")

local WARES = { "Меч", "Щит", "Лук", "Посох", "Шлем", "Плащ", "Кольцо", "Зелье" }
local OWNERS = { "северного волка", "старого короля", "из Рощи", "храброго Ёжика", "d’Été" }
local SELLERS = { "Ярослав", "Мирослава", "Zoé", "Jürgen", "Святогор", "Łucja", "Добрыня" }
local TYPED = { "с", "е", "в" }
local lots = ui.observable {}
for i = 1, 20000 do
  local name = common.pick(WARES, i) .. " " .. common.pick(OWNERS, i // #WARES) .. " +" .. i * 31 % 997
  lots[i] = { id = i, name = name, level = i * 7 % 60 + 1, seller = common.pick(SELLERS, i), price = i * 7919 % 100000 }
end
local COLUMNS = {
  { field = "name", title = "Товар", width = "2fr" },
  { field = "level", title = "Уровень", width = 120, align = "end" },
  { field = "seller", title = "Продавец" },
  { field = "price", title = "Цена", width = 140, align = "end", format = function(price) return price .. " зол." end },
}
local variant, query = ui.data.variant, ui.state("")

local function view()
  return ui.column { style = "panel", width = 1000, height = 960,
    ui.edit { text = query, placeholder = "Поиск" },
    ui.table { source = lots, key = "id", columns = COLUMNS, sort = "price", filter = { search = query, by = "name" } },
  }
end

common.play {
  language = "ru",
  font = "Noto Sans",
  open = function() return ui.push { view = view } end,
  step = function(frame, menu)
    if variant == "order" then
      local left, top = menu.root:children()[2]:rect()
      local x = left + common.pick({ 100, 100, 510, 660, 880, 880 }, frame)
      common.input("down", x, top + 18)
      common.input("up", x, top + 18)
    elseif variant == "search" then
      common.input(frame // #TYPED % 2 == 0 and "text" or "erase", common.pick(TYPED, frame))
    elseif variant == "walk" then
      common.input("action", "down", 1)
    else
      lots[frame * 37 % #lots + 1].price = frame * 4201 % 100000
    end
  end,
}
