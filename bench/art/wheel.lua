-- A weapon wheel of 8 wedges, 480 units across. The choice moves on every 10 frames, and the colours fade.
local ui = require("lunette")

local chosen, frame = ui.state(1), 0

local function wedge(index)
  return ui.path { position = "absolute", width = "100%", height = "100%",
    arc = { index * 45 - 44, index * 45 - 1 }, hole = 0.55, color = "#fff4", transition = 0.2,
    background = function() return chosen:get() == index and "#f90" or "#345c" end }
end

ui.overlay {
  view = function()
    local wheel = ui.view { width = 480, height = 480 }
    for index = 1, 8 do
      wheel:add(wedge(index))
    end
    return wheel
  end,
  on_update = function()
    frame = frame + 1
    chosen:set(frame // 10 % 8 + 1)
  end,
}
