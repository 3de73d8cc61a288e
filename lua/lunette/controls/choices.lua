-- Controls that choose: ui.checkbox, ui.radio_group, ui.dropdown and ui.tabs.
local base = require("lunette.controls.base")
local check = require("lunette.options").check
local popups = require("lunette.controls.popups")
local ui = require("lunette")

local CHOICES = "table|userdata|function"

local controls = {}

---@param props? table `value`, `text`
---@return any
function controls.checkbox(props)
  local root, options = base.root(props, { text = "any" }, {
    style = "control_row",
    role = "checkbox",
    focusable = true,
    value = false,
    on_click = function(event)
      event.view:change(not event.view.value)
    end,
  })
  local function is_on()
    return root.value
  end
  local box = ui.view { style = base.switch(is_on, "checkbox"), ui.line { style = "checkbox_mark", visible = is_on } }
  return base.fill(root, box, options.text and ui.text { text = options.text })
end

---@param props? table `value`, `options`
---@return any
function controls.radio_group(props)
  local root, options = base.root(props, { options = CHOICES }, { style = "radio_group" })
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
  return base.fill(
    root,
    ui.list { source = options.options, direction = direction, wrap = true, gap = 2, template = row }
  )
end

---@param props? table `value`, `options`, `placeholder`
---@return any
function controls.dropdown(props)
  local root, options = base.root(
    props,
    { options = CHOICES, placeholder = "any" },
    { style = "dropdown", role = "dropdown", focusable = true }
  )
  local function text()
    return select(2, base.find_choice(options.options, root.value))
  end
  root:on("click", function()
    local items = {}
    for index, option in ipairs(base.choices(options.options)) do
      local value, label, disabled = base.choice(option)
      items[index] = {
        text = label,
        disabled = disabled,
        on_select = function()
          return root:alive() and root:change(value)
        end,
      }
    end
    popups.popup { items = items, below = root, index = base.find_choice(options.options, root.value) }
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
  return base.fill(root, label, ui.line { style = "dropdown_arrow" })
end

---@param props table `value`, which is a page's `value` or else its number;
---and pages, as `pages` or by position: `{ text =, view = }`
---@return any
function controls.tabs(props)
  local pages = check(check(props, "table", "props").pages or props, "table|userdata", "pages")
  for index = 1, #pages do
    check(pages[index], "table|userdata", "page " .. index)
  end
  local first = pages[1] and (pages[1].value == nil and 1 or pages[1].value)
  local root = base.root(props, { pages = "any" }, { style = "tabs", value = first })
  local function value_of(index)
    return pages[index].value == nil and index or pages[index].value
  end
  local function current()
    for index = 1, #pages do
      if value_of(index) == root.value then
        return index
      end
    end
    return pages[1] and 1
  end
  local bar = ui.row { style = "tab_bar" }
  for index, page in ipairs(pages) do
    local function is_on()
      return current() == index
    end
    local function choose()
      root:change(value_of(index))
    end
    local style = base.switch(is_on, "tab")
    bar:add(ui.view {
      name = page.name,
      style = style,
      role = "tab",
      focusable = true,
      value = is_on,
      on_click = choose,
      ui.text(base.words(page.text)),
    })
  end
  local function turn(event)
    local step = event.action == "next_tab" and 1 or event.action == "previous_tab" and -1
    if step and #pages > 0 and not event.stopped and not root.disabled and select(3, root:rect()) > 0 then
      local index = (current() + step - 1) % #pages + 1
      event:stop()
      root:change(value_of(index))
      bar:children()[index]:focus()
      ui.cue("move")
    end
  end
  root:on("action", turn)
  -- The shoulder buttons work from anywhere in the menu, which it is part of by the next frame.
  root:own(function()
    ui.after(0, function()
      local connection = base.outermost(root):on("action", turn)
      ui.cleanup(function()
        connection:disconnect()
      end)
    end)
  end)

  local function page(index)
    return pages[index].view and check(pages[index].view, "function", "view")() or ui.view {}
  end
  return base.fill(root, bar, ui.show { when = current, keyed = true, view = page })
end

return controls
