-- The pause screen of demos/host_game is in menus.lua. Here stand_in.lua plays the part of the game.
local ui = require("lunette")

ui.theme("theme.json")
require("menus")

---@return ui.View
local function scenery()
  return ui.image { src = "art/night.png", fit = "cover", scale = { -1, 1 },
    position = "absolute", width = "100%", height = "100%" }
end

local function pause()
  ui.push("pause")
end

-- The pause screen hides the menus under it, so it needs scenery of its own.
ui.extend("game:pause", function(root)
  root:add(scenery(), 1)
end)

ui.push(ui.menu {
  name = "battle",
  cancelable = false,
  view = function()
    return ui.view { width = "100%", height = "100%", align = "center", justify = "center",
      scenery(),
      ui.button { text = "Pause", on_click = pause },
    }
  end,
})
pause()
