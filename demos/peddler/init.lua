-- A stranger's mod for the camp: lunette run demos/camp demos/peddler. It changes three of that mod's menus without
-- touching its files, and reaches its hero only through what the camp publishes.
local ui = require("lunette")
local dice = require("dice")

ui.extend("camp:title", function(_, menu)
  table.insert(menu.items, 3, {
    text = "Dice with the peddler",
    on_select = function()
      ui.push(dice.menu)
    end,
  })
end)

ui.extend("camp:inventory", function(root)
  root:find("footer"):add(ui.button { text = "Sort", on_click = ui.import("camp").sort_bag })
end)

ui.extend("camp:road", function(root)
  local function luck()
    return ("Luck at dice: %+d"):format(dice.winnings:get())
  end
  root:find("badges"):add(ui.text { name = "luck", text = luck, font_size = 14, color = "$muted" })
end)
