-- Every second, a large title with an outline and a blurred shadow gets a new size.
local ui = require("lunette")
local common = require("common")

local title = ui.text { text = "The Frozen Mountain", font_size = 120, outline = { width = 4 },
  text_shadow = { y = 4, blur = 12, color = "#000" } }
common.show(title, function(frame)
  title.font_size = 124 + frame // 60 * 4
end)
