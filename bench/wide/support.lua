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
  support.shell(("mkdir -p '%s'"):format(path:match("^(.*)/")))
  local file <close> = assert(io.open(path, "wb"))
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

support.SAMPLES = {
  Latin = "The road north is closed until the snow melts. ",
  CJK = "今日は晴れです。千里之行，始于足下。",
  Arabic = "الطريق إلى الشمال مغلق 12 حتى يذوب الثلج. ",
}

return support
