-- ui.overlay: a layer that is not modal.
local native = require("lunette.native")
local options = require("lunette.options")
local ui = require("lunette")

local OPTIONS =
  { name = "string", view = "function", state = "table|userdata", above = "boolean", on_update = "function" }

---@class lunette.Overlay
---@field name? string
---@field state any
---@field root any
---@field close fun(self: lunette.Overlay)

---@param given table
---@return lunette.Overlay
local function overlay(given)
  local definition = options.copy({}, given, OPTIONS, "ui.overlay")
  if not definition.view then
    native.raise("ui.overlay needs a `view`")
  end
  local self = { name = definition.name, state = ui.observable(definition.state or {}) }
  local layer
  layer, self.root = native.layer(function()
    if definition.on_update then
      ui.on("frame", function(frame)
        definition.on_update(self, frame.dt)
      end)
    end
    return definition.view(self)
  end, definition.above, definition.name, self.state)
  function self.close()
    if self.root:alive() then
      self.root:dismiss()
    end
    if not self.root:alive() then
      layer:cancel()
    end
  end
  return self
end

return { overlay = overlay }
