---@meta _
-- Schemas.

---@class lunette
local ui = {}

---@class ui.Export
---@field as fun(self: ui.Export, name: string) Exports what the attribute's binder gives.

---@class ui.Attribute
---@field action? function
---@field arguments? [string, string|table][] Each is a name, with "?" if it is optional, and its types or its choices.
---@field description? string For the editor.
---@field check? function Is called with the arguments at the author's line, before any action runs.
---@field binder? function|ui.Schema
---@field block? ui.Schema|"self"
---@field required? boolean
---@field unique? boolean

---@class ui.Scope
---@field finish fun(self: ui.Scope) Raises an error if a lazy argument still waits.

---@alias ui.Definition fun(d: table<string, fun(...: any): ui.Export>)

---@class ui.Schema
---@field build fun(self: ui.Schema, body: ui.Definition, scope?: ui.Scope|table): any, table<string, any>
---@field define fun(self: ui.Schema, body: ui.Definition, scope?: ui.Scope|table): any

---After `lunette types`, the editor knows its attributes.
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
