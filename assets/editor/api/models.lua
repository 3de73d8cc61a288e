---@meta _
-- Models.

---@class lunette
local ui = {}

---What a model or a field says about itself to the player.
---@class ui.Metadata
---@field label? string|{ tr: string } Its name on screen. Without one, `max_hp` is "Max hp".
---@field summary? string|{ tr: string } A short line below the label.
---@field description? string|{ tr: string } A longer text, which a settings page shows as a tooltip.
---@field link? string|{ tr: string } Where to read more, which that tooltip shows too.
---@field icon? string The path of an image.
---@field view? ui.Template|false A presenter's name, or a template.

---@class ui.FieldOptions: ui.Metadata
---@field default? any The value that it starts with.
---@field optional? boolean It may be nil.
---@field min? number The least number.
---@field max? number The greatest number, or the greatest length of a string or a list.
---@field step? number The step of the control that edits it.
---@field clamp? boolean A number beyond a limit becomes the limit, instead of being refused.
---@field bonus? boolean It holds `base`, `bonus` and `value`.
---@field of? string The field that holds its maximum.
---@field labels? table<string, any> What the player sees for each of an enum's choices.
---@field item_view? ui.Template The view of each item of a list.
---@field saved? boolean `false` leaves it out of saves and JSON.
---@field parent? string The name of the view that its own view goes in.
---@field color? string|fun(value: number): string The colour of its bar, its stars or its number.

---One field of a model.
---@class ui.Field: ui.FieldOptions
---@field name string Its key in the model.
---@field type "integer"|"number"|"boolean"|"string"|"enum"|"model"|"list" What it holds.
---@field choices? string[] An enum's choices, in order.
---@field numbers? table<string, integer> The number of each of those choices.
---@field text fun(self: ui.Field, which: string): any Gives its "label", "summary", "description" or "link" as text.

---The functions of `ui.field`, each of which declares a field.
---@class ui.Fields
---@field integer fun(name: string, options?: ui.FieldOptions): ui.Field A whole number.
---@field number fun(name: string, options?: ui.FieldOptions): ui.Field A number that may have a fraction.
---@field boolean fun(name: string, options?: ui.FieldOptions): ui.Field True or false.
---@field string fun(name: string, options?: ui.FieldOptions): ui.Field A text.
---@field enum fun(name: string, choices: table, options?: ui.FieldOptions): ui.Field One of a list of names.
---@field model fun(name: string, types: ui.Model|ui.Model[]|"self", options?: ui.FieldOptions): ui.Field Another model.
---@field list fun(name: string, element: any, options?: ui.FieldOptions): ui.Field A list of one type.

---@class ui.ModelOptions: ui.Metadata
---@field extends? ui.Model It has that model's fields, and can stand wherever that can.
---@field version? integer The version that its saves carry, from 1.
---@field migrate? fun(data: table, from_version: integer): table? Brings the data of an older save up to date.

---What `ui.model` returns. Call it to make a model of that type.
---@class ui.Model: ui.ModelOptions
---@field name string The name that it was defined with.
---@field fields ui.Field[] Its fields, in order.
---@field is_a fun(self: ui.Model, other: ui.Model): boolean Whether it is that model, or extends it.
---@field field fun(self: ui.Model, name: string): ui.Field Gives the field of that name.
---@field describe fun(self: ui.Model, source: string|table) Adds metadata from a JSON file or a table.
---@field text fun(self: ui.Model, which: string): any Gives its "label", "summary", "description" or "link" as text.
---@overload fun(values?: table): any

---A type of observable that checks what is written to it.
---@param name string
---@param fields ui.Field[]
---@param options? ui.ModelOptions
---@return ui.Model
function ui.model(name, fields, options) end

---Gives the type of a model.
---@param value any
---@return ui.Model model or nil
function ui.model_of(value) end

---Gives the declaration of the setting, or of the model's field, that a state is bound to.
---@param state any
---@return table? field with its `type`, `min`, `max`, `step`, `choices` and other options
function ui.field_of(state) end

---The number of the choice that an enum holds.
---@param model any
---@param field string
---@return integer?
function ui.number_of(model, field) end

---Drops the bonuses of one field, or of all.
---@param model any
---@param field? string
function ui.reset(model, field) end

---@class ui.FormProps: ui.Props
---@field edit? boolean Gives each field a control.

---Shows each field of a model beside its label.
---@param model any
---@param props? ui.FormProps
---@return ui.View
function ui.form(model, props) end

---Binds the views that are named like fields.
---@param model any
---@param view ui.View
---@return ui.View view
function ui.attach(model, view) end

---Writes a model as JSON.
---@param model any
---@return string
function ui.to_json(model) end

---Reads a model from JSON.
---@param target any What `ui.model` returned, for a new model; or a model, which is filled in place.
---@param text string
---@return any model, string? message
function ui.from_json(target, text) end
