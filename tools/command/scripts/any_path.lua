-- Makes Lua's own library take any path in UTF-8, for the command's scripts and for specs. On Windows it would
-- take only those of up to 260 characters, and on versions before 1903 only those in the system's code page.
local files = require("lunette.files")

---@param path string
---@param mode? string
---@param ... table the chunk's environment, if it is not the global one
---@return function? chunk, string? problem
local function load_file(path, mode, ...)
  local file <close>, problem = files.open(path, "rb")
  if not file then
    return nil, "cannot open " .. problem
  end
  local source, cause = file:read("a")
  if not source then
    return nil, ("cannot read %s: %s"):format(path, cause)
  end
  -- As loadfile does, this passes over a byte-order mark, and a first line that starts with "#".
  source = source:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", "")
  return load(source, "@" .. path, mode, ...)
end

---@param globals table
return function(globals)
  local own_loadfile, own_lines = globals.loadfile, globals.io.lines
  -- math.random could give the same to programs that start in the same second.
  local stem, count = files.microseconds(), 0
  globals.io.open = files.open
  globals.os.remove, globals.os.rename = files.remove, files.rename

  -- Lua's own names a file at the top of the drive, where only an administrator may write.
  function globals.os.tmpname()
    local folder = assert(files.variable("TEMP"), "TEMP is not set"):gsub("\\", "/")
    while true do
      count = count + 1
      local path = ("%s/lunette_%x_%d"):format(folder, stem, count)
      if not files.kind(path) then
        assert(files.open(path, "wb")):close()
        return path
      end
    end
  end

  function globals.loadfile(path, ...)
    return (path and load_file or own_loadfile)(path, ...)
  end

  function globals.dofile(path)
    return assert(globals.loadfile(path))()
  end

  function globals.io.lines(path, ...)
    if not path then
      return own_lines(path, ...)
    end
    local file = assert(files.open(path))
    local next_line = file:lines(...)
    local function close_at_end(first, ...)
      if first == nil then
        file:close()
      end
      return first, ...
    end
    return function() return close_at_end(next_line()) end, nil, nil, file
  end

  -- Lua's own searcher comes after it, and says where a missing module was looked for.
  table.insert(globals.package.searchers, 2, function(name)
    for template in globals.package.path:gmatch("[^;]+") do
      local path = template:gsub("%?", function() return (name:gsub("%.", "/")) end)
      if files.kind(path) == "file" then
        return assert(load_file(path)), path
      end
    end
  end)
end
