-- Finds the problems that no menu happens to meet, by reading a mod's files.
local ui = require("lunette")
local files = require("lunette.files")
local locales = require("command.locales")
local native = require("lunette.native")

local sources = {}

local DEEPEST = 16

---@class command.Literal
---@field text string
---@field line integer
---@field use? string the field that it is the value of, or with its dot the function that it is given to

---@param source string
---@param start integer of the opening one
---@return integer?
local function closing_quote(source, start)
  local stops = "[\\\n" .. source:sub(start, start) .. "]"
  local at = source:find(stops, start + 1)
  while at and source:sub(at, at) == "\\" do
    at = source:find(stops, at + 2)
  end
  return at
end

---@param before string the code that leads up to a string
---@return string?
local function use_after(before)
  local backwards = before:reverse()
  local word = backwards:match('^%s*[=:]%s*"?([%w_]+)') or backwards:match("^%s*%(?%s*([%w_]+%.)")
  return word and word:reverse()
end

---The strings that stand alone: not in a comment, with no escapes, and not joined to anything.
---@param source string Lua or JSON
---@return command.Literal[]
local function literals(source)
  local found, at, line, line_end = {}, 1, 1, source:find("\n", 1, true)
  while true do
    local start, _, opener = source:find("([\"'%[%-])", at)
    if not start then
      return found
    end
    local level = opener == "[" and source:match("^%[(=*)%[", start)
      or opener == "-" and source:match("^%-%-%[(=*)%[", start)
    local finish = start --[[@as integer?]]
    if level then
      finish = select(2, source:find("]" .. level .. "]", start, true))
    elseif opener == "-" and source:find("^%-%-", start) then
      finish = source:find("\n", start, true)
    elseif opener == '"' or opener == "'" then
      finish = closing_quote(source, start)
      local text = source:sub(start + 1, (finish or 0) - 1)
      while line_end and line_end < start do
        line, line_end = line + 1, source:find("\n", line_end + 1, true)
      end
      if finish and not text:find("\\") and not source:find("^%s*%.%.", finish + 1) then
        local use = use_after(source:sub(math.max(start - 40, 1), start - 1))
        found[#found + 1] = { text = text, line = line, use = use }
      end
    end
    at = (finish or #source) + 1
  end
end

---@param folder string
---@param prefix string
---@param names string[] gets those of its scripts and JSON files, but no specs or hidden ones
---@param depth integer
local function list(folder, prefix, names, depth)
  for _, name in ipairs(depth <= DEEPEST and files.list(folder .. "/" .. prefix) or {}) do
    local kind = not name:find("^%.") and prefix .. name ~= "spec" and files.kind(folder .. "/" .. prefix .. name)
    if kind == "folder" then
      list(folder, prefix .. name .. "/", names, depth + 1)
    elseif kind == "file" and (name:find("%.lua$") or name:find("%.json$")) then
      names[#names + 1] = prefix .. name
    end
  end
end

-- Shows it, which is the one sure way to know that it can be shown.
---@param screen lunette.Screen
---@param id string
---@param path string
---@return string? problem
local function try_image(screen, id, path)
  local view = screen:mount(ui.image(path:find(":") and path or id .. ":" .. path))
  screen:settle(0)
  view:destroy()
  return (screen:errors()[1] or ""):match("cannot .*")
end

---@param screen lunette.Screen
---@param mod command.Mod
---@param is_loaded boolean
---@param report fun(message?: string)
function sources.check(screen, mod, is_loaded, report)
  local names, is_folder = {}, files.kind(mod.path) == "folder"
  if is_folder then
    list(mod.path, "", names, 1)
  elseif mod.path:find("%.lua$") then
    names[1] = mod.path:match("[^/\\]*$")
  end
  table.sort(names)
  local book = locales.new(mod.id)
  for _, name in ipairs(names) do
    local shown, path = is_folder and mod.id .. "/" .. name or name, is_folder and mod.path .. "/" .. name or mod.path
    local file <close> = io.open(path, "rb")
    local source = (file and file:read("a") or ""):gsub("^\u{feff}", "")
    local strings = literals(source)
    if name:find("%.lua$") then
      report(select(2, load((source:gsub("^#", "--")), "@" .. shown, "t")))
    elseif is_loaded then
      local document, problem = native.read_json(path)
      report(problem and shown .. (problem:match(":%d+:%d+: .*") or (":1: " .. problem)))
      book:add_file(name, document, strings)
    end
    for _, literal in ipairs(is_loaded and strings or {}) do
      local use = literal.use
      if use == "src" or use == ".image" then
        local problem = not literal.text:find("^host:") and try_image(screen, mod.id, literal.text)
        report(problem and ("%s:%d: %s"):format(shown, literal.line, problem) or nil)
      elseif use == "tr" or use == ".tr" then
        book:add_use(literal.text, ("%s:%d: "):format(shown, literal.line))
      elseif use == ".default_language" then
        book.default = literal.text
      end
    end
  end
  book:check(report)
end

return sources
