-- Stands in for a server: makes up the lots, and bids on them.
local ui = require("lunette")

local BEASTS, SELLERS, RARITIES = 12, 7, { 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4 }

local seed = 1
local function roll(sides)
  seed = seed * 48271 % 2147483647
  return seed % sides + 1
end

-- Thousands of lots share each name, so it is filled in once for all of them, and again in another language.
local function shared(message) return ui.computed(function() return message:get() end) end

return function(kinds, count)
  local names, goods, sellers, lots = {}, {}, {}, ui.observable {}
  for _, group in ipairs(kinds) do
    for _, ware in ipairs(group.children or {}) do
      for beast = 0, BEASTS - 1 do
        names[#names + 1] = shared(ui.tr("name", { ware = ui.tr("ware." .. ware), beast = ui.tr("beast." .. beast) }))
        goods[#names] = { ware = ware, kinds = ("all %s %s"):format(group.key, ware) }
      end
    end
  end
  for index = 1, SELLERS do sellers[index] = shared(ui.tr("seller." .. index - 1)) end
  for id = 1, count do
    local pick, level, rarity = roll(#names), roll(60), RARITIES[roll(#RARITIES)]
    lots[id] = { id = id, name = names[pick], ware = goods[pick].ware, kinds = goods[pick].kinds, level = level,
      rarity = rarity, seller = sellers[roll(SELLERS)], hours = roll(48),
      price = (level * 6 + roll(90)) * (1 << 2 * rarity) }
  end
  local function place_a_bid()
    local lot = lots[roll(#lots)]
    lot.price = lot.price + roll(25)
  end
  local function position_of(id)
    local position = math.min(id, #lots)
    while lots[position].id ~= id do position = position - 1 end
    return position
  end
  return { lots = lots, names = names, position_of = position_of, place_a_bid = place_a_bid }
end
