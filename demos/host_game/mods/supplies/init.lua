-- Adds an item to the pause menu. The game has registered refill_mana for this mod alone.
local ui = require("lunette")

local potions = ui.state(2)

ui.on("battle_started", function()
  potions:set(2)
end)

ui.extend("game:pause", function(_, menu)
  ui.insert(menu.items, 2, {
    text = function()
      return ("Drink a mana potion (%d)"):format(potions:get())
    end,
    icon = "supplies:potion.svg",
    disabled = function()
      return potions:get() == 0
    end,
    on_select = function()
      local news = ("The potion gives %d mana"):format(ui.host.refill_mana())
      potions:set(potions:get() - 1)
      ui.import("herald").announce(news, "$mana")
      print(news)
    end,
  })
end)
