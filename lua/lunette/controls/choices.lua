-- Controls that choose: ui.checkbox, ui.radio_group, ui.dropdown and ui.tabs.
local base = require("lunette.controls.base")
local descriptions = require("lunette.controls.descriptions")
local is_plain = require("lunette.options").is_plain
local ui = require("lunette")

local LONGEST_WHOLE_LIST = 50 -- a dropdown with more choices builds only those in sight
local POPUP_LOADING_DELAY = 0.01 -- which is after the frame that shows it
local CHOICES = "table|userdata|function"
local CHECKBOX = {
  options = { text = "any" },
  defaults = { base_style = "control_row", role = "checkbox", focusable = true, value = false },
}
local RADIO_GROUP = {
  -- Its rows are in a list of their own, which gets what arranges them.
  options = { options = CHOICES, gap = "any", wrap = "any", justify = "any", align = "any", columns = "any" },
  defaults = { base_style = "radio_group" },
}
local DROPDOWN = {
  options = { options = CHOICES, placeholder = "text" },
  defaults = { base_style = "dropdown", role = "dropdown", focusable = true },
}
local TABS = { options = { pages = CHOICES }, defaults = { base_style = "tabs", role = "tabs" }, children = true }

---Checks a list now if it is a constant, and else whenever it changes.
---@param root any
---@param source any
---@param check_list fun(list: any, place: string)
local function keep_checked(root, source, check_list)
  if is_plain(source) then
    check_list(source, "")
  elseif source then
    local place = ui.where()
    root:own(function()
      ui.effect(function()
        check_list(base.read(source) or {}, place)
      end)
    end)
  end
end

---@param props? table
---@return table[]? choices of the setting or the model's field that the control is bound to
local function choices_of_field(props)
  local field = ui.field_of(props and props.value)
  if not (field and field.choices) then
    return nil
  end
  local choices = {}
  for index, name in ipairs(field.choices) do
    choices[index] = { value = name, text = field.labels and field.labels[name] or name }
  end
  return choices
end

---@param event any
local function toggle(event)
  event.view:change(not event.view.value)
end

local controls = {}

---@param props? table `value`, `text`
---@return any
function controls.checkbox(props)
  local root, options = ui.control(props, CHECKBOX)
  root:on("click", toggle)
  local function is_on()
    return root.value
  end
  root:add(ui.view { style = base.switch(is_on, "checkbox"), ui.line { style = "checkbox_mark", visible = is_on } })
  if options.text then
    root:add(ui.text { text = options.text })
  end
  return root
end

---@param props? table `value`, `options`
---@return any
function controls.radio_group(props)
  local root, options = ui.control(props, RADIO_GROUP)
  options.options = options.options or choices_of_field(props)
  keep_checked(root, options.options, descriptions.check_options)
  local function row(option)
    local value, text, disabled = base.choice(option)
    local function is_on()
      return root.value == value
    end
    return ui.view {
      style = "control_row",
      role = "radio",
      disabled = disabled,
      focusable = true,
      value = is_on,
      on_click = function()
        root:change(value)
      end,
      ui.view { style = base.switch(is_on, "radio"), ui.view { style = "radio_mark", visible = is_on } },
      ui.text { text = text },
    }
  end
  local direction = function()
    return root.direction
  end
  local rows = ui.list {
    source = options.options,
    direction = direction,
    grow = 1,
    wrap = options.wrap == nil or options.wrap,
    gap = options.gap or 2,
    justify = options.justify,
    align = options.align,
    columns = options.columns,
    template = row,
  }
  root:add(rows)
  return root
end

---@param choices any
---@param current any
---@return table[] items, integer? index of the first that has the current value
local function popup_items(choices, current)
  local items, chosen = {}, nil
  for index = 1, #choices do
    local value = choices[index]
    if type(value) == "string" then
      items[index] = { text = value, value = value }
    else
      local text, disabled
      value, text, disabled = base.choice(value)
      items[index] = { text = text, value = value, disabled = disabled }
    end
    if value == current and not chosen then
      chosen = index
    end
  end
  return items, chosen
end

local is_popup_loaded = false

-- The first use of ui.popup compiles it, which is better done in a quiet frame than in that of the first click.
local function load_popup()
  is_popup_loaded = ui.popup ~= nil
end

