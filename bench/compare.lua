-- lua5.4 bench/compare.lua DRIVER_FOLDER [NAME...]: runs the drivers in turn, and prints tables of ratios.
-- A name is that of a workload, or of a group in targets.lua.
local targets = require("bench.targets")

local RUNS = 5
local MEMORY_TARGET, SANDBOX_TARGET = 1400, 1.5
-- In microseconds. Shorter times cannot be told apart.
local RESOLUTION = 0.5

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

---@param ... [string, string] a driver and a workload
---@return number[][] ... the runs of each
local function interleave(...)
  local results = {}
  for round = 1, RUNS do
    for i, job in ipairs { ... } do
      results[i] = results[i] or {}
      results[i][round] = run(job[1], job[2])
    end
  end
  return table.unpack(results)
end

local ROW = "%-29s %11s %9s %9s %8s %7s  %-6s  %s"

---@class bench.Result
---@field time number
---@field p99? number
---@field peer number
---@field also_met? boolean false if something other than the ratio is over its target
---@field remark? string

---@type table<string, fun(name: string, peer: string, ratio: number): bench.Result>
local measure = {}

function measure.workloads(name, peer, ratio)
  local untrusted = "sandboxed/" .. name
  local ours, theirs, sandboxed = interleave({ "lunette", name }, { "imgui", peer }, { "lunette", untrusted })
  local result = { time = median(ours, 1), p99 = median(ours, 2), peer = median(theirs, 1) }
  local slowdown = math.max(median(sandboxed, 1), RESOLUTION) / math.max(result.time, RESOLUTION)
  -- In `resize` only the frames that re-wrap move anything, and they count too.
  local rewraps_in_time = name ~= "resize" or result.p99 / result.peer <= ratio
  result.also_met = rewraps_in_time and slowdown <= SANDBOX_TARGET
  result.remark = ("sandboxed x%.2f, %d draws, %d bytes"):format(slowdown, median(ours, 3), median(ours, 4))
  return result
end

function measure.everyday(name, peer)
  local ours, theirs = interleave({ "lunette", "sandboxed/" .. name }, { "imgui_everyday", peer })
  return { time = median(ours, 1), p99 = median(ours, 2), peer = median(theirs, 1) }
end

function measure.screens(name, peer)
  local ours, theirs = interleave({ "lunette", "sandboxed/" .. name }, { "imgui", peer })
  return { time = median(ours, 1), p99 = median(ours, 2), peer = median(theirs, 1) }
end

measure.art = measure.screens

function measure.cliffs(name, peer)
  -- To measure memory, a script must be allowed to run the collector.
  local prefix = peer == "memory" and "" or "sandboxed/"
  local changed, unchanged = interleave({ "lunette", prefix .. name }, { "lunette", prefix .. peer })
  return { time = median(changed, 1), peer = median(unchanged, 1) }
end

function measure.hitches(name, peer)
  local ours, theirs = interleave({ "hitch", name }, { "imgui", peer })
  return { time = median(ours, 2), peer = median(theirs, 1), remark = ("median %.1f"):format(median(ours, 1)) }
end

---@param group string
---@param target bench.Target
local function report(group, target)
  local result = measure[group](target.name, target.peer or target.name, target.ratio)
  local ratio = result.time / result.peer
  local is_met = ratio <= target.ratio and result.also_met ~= false
  print(ROW:format(
    target.name,
    ("%.2f"):format(result.time),
    result.p99 and ("%.2f"):format(result.p99) or "",
    ("%.2f"):format(result.peer),
    ("%.4f"):format(ratio),
    target.ratio,
    is_met and "met" or "MISSED",
    result.remark or ""
  ))
  io.stdout:flush()
end

local function report_memory()
  local ours, theirs = interleave({ "lunette", "memory" }, { "imgui", "memory" })
  local bytes = median(ours, 1)
  local verdict = bytes <= MEMORY_TARGET and "met" or "MISSED"
  print(("memory: %d bytes a slot (ImGui %d, target %d)  %s"):format(bytes, median(theirs, 1), MEMORY_TARGET, verdict))
end

local GROUPS = { "workloads", "everyday", "screens", "art", "cliffs", "hitches" }

local known, wanted = { memory = true }, {}
for _, group in ipairs(GROUPS) do
  known[group] = true
  for _, target in ipairs(targets[group]) do
    known[target.name] = true
  end
end
for i = 2, #arg do
  wanted[arg[i]] = known[arg[i]] or error("unknown workload " .. arg[i], 0)
end
wanted = next(wanted) and wanted or known

print(ROW:format("workload", "Lunette us", "p99 us", "peer us", "ratio", "target", "", ""))
for _, group in ipairs(GROUPS) do
  for _, target in ipairs(targets[group]) do
    if wanted[group] or wanted[target.name] then
      report(group, target)
    end
  end
end
if wanted.memory or wanted.workloads then
  report_memory()
end
