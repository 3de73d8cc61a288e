-- Combat text in random sizes, which fills the atlas again and again.
local ui = require("lunette")
local common = require("common")

math.randomseed(1)
local field = ui.view { width = "100%", height = "100%" }
common.show(field, function()
  local hit = field:add(ui.text { text = math.random(9999), font_size = 16 + math.random() * 48,
    position = "absolute", left = math.random(1700), top = 100 + math.random(900), outline = { width = 2 } })
  hit:animate { translate_y = -60, opacity = 0, duration = 1, on_end = function() hit:destroy() end }
end)
