-- Files and scratch folders, in the same way on every system. spec.support.helpers has all of these too.
local native = require("lunette.files")
local programs = require("spec.support.programs")

local files = {}

function files.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

function files.exists(path) return native.kind(path) ~= nil end

-- The paths of what is directly in the folder, in order; or of those whose names match the pattern.
function files.list(folder, pattern)
  local paths = {}
  for _, name in ipairs(assert(native.list(folder))) do
    paths[#paths + 1] = name:find(pattern or "") and folder .. "/" .. name or nil
  end
  table.sort(paths)
  return paths
end

-- The files in the folder and in those below it, in order, and named from it.
function files.files(folder)
  local names = {}
  local function visit(path)
    for _, each in ipairs(files.list(path)) do
      if native.kind(each) == "folder" then
        visit(each)
      else
        names[#names + 1] = each:sub(#folder + 2)
      end
    end
  end
  visit(folder)
  table.sort(names)
  return names
end

-- A file, or a folder with all in it. A link goes at the first try, so what it leads to stays.
function files.remove(path)
  if not os.remove(path) then
    for _, each in ipairs(native.kind(path) == "folder" and files.list(path) or {}) do
      files.remove(each)
    end
    os.remove(path)
  end
end

-- The bytes of a zip, given a list of { name, content }.
function files.zip(entries)
  local zlib = require("zlib")
  local VERSION, NAMES_ARE_UTF8, DEFLATED, RAW_STREAM = 20, 1 << 11, 8, -15
  local records, directory, offset = {}, {}, 0
  for index, entry in ipairs(entries) do
    local name, content = entry[1], entry[2]
    local packed = zlib.deflate(zlib.BEST_SPEED, RAW_STREAM)(content, "finish")
    local about = ("<I2I2I2I4"):pack(VERSION, NAMES_ARE_UTF8, DEFLATED, 0)
      .. ("<I4I4I4I2I2"):pack(zlib.crc32()(content), #packed, #content, #name, 0)
    records[index] = "PK\3\4" .. about .. name .. packed
    directory[index] = "PK\1\2" .. ("<I2"):pack(VERSION) .. about .. ("<I2I2I2I4I4"):pack(0, 0, 0, 0, offset) .. name
    offset = offset + #records[index]
  end
  directory = table.concat(directory)
  local ending = "PK\5\6" .. ("<I4I2I2I4I4I2"):pack(0, #entries, #entries, #directory, offset, 0)
  return table.concat(records) .. directory .. ending
end

local Folder = {}
Folder.__index = Folder

function Folder:write(name, content)
  local path = self.path .. "/" .. name
  native.make_folders_for(path)
  local file <close> = assert(io.open(path, "wb"))
  file:write(content)
  return path
end

-- Copies the folder at the path `from` to `name` in this one.
function Folder:copy(from, name)
  for _, each in ipairs(files.files(from)) do
    self:write(name .. "/" .. each, files.read(from .. "/" .. each))
  end
  return self.path .. "/" .. name
end

-- Writes a zip of the folder at the path `from`. With `inner`, its files are in a folder of that name in the zip.
function Folder:zip(name, from, inner)
  local entries = {}
  for index, each in ipairs(files.files(from)) do
    entries[index] = { inner and inner .. "/" .. each or each, files.read(from .. "/" .. each) }
  end
  return self:write(name, files.zip(entries))
end

-- Runs the command here, as programs.lunette does. Its saves go into this folder too.
function Folder:lunette(arguments, env)
  local variables = { XDG_DATA_HOME = self.path, APPDATA = self.path }
  for name, value in pairs(env or {}) do
    variables[name] = value
  end
  return programs.lunette(arguments, { folder = self.path, env = variables })
end

-- Gives the name by which os.setlocale knows a locale, and the variables that a program needs to find it.
function Folder:locale(name)
  if programs.is_windows then
    return assert(({ de_DE = "German_Germany.1252", en_US = "English_United States.1252" })[name]), {}
  end
  local output, status = programs.run { "localedef", "-i", name, "-f", "ISO-8859-1", self.path .. "/" .. name }
  assert(status == 0, output)
  return name, { LOCPATH = self.path }
end

local function path_outside_wine(path) return (programs.run({ "winepath.exe", "-u", path }):gsub("%s+$", "")) end

-- Wine cannot make or remove a link, but it follows those of Linux as Windows does a junction.
-- It does not wait for a program of Linux, so `is_done` says when that has finished.
local function run_outside_wine(words, is_done)
  programs.run { "start.exe", "/unix", table.unpack(words) }
  for _ = 1, 3000 do
    if is_done() then
      return
    end
    require("system").sleep(0.01)
  end
  error(words[1] .. " had no effect")
end

-- Makes `name` a link to `target`. Both are named from this folder. On Windows, a link to a folder is a junction.
function Folder:link(name, target)
  local path, leads_to = self.path .. "/" .. name, self.path .. "/" .. target
  if programs.is_wine then
    self.outside = self.outside or path_outside_wine(self.path)
    local words = { "/bin/ln", "-s", self.outside .. "/" .. target, self.outside .. "/" .. name }
    run_outside_wine(words, function() return files.exists(path) end)
  elseif programs.is_windows and native.kind(leads_to) == "folder" then
    assert(os.execute(('mklink /J "%s" "%s" >nul'):format(path, leads_to)))
  else
    assert(require("lfs").link(leads_to, path, true))
  end
end

function Folder:remove()
  if self.outside then
    run_outside_wine({ "/bin/rm", "-r", self.outside }, function() return not files.exists(self.path) end)
  else
    files.remove(self.path)
  end
end

-- A new and empty folder.
function files.folder()
  local path = os.tmpname()
  os.remove(path)
  assert(require("lfs").mkdir(path))
  return setmetatable({ path = path }, Folder)
end

return files
