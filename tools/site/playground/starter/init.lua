-- Change anything: the menu follows as you type, and keeps its state.
local ui = require("lunette")

local PRICE = 10

-- A setting saves itself. Tick this one, and then reload the page.
local settings = ui.settings("inn", function(s)
  s.toggle("breakfast", { label = "With breakfast", default = false })
end)

local inn = ui.menu {
  name = "inn",
  state = { gold = 45, health = 0.3 },
  view = function(self)
    local hero = self.state

    local function rest()
      local gain = settings.breakfast:get() and 0.3 or 0.2
      hero.gold = hero.gold - PRICE
      hero.health = math.min(hero.health + gain, 1)
      print("You sleep well.")
    end

    return ui.column {
      style = "panel",
      width = 380,
      gap = 16,
      ui.text { text = "The Sleeping Fox", style = "heading" },
      ui.row {
        gap = 10,
        align = "center",
        ui.image { src = "art/heart.svg", width = 26, height = 26 },
        ui.progress { value = ui.bind(hero, "health"), grow = 1 },
        ui.image { src = "art/coin.svg", width = 26, height = 26 },
        -- A function runs again when what it has read changes.
        ui.text(function() return hero.gold .. " gold" end),
      },
      ui.checkbox { name = "breakfast", text = "With breakfast", value = settings.breakfast },
      ui.button {
        text = "Rest",
        style = "primary",
        disabled = function() return hero.gold < PRICE end,
        on_click = rest,
      },
    }
  end,
}

ui.push(inn)
