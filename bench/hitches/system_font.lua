-- A player writes the first character that the built-in font lacks.
local ui = require("lunette")
local common = require("common")

local message = ui.text("Hello")
common.show(message, function(frame)
  if frame == 30 then
    message.text = "你好"
  end
end)