---@param props? table `value`, `options`, `placeholder`
---@return any
function controls.dropdown(props)
  local root, options = ui.control(props, DROPDOWN)
  options.options = options.options or choices_of_field(props)
  keep_checked(root, options.options, descriptions.check_options)
  local function text()
    return select(2, base.find_choice(options.options, root.value))
  end
  if not is_popup_loaded then
    root:own(ui.after, POPUP_LOADING_DELAY, load_popup)
  end
  root:on("click", function()
    local items, chosen = popup_items(base.choices(options.options), root.value)
    ui.popup {
      items = ui.state(items), -- unlike an observable, a state does not copy them
      index = chosen,
      virtual = #items > LONGEST_WHOLE_LIST,
      on_item_select = function(_, item)
        return root:alive() and root:change(item.value)
      end,
      owner = root,
      below = root,
    }
  end)
  root.spoken_value = props and props.spoken_value or text
  local label = ui.text {
    grow = 1,
    line_break = "none",
    overflow = "ellipsis",
    text = function()
      return text() or base.read(options.placeholder)
    end,
    color = function()
      return not text() and "$muted"
    end,
  }
  root:add(label)
  root:add(ui.line { style = "dropdown_arrow" })
  return root
end

-- The pages of a ui.tabs.
---@class lunette.Tabs
---@field root any
---@field source any
---@field place string the line of the script that made it
local Tabs = {}
Tabs.__index = Tabs

---@return any
function Tabs:pages()
  return base.read_as(self.source, "list", self.place .. "pages") or {}
end

---@param index integer
---@return any
function Tabs:value_of(index)
  local value = self:pages()[index].value
  return value == nil and index or value
end

---@param from integer
---@param step integer
---@return integer? index of the next page that is not disabled, going round
function Tabs:next_enabled(from, step)
  local pages = self:pages()
  for distance = 1, #pages do
    local index = (from + step * distance - 1) % #pages + 1
    if not base.read(pages[index].disabled) then
      return index
    end
  end
end

---@return integer?
function Tabs:current()
  for index, page in ipairs(self:pages()) do
    if (page.value == nil and index or page.value) == self.root.value then
      return index
    end
  end
  return self:next_enabled(0, 1)
end

---@param index integer
---@param current any a computed value
---@return any
function Tabs:tab(index, current)
  local function bound(key)
    return function()
      local page = self:pages()[index]
      return page and base.read(base.words(page[key]))
    end
  end
  local function is_on()
    return current:get() == index
  end
  return ui.view {
    name = bound("name"),
    style = base.switch(is_on, "tab"),
    role = "tab",
    focusable = true,
    disabled = bound("disabled"),
    value = is_on,
    on_click = function()
      self.root:change(self:value_of(index))
    end,
    ui.text { text = bound("text") },
  }
end

---@param current any a computed value
---@return any view that is built again when another page is the current one
function Tabs:body(current)
  local shown, turns = nil, 0
  local function count_turns()
    local page = self:pages()[current:get() or 0]
    if page ~= shown then
      shown, turns = page, turns + 1
    end
    return page and turns
  end
  local function build()
    local page = shown --[[@as table]]
    return page.view and page.view() or ui.view {}
  end
  return ui.show { when = count_turns, keyed = true, view = build }
end

---@param props table `value`, which is a page's `value` or else its number;
---and pages, as `pages` or by position: `{ text =, view = }`
---@return any
function controls.tabs(props)
  local root, options, children = ui.control(ui.expect(props, "table", "props"), TABS)
  if options.pages and next(children) then
    ui.raise("pages go either in `pages` or by position")
  end
  local tabs = setmetatable({ root = root, source = options.pages or children, place = ui.where() }, Tabs)
  keep_checked(root, tabs.source, descriptions.check_pages)
  local current
  root:own(function()
    local first = props.value == nil and tabs:next_enabled(0, 1)
    if first then
      root.value = tabs:value_of(first)
    end
    current = ui.computed(function()
      return tabs:current()
    end)
  end)
  local bar = ui.list {
    style = "tab_bar",
    direction = "row",
    count = function()
      return #tabs:pages()
    end,
    template = function(index)
      return tabs:tab(index, current)
    end,
  }
  local function turn(event)
    local step = event.action == "next_tab" and 1 or event.action == "previous_tab" and -1
    local index = step and tabs:next_enabled(current:get() or 0, step)
    if index and not event.stopped and not root.disabled and select(3, root:rect()) > 0 then
      event:stop()
      root:change(tabs:value_of(index))
      bar:children()[index]:focus()
      ui.cue("move")
    end
  end
  root:on("action", turn)
  -- The shoulder buttons work from anywhere in the menu, which it is part of by the next frame.
  root:own(function()
    ui.after(0, function()
      local outermost = base.outermost(root)
      if outermost == root then
        return
      end
      local connection = outermost:on("action", turn)
      ui.cleanup(function()
        connection:disconnect()
      end)
    end)
  end)
  root:add(bar)
  root:add(tabs:body(current))
  return root
end

return controls
