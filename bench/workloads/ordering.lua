-- 2,000 records are sorted in each frame, by one field and then by another. The variant says how: `field` and
-- `function` are ui.sort on an observable list, and `compare` sorts names with ui.compare. With none, it is Lua's
-- own sort on plain records.
local ui = require("lunette")
local screens = require("screens")

local NAMES = { "Ярослав", "Zoé", "Jürgen", "Łucja", "Søren", "Ida", "Émile" }

local variant, lots = ui.data.variant, {}
for i = 1, 2000 do
  lots[i] = { price = i * 7919 % 100000, weight = i * 104729 % 9973, name = NAMES[i % 7 + 1] .. " " .. i * 31 % 997 }
end
if variant then
  lots = ui.observable(lots)
end

local function is_cheaper(a, b)
  return a.price < b.price
end

local function is_lighter(a, b)
  return a.weight < b.weight
end

local function is_earlier(a, b)
  return ui.compare(a.name, b.name) < 0
end

screens.show(ui.view {}, function(frame)
  local is_odd = frame % 2 == 1
  if variant == "field" then
    ui.sort(lots, is_odd and "price" or "weight")
  elseif variant == "compare" then
    ui.sort(lots, is_odd and "price" or is_earlier)
  else
    (variant and ui or table).sort(lots, is_odd and is_cheaper or is_lighter)
  end
end)
