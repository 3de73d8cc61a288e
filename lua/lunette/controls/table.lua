-- ui.table: a virtual list of rows, under heads that sort and resize its columns.
local arrows = require("lunette.controls.arrows")
local base = require("lunette.controls.base")
local Columns = require("lunette.controls.columns")
local Selection = require("lunette.controls.selection")
local options = require("lunette.options")
local ui = require("lunette")

local TABLE = {
  options = {
    source = "list|state|function",
    key = "string|function",
    columns = "list",
    filter = "string|list|state|function",
    sort = "string|list|state",
    widths = "list|state",
    selection = "string",
    item_height = "number",
    placeholder = "text",
    on_activate = "function",
  },
  defaults = { base_style = "table", role = "table", direction = "row" },
}
local GRIP_EVENTS = { "pointer_down", "drag", "click" }
local KEY_STEP = 12
local MOST_CHECKED_ITEMS = 10000

---@class lunette.Table
---@field root any
---@field options table
---@field columns lunette.Columns
---@field where string the line of the script that made it
---@field sort any a state: a column's name, or `{ column =, descending = }`
---@field tracks any a computed value
---@field items any the list that shows, or a source of it
---@field selection lunette.Selection
---@field header any
local Table = {}
Table.__index = Table

---@return lunette.Column? column
---@return boolean? descending
function Table:sorting()
  local sort = self.sort:get()
  if not sort then
    return nil
  end
  local name = type(sort) == "string" and sort or ui.expect(sort, "list", self.where .. "sort").column
  local column = self.columns:named(name)
  if not (column and column.sort) then
    error(("%ssort: no column named '%s' sorts"):format(self.where, name), 0)
  elseif type(sort) == "string" then
    return column, column.descending
  end
  return column, sort.descending
end

---@param column lunette.Column
function Table:sort_by(column)
  local current, descending = self:sorting()
  if current == column then
    descending = not descending
  else
    descending = column.descending
  end
  self.sort:set { column = column.name, descending = descending or false }
end

---@return any[]
function Table:tests()
  local filter = self.options.filter
  return options.is_plain(filter) and filter[1] ~= nil and filter or { filter or nil }
end

---The filters come last, so that a letter of a search sorts nothing.
---@return any
function Table:derive_items()
  local items = self.options.source or {}
  if self.columns:can_sort() then
    items = ui.sorted(items, function()
      local column, descending = self:sorting()
      return column and { by = column.sort, descending = descending }
    end)
  end
  for _, test in ipairs(self:tests()) do
    items = ui.filtered(items, test)
  end
  -- A function is called once for each change, however often its list is read.
  return type(items) == "function" and ui.computed(items) or items
end

---@return any
function Table:list()
  return base.read(self.items) or {}
end

---@return lunette.Rows
function Table:rows()
  return {
    list = function()
      return self:list()
    end,
    key_of = base.reader(self.options.key or base.itself),
    activate = function(position)
      if self.options.on_activate and self.root:alive() then
        self.options.on_activate(self:list()[position])
      end
    end,
  }
end

---@param index integer
---@return fun(distance: number) resize from the widths that the columns have now
function Table:begin_resize(index)
  local sizes, spare = {}, select(3, self.header:rect())
  for position, head in ipairs(self.header:children()) do
    sizes[position] = select(3, head:rect())
    spare = spare - sizes[position]
  end
  return function(distance)
    self.columns:resize(index, distance, sizes, self.columns:fill_the_table() and 0 or math.max(spare, 0))
  end
end

---@param index integer
---@return any
function Table:grip(index)
  local grip, resize, start = ui.view { style = "table_grip", role = "column grip" }, nil, nil
  grip:on(GRIP_EVENTS, function(event)
    local x = self.header:to_local(event.x, event.y)
    event:stop()
    if event.type == "pointer_down" then
      resize, start = self:begin_resize(index), x
    elseif event.type == "drag" and resize then
      resize(grip:is_mirrored() and start - x or x - start)
    end
  end)
  return grip
end

---@param column lunette.Column
---@return any
function Table:sort_mark(column)
  return ui.line {
    style = "table_sort_mark",
    visible = function()
      return self:sorting() == column
    end,
    rotate = function()
      return select(2, self:sorting()) and 180 or 0
    end,
  }
end

---@param column lunette.Column
---@param index integer
---@return any
function Table:head(column, index)
  local can_resize = self.columns:can_resize(index)
  local head = ui.view {
    role = "column header",
    style = base.switch(function()
      return self:sorting() == column
    end, "table_head"),
    -- The title keeps in line with its cells, so in a column of numbers the mark comes first.
    direction = column.align == "end" and "row_reverse" or "row",
    justify = column.align == "center" and "center",
    min_width = column.min_width,
    focusable = column.sort and true or can_resize,
    spoken_value = function()
      local current, descending = self:sorting()
      return current == column and (descending and "descending" or "ascending")
    end,
    on_click = column.sort and function()
      self:sort_by(column)
    end,
    ui.text { style = "table_title", text = column.title },
    column.sort and self:sort_mark(column),
  }
  if can_resize then
    head:add(self:grip(index)).selected = function()
      return head.selected
    end
    arrows.lend(head, "grab", function(dx)
      self:begin_resize(index)(dx * KEY_STEP)
    end)
  end
  return head
end

