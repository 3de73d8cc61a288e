-- Turns the `items` of a menu's definition into its view.
local base = require("lunette.controls.base")
local movement = require("lunette.menus.movement")
local native = require("lunette.native")
local ui = require("lunette")

local ARRANGEMENTS = { vertical = true, horizontal = true, grid = true }
local DIRECTIONS = { left = true, right = true, up = true, down = true }

-- The items of one open menu.
---@class lunette.Items
---@field menu any
---@field definition table
---@field shared any an observable with `items`, the active `item`, and the `index` that it was last at
---@field rows table<any, any> the view of each item
local Items = {}
Items.__index = Items

---@param item any
---@param key string
---@return any
local function field(item, key)
  if type(item) == "userdata" then
    return item[key]
  end
  return key == "text" and item or nil
end

---@return any
function Items:list()
  return base.read(self.shared.items) or {}
end

---@return lunette.Arrangement
function Items:arrangement()
  local list, definition = self:list(), self.definition
  local columns = definition.arrange == "grid" and definition.columns
    or definition.arrange == "horizontal" and #list
    or 1
  return {
    count = #list,
    columns = math.max(columns, 1),
    wraps = definition.wrap ~= false,
    is_enabled = function(index)
      return not base.read(field(list[index], "disabled"))
    end,
  }
end

-- It follows its item; when that goes or is disabled, the nearest takes over.
---@return integer?
function Items:index()
  local list, active, index = self:list(), self.shared.item, self.shared.index
  for at = 1, active and list[index] ~= active and #list or 0 do
    index = list[at] == active and at or index
  end
  return movement.nearest(self:arrangement(), index)
end

---@param index integer
function Items:activate(index)
  self.shared.index, self.shared.item = index, self:list()[index]
end

-- The item's own hook, then the menu's for all its items.
---@param item any
---@param name string
function Items:call(item, name, ...)
  local own, common = field(item, "on_" .. name), self.definition["on_item_" .. name]
  if own then
    own(self.menu, item, ...)
  end
  if common then
    common(self.menu, item, ...)
  end
end

---@param item any
---@param index integer
function Items:select(item, index)
  self:activate(index)
  local closes, result = field(item, "close_on_select"), field(item, "value")
  result = result == nil and (field(item, "name") or index) or result
  closes = closes == nil and self.definition.close_on_select or closes
  self:call(item, "select")
  if closes == "all" then
    ui.close_all(self.menu, result)
  elseif closes then
    self.menu:close(result)
  end
end

---@param event any
function Items:move(event)
  local from = DIRECTIONS[event.action] and self:index()
  if not from then
    return
  end
  local to = self.definition.on_move and self.definition.on_move(self.menu, event.action, from)
  -- The other axis leads to whatever else the menu's view holds.
  local is_across = (event.action == "left" or event.action == "right") == (self.definition.arrange == "vertical")
  if to == nil and is_across and self.definition.arrange ~= "grid" then
    return
  elseif to == nil then
    to = movement.move(self:arrangement(), from, event.action)
  end
  event:stop()
  if to and to ~= from then
    self.menu.index = to
    ui.cue("move")
  end
end

---@param item any
---@param index any a state
---@return any
function Items:row(item, index)
  local function bound(key)
    return function()
      return base.read(field(item, key))
    end
  end
  local function activate(event)
    if not event.view.disabled then
      self:activate(index:get())
    end
  end
  local content = field(item, "view")
  local row = ui.button {
    name = field(item, "name"),
    style = field(item, "style") or self.definition.item_style or "menu_item",
    role = "menu item",
    text = bound("text"),
    disabled = bound("disabled"),
    on_focus = activate,
    on_pointer_move = activate,
    on_click = function()
      self:select(item, index:get())
    end,
    field(item, "icon") and ui.image { src = bound("icon"), style = "menu_icon" },
    content and content(self.menu, item),
  }
  self.rows[item] = row
  ui.cleanup(function()
    self.rows[item] = self.rows[item] ~= row and self.rows[item] or nil
  end)
  self:call(item, "create", row)
  return row
end

-- The focus and the hooks follow the active item.
---@param list any
function Items:follow(list)
  local last
  ui.effect(function()
    local index = self:index()
    local item = index and self:list()[index]
    ui.untrack(function()
      local previous, row = last, item and self.rows[item]
      last = item
      if row and row:alive() and (item ~= previous or not ui.focused() and ui.top() == self.menu) then
        row:focus()
      end
      if index and list:alive() then
        self:activate(index)
      end
      if previous and previous ~= item then
        self:call(previous, "deactivate")
      end
      if item and previous ~= item then
        self:call(item, "activate")
      end
    end)
  end)
end

---@return any
function Items:view()
  local definition = self.definition
  local list = ui.list {
    style = "menu_list",
    source = ui.bind(self.shared, "items"),
    direction = definition.arrange == "horizontal" and "row" or nil,
    columns = definition.arrange == "grid" and definition.columns or nil,
    template = function(item, index)
      return self:row(item, index)
    end,
    on_action = function(event)
      self:move(event)
    end,
  }
  self:follow(list)
  return list
end

-- Gives `self` its `items` and its `index`.
---@param menu any
---@param definition table
---@return lunette.Items
local function open(menu, definition)
  local given = type(definition.items) == "function" and definition.items(menu) or definition.items
  local shared = ui.observable { items = given, index = definition.index or 1 }
  local items = setmetatable({ menu = menu, definition = definition, shared = shared, rows = {} }, Items)
  -- An item's function that uses `self` would keep both for ever, since Lua cannot see into the core.
  ui.cleanup(function()
    shared.items, shared.item = nil, nil
  end)
  local others = getmetatable(menu).__index
  setmetatable(menu, {
    items = items,
    __index = function(_, key)
      if key == "index" then
        return items:index()
      end
      return key == "items" and items:list() or others(menu, key)
    end,
    __newindex = function(_, key, value)
      if key == "items" then
        shared.items = value
      elseif key ~= "index" then
        rawset(menu, key, value)
      else
        items:activate(
          math.tointeger(value) or native.raise("index: expected a whole number, got " .. tostring(value))
        )
      end
    end,
  })
  return items
end

---@param definition table
local function check(definition)
  local kind, closes = type(definition.items), definition.close_on_select
  definition.arrange = definition.arrange or definition.columns and "grid" or "vertical"
  if kind ~= "table" and kind ~= "userdata" and kind ~= "function" then
    native.raise("items: expected a list, got a " .. kind)
  elseif not ARRANGEMENTS[definition.arrange] then
    native.raise("arrange: " .. native.unknown("value", definition.arrange, ARRANGEMENTS))
  elseif definition.arrange == "grid" and (math.type(definition.columns) ~= "integer" or definition.columns < 1) then
    native.raise("columns: a grid needs a whole number of them, from 1")
  elseif closes and closes ~= "self" and closes ~= "all" then
    native.raise('close_on_select: expected "self" or "all"')
  end
end

---@param definition table a menu's, which is changed
local function prepare(definition)
  check(definition)
  ---@type function?, function?
  local on_create, view = definition.on_create, definition.view
  function definition.on_create(menu)
    open(menu, definition)
    if on_create then
      on_create(menu)
    end
  end
  function definition.view(menu)
    local list = getmetatable(menu).items:view()
    if view then
      return view(menu, list)
    end
    local title = definition.title and ui.text { text = definition.title, style = "menu_title" }
    return ui.column { style = "menu_panel", title, ui.scroll { list } }
  end
end

return prepare
