-- `lunette shot`
local stage = require("command.stage")

local PAUSE = 0.5 -- the most seconds that input waits for an animation

---@param screen lunette.Screen
---@param what string
---@return number x, number y
local function point_of(screen, what)
  local x, y = what:match("^(%d+),%s*(%d+)$")
  if x then
    return x + 0, y + 0
  end
  local view = screen:need(what)
  view:scroll_into_view()
  return screen:center(view)
end

---@type table<string, fun(screen: lunette.Screen, what: any)>
local verbs = {}

function verbs.press(screen, keys)
  for key in keys:gmatch("%S+") do
    screen:settle(PAUSE)
    screen:press(key)
  end
end

function verbs.click(screen, what)
  screen:click(point_of(screen, what))
end

function verbs.hover(screen, what)
  screen:move(point_of(screen, what))
end

function verbs.type(screen, text)
  local focused = screen:focused()
  if not (focused and tostring(focused):find("^ui%.edit")) then
    io.stderr:write(("warning: '%s' is typed while no edit has the focus\n"):format(text))
  end
  screen:type(text)
end

function verbs.wait(screen, seconds)
  screen:advance(seconds)
end

---@param options command.Options
---@return integer status
return function(options)
  local screen = stage.open(options, { storage = true, inspector = true, renderer = options.renderer })
  local errors = stage.perform(screen, function()
    stage.load(screen, options)
    for _, step in ipairs(options.input) do
      -- A wait counts from the input before it, so that it can catch an animation half way.
      if step.verb ~= "wait" and step.verb ~= "press" then
        screen:settle(PAUSE)
      end
      verbs[step.verb](screen, step.what)
    end
    if (options.input[#options.input] or {}).verb ~= "wait" then
      screen:settle()
    end
    screen:save(options.output)
  end)
  return errors > 0 and 1 or 0
end
