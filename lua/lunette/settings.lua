-- ui.settings declares a mod's options, which save themselves, and the page that shows them.
local definition = require("lunette.model.definition")
local editors = require("lunette.model.editors")
local field_view = require("lunette.model.field_view")
local native = require("lunette.native")
local options = require("lunette.options")
local saves = require("lunette.model.saves")
local stock = require("lunette.model.presenters")
local schema = require("lunette.schema")
local ui = require("lunette")

local SECONDS_BETWEEN_SAVES = 0.25
-- The names of controls and of fields, and the attributes that declare such settings.
local SYNONYMS = {
  checkbox = "toggle",
  boolean = "toggle",
  switch = "toggle",
  dropdown = "choice",
  radio_group = "choice",
  select = "choice",
  enum = "choice",
  stepper = "slider",
  number = "slider",
  integer = "slider",
  edit = "text",
  string = "text",
  key_field = "key",
  section = "group",
}

---@class lunette.Setting
---@field field? lunette.Field
---@field action? string
---@field title? any of a group, whose settings follow by position
---@field [integer] lunette.Setting

---@param name string
---@param given? table
---@return ui.Field
local function declare_slider(name, given)
  -- It clamps, since a later version of the mod may narrow the range.
  local usual = { min = 0, max = 100, clamp = true }
  return ui.field.number(name, options.merge(usual, options.check(given or {}, "table", "slider")))
end

---@param name string
---@param given? table the choices, by position or as `options`, and the field's options
---@return ui.Field
local function declare_choice(name, given)
  local listed, named = {}, {}
  for key, value in pairs(options.check(given or {}, "table", "choice")) do
    local part = math.type(key) == "integer" and listed or named
    part[key] = value
  end
  if named.options and next(listed) then
    native.raise(("the choice '%s' has both `options` and choices by position"):format(name))
  end
  local choices = named.options or listed
  named.options = nil
  return ui.field.enum(name, choices, named)
end

---@param usage string
---@param ... any the arguments beyond those that the attribute takes
local function refuse_extra(usage, ...)
  if (...) ~= nil then
    native.raise("too many arguments; call it as " .. usage)
  end
end

