-- An area chart of 300 samples, 900 units wide, under a dashed average. Each frame it moves on by one sample.
local ui = require("lunette")

local curve = ui.line { height = 200, thickness = 2, color = "#40c0ff", area = "below",
  background = { "#40c0ff80", "#40c0ff00" } }
local average = ui.line { position = "absolute", dash = { 6, 4 }, color = "#fff8" }
local points, frame = {}, 0
for i = 1, 300 do
  points[i] = { i * 3, 0 }
end

ui.overlay {
  view = function()
    return ui.view { curve, average }
  end,
  on_update = function()
    frame = frame + 1
    local sum = 0
    for i, point in ipairs(points) do
      point[2] = 100 + 60 * math.sin((i + frame) / 23) + (i + frame) * 7 % 19
      sum = sum + point[2]
    end
    curve.points = points
    average.points = { { 0, sum / #points }, { 900, sum / #points } }
  end,
}
