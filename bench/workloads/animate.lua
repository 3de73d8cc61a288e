local ui = require("lunette")
local screens = require("screens")

local root = ui.view { width = "100%", height = "100%" }
for i = 0, 499 do
  local box = { position = "absolute", left = i % 25 * 72, top = i // 25 * 50, width = 32, height = 32 }
  box.background, box.opacity = "#4080ff", 0.2
  root:add(ui.view(box)):animate {
    to = { opacity = 1, translate_x = 30, translate_y = 10 },
    duration = 0.5 + i % 10 * 0.1,
    easing = "linear",
    loops = math.huge,
    alternate = true,
  }
end
screens.show(root)
