-- lua5.4 bench/compare.lua DRIVER_FOLDER [NAME...]: runs both drivers in turn, and prints a table of ratios.

local RUNS = 5

---@class bench.Target
---@field name string
---@field ratio number the most that Lunette may take, as a multiple of Dear ImGui's time
---@field peer? string Dear ImGui's workload, where it has none of the same name

---@type bench.Target[]
local TARGETS = {
  { name = "idle", ratio = 0.0025 },
  { name = "one", ratio = 0.01 },
  { name = "all", ratio = 0.5 },
  { name = "all_bound", ratio = 0.5, peer = "all" },
  { name = "hover", ratio = 0.02 },
  { name = "resize", ratio = 0.5 },
  { name = "open", ratio = 2.5 },
  { name = "open_function", ratio = 6.4, peer = "open" },
  { name = "hud", ratio = 1.4 },
  { name = "hud_bound", ratio = 1.4, peer = "hud" },
  { name = "scroll", ratio = 0.5 },
  { name = "scroll_open", ratio = 13 },
  { name = "chat", ratio = 0.5 },
  { name = "sort", ratio = 20 },
  { name = "animate", ratio = 1.6 },
  { name = "tree_resize", ratio = 2.4, peer = "idle" },
  { name = "tree_leaf", ratio = 0.08, peer = "idle" },
  { name = "cold", ratio = 1 },
}
local MEMORY_TARGET, SANDBOX_TARGET = 1400, 1.5
-- In microseconds. Shorter times cannot be told apart.
local RESOLUTION = 0.1

local folder = arg[1]

---@param driver string
---@param name string
---@return number[] numbers that the driver printed
local function run(driver, name)
  local pipe = assert(io.popen(("'%s/%s_driver' %s"):format(folder, driver, name)))
  local numbers = {}
  for number in pipe:read("a"):gmatch("[ =]([%d.]+)") do
    numbers[#numbers + 1] = tonumber(number)
  end
  assert(pipe:close(), "the driver failed")
  return numbers
end

---@param runs number[][]
---@param column integer
---@return number
local function median(runs, column)
  table.sort(runs, function(a, b)
    return a[column] < b[column]
  end)
  return runs[(#runs + 1) // 2][column]
end

---@param name string
---@param peer string
---@return number[][] lunette, number[][] imgui, number[][] sandboxed
local function interleave(name, peer)
  local ours, theirs, sandboxed = {}, {}, {}
  for i = 1, RUNS do
    ours[i], theirs[i] = run("lunette", name), run("imgui", peer)
    sandboxed[i] = name ~= "memory" and run("lunette", "sandboxed/" .. name) or nil
  end
  return ours, theirs, sandboxed
end

local known, wanted = { memory = true }, {}
for _, target in ipairs(TARGETS) do
  known[target.name] = true
end
for i = 2, #arg do
  wanted[arg[i]] = known[arg[i]] or error("unknown workload " .. arg[i], 0)
end
wanted = next(wanted) and wanted or known

local ROW = "%-13s %11s %9s %9s %8s %7s %9s %6s %7s  %s"
print(ROW:format("workload", "Lunette us", "p99 us", "ImGui us", "ratio", "target", "sandboxed", "draws", "bytes", ""))
for _, target in ipairs(TARGETS) do
  if wanted[target.name] then
    local ours, theirs, sandboxed = interleave(target.name, target.peer or target.name)
    local time, p99, peer = median(ours, 1), median(ours, 2), median(theirs, 1)
    local slowdown = math.max(median(sandboxed, 1), RESOLUTION) / math.max(time, RESOLUTION)
    -- In `resize` only the frames that re-wrap move anything, and they count too.
    local met = (target.name == "resize" and p99 or time) / peer <= target.ratio and slowdown <= SANDBOX_TARGET
    local cells = { ("%.2f"):format(time), ("%.2f"):format(p99), ("%.2f"):format(peer), ("%.4f"):format(time / peer) }
    local rest = { target.ratio, ("x%.2f"):format(slowdown), median(ours, 3), median(ours, 4) }
    table.move(rest, 1, #rest, #cells + 1, cells)
    table.insert(cells, met and "met" or "MISSED")
    print(ROW:format(target.name, table.unpack(cells)))
  end
end
if wanted.memory then
  local ours, theirs = interleave("memory", "memory")
  local bytes = median(ours, 1)
  local verdict = bytes <= MEMORY_TARGET and "met" or "MISSED"
  print(("memory: %d bytes a slot (ImGui %d, target %d)  %s"):format(bytes, median(theirs, 1), MEMORY_TARGET, verdict))
end
