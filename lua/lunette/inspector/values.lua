-- Tables, models and properties as rows that can be edited.
local literal = require("lunette.inspector.literal")
local look = require("lunette.inspector.look")
local native = require("lunette.native")
local ui = require("lunette")

local MOST_MEMBERS = 1000

---@class lunette.Entry
---@field name string
---@field value any
---@field note? string
---@field is_literal? boolean a table is shown on one line
---@field set? fun(value: any)

---@param holder any
---@return lunette.Entry[]
local function members_of(holder)
  local keys, entries = {}, {}
  for key in pairs(holder) do
    keys[#keys + 1] = key
    if #keys == MOST_MEMBERS then
      break
    end
  end
  -- Numbers come first.
  table.sort(keys, function(a, b)
    if type(a) == "number" and type(b) == "number" then
      return a < b
    elseif type(a) == "number" or type(b) == "number" then
      return type(a) == "number"
    end
    return tostring(a) < tostring(b)
  end)
  for index, key in ipairs(keys) do
    local function set(value)
      holder[key] = value
    end
    entries[index] = { name = tostring(key), value = holder[key], set = type(holder) ~= "table" and set or nil }
  end
  return entries
end

---@param value any
---@return boolean
local function is_holder(value)
  return type(value) == "table" and not getmetatable(value) or getmetatable(value) == getmetatable(ui.data)
end

---What stands beside the name of a table: its model, or else its length.
---@param holder any
---@return string
local function summary_of(holder)
  local model = native.type_of(holder)
  if model then
    return model
  end
  return #holder > 0 and ("[%d]"):format(#holder) or ""
end

---@param rows table[]
---@param entries lunette.Entry[]
---@param path string
---@param depth integer
---@param is_open table<string, boolean>
local function flatten(rows, entries, path, depth, is_open)
  for _, entry in ipairs(entries) do
    local value, set, id = entry.value, entry.set, ("%s\0%s"):format(path, entry.name)
    if getmetatable(value) == "lunette.state" then
      local state = value
      value = select(2, pcall(state.get, state)) -- a computed value that fails shows its error
      set = function(new)
        state:set(new)
      end
    end
    local holds = is_holder(value) and not entry.is_literal
    local opened = holds and (is_open[id] or is_open[id] == nil and depth == 0)
    local is_plain = not holds and type(value) ~= "function" and type(value) ~= "userdata"
    rows[#rows + 1] = {
      id = id,
      depth = depth,
      name = entry.name,
      note = entry.note or "",
      mark = look.mark(holds, opened),
      text = holds and summary_of(value) or literal.write(value),
      is_editable = is_plain and set ~= nil,
      set = set,
    }
    if opened then
      flatten(rows, members_of(value), id, depth + 1, is_open)
    end
  end
end

---It follows the value, except from when it gets the focus until what was typed is accepted or given up.
---@param item table a row
---@param attempt fun(body: function)
---@return ui.View
local function value_field(item, attempt)
  local draft = ui.state(nil)
  local function hold(event)
    draft:set(event.view.text)
  end
  return look.edit {
    name = "inspector " .. item.name,
    text = function()
      return draft:get() or item.text
    end,
    on_focus = hold,
    on_change = hold,
    on_submit = function(event)
      attempt(function()
        item.set(literal.read(event.text))
        draft:set(nil)
      end)
    end,
    on_blur = function()
      draft:set(nil)
    end,
  }
end

---@param entries fun(): lunette.Entry[]
---@return ui.View view, fun(body: function) attempt shows what goes wrong in a change
return function(entries)
  local is_open, problem = {}, ui.state(false)
  local function collect()
    local rows = {}
    flatten(rows, entries(), "", 0, is_open)
    return rows
  end
  local list, refresh
  local function attempt(body)
    local ok, message = pcall(body)
    problem:set(not ok and tostring(message):gsub("^[^:]*:%d+: ", ""))
    refresh()
  end
  list, refresh = look.live_list(collect, function(item)
    local id = item.id
    local function text()
      return item.text
    end
    return ui.row {
      align = "center",
      gap = 4,
      padding = { 0, 10, 0, 0 },
      look.expander(item, function()
        is_open[id] = item.mark == "▸"
        refresh()
      end),
      look.line(item.name, { width = 130 - math.min(look.INDENT * item.depth, 60), shrink = 0, color = look.accent }),
      item.is_editable and value_field(item, attempt)
        or look.line(text, { grow = 1, basis = 0, padding = { 0, 5 }, color = look.faint }),
      look.line(ui.bind(item, "note"), { color = look.faint, font_size = 11, shrink = 0 }),
    }
  end)
  local function has_problem()
    return problem:get() ~= false
  end
  local message =
    ui.text { text = problem, visible = has_problem, color = look.danger, padding = { 4, 10 }, shrink = 0 }
  return ui.column { grow = 1, basis = 0, list, message }, attempt
end
