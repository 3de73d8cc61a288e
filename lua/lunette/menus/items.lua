-- Turns the `items` of a menu's definition into its view.
local base = require("lunette.controls.base")
local descriptions = require("lunette.controls.descriptions")
local movement = require("lunette.menus.movement")
local native = require("lunette.native")
local options = require("lunette.options")
local submenus = require("lunette.menus.submenus")
local ui = require("lunette")

local matches = ui.matches

local ARRANGEMENTS = { vertical = true, horizontal = true, grid = true }
local DIRECTIONS = { left = true, right = true, up = true, down = true }
local OPENING_DIRECTIONS = { vertical = "right", horizontal = "down" }
local FIELD_TYPES = {
  index = "integer",
  wrap = "boolean",
  item_style = "string|list|state|function",
  on_move = "function",
  on_item_create = "function",
  on_item_activate = "function",
  on_item_deactivate = "function",
  on_item_select = "function",
}

-- The items of one open menu.
---@class lunette.Items
---@field menu any
---@field definition table
---@field leaves_focus? boolean it is a popup that the pointer opened from an overlay
---@field shared any an observable with `items`, and the `index` that the active one was last at
---@field active any a state with that item, which an observable would copy if it were a plain table
---@field rows table<any, any> the view of each item
---@field entries table<any, lunette.Entry> by their rows
---@field list_view any
---@field place string the line of the script that defined the menu
---@field is_popup? boolean
---@field is_long? boolean it is a popup whose `list_view` is its box, and has rows only for the items in sight
---@field active_row any a state, which a long list sets when the active item comes into sight
---@field has_ticks any a computed value
---@field child? lunette.Items the submenu that is open
---@field parent? lunette.Items of a submenu
---@field opener? lunette.Entry the item in `parent` that opened it
local Items = {}
Items.__index = Items

---@param item any
---@param key string
---@return any
local function field(item, key)
  if matches(item, "list") then
    return item[key]
  end
  return key == "text" and item or nil
end

---@param item any
---@return boolean
local function is_disabled(item)
  local submenu = field(item, "items")
  local is_empty = submenu and options.is_record(submenu) and #submenu == 0
  return (is_empty or field(item, "separator") or base.read(field(item, "disabled"))) and true or false
end

-- An item that has a row.
---@class lunette.Entry
---@field item any
---@field index any a state
---@field style any
---@field row any
---@field hover_timer? any
local Entry = {}
Entry.__index = Entry

---@return boolean
function Entry:has_submenu()
  return field(self.item, "items") and true or false
end

---@return lunette.Items outermost that the script opened. The hooks of its submenus' items get its `self`.
function Items:root()
  return self.parent and self.parent:root() or self
end

---@return any
function Items:list()
  local list = base.read(self.shared.items) or {}
  if not options.is_record(list) then
    native.raise(("%sitems: expected a list, got a %s"):format(self.place, type(list)))
  end
  return list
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
      return not is_disabled(list[index])
    end,
  }
end

-- It follows its item; when that goes or is disabled, the nearest takes over.
---@return integer?
function Items:index()
  local list, active, index = self:list(), self.active:get(), self.shared.index
  for at = 1, active and list[index] ~= active and #list or 0 do
    index = list[at] == active and at or index
  end
  return movement.nearest(self:arrangement(), index)
end

---@param index integer
function Items:activate(index)
  local item = self:list()[index]
  self.shared.index = index
  ui.untrack(function()
    if self.active:get() ~= item then
      self.active:set(item)
    end
  end)
end

-- The item's own hook, then the menu's for all its items.
---@param item any
---@param name string
function Items:call(item, name, ...)
  local root = self:root()
  local own, common = field(item, "on_" .. name), root.definition["on_item_" .. name]
  if own then
    own(root.menu, item, ...)
  end
  if common then
    common(root.menu, item, ...)
  end
end

---@param item any
---@return string|false|nil closes the item's own choice, or else that of the nearest item that leads to it
function Items:own_closing(item)
  local closes = field(item, "close_on_select")
  if closes == nil and self.parent then
    return self.parent:own_closing(self.opener.item)
  end
  return closes
end

---@param entry lunette.Entry
function Items:select(entry)
  local item, index, root = entry.item, entry.index:get(), self:root()
  self:activate(index)
  if entry:has_submenu() then
    submenus.open(self, entry)
    return
  end
  local closes, result = self:own_closing(item), field(item, "value")
  if result == nil then
    result = field(item, "name") or index
  end
  if closes ~= false then
    submenus.close(root)
  end
  if closes == nil then
    closes = root.definition.close_on_select
  end
  -- The click may have come through a submenu, and what the hook starts must outlast that.
  root.list_view:own(function()
    self:call(item, "select")
  end)
  if closes == "all" then
    ui.close_all(root.menu, result)
  elseif closes then
    root.menu:close(result)
  end
