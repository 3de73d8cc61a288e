-- The screen that run, shot and check work on.
local files = require("lunette.files")
local program = require("command.program")
local testing = require("lunette.testing")

local stage = {}

---In a checkout the demo comes from its folder, so that saving it reloads it.
---@return boolean
function stage.has_demo_folder()
  return files.kind(program.demo_folder .. "/camp/init.lua") == "file"
end

---@param options command.Options
---@param settings lunette.ScreenOptions besides the display
---@return lunette.Screen
function stage.open(options, settings)
  for name, value in pairs(options.display) do
    settings[name] = value
  end
  settings.design = settings.design or not options.paths[1] and { 1280, 720 } or nil
  local screen = testing.screen(settings)
  if options.language then
    screen:set_language(options.language)
  end
  if options.host then
    local script, problem = loadfile(options.host)
    local _ = (script or error(problem, 0))(screen)
  end
  return screen
end

---@param options command.Options
---@param path string as the command line has it
---@return lunette.ModOptions
function stage.mod_options(options, path)
  return { trusted = options.trusted, role = options.roles[path], permissions = options.permissions }
end

---Raises the first failure.
---@param screen lunette.Screen
---@param options command.Options
function stage.load(screen, options)
  local function load(path, given)
    local mod, problem = screen:load_mod(path, given)
    return mod or error(problem, 0)
  end
  for _, path in ipairs(options.paths) do
    load(path, stage.mod_options(options, path))
  end
  for _, demo in ipairs(options.paths[1] and {} or program.demos) do
    load(program.demo_folder .. "/" .. demo.id, {
      id = demo.id,
      trusted = options.trusted,
      permissions = { "theme", "preferences" },
      bundle = not stage.has_demo_folder() and demo.bundle or nil,
    })
  end
end

---@param screen lunette.Screen
---@return fun(): integer count prints the new errors, and gives how many there have been
local function reporter(screen)
  local count, last = 0, nil
  return function()
    for _, message in ipairs(screen:errors()) do
      -- A failing on_update would say the same in every frame.
      if message ~= last then
        io.stderr:write("error: ", message, "\n")
      end
      count, last = count + 1, message
    end
    return count
  end
end

---Runs `body`, and closes the screen whatever happens.
---@param screen lunette.Screen
---@param body fun(report: fun(): integer)
---@return integer errors that were reported
function stage.perform(screen, body)
  local report = reporter(screen)
  local ok, problem = pcall(body, report)
  report()
  screen:close(report)
  return ok and report() or error(problem, 0)
end

return stage
