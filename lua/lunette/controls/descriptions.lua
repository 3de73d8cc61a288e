-- Checks the tables that describe an item, a choice, a tab's page or a dialog's button.
-- They may carry the script's own fields, so a name is refused only if it looks meant for Lunette.
local options = require("lunette.options")
local ui = require("lunette")

local descriptions = {}

local ITEM = {
  text = "text",
  icon = "string|state|function",
  disabled = "any",
  checked = "any",
  separator = "boolean",
  items = "list|state|function",
  name = "string|state|function",
  value = "any",
  style = "string|list|state|function",
  close_on_select = "string",
  view = "function",
  on_create = "function",
  on_activate = "function",
  on_deactivate = "function",
  on_select = "function",
}
-- An item that has only these, each of its type, needs no other check.
local SIMPLE_ITEM = options.merge(ITEM)
SIMPLE_ITEM.separator, SIMPLE_ITEM.items, SIMPLE_ITEM.close_on_select = nil, nil, nil
-- Nor does one that has only these, apart from its own items.
local SUBMENU_ITEM = options.merge(SIMPLE_ITEM, { items = ITEM.items })
SUBMENU_ITEM.on_select, SUBMENU_ITEM.value = nil, nil
-- A view file writes a text as `{ "tr": "key" }`.
local CHOICE = { value = "any", text = "text|list", disabled = "any" }
local BUTTON = options.merge(CHOICE, { name = ITEM.name, style = ITEM.style })
local PAGE = options.merge(CHOICE, { name = ITEM.name, view = "function" })
local SLICE = options.merge(CHOICE, { text = ITEM.text, icon = ITEM.icon, name = "string", on_select = "function" })

-- What other toolkits call things, and Lunette's name if it has one.
local FOREIGN = {
  enabled = "disabled",
  submenu = "items",
  children = "items",
  divider = "separator",
  selected = "checked",
  checkable = "checked",
  callback = "on_select",
  func = "on_select",
  onclick = "on_select",
  on_click = "on_select",
  content = "view",
  tooltip = true,
  shortcut = true,
  visible = true,
  hidden = true,
}
-- These are the script's own beside a `text`, or a `view` that may show them.
local FOREIGN_TEXTS = { label = true, title = true, caption = true }
local CLOSINGS = { self = true, all = true }
local SEPARATOR_FIELDS = { separator = true, name = true, style = true }

---@param typed string
---@param name string
---@return boolean is_typo one letter after the first is wrong, missing, extra, or swapped with the next
local function is_near_miss(typed, name)
  if typed:byte() ~= name:byte() or typed == name .. "s" or typed .. "s" == name then
    return false
  end
  local at = 1
  while at <= #name and typed:byte(at) == name:byte(at) do
    at = at + 1
  end
  local rest, expected = typed:sub(at), name:sub(at)
  local swapped = rest:sub(2, 2) .. rest:sub(1, 1) .. rest:sub(3)
  return rest:sub(2) == expected:sub(2) or rest:sub(2) == expected or rest == expected:sub(2) or swapped == expected
end

---@param record any
---@param key string that is not among the fields
---@param fields table<string, string>
---@param where string
local function check_own_field(record, key, fields, where)
  local lower = key:lower()
  local ours = FOREIGN[lower]
  if FOREIGN_TEXTS[lower] and record.text == nil and not (fields == ITEM and record.view) then
    ours = "text"
  end
  for name in pairs(fields) do
    if is_near_miss(lower, name) then
      ours = name
    end
  end
  -- A choice is often one of the script's own records, which has a name.
  local is_an_items = ITEM[key] and key ~= "name"
  if fields[ours] then
    ui.raise(("%s: unknown field '%s'; did you mean '%s'?"):format(where, key, ours))
  elseif ours or is_an_items or key:find("^on_") then
    ui.raise(("%s: %s"):format(where, ui.unknown_name("field", key, fields)))
  end
end