end

---@param direction string
---@param index integer
---@return boolean is_used the direction led into a submenu, or out of one
function Items:cross(direction, index)
  local entry = self.entries[self.rows[self:list()[index]]]
  if entry and entry:has_submenu() and direction == OPENING_DIRECTIONS[self.definition.arrange] then
    submenus.open(self, entry)
    return true
  elseif self.parent and direction == "left" then
    submenus.close(self.parent)
    return true
  end
  return false
end

---@param event any
function Items:move(event)
  local from = DIRECTIONS[event.action] and self:index()
  if not from then
    return
  end
  local to = self.definition.on_move and self.definition.on_move(self.menu, event.action, from)
  local direction = base.mirrored(self.list_view, event.action)
  if to == nil and self:cross(direction, from) then
    event:stop()
    ui.cue("move")
    return
  end
  -- The other axis leads to whatever else the menu's view holds.
  local is_across = (event.action == "left" or event.action == "right") == (self.definition.arrange == "vertical")
  if to == nil and is_across and self.definition.arrange ~= "grid" then
    return
  elseif to == nil then
    to = movement.move(self:arrangement(), from, direction)
  end
  event:stop()
  if to and to ~= from then
    self.menu.index = to
    ui.cue("move")
  end
end

---Gives a row its icon, its tick and its arrow, for as long as the item has them.
---@param row any
---@param item any
function Items:decorate(row, item)
  local function add(view)
    row:add(view, 1)
    ui.cleanup(function()
      if view:alive() then
        view:destroy()
      end
    end)
  end
  ui.effect(function()
    local icon = field(item, "icon")
    if icon then
      add(ui.image { src = icon, style = "menu_icon" })
    end
    if field(item, "items") then
      add(ui.line { style = "menu_arrow" })
    end
    -- Every row has room for a tick if any has one, so that the texts line up.
    if self.has_ticks:get() then
      local function is_checked()
        return base.read(field(item, "checked")) and true or false
      end
      local function opacity()
        return is_checked() and 1 or 0
      end
      add(ui.line { style = self.is_popup and "popup_tick" or "menu_tick", opacity = opacity })
      row.value = field(item, "checked") ~= nil and is_checked or nil
    end
  end)
end

---@param item any
---@return any
function Items:separator(item)
  if self.definition.arrange == "grid" then
    native.raise(self.place .. "a grid of items cannot have a separator")
  end
  return ui.view { name = item.name, base_style = "menu_separator", style = item.style, role = "separator" }
end

---@param entry lunette.Entry
---@param item any what the list gives for the entry's item, which bindings can follow
---@return any
function Items:button(entry, item)
  local function activate(event)
    if not event.view.disabled then
      self:activate(entry.index:get())
    end
  end
  local content = field(item, "view")
  return ui.button {
    name = field(item, "name"),
    style = entry.style,
    role = "menu item",
    text = function()
      return base.read(field(item, "text"))
    end,
    disabled = function()
      return is_disabled(item)
    end,
    on_focus = activate,
    on_pointer_move = function(event)
      activate(event)
      if ui.input.device == "mouse" then
        submenus.hover(self, entry)
      end
    end,
    on_leave = function()
      if entry.hover_timer then
        entry.hover_timer:cancel()
      end
    end,
    on_click = function()
      self:select(entry)
    end,
    content and content(self:root().menu, item),
  }
end

---@param listed any
---@param index any a state
---@return any
function Items:row(listed, index)
  -- For a plain record the list gives a stand-in, which is another key in a table.
  local item = ui.untrack(function()
    local own = self:list()[index:get()]
    if not descriptions.is_simple_item(own) then
      descriptions.check_item(own, ("%sitem %d"):format(self.place, index:get()))
    end
    return own
  end)
  if field(item, "separator") then
    return self:separator(item)
  end
  local style = field(item, "style") or self.definition.item_style or "menu_item"
  local entry = setmetatable({ item = item, index = index, style = style }, Entry)
  local row = self:button(entry, listed)
  self:decorate(row, listed)
  entry.row, self.rows[item], self.entries[row] = row, row, entry
  if self.is_long and self.active:get() == item then
    self.active_row:set(row)
  end
  ui.cleanup(function()
    self.rows[item] = self.rows[item] ~= row and self.rows[item] or nil
    self.entries[row] = nil
    if self.child and self.child.opener == entry then
      submenus.close(self)
    end
  end)
  self:call(item, "create", row)
  return row
end

