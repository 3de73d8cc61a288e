-- 200 of the stock control that the variant names, each of which is given another value in each frame.
local ui = require("lunette")
local screens = require("screens")
local stock = require("stock")

local control, states = stock.controls[ui.data.variant], {}
screens.show(stock.screen(control, states), function(frame)
  for i, state in ipairs(states) do
    state:set(control.value(i + frame + 1))
  end
end)