---@param holder any an observable, which will have the model as `values`
---@param fields lunette.Field[] gets each one that is declared
---@return lunette.Schema
local function language(holder, fields)
  local places = {} -- the actions run after the definition, when its lines are past
  local function setting(kind, declare)
    return {
      check = function(name, given, ...)
        refuse_extra(("s.%s(name, { ... })"):format(kind), ...)
        local field = declare(name, given)
        places[field.name] = field.place
      end,
      action = function(group, name, given)
        local field = declare(name, given)
        field.place = places[field.name] or field.place
        fields[#fields + 1] = field
        group[#group + 1] = { field = field }
      end,
      binder = function(_, name)
        return ui.bind(holder, "values." .. name)
      end,
    }
  end
  local made = schema.create("settings", {
    title = {
      unique = true,
      check = function(_, ...)
        refuse_extra("s.title(text)", ...)
      end,
      action = function(group, title)
        group.title = title
      end,
    },
    toggle = setting("toggle", ui.field.boolean),
    text = setting("text", ui.field.string),
    slider = setting("slider", declare_slider),
    choice = setting("choice", declare_choice),
    key = {
      check = function(action, ...)
        options.check(action, "string", "key: the name of an action")
        refuse_extra("s.key(action); the label is the action's own", ...)
      end,
      action = function(group, action)
        group[#group + 1] = { action = action }
      end,
    },
    group = {
      block = "self",
      check = function(...)
        local usage = "s.group(title, function(g) ... end)"
        refuse_extra(usage, select(3, ...))
        if select(-1, ...) == nil then
          native.raise("settings.group takes a block; call it as " .. usage)
        end
      end,
      -- The title may be left out, and the block may give one.
      action = function(group, ...)
        local inner = select(-1, ...)
        if select("#", ...) > 1 then
          inner.title = inner.title or (...)
        end
        group[#group + 1] = inner
      end,
    },
  })
  made.synonyms = SYNONYMS
  return made
end

---Its description and its link are the control's tooltip.
---@param field lunette.Field
---@param control any
local function explain(field, control)
  local function tip()
    local link = field.link and ui.text { text = field:text("link"), color = "$accent" }
    return ui.column { gap = 4, field.description and ui.text { text = field:text("description") } or false, link }
  end
  if field.description or field.link then
    ui.tooltip(control, { view = tip })
  end
end

---On a narrow page the labels wrap, and the controls all keep one width.
---@param control any
---@return any control
local function line_up(control)
  control.shrink, control.max_width = 0, "60%"
  return control
end

---@param field lunette.Field
---@param values any
---@return any
local function setting_row(field, values)
  local function bind(name)
    return ui.bind(values, name)
  end
  local props = field_view.props(field, bind(field.name), bind)
  local has_own_view = field.view and field.view ~= true
  local control = has_own_view and field_view.bare(props) or editors.of(props, definition.check(values, "ui.settings"))
  if not has_own_view then
    line_up(control)
  end
  explain(field, control)
  local row = field_view.labelled(props, control)
  if not field.icon or field.view == "icon" then
    return row
  end
  row.grow = 1
  local icon = ui.image { src = field.icon, width = 24, height = 24, fit = "contain" }
  return ui.row { gap = 8, align = "center", icon, row }
end

---@param group lunette.Setting
---@param values any
---@return any
local function page(group, values)
  local column = ui.column { gap = 8 }
  for _, entry in ipairs(group) do
    if entry.field then
      if entry.field.view ~= false then
        column:add(setting_row(entry.field, values))
      end
    elseif entry.action then
      local label = entry.action
      for _, action in ipairs(ui.actions()) do
        label = action.name == entry.action and action.label or label
      end
      local key_field = ui.key_field { name = entry.action, action = entry.action, width = editors.WIDTH }
      column:add(stock.present("labelled", { label = label, view = line_up(key_field) }))
    else
      column:add(ui.text { text = entry.title, style = "settings_section" })
      column:add(page(entry, values))
    end
  end
  return column
end

-- Saves each change at once, and then rests, so that a slider that is being dragged does not write in every frame.
---@param file string
---@param values any
---@return fun(): boolean? save
local function keep_saved(file, values)
  local saved, resting = ui.to_json(values), ui.state(false)
  local function save()
    local text = ui.to_json(values)
    if text ~= saved then
      local _, problem = ui.untrack(saves.save_changes, file, values, saved)
      saved = problem and saved or text
      return not problem or native.report(problem)
    end
  end
  local owner = ui.view {}
  ui.effect(function()
    if not resting:get() and save() then
      resting:set(true)
      owner:own(function()
        ui.after(SECONDS_BETWEEN_SAVES, function()
          resting:set(false)
        end)
      end)
    end
  end)
  ui.cleanup(save)
  return save
end

-- Other mods get only the title's text, so one that cannot be shown is this mod's error alone.
---@param name string
---@param title any
local function keep_titled(name, title)
  local is_made, label = pcall(ui.text, { text = title })
  if not is_made then
    native.report(("the title of the settings '%s' of the mod '%s': %s"):format(name, native.mod_id(), label))
    return
  end
  ui.effect(function()
    local text = tostring(label.text or "")
    native.title_settings_page(name, text ~= "" and text or name)
  end)
end

local settings = {}

---@param name string
---@param body fun(s: any)
---@return table<string, any> values a state for each setting, by its own name and by the one that `as` gave
function settings.settings(name, body)
  if type(name) ~= "string" or not options.is_callable(body) then
    native.raise("ui.settings takes a name and a function")
  end
  local holder, fields, file = ui.observable {}, {}, "settings-" .. name
  local root, exports = language(holder, fields):build(body)
  local values = ui.model("Settings " .. name, fields)()
  -- The script that this one reloads may not have written its last change yet.
  native.save_settings_page(name)
  local _, problem = ui.restore(file, values)
  if problem then
    native.report(problem .. " (a setting that could not be read is at its default until the player changes it)")
  end
  holder.values = values
  for _, field in ipairs(fields) do
    exports[field.name] = exports[field.name] or ui.bind(values, field.name)
  end
  local function build()
    return ui.scroll { style = "settings_page", page(root, values) }
  end
  native.add_settings_page(name, build, keep_saved(file, values))
  keep_titled(name, root.title)
  return native.watch_spelling(exports)
end

return settings
