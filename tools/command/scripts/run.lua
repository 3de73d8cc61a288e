-- `lunette run`
local program = require("command.program")
local stage = require("command.stage")

---@param options command.Options
return function(options)
  local screen = stage.open(options, { watch = true, storage = true, inspector = true })
  stage.perform(screen, function(report)
    if not options.paths[1] and stage.has_demo_folder() then
      print(("Edit %s/camp/init.lua and save it: the window follows."):format(program.demo_folder))
    end
    stage.load(screen, options)
    local before = screen:stats()
    local ok, problem = program.show(screen:instance(), function()
      report()
      local now = screen:stats()
      -- Closing the last menu ends the run, unless a reload did it.
      local has_ended = before.menus > 0 and now.menus == 0 and now.reloads == before.reloads
      before = now
      return not has_ended
    end)
    return ok or error(problem, 0)
  end)
end
