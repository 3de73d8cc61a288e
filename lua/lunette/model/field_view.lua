-- Makes the view of one field, from its `view` or its type.
local definition = require("lunette.model.definition")
local fields = require("lunette.model.fields")
local native = require("lunette.native")
local stock = require("lunette.model.presenters")
local ui = require("lunette")

local field_view = {}

---@param field lunette.Field
---@param value any a state
---@return any source for a colour property, or nil
local function color_of(field, value)
  local color = field.color
  if not color or type(color) == "string" then
    return color
  end
  return function()
    local number = stock.number(value)
    return number and color(number)
  end
end

---@param field lunette.Field
---@param value any a state
---@param owner? fun(name: string): any binds another field of the same model
---@return lunette.PresenterProps
function field_view.props(field, value, owner)
  local is_number = field.type == "integer" or field.type == "number"
  return {
    field = field,
    value = value,
    min = field.min,
    max = owner and field.of and owner(field.of) or is_number and field.max or nil,
    label = field:text("label"),
    summary = field:text("summary"),
    icon = field.icon,
    color = color_of(field, value),
  }
end

-- A presenter gets the props. Any other template gets the `subject`, which for a model is the model.
---@param view any
---@param props lunette.PresenterProps
---@param subject any
---@param index? any
---@return any
local function apply(view, props, subject, index)
  if stock.presenters[view] then
    return stock.present(view, props)
  elseif type(view) == "string" and not view:find("%.json$") and not native.has_template(view) then
    native.raise(("the field '%s': %s"):format(props.field.name, native.unknown("view", view, stock.presenters)))
  end
  return native.build(view, subject, index)
end

-- A type that has no view of its own is shown as the one that it extends.
---@param model lunette.Model
---@param by_type table<string, any>
---@return any
local function view_of_type(model, by_type)
  return by_type[model.name] or model.view or model.extends and view_of_type(model.extends, by_type) or "card"
end

-- `view` may be a table that has one for each type, by name.
---@param field lunette.Field
---@param view any
---@param value any a model
---@param index? any
---@return any
local function model_view(field, view, value, index)
  local model = definition.check(value, "a field's view")
  if not view or fields.is_view_by_type(view) then
    view = view_of_type(model, view or {})
  end
  return apply(view, field_view.props(field, ui.state(value)), value, index)
end

---@param field lunette.Field
---@return string
local function usual_presenter(field)
  return field.bonus and "stat" or field.of and "bar" or field.type == "boolean" and "check" or "text"
end

---@param field lunette.Field
---@param view any
---@param props lunette.PresenterProps
---@return any
local function make(field, view, props)
  if field.type == "model" then
    return ui.show {
      when = props.value,
      keyed = true,
      view = function(value)
        return model_view(field, view, value)
      end,
    }
  elseif field.type ~= "list" then
    return apply(view or usual_presenter(field), props, props)
  end
  local list = view and apply(view, props, props)
    or stock.present(field.element.type == "model" and "list" or "chips", props)
  -- A view that leaves room for the elements gets them.
  local room = list:find("items") or #list:children() == 0 and list
  if room and native.kind_of(room) ~= "list" and native.kind_of(room) ~= "text" then
    field_view.fill(room, field, props.value)
  end
  return list
end

---Gives the box a row for each element of a list.
---@param box any
---@param field lunette.Field
---@param source any
function field_view.fill(box, field, source)
  local element = field.element --[[@as lunette.Field]]
  local view = field.item_view or element.view ~= true and element.view or nil
  local function row(item, index)
    if element.type == "model" then
      return model_view(element, view, item, index)
    end
    return make(element, view, field_view.props(element, ui.state(item)))
  end
  native.make_list(box, { source = source, template = row })
end

---Its view, which has the field's name.
---@param props lunette.PresenterProps
---@return any
function field_view.bare(props)
  local field = props.field --[[@as lunette.Field]]
  local view = make(field, field.view ~= true and field.view or nil, props)
  view.name = field.name
  return view
end

---The same, with its label.
---@param props lunette.PresenterProps
---@param view? any in place of its usual one
---@return any
function field_view.labelled(props, view)
  local kind = props.field.type
  view = view or field_view.bare(props)
  local is_wide = kind == "list" or (kind == "model" and props.field.view ~= "bar")
  return stock.present(
    "labelled",
    { field = props.field, label = props.label, summary = props.summary, view = view, is_wide = is_wide }
  )
end

return field_view
