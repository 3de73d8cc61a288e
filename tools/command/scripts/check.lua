-- `lunette check`: loads mods with no window, and lists all that is wrong with them.
local explore = require("command.explore")
local files = require("lunette.files")
local sources = require("command.sources")
local stage = require("command.stage")

---@class command.Mod
---@field id string
---@field path string as it was given
---@field is_loaded boolean

-- What is wrong in a translator's file is found both by reading it and by showing it, and is listed once.
---@param message string
---@return string
local function as_read(message)
  local id, rest = message:match("^cannot load the translations? '[^']*' of '([^']*)': (.*)")
  if not id then
    return message
  end
  local problem = id .. "/" .. rest
  return problem:find("^[^:]+:%d+:") and problem or (problem:gsub("^([^:]+): ", "%1:1: "))
end

-- A message names a file by its mod's id, and an editor needs its path.
---@param message string
---@param mods command.Mod[]
---@return string
local function locate(message, mods)
  local text = as_read(message:match("^[^\n]*"))
  for _, mod in ipairs(mods) do
    local is_file = files.kind(mod.path) == "file" and mod.path:find("%.lua$")
    local own = is_file and mod.path:match("[^/\\]*$") or mod.id .. "/"
    local start = text:find(own, 1, true)
    local rest = start and text:sub(start + #own)
    if rest and rest:find(is_file and "^:%d+:" or "^[^:]+:%d+:") then
      local line, words = rest:match("^([^:]*:%d+)[:%d]*: *(.*)")
      local place = (is_file and mod.path or mod.path == "." and "" or mod.path .. "/") .. line
      return ("%s: %s"):format(place, words)
    end
  end
  local last = mods[#mods].path
  return text:find("^[^:]+:%d+:") and text
    or ("%s:1: %s"):format(last:find("%.%a+$") and last or last .. "/init.lua", text)
end

---@param a string
---@param b string
---@return boolean
local function by_place(a, b)
  local file_a, line_a = a:match("^(.-):(%d+):")
  local file_b, line_b = b:match("^(.-):(%d+):")
  if file_a == file_b and line_a ~= line_b then
    return tonumber(line_a) < tonumber(line_b)
  end
  return a < b
end

---@param options command.Options
---@return integer status
return function(options)
  local screen = stage.open(options, { quiet = true })
  local mods, messages = {}, {}
  local function collect()
    for _, message in ipairs(screen:errors()) do
      messages[#messages + 1] = message
    end
    for _, line in ipairs(screen:log()) do
      messages[#messages + 1] = line:find("no translation has the key", 1, true) and line or nil
    end
  end
  for index, given in ipairs(options.paths) do
    local path = given:gsub("(.)[/\\]+$", "%1")
    if not files.kind(path) then
      error(("cannot check '%s': no such file or folder"):format(path), 0)
    end
    local mod, problem = screen:load_mod(path, stage.mod_options(options, given))
    mods[index] =
      { path = path, id = mod and mod.id or problem:match("([^%s/:]+)/[^:]+:%d+:") or path, is_loaded = mod ~= nil }
    messages[#messages + 1] = problem
  end
  -- A trusted mod's buttons could do anything to this machine.
  local menus = explore(screen, not options.trusted, function(message)
    messages[#messages + 1] = message
    collect()
  end)
  collect()
  for _, mod in ipairs(mods) do
    sources.check(screen, mod, function(message)
      messages[#messages + 1] = message
    end)
  end
  screen:close(collect)

  local problems, seen = {}, {}
  for _, message in ipairs(messages) do
    local line = locate(message, mods)
    problems[#problems + 1], seen[line] = not seen[line] and line or nil, true
  end
  table.sort(problems, by_place)
  for _, line in ipairs(problems) do
    print(line)
  end
  local count = #problems == 0 and "No problems" or #problems == 1 and "1 problem" or #problems .. " problems"
  io.stdout:flush()
  io.stderr:write(("%s in %d menu%s.\n"):format(count, menus, menus == 1 and "" or "s"))
  return #problems > 0 and 1 or 0
end
