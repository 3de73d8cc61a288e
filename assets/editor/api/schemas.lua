---@meta _
-- Schemas.

---@class lunette
local ui = {}

---What a call of an attribute returns.
---@class ui.Export
---@field as fun(self: ui.Export, name: string) Exports what the attribute's binder gives.

---One word of a schema's language.
---@class ui.Attribute
---@field action? function Is called with the model and the arguments.
---@field arguments? [string, string|table][] Each is a name, with "?" if it is optional, and its types or its choices.
---@field description? string What the editor says of it.
---@field check? function Is called with the arguments at the author's line, before any action runs.
---@field binder? function|ui.Schema Gives the value that `as` exports.
---@field block? ui.Schema|"self" The schema of the block that it takes as its last argument.
---@field required? boolean A definition must give it.
---@field unique? boolean A definition may give it only once.

---The names that several definitions export to each other.
---@class ui.Scope
---@field finish fun(self: ui.Scope) Raises an error if a lazy argument still waits.

---A function that declares something by calling a schema's attributes.
---@alias ui.Definition fun(d: table<string, fun(...: any): ui.Export>)

---What `ui.schema` returns. A definition has actions and binders. Running it gives a model, and `build` its exports.
---@class ui.Schema
---@field build fun(self: ui.Schema, body: ui.Definition, scope?: ui.Scope|table): any, table<string, any> Runs both.
---@field define fun(self: ui.Schema, body: ui.Definition, scope?: ui.Scope|table): any Runs only the actions.

---Defines a small language for declaring things. After `lunette types`, the editor knows its attributes.
---@param name string
---@param attributes table<string, ui.Attribute|function>
---@param options? { model?: function|ui.Model }
---@return ui.Schema
function ui.schema(name, attributes, options) end

---Lets definitions name each other in any order.
---@return ui.Scope
function ui.scope() end

---An argument that is worked out from the exports, after the others.
---@param compute fun(exported: table<string, any>): any
---@return any
function ui.lazy(compute) end
