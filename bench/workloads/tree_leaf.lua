local screens = require("screens")

local nodes = screens.tree()
screens.show(nodes[0], function(frame)
  nodes[1111 + frame * 7 % 8889].height = 8 + frame % 2
end)