---@return boolean
function Items:is_on_top()
  if self.is_popup then
    return not self.child
  end
  return ui.top(native.player_of(self.menu)) == self.menu
end

---The active item's row is `selected`, and so shows which it is while it does not have the focus.
---@param item any
---@param is_active boolean
function Items:mark(item, is_active)
  local row = item and self.rows[item]
  if row and row:alive() then
    row.selected = is_active or nil
  end
end

---@return any item that is active, or nil
---@return integer? index
function Items:active_item()
  local index = self:index()
  return index and self:list()[index], index
end

-- The mark and the focus follow the active item.
---@param list any
function Items:follow(list)
  local last
  ui.effect(function()
    local item, index = self:active_item()
    self.active_row:get()
    ui.untrack(function()
      if self.is_long and item and not self.rows[item] and item ~= last then
        list:scroll_to(index, last and "nearest" or "center")
      end
      local previous, row = last, item and self.rows[item]
      last = item
      if previous ~= item then
        self:mark(previous, false)
      end
      self:mark(item, true)
      local player = native.player_of(self.menu)
      if row and row:alive() and not self.leaves_focus and self.definition.cursors ~= "each" then
        if item ~= previous or (self.is_long or not ui.focused(player)) and self:is_on_top() then
          row:focus(player)
        end
      end
      if index and list:alive() then
        self:activate(index)
      end
    end)
  end)
end

-- Calls the items' hooks, from now on.
function Items:announce()
  local last
  ui.effect(function()
    local previous, item = last, self:active_item()
    last = item
    ui.untrack(function()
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
  self.has_ticks = ui.computed(function()
    local list = self:list()
    for index = 1, #list do
      local item = list[index]
      if matches(item, "list") and item.checked ~= nil then
        return true
      end
    end
    return false
  end)
  local make_list = self.is_long and ui.virtual_list or ui.list
  local list = make_list {
    style = self.is_long and "popup" or "menu_list",
    source = ui.bind(self.shared, "items"),
    direction = definition.arrange == "horizontal" and "row" or nil,
    columns = definition.arrange == "grid" and definition.columns or nil,
    template = function(item, index)
      return self:row(item, index)
    end,
    on_action = function(event)
      -- With a cursor each, a player moves on from the item that they are on.
      local entry = definition.cursors == "each" and self.entries[event.target]
      if entry then
        self:activate(entry.index:get())
      end
      self:move(event)
      local row = entry and event.stopped and self.rows[self:list()[self:index()]]
      if row and row:alive() then
        row:focus(event.player)
      end
    end,
  }
  self.list_view = list
  self:follow(list)
  return list
end

-- Gives `self` its `items` and its `index`.
---@param menu any
---@param definition table
---@param place string
---@return lunette.Items
local function open(menu, definition, place)
  local given = definition.items
  if type(given) == "function" then
    given = given(menu) or {}
    descriptions.check_items(given, native.place(definition.items) .. "items")
  end
  local shared = ui.observable { items = given, index = definition.index or 1 }
  local items = { menu = menu, definition = definition, shared = shared, rows = {}, entries = {}, place = place }
  items.active, items.active_row = ui.state(), ui.state()
  setmetatable(items, Items)
  -- An item's function that uses `self` would keep both for ever, since Lua cannot see into the core.
  ui.cleanup(function()
    shared.items = nil
    items.active:set(nil)
  end)
  local others, set_other = getmetatable(menu).__index, getmetatable(menu).__newindex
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
        set_other(menu, key, value)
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
  elseif definition.columns and definition.arrange ~= "grid" then
    native.raise('columns: only `arrange = "grid"` has them')
  end
  for name, types in pairs(FIELD_TYPES) do
    if definition[name] then
      options.check(definition[name], types, name)
    end
  end
  descriptions.check_items(definition.items, "items")
end

---@param definition table a menu's, which is changed
local function prepare(definition)
  check(definition)
  local place = native.place()
  ---@type function?, function?, function?
  local on_create, view, on_load = definition.on_create, definition.view, definition.on_load
  function definition.on_create(menu)
    open(menu, definition, place)
    if on_create then
      on_create(menu)
    end
  end
  -- Only now does the menu have a `root`, which the first on_activate may want.
  function definition.on_load(menu)
    getmetatable(menu).items:announce()
    if on_load then
      on_load(menu)
    end
  end
  function definition.view(menu)
    local list = getmetatable(menu).items:view()
    if view then
      return view(menu, list)
    end
    local title = definition.title and ui.text { text = definition.title, style = "menu_title" }
    return ui.column { style = "menu_panel", title, ui.scroll { style = "menu_scroll", list } }
  end
end

return prepare
