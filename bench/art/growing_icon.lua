-- An SVG icon whose width animates between 48 and 448 units, so that each frame rasterises it at a new size.
local ui = require("lunette")

ui.overlay {
  view = function()
    local icon = ui.image { src = "shield.svg", width = 48 }
    icon:animate { width = 448, duration = 4, easing = "linear", loops = math.huge }
    return icon
  end,
}
