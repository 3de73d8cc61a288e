local screens = require("screens")

local nodes = screens.tree()
screens.show(nodes[0], function(frame)
  nodes[0].width = 1920 - frame % 200
end)