---@param column lunette.Column
---@param item any
---@return any source of the cell's text
local function text_of(column, item)
  local value = column.field and ui.bind(item, column.field)
  if not column.format then
    return value
  end
  return function()
    if value then
      return column.format(value:get(), item)
    end
    return column.format(item)
  end
end

---@param column lunette.Column
---@param item any
---@param index any
---@return any
local function cell(column, item, index)
  local template = column.template
  if not template then
    local text = text_of(column, item)
    return ui.text { style = "table_text", text = text, text_align = column.align, min_width = column.min_width }
  end
  local content
  if type(template) == "function" then
    content = template(item, index)
  else
    local function record()
      return item
    end
    content = ui.show { when = record, view = template }
  end
  return ui.view { style = "table_cell", justify = column.align, min_width = column.min_width, content }
end

---@param item any
---@param index any
---@return any
function Table:row(item, index)
  local props = { style = "table_row", role = "row", columns = self.tracks }
  for position, column in ipairs(self.columns) do
    props[position] = cell(column, item, index)
  end
  local key = ui.untrack(function()
    return self.selection:key_at(index:get())
  end)
  return self.selection:row(props, key, index)
end

---From deep in the rows, a pad could not reach the heads in any other way.
---@param event any
function Table:jump_to_heads(event)
  local sorted, chosen = self:sorting(), nil
  for index, head in ipairs(self.header:children()) do
    if head.focusable and (not chosen or self.columns[index] == sorted) then
      chosen = head
    end
  end
  if chosen then
    event:stop()
    chosen:focus()
    ui.cue("move")
  end
end

---@param list any
---@return boolean is_there a player on keys or a pad has the focus in it
local function has_cursor_in(list)
  for number, player in pairs(ui.input.players) do
    local view = (player.device == "keyboard" or player.device == "gamepad") and ui.focused(number)
    while view and view ~= list do
      view = view:parent()
    end
    if view then
      return true
    end
  end
  return false
end

---Another order or another search is read from its start, unless that would hide the row that a player is on.
---@param list any
function Table:rewind_on_change(list)
  local is_first = true
  list:own(ui.effect, function()
    self.sort:get()
    for _, test in ipairs(self:tests()) do
      if options.is_plain(test) then
        base.read(test.search)
      elseif ui.matches(test, "state") then
        test:get()
      end
    end
    if not is_first and not ui.untrack(has_cursor_in, list) then
      list.scroll_y = 0
    end
    is_first = false
  end)
end

---@return any
function Table:body()
  local list = ui.virtual_list {
    style = "table_rows",
    tags = "rows",
    source = self.items,
    key = self.options.key or nil,
    item_height = self.options.item_height or nil,
    template = function(item, index)
      return self:row(item, index)
    end,
    on_action = function(event)
      if event.action == "grab" then
        self:jump_to_heads(event)
      end
    end,
  }
  self:rewind_on_change(list)
  self.selection:keep_in_sight(list)
  return list
end

---@param items any
---@param field string
---@return boolean
local function has_any_item_with(items, field)
  local read = base.reader(field)
  for index = 1, math.min(#items, MOST_CHECKED_ITEMS) do
    -- The cell reports a read that fails.
    local is_read, value = pcall(read, items[index])
    if value ~= nil or not is_read then
      return true
    end
  end
  return #items > MOST_CHECKED_ITEMS
end

---A misspelt field would otherwise just give an empty column.
---@param items any
function Table:check_fields(items)
  for index, column in ipairs(self.columns) do
    if column.field and not has_any_item_with(items, column.field) then
      ui.report(("%scolumn %d: no item has the field '%s'"):format(self.where, index, column.field))
    end
  end
end

function Table:check_first_items()
  local is_checked = false
  ui.effect(function()
    local has_rows = not is_checked and #self:list() > 0
    if has_rows then
      is_checked = true
      ui.untrack(function()
        self:check_fields(base.read(self.options.source))
      end)
    end
  end)
end

---@return any
function Table:placeholder()
  local function is_empty()
    return #self:list() == 0
  end
  return ui.text { style = "table_placeholder", text = self.options.placeholder, visible = is_empty }
end

---@param props table
---@return any
local function new_table(props)
  local root, given = ui.control(ui.expect(props, "table", "props"), TABLE)
  local self = setmetatable({ root = root, options = given, where = ui.where() }, Table)
  root:own(ui.untrack, function()
    self.columns = Columns.new(given.columns, given.widths)
    self.sort = base.state_of(given.sort)
    self:sorting() -- refuses a wrong name now
    self.items = self:derive_items()
    self:check_first_items()
    self.selection = Selection.new(root, given.selection, self:rows())
    self.tracks = ui.computed(function()
      return self.columns:tracks()
    end)
    self.header = ui.view { style = "table_header", columns = self.tracks }
    for index, column in ipairs(self.columns) do
      self.header:add(self:head(column, index))
    end
    local sheet = ui.view {
      grow = 1,
      width = 0,
      min_width = function()
        return self.columns:least_width()
      end,
      self.header,
      given.placeholder and self:placeholder(),
      self:body(),
    }
    -- It scrolls sideways only where even the least widths do not fit.
    root:add(ui.scroll { direction = "row", grow = 1, width = self.columns:natural_width(), sheet })
  end)
  base.take_spare_height(root, props)
  return root
end

return { table = new_table }
