-- Places whatever floats beside a view: a dropdown, a tooltip, a submenu, or a script's own ui.float.
local options = require("lunette.options")
local ui = require("lunette")

local GAP = 4
local LEAST_ROOM = 36 -- about one item of a menu

-- A rectangle is { left, top, right, bottom }, so along an axis it goes from [axis] to [axis + 2].
local X, Y = 1, 2
local SIDES = {
  left = { axis = X, is_after = false },
  right = { axis = X, is_after = true },
  top = { axis = Y, is_after = false },
  bottom = { axis = Y, is_after = true },
}
local ORDERS = {
  left = { "left", "right", "bottom", "top" },
  right = { "right", "left", "bottom", "top" },
  top = { "top", "bottom", "right", "left" },
  bottom = { "bottom", "top", "right", "left" },
}
local ALIGNMENTS = { start = 0, center = 0.5, ["end"] = 1 }

local floating = { SIDES = SIDES }

---@class lunette.Placement
---@field target fun(): number[]? the rectangle to stay beside; nil leaves the box where it is
---@field view? any that it belongs to. The box runs in its direction, and `align` is mirrored with it.
---@field side? string the side to try first. With none, the box starts at the target's corner and may cover it.
---@field keeps_axis? boolean it scrolls on that side or the opposite one, and does not go round a corner
---@field align? string along the side
---@field shift? number added along the side
---@field gap? number
---@field player? integer the box stays in this player's area
---@field is_as_wide? boolean the box is at least as wide as the target

---@param view any
---@return number[]? rectangle around it on the canvas, after transforms; nil if it is gone or hidden
function floating.bounds(view)
  if not view:alive() then
    return nil
  end
  local x, y, width, height = view:rect()
  if x == 0 and y == 0 and width == 0 and height == 0 then
    return nil
  end
  local x1, y1 = view:to_canvas(0, 0)
  local x2, y2 = view:to_canvas(width, 0)
  local x3, y3 = view:to_canvas(0, height)
  local x4, y4 = view:to_canvas(width, height)
  return { math.min(x1, x2, x3, x4), math.min(y1, y2, y3, y4), math.max(x1, x2, x3, x4), math.max(y1, y2, y3, y4) }
end

---@param view any
---@return fun(): number[]? target
function floating.beside(view)
  return function()
    return floating.bounds(view)
  end
end

---@param view any
---@return lunette.Placement placement of a dropdown's list
function floating.below(view)
  return { target = floating.beside(view), view = view, side = "bottom", keeps_axis = true, is_as_wide = true }
end

---@param x number
---@param y number
---@return lunette.Placement
function floating.at(x, y)
  return {
    target = function()
      return { x, y, x, y }
    end,
  }
end

---@param player? integer
---@return number[]
local function safe_area(player)
  local metrics = ui.metrics
  local insets = metrics.safe_area
  local area = { insets.left, insets.top, metrics.width - insets.right, metrics.height - insets.bottom }
  if not player then
    return area
  end
  local x, y, width, height = ui.player_area(player)
  return { math.max(area[1], x), math.max(area[2], y), math.min(area[3], x + width), math.min(area[4], y + height) }
end

---@param rectangle number[]
---@param axis integer
---@return number
local function length(rectangle, axis)
  return math.max(rectangle[axis + 2] - rectangle[axis], 0)
end

---@param box any
---@return number[] size
local function size_of(box)
  local _, _, width, height = box:rect()
  return { width, height }
end

---@param area number[]
---@param target number[]
---@param side table
---@param gap number
---@return number[] part of the area that is on that side of the target
local function room_on(area, target, side, gap)
  local room, axis = { table.unpack(area) }, side.axis
  if side.is_after then
    room[axis] = math.max(area[axis], target[axis + 2] + gap)
  else
    room[axis + 2] = math.min(area[axis + 2], target[axis] - gap)
  end
  return room
end

---The first side on which all of the box fits, or else the one that shows the most of it.
---@param placement lunette.Placement
---@param area number[]
---@param target number[]
---@param size number[]
---@return table? side nil if the target leaves no usable room
---@return number[] room
local function choose_side(placement, area, target, size)
  local best, best_room, most_shown = nil, area, -1
  for rank, name in ipairs(ORDERS[placement.side] or {}) do
    if rank > 2 and best and placement.keeps_axis then
      break
    end
    local side = SIDES[name]
    local room = room_on(area, target, side, placement.gap or GAP)
    local shown = math.min(size[X], length(room, X)) * math.min(size[Y], length(room, Y))
    local is_usable = length(room, side.axis) >= math.min(size[side.axis], LEAST_ROOM)
    if is_usable and shown > most_shown then
      best, best_room, most_shown = side, room, shown
    end
  end
  return best, best_room
