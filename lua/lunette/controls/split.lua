-- ui.split: two panes, and a divider that the player moves.
local arrows = require("lunette.controls.arrows")
local options = require("lunette.options")
local ui = require("lunette")

local SPLIT = {
  options = { min = "number|table" },
  defaults = { base_style = "split", role = "split", value = 0.5 },
  children = true,
}
local DIVIDER_EVENTS = { "pointer_down", "drag", "double_click" }
local LEAST_SIZE = 40
local KEY_STEP = 16

---@class lunette.Split
---@field root any
---@field least number[] the least size of each pane
---@field panes any[]
---@field first_share number
local Split = {}
Split.__index = Split

---@return boolean
function Split:is_row()
  return self.root.direction:find("^row") ~= nil
end

---@return number share of the first pane
function Split:share()
  local share = tonumber(self.root.value) or 0.5
  return share ~= share and 0.5 or math.max(math.min(share, 1), 0)
end

---@param index integer
---@return number
function Split:size_of(index)
  local _, _, width, height = self.panes[index]:rect()
  return self:is_row() and width or height
end

---@param size number of the first pane
function Split:resize(size)
  local room = self:size_of(1) + self:size_of(2)
  if room > 0 then
    size = math.max(math.min(size, room - self.least[2]), self.least[1])
    self.root:change(math.min(size / room, 1))
  end
end

---@param dx number towards the end of a row
---@param dy number
---@return number growth of the first pane
function Split:along(dx, dy)
  local distance = self:is_row() and dx or dy
  return self.root.direction:find("reverse") and -distance or distance
end

---@param index integer
---@param content any
---@return any
function Split:pane(index, content)
  local least = self.least[index]
  return ui.grid {
    style = "split_pane",
    columns = 1,
    rows = 1,
    -- Shares that add up to less than 1 would leave a gap when one pane is at its least.
    grow = function()
      return 1000 * math.max(index == 1 and self:share() or 1 - self:share(), 0.001)
    end,
    min_width = function()
      return self:is_row() and least or 0
    end,
    min_height = function()
      return self:is_row() and 0 or least
    end,
    ui.expect(content, "view", ("pane %d"):format(index)),
  }
end

---@return any
function Split:divider()
  local function turn()
    return self:is_row() and 0 or 90
  end
  local divider = ui.view {
    style = "split_divider",
    role = "divider",
    focusable = true,
    cursor = function()
      return self:is_row() and "resize_x" or "resize_y"
    end,
    spoken_value = function()
      return ("%.0f%%"):format(self:share() * 100)
    end,
    ui.line { style = "split_mark", rotate = turn },
  }
  local start_x, start_y, start_size
  divider:on(DIVIDER_EVENTS, function(event)
    local x, y = self.root:to_local(event.x, event.y)
    if event.type == "pointer_down" then
      start_x, start_y, start_size = x, y, self:size_of(1)
    elseif event.type == "double_click" then
      self.root:change(self.first_share)
    elseif start_size then
      event:stop()
      self:resize(start_size + self:along(self.root:is_mirrored() and start_x - x or x - start_x, y - start_y))
    end
  end)
  arrows.lend(divider, "confirm", function(dx, dy)
    if self:along(dx, dy) ~= 0 then
      self:resize(self:size_of(1) + self:along(dx, dy) * KEY_STEP)
    end
  end)
  return divider
end

---@param props table two views by position, `value` (the first one's share), `direction` and `min`
---@return any
local function split(props)
  local root, given, children = ui.control(ui.expect(props, "table", "props"), SPLIT)
  if #children ~= 2 then
    ui.raise(("a split takes two views, got %d"):format(#children))
  elseif props.value and not ui.matches(props.value, "number|state|function") then
    ui.raise(("value: expected a number, got a %s"):format(type(props.value)))
  end
  local min = given.min or LEAST_SIZE
  local self = setmetatable({ root = root, least = type(min) == "table" and min or { min, min }, panes = {} }, Split)
  for index = 1, 2 do
    options.check_amount(ui.expect(self.least[index], "number", "min"), "min")
    self.panes[index] = self:pane(index, children[index])
  end
  self.first_share = ui.untrack(self.share, self)
  root:add(self.panes[1])
  root:add(self:divider())
  root:add(self.panes[2])
  return root
end

return { split = split }
