-- lua5.4 tools/includes.lua, from the root: checks that the folders of core/ and bindings/ include each other only in
-- the order of the table in docs/architecture.md. It prints each problem, and fails if there is one.

local MANUAL = "docs/architecture.md"
local ROOTS = { "core", "bindings" }
local PUBLIC_HEADERS_ONLY = {
  ["bindings/adapter"] = true,
  ["bindings/glfw"] = true,
  ["bindings/sdl"] = true,
  ["bindings/web"] = true,
  ["bindings/window"] = true,
}

local problems = {}

---@param format string
---@param ... string|integer
local function report(format, ...)
  problems[#problems + 1] = format:format(...)
end

---@param path string
---@return string? folder such as "core/base", if the path is in one of the roots
local function folder_of(path)
  for _, root in ipairs(ROOTS) do
    local folder = path:match("^" .. root .. "/[^/]+")
    if folder then
      return folder
    end
  end
end

---The folders of the table whose first column is headed "Folder".
---@return string[]
local function read_order()
  local order, is_in_table = {}, false
  for line in io.lines(MANUAL) do
    local first_cell = line:match("^|%s*(.-)%s*|")
    is_in_table = first_cell ~= nil and (is_in_table or first_cell == "Folder")
    if is_in_table then
      for path in first_cell:gmatch("`(.-)`") do
        order[#order + 1] = folder_of(path)
      end
    end
  end
  return order
end

---@return string[]
local function list_sources()
  local pipe <close> = assert(io.popen(("find %s -type f | sort"):format(table.concat(ROOTS, " "))))
  local paths = {}
  for path in pipe:lines() do
    paths[#paths + 1] = path
  end
  return paths
end

local order, sources = read_order(), list_sources()
local rank, is_source, has_sources = {}, {}, {}
for index, folder in ipairs(order) do
  rank[folder] = rank[folder] or index
end
for _, path in ipairs(sources) do
  local folder = assert(folder_of(path))
  if not rank[folder] and not has_sources[folder] then
    report("%s: the table of folders lacks %s", MANUAL, folder)
  end
  is_source[path], has_sources[folder] = true, true
end
for _, folder in ipairs(order) do
  if not has_sources[folder] then
    report("%s: the table of folders has %s, which does not exist", MANUAL, folder)
  end
end

---@param place string
---@param folder string the one that includes
---@param header string as it is written
local function check_include(place, folder, header)
  if header:find("../", 1, true) then
    report("%s: name %s from core/ or bindings/, without ../", place, header)
  end
  for _, root in ipairs(ROOTS) do
    local path = root .. "/" .. header
    local other = is_source[path] and folder_of(path) or folder
    if other ~= folder and PUBLIC_HEADERS_ONLY[folder] and not PUBLIC_HEADERS_ONLY[other] then
      report("%s: %s may use only the public headers, and %s is not one", place, folder, header)
    elseif rank[folder] and rank[other] and rank[other] > rank[folder] then
      report("%s: %s includes %s, but %s comes after it in %s", place, folder, header, other, MANUAL)
    end
  end
end

for _, path in ipairs(sources) do
  local number = 0
  for line in io.lines(path) do
    number = number + 1
    local header = line:match('^%s*#%s*include%s*["<](.-)[">]')
    if header then
      check_include(path .. ":" .. number, assert(folder_of(path)), header)
    end
  end
end

for _, problem in ipairs(problems) do
  print(problem)
end
os.exit(#problems == 0)
