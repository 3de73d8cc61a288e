-- The columns of a ui.table: what describes them, and their widths.
local base = require("lunette.controls.base")
local options = require("lunette.options")
local ui = require("lunette")

local FIELDS = {
  name = "string",
  title = "text|list",
  field = "string",
  format = "function",
  template = "function|table|string",
  width = "number|string",
  min_width = "number",
  align = "string",
  sort = "boolean|string|function",
  descending = "boolean",
  resizable = "boolean",
}
local ALIGNMENTS = { start = true, center = true, ["end"] = true }
local LEAST_WIDTH = 48
local LEAST_SHARE_WIDTH = 96 -- a share is for text, and this still shows a word of it
local SHARE_WIDTH = 160 -- of a column with a share, in a table that nothing gives a width
local MOST_COLUMNS = 64

---@class lunette.Column
---@field name string|integer
---@field title? any
---@field field? string
---@field format? function
---@field template? any
---@field width number|string
---@field min_width number
---@field align? string
---@field sort? string|function|false
---@field descending? boolean
---@field resizable boolean

---@class lunette.Columns
---@field [integer] lunette.Column
---@field widths any a state: the widths that the player has chosen, by the columns' names
local Columns = {}
Columns.__index = Columns

---@param width any
---@return number? share if it is such as "2fr"
local function share_of(width)
  local share = type(width) == "string" and tonumber(width:match("^([%d.]+)fr$") or "")
  return share and share > 0 and share < 1e9 and share or nil
end

---@param width any
---@return boolean
local function is_width(width)
  return type(width) == "number" and width >= 0 and width < 1e9 or share_of(width) ~= nil
end

---@param given any
---@param index integer
---@return lunette.Column
local function read_column(given, index)
  local where = ("column %d"):format(index)
  if type(given) == "string" then
    given = { field = given, title = given }
  end
  local defaults = { width = "1fr", resizable = true }
  local column = options.copy(defaults, options.merge(ui.expect(given, "list", where)), FIELDS, where)
  if not is_width(column.width) then
    ui.raise(('%s: width: expected a number or a share such as "2fr", got %s'):format(where, column.width))
  elseif not (column.field or column.format or column.template) then
    ui.raise(where .. ": it needs a `field`, a `format` or a `template`")
  elseif column.format and column.template then
    ui.raise(where .. ": it takes a `format` or a `template`, not both")
  elseif column.sort == true and not column.field then
    ui.raise(where .. ": sort: it has no `field` to sort by")
  end
  options.check_choice(column.align or "start", ALIGNMENTS, where .. ": align")
  local units = tonumber(column.width)
  local least = units and math.min(units, LEAST_WIDTH) or LEAST_SHARE_WIDTH
  column.min_width = column.min_width or least
  options.check_amount(column.min_width, where .. ": min_width")
  column.name = column.name or column.field or index
  column.title = base.words(column.title)
  if column.sort == nil or column.sort == true then
    column.sort = column.field
  end
  return column
end

---@param given any
---@param widths any the table's option
---@return lunette.Columns
function Columns.new(given, widths)
  if not given or #given == 0 or #given > MOST_COLUMNS then
    ui.raise(("a table needs a list of 1 to %d `columns`"):format(MOST_COLUMNS))
  end
  local self = setmetatable({ widths = base.state_of(widths) }, Columns)
  for index, description in ipairs(given) do
    local column = read_column(description, index)
    if self:named(column.name) then
      -- Two columns may well show one field.
      column.name = description.name and ui.raise(("two columns are named '%s'"):format(column.name)) or index
    end
    self[index] = column
  end
  return self
end

---@param name any
---@return lunette.Column?
function Columns:named(name)
  for _, column in ipairs(self) do
    if column.name == name then
      return column
    end
  end
end

---A width that was saved for other columns, or is damaged, is passed over.
---@param column lunette.Column
---@return number|string
function Columns:width_of(column)
  local widths = self.widths:get()
  local chosen = widths and widths[tostring(column.name)]
  local width = is_width(chosen) and chosen or column.width
  return type(width) == "number" and math.max(width, column.min_width) or width
end

---@return (number|string)[] tracks of a grid
function Columns:tracks()
  local tracks = {}
  for index, column in ipairs(self) do
    tracks[index] = self:width_of(column)
  end
  return tracks
end

---@return number
function Columns:least_width()
  local sum = 0
  for _, column in ipairs(self) do
    local width = self:width_of(column)
    sum = sum + (type(width) == "number" and width or column.min_width)
  end
  return sum
end

---@return number
function Columns:natural_width()
  local sum = 0
  for _, column in ipairs(self) do
    sum = sum + math.max(tonumber(column.width) or SHARE_WIDTH, column.min_width)
  end
  return sum
end

---@param index integer
---@return integer[] later columns that make room for it, those with a share first
function Columns:donors_of(index)
  local donors = {}
  for _, has_share in ipairs { true, false } do
    for later = index + 1, #self do
      if self[later].resizable and (type(self[later].width) == "string") == has_share then
        donors[#donors + 1] = later
      end
    end
  end
  return donors
end

---@return boolean
function Columns:fill_the_table()
  for _, column in ipairs(self) do
    if type(column.width) == "string" then
      return true
    end
  end
  return false
end

---@return boolean
function Columns:can_sort()
  for _, column in ipairs(self) do
    if column.sort then
      return true
    end
  end
  return false
end

---@param index integer
---@return boolean
function Columns:can_resize(index)
  return self[index].resizable and (self:donors_of(index)[1] ~= nil or not self:fill_the_table())
end

---Moves the end of a column. Those before it stay where they are, and the table is no wider than it was.
---@param index integer
---@param distance number
---@param before number[] the width that each column had
---@param spare number the room that none of them took
function Columns:resize(index, distance, before, spare)
  local sizes, donors = table.move(before, 1, #self, 1, {}), self:donors_of(index)
  distance = math.max(distance, math.min(self[index].min_width - sizes[index], 0))
  local missing = distance - math.min(distance, spare)
  if distance < 0 and self:fill_the_table() then
    sizes[donors[1]] = sizes[donors[1]] - distance
  end
  for _, donor in ipairs(donors) do
    local taken = math.min(missing, math.max(sizes[donor] - self[donor].min_width, 0))
    sizes[donor], missing = sizes[donor] - taken, missing - taken
  end
  sizes[index] = sizes[index] + distance - missing

  -- A column with a share keeps one, in proportion to its new width, and so still follows the table's.
  local widths = {}
  for position, column in ipairs(self) do
    local size = sizes[position]
    widths[tostring(column.name)] = type(column.width) == "string" and ("%.2ffr"):format(math.max(size, 1)) or size
  end
  self.widths:set(widths)
end

return Columns
