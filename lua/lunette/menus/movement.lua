-- Where the arrows lead in a menu of items.
local movement = {}

---@class lunette.Arrangement
---@field count integer
---@field columns integer
---@field wraps boolean
---@field is_enabled fun(index: integer): boolean

---@param menu lunette.Arrangement
---@param index integer
---@param step integer
---@return integer? next in its row
local function along_row(menu, index, step)
  local first = (index - 1) // menu.columns * menu.columns + 1
  local length = math.min(menu.columns, menu.count - first + 1)
  local place = index - first + step
  return (menu.wraps or (place >= 0 and place < length)) and first + place % length or nil
end

---@param menu lunette.Arrangement
---@param index integer
---@param step integer
---@return integer? next in its column, which may be beyond a short last row
local function along_column(menu, index, step)
  local rows = (menu.count + menu.columns - 1) // menu.columns
  local row = (index - 1) // menu.columns + step
  return (menu.wraps or (row >= 0 and row < rows)) and row % rows * menu.columns + (index - 1) % menu.columns + 1
    or nil
end

---@param menu lunette.Arrangement
---@param from integer
---@param direction "left"|"right"|"up"|"down"
---@return integer index
function movement.move(menu, from, direction)
  local advance = (direction == "up" or direction == "down") and along_column or along_row
  local step = (direction == "down" or direction == "right") and 1 or -1
  local index = advance(menu, from, step)
  while index and index ~= from do
    -- Going down into a short last row lands on its last item.
    local landing = direction == "down" and math.min(index, menu.count) or index
    if landing <= menu.count and menu.is_enabled(landing) then
      return landing
    end
    index = advance(menu, index, step)
  end
  return from
end

---@param menu lunette.Arrangement
---@param wanted integer
---@return integer? index of the first enabled item from there on, or else the last before
function movement.nearest(menu, wanted)
  for index = math.max(wanted, 1), menu.count do
    if menu.is_enabled(index) then
      return index
    end
  end
  for index = math.min(wanted, menu.count), 1, -1 do
    if menu.is_enabled(index) then
      return index
    end
  end
end

return movement
