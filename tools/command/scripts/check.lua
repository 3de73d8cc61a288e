-- `lunette check`: loads mods with no window, and lists all that is wrong with them.
local ui = require("lunette") -- first, since it brings the inspection
local explore = require("command.explore")
local files = require("lunette.files")
local fitting = require("command.fitting")
local inspection = require("lunette.inspection")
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
  local id, rest = message:match("cannot load the translations? '[^']*' of '([^']*)': (.*)")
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

---@class command.Check
---@field options command.Options
---@field messages string[]
---@field fitting command.Fitting
---@field mods command.Mod[]
---@field languages table<string, true> that the mods have files for
---@field has_messages boolean
---@field has_stopped? boolean before it had used every control
---@field played table<string, boolean> the languages so far, and whether their problems are reported
local Check = {}
Check.__index = Check

---@param screen lunette.Screen
---@param report fun(message?: string)
function Check:load_mods(screen, report)
  for index, given in ipairs(self.options.paths) do
    local path = given:gsub("(.)[/\\]+$", "%1")
    if not files.kind(path) then
      error(("cannot check '%s': no such file or folder"):format(path), 0)
    end
    local mod, problem = screen:load_mod(path, stage.mod_options(self.options, given))
    local id = mod and mod.id or (problem or ""):match("([^%s/:]+)/[^:]+:%d+:") or path
    self.mods[index] = { path = path, id = id, is_loaded = mod ~= nil }
    report(problem)
  end
end

---@param screen lunette.Screen
---@param report fun(message?: string)
function Check:read_sources(screen, report)
  for _, mod in ipairs(self.mods) do
    local book = sources.check(screen, mod, report)
    self.has_messages = self.has_messages or next(book.languages) ~= nil or next(book.originals.keys) ~= nil
    for tag in pairs(book.languages) do
      self.languages[tag] = true
    end
  end
end

---Each language has a screen of its own, since a script may read a message once, as it builds a view.
---@param language string
---@param how { is_first?: boolean, is_silent?: boolean }
---@return integer menus that were opened
function Check:play(language, how)
  local screen = stage.open(self.options, { quiet = true })
  local function report(message)
    self.messages[#self.messages + 1] = not how.is_silent and message or nil
  end
  local function collect()
    for _, message in ipairs(screen:errors()) do
      report(message)
    end
    for _, line in ipairs(screen:log()) do
      report(line:find("no translation has the key", 1, true) and line or nil)
    end
  end
  inspection.start() -- so that each view knows the line that made it
  screen:set_language(language)
  self.played[ui.language()] = not how.is_silent
  self:load_mods(screen, report)
  screen:set_language(language) -- a mod may have chosen another
  -- A trusted mod's buttons could do anything to this machine.
  local menus, has_stopped = explore(screen, not self.options.trusted, function(message)
    report(message)
    collect()
  end, function()
    self.fitting:look()
  end)
  collect()
  self.has_stopped = self.has_stopped or has_stopped
  if how.is_first then
    self:read_sources(screen, report)
  end
  screen:close(collect)
  return menus
end

---@return integer menus that were opened
function Check:play_languages()
  local menus = self:play(self.options.language or fitting.ORIGINAL, { is_first = true })
  for tag in pairs(self.options.language and {} or self.languages) do
    if not self.played[tag] then
      self:play(tag, {})
    end
  end
  -- These two tell which texts are translated, and which were never meant to fit.
  for _, tag in ipairs(self.has_messages and { fitting.ORIGINAL, fitting.PSEUDO } or {}) do
    if self.fitting:has_cuts() and not self.played[tag] then
      self:play(tag, { is_silent = true })
    end
  end
  self.fitting:judge(self.played, function(message)
    table.insert(self.messages, message)
  end)
  return menus
end

---@param options command.Options
---@return integer status
return function(options)
  local check = { options = options, messages = {}, mods = {}, languages = {}, played = {}, has_messages = false }
  check.fitting = fitting.new()
  setmetatable(check, Check)
  local menus = check:play_languages()
  local mods, messages = check.mods, check.messages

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
  local rest = check.has_stopped and " It stopped at its limit of controls, and did not try the rest." or ""
  io.stderr:write(("%s in %d menu%s.%s\n"):format(count, menus, menus == 1 and "" or "s", rest))
  return #problems > 0 and 1 or 0
end