---@param record any
---@param fields table<string, string>
---@param where string
local function check_fields(record, fields, where)
  for key, value in pairs(record) do
    if fields[key] and value and not ui.matches(value, fields[key]) then
      ui.expect(value, fields[key], where .. ": " .. key)
    elseif type(key) == "string" and not fields[key] then
      check_own_field(record, key, fields, where)
    elseif key == 1 and record.text == nil and record.view == nil then
      ui.raise(where .. ": its fields go by name, as in { text = ... }")
    end
  end
end

---@param list any
---@param where string
local function check_list(list, where)
  options.check(list, "list", where)
  local key = options.is_plain(list) and #list == 0 and next(list)
  if key then
    ui.raise(("%s: expected a list, got a table with the field '%s'"):format(where, key))
  end
end

---Most items are of this kind, and spare their caller the making of a `where`.
---@param item any
---@return boolean is_simple it is certain to pass `check_item`
function descriptions.is_simple_item(item)
  return ui.matches(item, "text") or ui.matches(item, SIMPLE_ITEM)
end

---@param item any
---@param where string
function descriptions.check_item(item, where)
  if not options.is_record(item) then
    options.check(item, "text", where)
    return
  end
  check_fields(item, ITEM, where)
  if item.close_on_select then
    options.check_choice(item.close_on_select, CLOSINGS, where .. ": close_on_select")
  end
  if item.items and (item.on_select or item.value ~= nil) then
    ui.raise(where .. ": it opens its `items`, so `on_select` and `value` belong on those")
  end
  if item.separator then
    for key in pairs(item) do
      if ITEM[key] and not SEPARATOR_FIELDS[key] then
        ui.raise(("%s: a separator has no `%s`"):format(where, key))
      end
    end
  end
end

---Checks a list that is known already, with its submenus. Other items are checked when their rows are made.
---@param items any
---@param where string
---@param seen? table<any, boolean>
function descriptions.check_items(items, where, seen)
  if not options.is_plain(items) then
    ui.expect(items, ITEM.items, where)
    return
  elseif items[1] == nil then
    check_list(items, where)
  end
  for index, item in ipairs(items) do
    if not descriptions.is_simple_item(item) then
      local place = ("%s: item %d"):format(where, index)
      if not ui.matches(item, SUBMENU_ITEM) then
        descriptions.check_item(item, place)
      end
      seen = seen or {}
      seen[items] = true
      if item.items and not seen[item.items] then
        descriptions.check_items(item.items, place .. ": items", seen)
      end
    end
  end
end

---@param list any
---@param fields table<string, string>
---@param where string
local function check_choices(list, fields, where)
  check_list(list, where .. "s")
  for index, choice in ipairs(list) do
    local is_record = ui.matches(choice, "list")
    local is_empty = is_record and choice.value == nil and choice.text == nil
    if is_empty or is_record and not ui.matches(choice, fields) then
      local place = ("%s %d"):format(where, index)
      check_fields(choice, fields, place)
      if is_empty then
        ui.raise(place .. ": it needs a `value` or a `text`")
      end
    end
  end
end

---@param list any
---@param place string the script's line, or ""
function descriptions.check_options(list, place)
  check_choices(list, CHOICE, place .. "option")
end

---@param list any
function descriptions.check_buttons(list)
  check_choices(list, BUTTON, "ui.dialog: button")
end

---@param list any
function descriptions.check_slices(list)
  check_list(list, "ui.radial_menu: items")
  for index, item in ipairs(list) do
    local where = ("ui.radial_menu: item %d"):format(index)
    if options.is_record(item) then
      check_fields(item, SLICE, where)
    else
      ui.expect(item, "text", where)
    end
  end
end

---@param list any
---@param place string the script's line, or ""
function descriptions.check_pages(list, place)
  check_list(list, place .. "pages")
  for index = 1, #list do
    if not ui.matches(list[index], PAGE) then
      local where = ("%spage %d"):format(place, index)
      check_fields(ui.expect(list[index], "table|userdata", where), PAGE, where)
    end
  end
end

return descriptions
