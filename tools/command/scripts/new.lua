-- `lunette new` and `lunette types`
local arguments = require("command.arguments")
local files = require("lunette.files")
local program = require("command.program")

local new = {}

local DEVICES = { con = true, prn = true, aux = true, nul = true }

---@param path string
---@param text string
local function write(path, text)
  files.make_folders_for(path)
  local file, problem = io.open(path, "wb")
  if file then
    problem = select(2, file:write(text))
    problem = select(2, file:close()) or problem
  end
  if problem then
    error("cannot write " .. (file and path .. ": " or "") .. problem, 0)
  end
end

---Writes the built-in files whose names start with `from`.
---@param from string
---@param to string
---@param name? string takes the place of MOD_NAME
local function unpack_files(from, to, name)
  for source, text in pairs(program.files) do
    if source:sub(1, #from) == from then
      write(to .. "/" .. source:sub(#from + 1):gsub("^dot%.", "."), (text:gsub("MOD_NAME", { MOD_NAME = name })))
    end
  end
end

---@param words string[]
---@return string?
local function only_path(words)
  if words[2] then
    arguments.refuse("one name is enough; also got", words[2])
  elseif words[1] and words[1]:find("^%-") then
    arguments.refuse("unknown option", words[1])
  end
  return words[1] and (words[1]:gsub("(.)[/\\]+$", "%1"))
end

---Windows cannot open a folder of such a name, so its players could not unpack the mod.
---@param name string
---@return boolean
local function is_device(name)
  local stem = name:lower():match("^[^.]*")
  return stem:find("^com[1-9]$") ~= nil or stem:find("^lpt[1-9]$") ~= nil or DEVICES[stem] == true
end

---@param words string[]
function new.mod(words)
  local path = only_path(words) or arguments.refuse("new needs", "NAME")
  local name = path:match("[^/\\]*$")
  if not utf8.len(name) or #name > 100 or name:find('[%c:"<>|?*]') or name:find("^%.*$") then
    arguments.refuse("a mod cannot be named", name)
  elseif is_device(name) then
    arguments.refuse("Windows keeps this name for a device:", name)
  elseif files.kind(path) and next(files.list(path) or { true }) then
    error(("'%s' is there already, and is not an empty folder"):format(path), 0)
  end
  unpack_files("starter/", path, name)
  unpack_files("types/", path .. "/.types")
  local shown = path:find("[^%w_./-]") and ('"%s"'):format(path) or path
  print(("Made %s. Next:\n  cd %s\n  lunette run .\n  lunette test"):format(path, shown))
end

---@param words string[]
function new.types(words)
  local options = arguments.parse("types", words)
  options.paths[1] = options.paths[1] or "."
  local path = options.paths[#options.paths]
  if files.kind(path) ~= "folder" then
    error(("'%s' is not a folder"):format(path), 0)
  end
  unpack_files("types/", path .. "/.types")
  if not files.kind(path .. "/.luarc.json") then
    write(path .. "/.luarc.json", program.files["starter/dot.luarc.json"])
  end
  if files.kind(path .. "/init.lua") == "file" then
    local text, problem = require("command.schema_types")(options)
    write(path .. "/.types/schemas.lua", text)
    if problem then
      io.stderr:write("warning: some schemas may have no types, since a mod did not load: ", problem, "\n")
    end
  end
end

return new
