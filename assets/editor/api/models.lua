---@meta _
-- Models.

---@class lunette
local ui = {}

---@class ui.Metadata
---@field label? string|{ tr: string }
---@field summary? string|{ tr: string }
---@field description? string|{ tr: string }
---@field link? string|{ tr: string }
---@field icon? string
---@field view? ui.Template|false A presenter's name, or a template.

---@class ui.FieldOptions: ui.Metadata
---@field default? any
---@field optional? boolean
---@field min? number
---@field max? number Of a number; or the length of a string or a list.
---@field step? number
---@field clamp? boolean A number beyond a limit becomes the limit, instead of being refused.
---@field bonus? boolean It holds `base`, `bonus` and `value`.
---@field of? string The field that holds its maximum.
---@field labels? table<string, any> Of an enum's choices.
---@field item_view? ui.Template
---@field saved? boolean `false` leaves it out of saves and JSON.
---@field parent? string The name of the view that its own view goes in.
---@field color? string|fun(value: number): string Of its bar, its stars or its number.

---@class ui.Field: ui.FieldOptions
---@field name string
---@field type "integer"|"number"|"boolean"|"string"|"enum"|"model"|"list"
---@field choices? string[]
---@field numbers? table<string, integer> Of an enum's choices, by name.
---@field text fun(self: ui.Field, which: string): any Metadata that is ready to be shown.

---@class ui.Fields
---@field integer fun(name: string, options?: ui.FieldOptions): ui.Field
---@field number fun(name: string, options?: ui.FieldOptions): ui.Field
---@field boolean fun(name: string, options?: ui.FieldOptions): ui.Field
---@field string fun(name: string, options?: ui.FieldOptions): ui.Field
---@field enum fun(name: string, choices: table, options?: ui.FieldOptions): ui.Field
---@field model fun(name: string, types: ui.Model|ui.Model[]|"self", options?: ui.FieldOptions): ui.Field
---@field list fun(name: string, element: any, options?: ui.FieldOptions): ui.Field

---@class ui.ModelOptions: ui.Metadata
---@field extends? ui.Model It has that model's fields, and can stand wherever that can.
---@field version? integer
---@field migrate? fun(data: table, from_version: integer): table?

---@class ui.Model: ui.ModelOptions
---@field name string
---@field fields ui.Field[]
---@field is_a fun(self: ui.Model, other: ui.Model): boolean Whether it is that model, or extends it.
---@field field fun(self: ui.Model, name: string): ui.Field
---@field describe fun(self: ui.Model, source: string|table) Adds metadata from a JSON file or a table.
---@field text fun(self: ui.Model, which: string): any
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
