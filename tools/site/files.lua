-- Files and programs, for the generator. Every failure is an error.
local lfs = require("lfs")

local files = {}

---@param path string
---@return string
function files.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

---@param path string
function files.make_folders_for(path)
  for slash in path:gmatch("()/") do
    lfs.mkdir(path:sub(1, slash --[[@as integer]]))
  end
end

---@param path string
---@param content string
function files.write(path, content)
  files.make_folders_for(path)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(content))
end

---@param from string
---@param to string
function files.copy(from, to)
  files.write(to, files.read(from))
end

---@param path string
---@return "file"|"directory"|nil
function files.kind(path)
  return (lfs.attributes(path, "mode"))
end

---The names in a folder, in order, without the hidden ones.
---@param folder string
---@return string[]
function files.list(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if not name:find("^%.") then
      table.insert(names, name)
    end
  end
  table.sort(names)
  return names
end

---The content of every file in and below a folder, by its path from there.
---@param folder string
---@return table<string, string>
function files.read_all(folder)
  local contents = {}
  for _, name in ipairs(files.list(folder)) do
    local path = folder .. "/" .. name
    if files.kind(path) == "directory" then
      for inner, content in pairs(files.read_all(path)) do
        contents[name .. "/" .. inner] = content
      end
    else
      contents[name] = files.read(path)
    end
  end
  return contents
end

---@param content string
---@return boolean
function files.is_text(content)
  return utf8.len(content) ~= nil and not content:find("\0", 1, true)
end

---Runs a program, and gives its output.
---@param words string[]
---@return string
function files.run(words)
  local quoted = {}
  for index, word in ipairs(words) do
    quoted[index] = "'" .. word:gsub("'", "'\\''") .. "'"
  end
  local pipe = assert(io.popen(table.concat(quoted, " ")))
  local output = pipe:read("a")
  assert(pipe:close(), table.concat(words, " ") .. " failed")
  return output
end

return files
