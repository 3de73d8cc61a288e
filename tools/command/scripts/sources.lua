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

---@param name string from the top of the mod
---@return boolean
local function is_spec_or_hidden(name)
  return (name .. "/"):find("^spec/") ~= nil or ("/" .. name):find("/%.") ~= nil
end

---@param folder string
---@param prefix string
---@param names string[] gets those of its files
---@param depth integer
---@return string[] names
local function list(folder, prefix, names, depth)
  for _, name in ipairs(depth <= DEEPEST and files.list(folder .. "/" .. prefix) or {}) do
    local kind = not is_spec_or_hidden(prefix .. name) and files.kind(folder .. "/" .. prefix .. name)
    if kind == "folder" then
      list(folder, prefix .. name .. "/", names, depth + 1)
    elseif kind == "file" then
      names[#names + 1] = prefix .. name
    end
  end
  return names
end

---@param path string
---@return string? text, string? problem
local function read(path)
  local file <close>, problem = io.open(path, "rb")
  return file and file:read("a"), problem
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

---@param name string
---@return boolean
local function is_source(name)
  return (name:lower():find("%.lua$") or name:lower():find("%.json$")) ~= nil and not is_spec_or_hidden(name)
end

---@param screen lunette.Screen
---@param mod command.Mod
---@param book command.Book
---@param file { name: string, shown: string, source: string }
---@param report fun(message?: string)
local function check_file(screen, mod, book, file, report)
  local shown, strings = file.shown, mod.is_loaded and literals(file.source) or {}
  if file.name:lower():find("%.lua$") then
    report(select(2, load((file.source:gsub("^#", "--")), "@" .. shown, "t")))
  elseif mod.is_loaded then
    local document, problem = native.parse_json(shown, file.source)
    report(problem and shown .. (problem:match(":%d+:%d+: .*") or (":1: " .. problem)))
    book:note_json_lines(file.name, document, strings)
  end
  for _, literal in ipairs(strings) do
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

---@param screen lunette.Screen
---@param mod command.Mod
---@param report fun(message?: string)
---@return command.Book
function sources.check(screen, mod, report)
  local is_folder = files.kind(mod.path) == "folder"
  local is_script = not is_folder and mod.path:lower():find("%.lua$")
  local zip <close> = not is_folder and not is_script and files.zip(mod.path) or nil
  local names = is_folder and list(mod.path, "", {}, 1)
    or zip and zip:names()
    or { is_script and mod.path:match("[^/\\]*$") or nil }
  table.sort(names)
  local book = locales.new(mod.id)
  for _, name in ipairs(names) do
    local shown, source, problem = is_script and name or mod.id .. "/" .. name, nil, nil
    if zip and is_source(name) then
      source, problem = zip:read(name)
    elseif is_source(name) then
      source, problem = read(is_folder and mod.path .. "/" .. name or mod.path)
    end
    report(problem and shown .. ":1: " .. problem)
    if source then
      check_file(screen, mod, book, { name = name, shown = shown, source = source:gsub("^\u{feff}", "") }, report)
    end
  end
  if mod.is_loaded then
    book:read_files(report)
    book:check(report)
  end
  return book
end

return sources
