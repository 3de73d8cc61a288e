-- The options of run, shot, check and types.
local arguments = {}

local LARGEST_SIDE = 16384
local PERMISSIONS = { menus = true, theme = true, preferences = true }
local RENDERERS = { vulkan = true, opengl = true, ["opengl-es"] = true }

---@class command.Options
---@field paths string[]
---@field display table
---@field input { verb: string, what: any }[]
---@field output? string
---@field renderer? string
---@field language? string
---@field host? string
---@field trusted? boolean
---@field permissions string[] those that strangers are granted
---@field roles table<string, "game"|"stranger"> by path, where the command line states one

---@param problem string
---@param word string
---@return any
function arguments.refuse(problem, word)
  error { mistake = ("%s '%s'"):format(problem, word) }
end

---@param text string
---@return integer width, integer height
local function size(text)
  local across, down = text:match("^(%d+)x(%d+)$")
  local width, height = tonumber(across) or 0, tonumber(down) or 0
  if math.min(width, height) < 1 or math.max(width, height) > LARGEST_SIDE then
    arguments.refuse("expected a size from 1x1 to 16384x16384, got", text)
  end
  return math.floor(width), math.floor(height)
end

---@param text string
---@param what string
---@param most number
---@return number
local function amount(text, what, most)
  local number = tonumber(text) or 0
  return number > 0 and number <= most and number
    or arguments.refuse(("expected %s above 0 and up to %d, got"):format(what, most), text)
end

---@type table<string, fun(options: command.Options, value: string)>
local COMMON, OF_DRAWING, OF_SHOT = {}, {}, {}

COMMON["--size"] = function(options, value)
  options.display.width, options.display.height = size(value)
end

COMMON["--design"] = function(options, value)
  options.display.design = { size(value) }
end

COMMON["--scale"] = function(options, value)
  options.display.ui_scale = amount(value, "a scale", 64)
end

OF_DRAWING["--renderer"] = function(options, value)
  options.renderer = RENDERERS[value] and value or arguments.refuse("expected vulkan, opengl or opengl-es, got", value)
end

COMMON["--language"] = function(options, value)
  options.language = value
end

COMMON["--host"] = function(options, value)
  options.host = value
end

COMMON["--grant"] = function(options, value)
  for name in value:gmatch("[^,]+") do
    if not PERMISSIONS[name] then
      arguments.refuse("expected menus, theme or preferences, got", name)
    end
    table.insert(options.permissions, name)
  end
end

for _, role in ipairs { "game", "stranger" } do
  COMMON["--" .. role] = function(options, path)
    table.insert(options.paths, path)
    options.roles[path] = role
  end
end

OF_SHOT["-o"] = function(options, value)
  options.output = value
end

for _, verb in ipairs { "press", "click", "hover", "type", "wait" } do
  OF_SHOT["--" .. verb] = function(options, value)
    table.insert(options.input, { verb = verb, what = verb == "wait" and amount(value, "seconds", 3600) or value })
  end
end

---@param command string
---@param words string[]
---@return command.Options
function arguments.parse(command, words)
  local options = { paths = {}, roles = {}, permissions = {}, input = {}, display = { width = 1280, height = 720 } }
  local draws = command == "run" or command == "shot"
  while words[1] do
    local word = table.remove(words, 1)
    local take = COMMON[word] or draws and OF_DRAWING[word] or command == "shot" and OF_SHOT[word]
    if take then
      take(options, table.remove(words, 1) or arguments.refuse("a value must follow", word))
    elseif word == "--trusted" then
      options.trusted = true
    elseif word:find("^%-") then
      arguments.refuse("unknown option", word)
    else
      table.insert(options.paths, word)
    end
  end
  if command == "shot" and not options.output then
    arguments.refuse("shot needs", "-o FILE.png")
  elseif command == "check" and not options.paths[1] then
    arguments.refuse("check needs", "PATH")
  end
  return options
end

return arguments
