-- What the wide cases share.
local support = {}

---@param command string
---@return string output
function support.shell(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read("a")
  assert(pipe:close(), output)
  return output
end

---@return string
function support.new_folder()
  return (support.shell("mktemp -d"):gsub("\n", ""))
end

---@param folder string
function support.remove_folder(folder)
  support.shell(("rm -r '%s'"):format(folder))
end

---@param path string
---@param text string
function support.write(path, text)
  local file <close> = io.open(path, "wb")
    or support.shell(("mkdir -p '%s'"):format(path:match("^(.*)/"))) and assert(io.open(path, "wb"))
  file:write(text)
end

---@param count integer
---@param make fun(i: integer): any
---@param into? table
---@return table
function support.repeated(count, make, into)
  local list = into or {}
  for i = 1, count do
    list[i] = make(i)
  end
  return list
end

---Gives a list of cases, and the function that adds one.
---@return bench.Case[], fun(name: string, size: integer, job: "all"|"one", start: function)
function support.cases()
  local cases = {}
  return cases,
    function(name, size, job, start)
      cases[#cases + 1] = { name = name, size = size, job = job, start = start }
    end
end

---A view's children, which are by position, become its "children".
---@param value any
---@return string
function support.json(value)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value:gsub("\n", "\\n") .. '"' or tostring(value)
  end
  local items = support.repeated(#value, function(i)
    return support.json(value[i])
  end)
  local list = "[" .. table.concat(items, ",") .. "]"
  local members = { value.type and #value > 0 and '"children":' .. list or nil }
  for key, member in pairs(value) do
    members[#members + 1] = type(key) == "string" and support.json(key) .. ":" .. support.json(member) or nil
  end
  return #members == 0 and list or "{" .. table.concat(members, ",") .. "}"
end

---@param folder string
---@param action string[] for bench/mod_driver.c
---@return fun(): number seconds
function support.through_c(folder, action)
  local median = support.shell(("build/bench/mod_driver '%s' '%s'"):format(folder, table.concat(action, "' '")))
  return function()
    return assert(tonumber(median), median) / 1e6
  end
end

---@param folder string in which it runs, and keeps its saves
---@param arguments string
---@return fun(): number seconds by the wall
function support.through_command(folder, arguments)
  local script = 'TIMEFORMAT=%3R; lunette=$PWD/build/lunette; cd "$0"; time XDG_DATA_HOME=$0 "$lunette" ' .. arguments
  return function()
    return assert(tonumber(support.shell(("bash -c '%s' '%s'"):format(script, folder)):match("([%d.]+)\n$")))
  end
end

support.SAMPLES = {
  Latin = "The road north is closed until the snow melts. ",
  CJK = "今日は晴れです。千里之行，始于足下。",
  Arabic = "الطريق إلى الشمال مغلق 12 حتى يذوب الثلج. ",
}

return support
