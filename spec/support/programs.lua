-- Runs other programs, in the same way on every system. spec.support.helpers has all of these too.
local programs = {}

programs.is_windows = package.config:sub(1, 1) == "\\"
programs.is_wine = programs.is_windows and os.getenv("WINEPREFIX") ~= nil

-- The root of the checkout, and the build that is tested. Both have forward slashes.
programs.root = require("lfs").currentdir():gsub("\\", "/")
programs.build = (os.getenv("LUNETTE_BUILD") or programs.root .. "/build"):gsub("\\", "/")

-- The path of a program in the build, such as "spec/c/files_test".
function programs.program(name) return programs.build .. "/" .. name .. (programs.is_windows and ".exe" or "") end

function programs.quote(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

-- Splits at the spaces that are not between quotes.
function programs.words(line)
  local words, position = {}, line:find("%S")
  while position do
    local _, word, after = line:match("^(['\"])(.-)%1()", position)
    if not word then
      word, after = line:match("^(%S+)()", position)
    end
    words[#words + 1] = word
    position = line:find("%S", after)
  end
  return words
end

local function line_for_sh(words, options)
  local quote, parts = programs.quote, {}
  if options.folder then
    parts[#parts + 1] = ("cd %s &&"):format(quote(options.folder))
  end
  for name, value in pairs(options.env or {}) do
    parts[#parts + 1] = value and ("export %s=%s &&"):format(name, quote(value)) or ("unset %s &&"):format(name)
  end
  for _, word in ipairs(words) do
    parts[#parts + 1] = quote(tostring(word))
  end
  return ("( %s ) 2>&1"):format(table.concat(parts, " "))
end

local function line_for_cmd(words, options)
  local function native(path) return (path:gsub("/", "\\")) end
  -- A line that began with a quote would lose it.
  local parts = { ('cd /d "%s" &&'):format(native(options.folder or programs.root)) }
  for name, value in pairs(options.env or {}) do
    parts[#parts + 1] = ('set "%s=%s" &&'):format(name, value or "")
  end
  for index, word in ipairs(words) do
    assert(not tostring(word):find('"'), "cmd.exe cannot pass a double quote on")
    parts[#parts + 1] = ('"%s"'):format(index == 1 and native(word) or word)
  end
  return table.concat(parts, " ") .. " 2>&1"
end

local function open(line)
  local pipe = assert(io.popen(line))
  return function()
    local output = pipe:read("a")
    local _, how, status = pipe:close()
    return output, how == "exit" and status or 128 + status
  end
end

-- Starts the program `words[1]`, and gives a function that waits for it and returns what `run` does.
function programs.start(words, options)
  return open((programs.is_windows and line_for_cmd or line_for_sh)(words, options or {}))
end

-- Returns the output, with standard error, and the exit status. The options are `folder`, in which it runs, and `env`,
-- a table of variables, where false removes one.
function programs.run(words, options) return programs.start(words, options)() end

-- Runs the command. The arguments are a list, or a line for `words`.
function programs.lunette(arguments, options)
  local words = type(arguments) == "string" and programs.words(arguments) or arguments
  return programs.run({ programs.program("lunette"), table.unpack(words) }, options)
end

-- Gives `it` or `describe` back, except on Windows, where what it declares is skipped for this reason.
function programs.except_on_windows(declare, reason)
  if not programs.is_windows then
    return declare
  end
  return function(name) require("busted").pending(("%s (not on Windows: %s)"):format(name, reason), function() end) end
end

-- These two are only for what `except_on_windows` declares.
programs.command = programs.quote(programs.program("lunette"))

function programs.shell(line)
  assert(not programs.is_windows, "Windows has no sh: use run, or except_on_windows")
  return open("( " .. line .. " ) 2>&1")()
end

return programs
