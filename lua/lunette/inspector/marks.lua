-- What the inspector draws over the game: the boxes of a view, and flashes where things were repainted.
local inspection = require("lunette.inspection")
local ui = require("lunette")

local marks = { MARGIN = "#f2a04b", BORDER = "#f2d94b", PADDING = "#7fd18a", CONTENT = "#6fb1ff" }

---@param value any a property of edges
---@return number[] edges top, right, bottom, left
function marks.edges(value)
  local edges = {}
  for side = 1, 4 do
    local edge = value
    if type(value) == "table" then
      edge = value[(side - 1) % #value + 1] -- a shorter list repeats
    end
    edges[side] = tonumber(edge) or 0
  end
  return edges
end

---Puts a box over the view as it is drawn, grown by `sign` times each of the edges.
---@param box ui.View
---@param view ui.View
---@param sign integer
---@param ... number[]
local function cover(box, view, sign, ...)
  local _, _, width, height = view:rect()
  local top, right, bottom, left = 0, width, height, 0
  for _, edges in ipairs { ... } do
    local on_right, on_left = edges[2], edges[4]
    if view:is_mirrored() then
      on_right, on_left = on_left, on_right
    end
    top, right = top - sign * edges[1], right + sign * on_right
    bottom, left = bottom + sign * edges[3], left - sign * on_left
  end
  local x0, y0, x1, y1 = math.huge, math.huge, -math.huge, -math.huge
  for corner = 0, 3 do
    local x, y = view:to_canvas(corner % 2 == 0 and left or right, corner < 2 and top or bottom)
    x0, y0, x1, y1 = math.min(x0, x), math.min(y0, y), math.max(x1, x), math.max(y1, y)
  end
  box.left, box.top, box.width, box.height = x0, y0, x1 - x0, y1 - y0
end

---@param color string
---@param fill? string the alpha of its inside
---@return ui.View
local function frame(color, fill)
  return ui.view { position = "absolute", border_width = 1, border_color = color, background = fill and color .. fill }
end

---@param subject fun(): ui.View?
---@param flashes ui.State
---@return ui.View
function marks.view(subject, flashes)
  local margin, border, content = frame(marks.MARGIN), frame(marks.PADDING, "28"), frame(marks.CONTENT, "38")
  local boxes = ui.view { margin, border, content }
  local root =
    ui.view { position = "absolute", width = "100%", height = "100%", hit_test = "none", clip = true, boxes }
  local lit = {}
  local function flash(view)
    local box = lit[view] or root:add(frame("#4dff88", "30"))
    lit[view] = box
    box.opacity = 1
    cover(box, view, 0)
    box:animate {
      opacity = 0,
      duration = 0.5,
      on_end = function()
        -- If the view has flashed again meanwhile, the box is still in use.
        if box.opacity == 0 then
          box:destroy()
          lit[view] = nil
        end
      end,
    }
  end
  ui.on("frame", function()
    local view = subject()
    boxes.visible = view ~= nil
    if view then
      cover(margin, view, 1, marks.edges(view.margin))
      cover(border, view, 0)
      cover(content, view, -1, marks.edges(view.border_width), marks.edges(view.padding))
    end
    for _, repainted in ipairs(inspection.repainted(flashes:get())) do
      flash(repainted)
    end
  end)
  ui.cleanup(function()
    inspection.repainted(false)
  end)
  return root
end

return marks
