-- `lunette run`
local ui = require("lunette") -- first, since it brings the inspection
local inspection = require("lunette.inspection")
local program = require("command.program")
local stage = require("command.stage")

local OWN_MODS = { inspector = true, ["lunette:notice"] = true }

-- Toasts are no mod's, and the inspector and the notice of a failed reload are Lunette's own.
---@param screen lunette.Screen
---@return boolean
local function shows_overlay_of_mod(screen)
  for _, layer in ipairs(screen:layers()) do
    local mod = inspection.origin(layer.root)
    local is_mods = mod ~= "" and not OWN_MODS[mod]
    if is_mods and layer.visible and layer.root.visible then
      return true
    end
  end
  return false
end

---Closing the last menu ends the run, unless a reload did it or a mod's overlay is left.
---@param screen lunette.Screen
---@return fun(): boolean has_ended to be called after each frame
local function watch_for_end(screen)
  screen:use()
  local reloads = screen:stats().reloads
  local has_had_menu = ui.depth() > 0
  return function()
    local now = screen:stats()
    if now.reloads ~= reloads then
      reloads = now.reloads
      has_had_menu = false
    end
    -- The depth leaves out an overlay's popups, which the statistics count.
    has_had_menu = has_had_menu or ui.depth() > 0
    if not has_had_menu or now.menus > 0 then
      return false
    end
    has_had_menu = false
    return not shows_overlay_of_mod(screen)
  end
end

---@param options command.Options
return function(options)
  local screen = stage.open(options, { watch = true, storage = true, inspector = true })
  stage.perform(screen, function(report)
    if not options.paths[1] and stage.has_demo_folder() then
      print(("Edit %s/camp/init.lua and save it: the window follows."):format(program.demo_folder))
    end
    stage.load(screen, options)
    local has_ended = watch_for_end(screen)
    local ok, problem = program.show(screen:instance(), function()
      report()
      return not has_ended()
    end, options.renderer)
    return ok or error(problem, 0)
  end)
end
