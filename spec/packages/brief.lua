-- Shows a menu for a moment, says how large the window is, and ends the run.
local ui = require("lunette")

ui.push(ui.menu { name = "brief", view = function() return ui.text("Hello") end })
ui.after(0.2, function()
  local metrics = ui.metrics
  print(("%g by %g units at a density of %g"):format(metrics.width, metrics.height, metrics.density))
  ui.pop()
end)
