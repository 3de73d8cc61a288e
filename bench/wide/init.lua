-- Times every feature at a tenth of its usual size, at that size and at ten times that. Arguments pick cases by
-- a part of their names.
local support = require("bench.wide.support")
local testing = require("lunette.testing")

-- Caches are outgrown along the way, so time may grow this many times faster than the job before it is flagged.
local ALLOWANCE = 3
local MOST_STEPS, LEAST_STEPS, BUDGET = 101, 3, 0.25
-- Below this many microseconds, growth is the clock's.
local NOISE = 5

---@class bench.Case
---@field name string
---@field size integer the usual one
---@field job "all"|"one" whether a step has to do with all of the things, or with one among them
---@field start fun(size: integer, screen: any, folder: string): fun(step: integer): number? may time itself

---@param case bench.Case
---@param size integer
---@return number microseconds the median
local function measure(case, size)
  local folder = support.new_folder()
  local screen = testing.screen { width = 1920, height = 1080, folder = folder }
  local step, times, spent = case.start(size, screen, folder), {}, 0
  step(0)
  collectgarbage()
  while #times < MOST_STEPS and (#times < LEAST_STEPS or spent < BUDGET) do
    local started = os.clock()
    times[#times + 1] = step(#times + 1) or os.clock() - started
    spent = spent + times[#times]
  end
  screen:close()
  support.remove_folder(folder)
  table.sort(times)
  return times[(#times + 1) // 2] * 1e6
end

---@param name string
---@return boolean
local function is_wanted(name)
  for _, part in ipairs(arg) do
    if name:find(part, 1, true) then
      return true
    end
  end
  return #arg == 0
end

local ROW = "%-52s %7s %10s %10s %10s %7s %4s  %s"
print(ROW:format("case", "usual", "1/10, us", "usual, us", "x10, us", "growth", "job", ""))
for _, group in ipairs { "opening", "ways", "changing", "writing", "data", "host" } do
  for _, case in ipairs(require("bench.wide." .. group)) do
    if is_wanted(case.name) then
      local small, usual = measure(case, case.size // 10), measure(case, case.size)
      local large = measure(case, case.size * 10)
      local job = case.job == "all" and 10 or 1
      local verdict = large > math.max(usual, NOISE) * job * ALLOWANCE and "GROWS FASTER" or ""
      local cells = { ("%.0f"):format(small), ("%.0f"):format(usual), ("%.0f"):format(large) }
      table.move({ ("%.1f"):format(large / math.max(usual, 1)), job, verdict }, 1, 3, 4, cells)
      print(ROW:format(case.name, case.size, table.unpack(cells)))
      io.flush()
    end
  end
end
