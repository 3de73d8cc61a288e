-- The types of a mod's schemas, which only running it can tell.
local stage = require("command.stage")

local HEADING = [[
---@meta
-- `lunette types` writes this from the schemas that the mod defines.

---@class lunette
local ui = {}
]]

---@param options command.Options
---@return string text, string? problem that ended the loading early
return function(options)
  local screen = stage.open(options, { quiet = true })
  local by_class, classes = {}, {}
  -- ui.schema calls this where the host has it.
  screen:host("lunette.annotate", function(class, text)
    classes[#classes + 1] = not by_class[class] and class or nil
    by_class[class] = text
  end)
  local ok, problem = pcall(stage.load, screen, options)
  screen:close(function()
    screen:errors()
  end)
  local parts = { HEADING }
  for i, class in ipairs(classes) do
    parts[i + 1] = by_class[class]
  end
  return table.concat(parts, "\n"), not ok and problem or nil
end