end

---The width goes first, since text that wraps gets taller.
---@param box any
---@param room number[]
---@return number[] size
local function shrink_to(box, room)
  if size_of(box)[X] > length(room, X) then
    box.min_width, box.max_width = 0, length(room, X)
  end
  if size_of(box)[Y] > length(room, Y) then
    box.max_height = length(room, Y)
  end
  return size_of(box)
end

---@param box any
---@param placement lunette.Placement
---@param area number[]
---@param target number[]
local function place(box, placement, area, target)
  -- Measuring the box at its full size would lose how far it is scrolled.
  local scrolled = box.scroll_y
  box.max_width, box.max_height = nil, nil
  box.min_width = placement.is_as_wide and math.min(length(target, X), length(area, X)) or nil
  local side, room = choose_side(placement, area, target, size_of(box))
  local size, corner = shrink_to(box, room), {}
  for axis = X, Y do
    local wanted
    if side and side.axis == axis then
      wanted = side.is_after and room[axis] or room[axis + 2] - size[axis]
    else
      local share, shift = ALIGNMENTS[placement.align or "start"], placement.shift or 0
      if axis == X and box:is_mirrored() then
        share, shift = 1 - share, -shift
      end
      wanted = target[axis] + (length(target, axis) - size[axis]) * share + shift
    end
    corner[axis] = math.max(math.min(wanted, room[axis + 2] - size[axis]), room[axis])
  end
  box.left, box.top, box.scroll_y = corner[X], corner[Y], scrolled
end

---Keeps a box in its place for as long as the running scope lasts.
---@param box any a scroll view, whose parent covers the canvas
---@param placement lunette.Placement
---@return fun() update to be called once the box is on the screen, so that its first frame is right
function floating.keep_placed(box, placement)
  box.position, box.anchor = "absolute", { 0, 0 }
  local target, placed_for
  local function inputs(area)
    local width, height = table.unpack(size_of(box))
    local packed = string.pack("dddd", table.unpack(target)) .. string.pack("dddd", table.unpack(area))
    return packed .. string.pack("ddb", width, height, box:is_mirrored() and 1 or 0)
  end
  local function follow()
    local area = safe_area(placement.player)
    target = placement.target() or target or { area[X], area[Y], area[X], area[Y] }
    if not box:alive() then
      return
    elseif placement.view and placement.view:alive() then
      box.layout_direction = placement.view:is_mirrored() and "rtl" or "ltr"
    end
    if inputs(area) ~= placed_for then
      place(box, placement, area, target)
      placed_for = inputs(area)
    end
  end
  local function update()
    ui.untrack(follow)
  end
  ui.on("frame", update)
  return update
end

---Shows a box over the menus, until the running scope ends.
---@param build fun(): any makes the scroll view
---@param placement lunette.Placement
---@return any overlay
function floating.show(build, placement)
  local update
  local overlay = ui.overlay {
    above = true,
    view = function()
      local box = build()
      update = floating.keep_placed(box, placement)
      return box
    end,
  }
  update()
  return overlay
end

local FLOAT_OPTIONS = { view = "function", side = "string", align = "string", gap = "number", style = "string|table" }

---@param view any
---@param given { view: function, side?: string, align?: string, gap?: number, style?: string|table }
---@return any overlay
function floating.float(view, given)
  options.check(view, "view", "ui.float")
  local defaults = { side = "bottom", align = "start", gap = GAP, style = "floating_box" }
  local float = options.copy(defaults, given, FLOAT_OPTIONS, "ui.float")
  options.check_choice(float.side, SIDES, "ui.float: side")
  options.check_choice(float.align, ALIGNMENTS, "ui.float: align")
  options.check_amount(float.gap, "ui.float: gap")
  if not float.view then
    ui.raise("ui.float needs a `view`")
  end
  local function build()
    return ui.scroll { style = float.style, options.check(float.view(), "view", "ui.float: the result of `view`") }
  end
  local placement = { target = floating.beside(view), view = view }
  placement.side, placement.align, placement.gap = float.side, float.align, float.gap
  local overlay = floating.show(build, placement)
  overlay.root:own(function()
    ui.on("frame", function()
      if not view:alive() then
        overlay:close()
      end
    end)
  end)
  return overlay
end

return floating
