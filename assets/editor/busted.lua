---@meta _
-- What a spec has from busted, and the assertions that lunette.testing adds.

---@alias busted.Block fun(name: string, body: function)
---@alias busted.Hook fun(body: function)

---@type busted.Block, busted.Block, busted.Block
describe, it, pending = nil, nil, nil

---@type busted.Hook, busted.Hook, busted.Hook, busted.Hook
before_each, after_each, setup, teardown = nil, nil, nil, nil

---@type any, any, any
spy, stub, mock = nil, nil, nil

---@class busted.Assert
---@field shows fun(subject: lunette.Screen|ui.View, text: string) A visible view's text contains that.
---@field has_focus fun(screen: lunette.Screen, view: ui.View|string) A view, or its name or text.
---@field has_props fun(view: ui.View, props: ui.Props)
---@field has_rect fun(view: ui.View, x: number, y: number, width: number, height: number)
---@field has_pixel fun(screen: lunette.Screen, x: number, y: number, color: string|integer[], tolerance?: integer)
---@field matches_screenshot fun(screen: lunette.Screen, path: string, options?: table)
---@field is_not busted.Assert
---@field [string] any
assert = nil
