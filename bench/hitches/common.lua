-- What the hitches share.
local ui = require("lunette")

local common = {}

---Shows the view, and calls `each_frame` from the driver's first timed frame on.
---@param view any
---@param each_frame fun(frame: integer)
function common.show(view, each_frame)
  -- These frames are the loading screen, and are not timed.
  local frame = -4
  ui.overlay {
    view = function()
      return ui.view { width = "100%", height = "100%", font_size = 16, color = "#fff", view }
    end,
    on_update = function()
      frame = frame + 1
      if frame >= 0 then
        each_frame(frame)
      end
    end,
  }
end

return common
