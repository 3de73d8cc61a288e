-- A dropdown of 1,000 choices. The driver clicks it every half second, which opens and closes it in turn.
local ui = require("lunette")
local common = require("common")

local options = {}
for i = 1, 1000 do
  options[i] = "Realm " .. i
end
common.show(ui.dropdown { options = options, value = options[500], width = 300 }, function() end)
