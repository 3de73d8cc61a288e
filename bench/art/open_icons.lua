-- A bag of 200 SVG icons in five colours; in the variant "paths", the same shapes as ui.path. One frame builds and
-- shows it, and the next destroys it; the two count as one.
local ui = require("lunette")

local RARITIES = { "#fff", "#6d6", "#59f", "#c6f", "#f90" }
local SHIELD = "M12 2l8 3v7c0 5-4 8.5-8 10-4-1.5-8-5-8-10V5zM8.5 12l2.5 2.5 4.5-5"

local function icon(index)
  local color = RARITIES[index % #RARITIES + 1]
  if ui.data.variant == "paths" then
    return ui.path { d = SHIELD, view_box = { 0, 0, 24, 24 }, width = 36, thickness = 3, cap = "round", join = "round",
      color = color }
  end
  return ui.image { src = "shield.svg", width = 36, color = color }
end

local holder, shown = ui.view {}, nil
ui.overlay {
  view = function()
    return holder
  end,
  on_update = function()
    if shown then
      shown:destroy()
      shown = nil
      return
    end
    shown = holder:add(ui.row { wrap = true, width = 840, gap = 4 })
    for index = 1, 200 do
      shown:add(icon(index))
    end
  end,
}
