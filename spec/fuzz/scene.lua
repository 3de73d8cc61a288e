-- Where the targets try their inputs, and what must hold there whatever the input.
local files = require("lunette.files")
local testing = require("lunette.testing")

local scene = {}

function scene.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

function scene.write(name, content)
  local path = scene.folder .. "/" .. name
  files.make_folders_for(path)
  local file <close> = assert(io.open(path, "wb"))
  file:write(content)
  return path
end

function scene.use_folder(folder)
  scene.folder = folder
  scene.write("items.png", scene.read("demos/camp/art/items.png"))
  scene.write("items.json", scene.read("demos/camp/art/items.json"))
end

local MISHAPS = { "attempt to ", " expected, got", "stack overflow", "has no integer representation", "out of memory" }

-- A refusal speaks of the input. One of these means that Lunette tripped over it instead.
function scene.check_message(message, input)
  assert(type(message) == "string" and message ~= "", "a refusal has no message")
  for _, mishap in ipairs(MISHAPS) do
    assert(not message:find(mishap, 1, true) or input:find(mishap, 1, true), message)
  end
end

function scene.check_layout(view)
  local x, y, width, height = view:rect()
  if not (math.abs(x + y + width + height) < math.huge and width >= 0 and height >= 0) then
    error(("%s is laid out at %s, %s, %s, %s"):format(view, x, y, width, height))
  end
  for _, child in ipairs(view:children()) do
    scene.check_layout(child)
  end
end

function scene.check_screen(screen)
  screen:stats() -- walks the display list
  for _, layer in ipairs(screen:layers()) do
    scene.check_layout(layer.root)
  end
end

function scene.open(options)
  local given = { width = 320, height = 240, folder = scene.folder, quiet = true }
  for name, value in pairs(options or {}) do
    given[name] = value
  end
  return testing.screen(given)
end

-- Calls `body(screen, try)` on a fresh screen. `try` is a pcall for what may be refused, and gives the result or nil.
-- Returns whether nothing was refused.
function scene.play(input, body, options)
  local screen, refusals = scene.open(options), {}
  body(screen, function(...)
    local ok, result, message = pcall(...)
    refusals[#refusals + 1] = not ok and result or not result and message or nil
    return ok and result or nil
  end)
  scene.check_screen(screen)
  screen:close(function()
    for _, message in ipairs(screen:errors()) do
      refusals[#refusals + 1] = message
    end
  end)
  for _, message in ipairs(refusals) do
    scene.check_message(message, input)
  end
  return #refusals == 0
end

-- Points at, presses and scrolls whatever is there.
function scene.touch(screen)
  screen:click(10, 10)
  screen:press("tab")
  screen:wheel(20, 20, 2)
  screen:resize(90, 400)
end

return scene
