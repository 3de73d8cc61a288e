-- ui.attach binds a model to views that are there already; ui.form makes them all.
local definition = require("lunette.model.definition")
local field_view = require("lunette.model.field_view")
local models_of = require("lunette.model.fields").models_of
local native = require("lunette.native")
local options = require("lunette.options")
local stock = require("lunette.model.presenters")
local ui = require("lunette")

local MADE = "lunette.attached"

-- Where a model is: at a path from the one that was attached, so that it can be replaced.
---@class lunette.Attachment
---@field root any
---@field path string empty, or ending with a dot
---@field box any that gets the views which are missing
---@field named? table<string, any[]> the views that no field has taken
---@field prefix string what those of a nested model with no box of its own may start with
---@field outer table<lunette.Model, true> the models that share this box

---@param at { root: any, path: string }
---@param field lunette.Field
---@return lunette.PresenterProps
local function props_at(at, field)
  local function bind(name)
    return ui.bind(at.root, at.path .. name)
  end
  return field_view.props(field, bind(field.name), bind)
end

---@param models lunette.Model[]
---@return lunette.Field[] fields of any of them, each name once
local function all_fields(models)
  local fields, seen = {}, {}
  for _, model in ipairs(models) do
    for _, field in ipairs(model.fields) do
      fields[#fields + 1] = not seen[field.name] and field or nil
      seen[field.name] = true
    end
  end
  return fields
end

-- The views inside the box of a nested model or a list belong to that.
---@param box any
---@param fields lunette.Field[]
---@return table<string, any[]>
local function index_views(box, fields)
  local named, closed = {}, {}
  for _, field in ipairs(fields) do
    closed[field.name] = field.type == "model" or field.type == "list"
  end
  local function visit(parent)
    for _, view in ipairs(native.kind_of(parent) ~= "list" and parent:children() or {}) do
      local name = view.name
      if view.tags == MADE then
        view:destroy()
      else
        if name then
          named[name] = named[name] or {}
          table.insert(named[name], view)
        end
        if not closed[name] then
          visit(view)
        end
      end
    end
  end
  visit(box)
  return named
end

---@param view any
---@param props lunette.PresenterProps
local function bind_image(view, props)
  local field = props.field --[[@as lunette.Field]]
  if field.type == "boolean" then
    view.visible = props.value
  elseif field.type == "integer" or field.type == "number" then
    view.fill = view.fill == "none" and "horizontal" or view.fill
    view.amount = function()
      return stock.share_of(props, 1)
    end
  else
    view.src = props.value
  end
end

---@param view any
---@param props lunette.PresenterProps
---@param path string
local function bind_scalar(view, props, path)
  local kind, field = native.kind_of(view), props.field --[[@as lunette.Field]]
  local function editable()
    return field.bonus and ui.bind(props.value, "base") or props.value
  end
  if kind == "edit" then
    view.text = editable()
  elseif kind == "image" then
    bind_image(view, props)
  elseif view.role == "progress" and field.bonus then
    view.value = ui.bind(props.value, "value")
  elseif kind ~= "text" and native.holds_value(view) then
    view.value = editable()
  elseif kind == "text" or kind == "button" then
    view.text = stock.text_of(props)
  elseif #view:children() == 0 then
    local inner = view:add(field_view.bare(props))
    inner.name, inner.tags = nil, MADE
  elseif field.type == "boolean" then
    view.visible = props.value
  else
    native.raise(("ui.attach: %s is a box with views in it, and cannot show the field '%s'"):format(view, path))
  end
end

local attach_at

---@param at lunette.Attachment
---@param field lunette.Field
---@param view any
---@param owner lunette.Model[]
local function bind_view(at, field, view, owner)
  local props, kind = props_at(at, field), native.kind_of(view)
  local is_leaf = kind == "text" or kind == "edit" or kind == "image"
  if field.type ~= "model" and field.type ~= "list" then
    bind_scalar(view, props, at.path .. field.name)
  elseif is_leaf then
    native.raise(("ui.attach: %s cannot show the %s '%s'; use a box"):format(view, field.type, at.path .. field.name))
  elseif field.type == "list" and kind == "list" then
    view.source = props.value
  elseif field.type == "list" and native.holds_value(view) then
    view.value = props.value
  elseif field.type == "list" then
    field_view.fill(view, field, props.value)
  else
    local models = models_of(field, owner)
    attach_at({ root = at.root, path = at.path .. field.name .. ".", box = view, prefix = "", outer = {} }, models)
  end
end

---@param at lunette.Attachment
---@param field lunette.Field
---@return any box that the field's view goes in
local function parent_for(at, field)
  local parent = not field.parent and at.box or at.box:find(field.parent)
  if not parent then
    local problem = "ui.attach: the field '%s' goes in a view named '%s', and %s has none"
    native.raise(problem:format(at.path .. field.name, field.parent, at.box))
  end
  return parent
end

---@param at lunette.Attachment
---@param field lunette.Field
---@param is_certain boolean every type that can be here has the field
local function add_missing(at, field, is_certain)
  local function view()
    return field_view.labelled(props_at(at, field))
  end
  local function has_field()
    local model = definition.model_of(ui.bind(at.root, at.path:sub(1, -2)):get())
    return model and model:field(field.name) ~= nil
  end
  parent_for(at, field):add(is_certain and view() or ui.show { when = has_field, view = view }).tags = MADE
end

---@param at lunette.Attachment
---@param models lunette.Model[] that can be there
function attach_at(at, models)
  local fields, flat = all_fields(models), {}
  at.named = at.named or index_views(at.box, fields)
  for _, field in ipairs(fields) do
    local name = at.named[at.prefix .. field.name] and at.prefix .. field.name or field.name
    local views = at.named[name]
    at.named[name] = nil
    for _, view in ipairs(views or {}) do
      bind_view(at, field, view, models)
    end
    if not views and (field.view or field.parent) then
      add_missing(at, field, at.path == "")
    elseif not views and field.type == "model" and field.view == nil then
      flat[#flat + 1] = field
    end
  end
  -- Last, so that a model's own fields have the first claim to a name.
  for _, field in ipairs(flat) do
    local inner, outer = models_of(field, models), options.merge(at.outer, { [models[1]] = true })
    if not outer[inner[1]] then
      local step = field.name .. "."
      attach_at(options.merge(at, { path = at.path .. step, prefix = at.prefix .. step, outer = outer }), inner)
    end
  end
end

---@param value any a model
---@param view any
---@return any view
local function attach(value, view)
  local model = definition.check(value, "ui.attach")
  local own_field = view.name and model:field(view.name)
  if view.data == nil then
    view.data = value
  end
  local at = { root = value, path = "", box = view, prefix = "", outer = {} }
  if own_field and #view:children() == 0 then
    bind_view(at, own_field, view, { model })
  else
    attach_at(at, { model })
  end
  return view
end

---@param value any a model
---@param properties? table of the column that holds it all; `edit = true` makes an editor
---@return any view
local function form(value, properties)
  local model = definition.check(value, "ui.form")
  local heading = { label = model:text("label"), summary = model:text("summary"), icon = model.icon }
  local column = options.merge({ gap = 8, data = value }, properties or {})
  local edits = options.check(column.edit or false, "boolean", "ui.form: edit")
  column.edit = nil
  column[#column + 1] = model.label and stock.present("heading", heading) or nil
  local root = ui.column(column)
  -- Before any field's view is there, since those have names too.
  local parents = {}
  for _, field in ipairs(model.fields) do
    parents[field] = field.parent and root:find(field.parent)
  end
  for _, field in ipairs(model.fields) do
    if field.view ~= false then
      local props = props_at({ root = value, path = "" }, field)
      local editor = edits and require("lunette.model.editors").of(props, model)
      local parent = parents[field] or root
      parent:add(field_view.labelled(props, editor))
    end
  end
  return root
end

return { attach = attach, form = form }
