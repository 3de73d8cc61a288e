-- The stock ways to show a field. A mod replaces one by assigning to ui.presenters.
local base = require("lunette.controls.base")
local metadata = require("lunette.model.metadata")
local native = require("lunette.native")
local ui = require("lunette")

---@class lunette.PresenterProps
---@field value any a state
---@field max? any a number, or a state
---@field min? number
---@field label? any
---@field summary? any
---@field icon? string
---@field color? any
---@field field? lunette.Field

local MOST_STARS = 10

local read = base.read

-- A field with a bonus is a table, whose `value` is the number.
---@param source any
---@return number?
local function number(source)
  local value = read(source)
  return tonumber(type(value) == "userdata" and value.value or value)
end

---@param value any
---@return string
local function literal(value)
  return math.type(value) == "float" and ("%.6g"):format(value):gsub(",", ".") or tostring(value)
end

---@type table<string, any>
local presenters = {}

---What a field looks like as text: its number, or the label of its choice.
---@param props lunette.PresenterProps
---@return any source for a `text` property
local function text_of(props)
  local field = props.field or {}
  if not (field.labels or field.bonus or field.type == "boolean") then
    return props.value
  end
  local labels = {}
  for name, words in pairs(field.labels or {}) do
    labels[name] = metadata.resolve(words)
  end
  return function()
    local value = read(props.value)
    local label = labels[value]
    if label then
      return type(label) == "string" and label or label:get()
    end
    return field.bonus and number(value) or value ~= nil and tostring(value)
  end
end

---@param props lunette.PresenterProps
function presenters.text(props)
  return ui.text { text = text_of(props), color = props.color }
end

---@param props lunette.PresenterProps
function presenters.check(props)
  return ui.text {
    text = function()
      return read(props.value) and "✓" or "✗"
    end,
    color = function()
      return read(props.value) and "$success" or "$muted"
    end,
  }
end

---@param props lunette.PresenterProps
function presenters.stars(props)
  ---@return integer lit, integer most
  local function count()
    local value = math.floor(math.max(number(props.value) or 0, 0) + 0.5)
    return value, math.max(math.floor(number(props.max) or 5), value)
  end
  return ui.row {
    ui.text {
      color = props.color or "$accent",
      text = function()
        local lit, most = count()
        return most > MOST_STARS and literal(lit) .. " ★" or ("★"):rep(lit)
      end,
    },
    ui.text {
      color = "$border",
      text = function()
        local lit, most = count()
        return most <= MOST_STARS and ("★"):rep(most - lit)
      end,
    },
  }
end

-- A nested model can be a bar too, if it has a `value` and a `max`.
---@param props lunette.PresenterProps
---@param otherwise number
---@return number
local function most_of(props, otherwise)
  local value = read(props.value)
  return number(props.max) or type(value) == "userdata" and number(value.max) or otherwise
end

---@param props lunette.PresenterProps
---@param most number if the field has no maximum
---@return number share from 0 to 1
local function share_of(props, most)
  local least = props.min or 0
  local span = most_of(props, most) - least
  return span > 0 and math.min(math.max(((number(props.value) or 0) - least) / span, 0), 1) or 0
end

---@param props lunette.PresenterProps
function presenters.bar(props)
  local function share()
    return { 0, share_of(props, 100) }
  end
  return ui.row {
    width = 220,
    align = "center",
    gap = 10,
    ui.view {
      grow = 1,
      height = 10,
      radius = 5,
      background = "$sunken",
      ui.view { tags = "fill", width = share, height = 10, radius = 5, background = props.color or "$accent" },
    },
    ui.text {
      min_width = 76,
      shrink = 0,
      text_align = "end",
      text = function()
        return literal(number(props.value) or 0) .. " / " .. literal(most_of(props, 100))
      end,
    },
  }
end

---@param props lunette.PresenterProps
function presenters.stat(props)
  -- What the limits have left of it.
  ---@return number
  local function bonus()
    local stat = read(props.value)
    return type(stat) == "userdata" and stat.value - stat.base or 0
  end
  return ui.row {
    gap = 6,
    ui.text {
      color = props.color,
      text = function()
        return number(props.value)
      end,
    },
    ui.text {
      visible = function()
        return bonus() ~= 0
      end,
      color = function()
        return bonus() < 0 and "$danger" or "$success"
      end,
      text = function()
        return bonus() ~= 0 and ("(%s%s)"):format(bonus() > 0 and "+" or "", literal(bonus()))
      end,
    },
  }
end

---@param props lunette.PresenterProps
function presenters.icon(props)
  local picture = props.icon and ui.image { src = props.icon, width = 24, height = 24, fit = "contain" }
  local label = ui.text { text = text_of(props), weight = "bold", color = props.color }
  return ui.row { align = "center", gap = 6, picture, label }
end

---@param props lunette.PresenterProps
function presenters.card(props)
  return ui.column {
    padding = 14,
    gap = 6,
    radius = "$radius",
    background = "$raised",
    visible = props.value,
    ui.show {
      when = props.value,
      keyed = true,
      view = function(value)
        return ui.form(value, { gap = 6, font_size = 15 })
      end,
    },
  }
end

-- These two are empty boxes, which a list's elements then fill.
function presenters.list()
  return ui.column { gap = 8 }
end

function presenters.chips()
  return ui.row { gap = { 4, 14 }, wrap = true }
end

---Lays the label of a field beside its view, or above one that is wide.
---@param props lunette.PresenterProps|{ view: any, is_wide: boolean }
function presenters.labelled(props)
  local label = ui.column {
    grow = not props.is_wide and 1,
    ui.text { text = props.label, color = "$muted" },
    props.summary and ui.text { text = props.summary, color = "$muted", font_size = 12, opacity = 0.8 },
  }
  if props.is_wide then
    return ui.column { gap = 6, margin = { 6, 0, 0, 0 }, label, props.view }
  end
  return ui.row { gap = 24, align = "center", label, props.view }
end

---What a form starts with, if its model has a label.
---@param props lunette.PresenterProps
function presenters.heading(props)
  return ui.row {
    gap = 10,
    align = "center",
    props.icon and ui.image { src = props.icon, width = 32, height = 32, fit = "contain" },
    ui.column {
      ui.text { text = props.label, weight = "bold" },
      props.summary and ui.text { text = props.summary, color = "$muted", font_size = 13 },
    },
  }
end

---@param name string
---@param props table
---@return any view
local function present(name, props)
  local presenter = presenters[name]
  return type(presenter) == "function" and presenter(props) or native.build(presenter, props)
end

return { presenters = presenters, present = present, number = number, text_of = text_of, share_of = share_of }
