-- 200 of the stock control that the variant names are built, shown and destroyed.
local ui = require("lunette")
local screens = require("screens")
local stock = require("stock")

local control = stock.controls[ui.data.variant]
screens.cycle(function()
  return stock.screen(control, {})
end)
