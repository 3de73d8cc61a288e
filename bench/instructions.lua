-- lua5.4 bench/instructions.lua check|record DRIVER [NAME...]: counts the instructions of a frame of each workload
-- with callgrind, and compares them with instructions.txt or writes them there. The profiles stay beside the driver.
-- lua5.4 bench/instructions.lua shortcuts DRIVER: counts how many more a frame takes without each shortcut.
local instruction_table = require("bench.instruction_table")

local TABLE = "bench/instructions.txt"
-- glibc picks its string and maths routines by the processor. This leaves it those that any x86-64 with SSE4.2 has.
local TUNABLES = "glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-AVX_Fast_Unaligned_Load,-BMI2,-ERMS,-FMA,-FMA4"
  .. ":glibc.cpu.x86_non_temporal_threshold=0x1000000"

-- Each shortcut, and the workload that it helps most.
local SHORTCUTS = {
  { "glides", "animate" },
  { "folded_letters", "sandboxed/hitches/lots:test" },
  { "bare_labels", "all" },
  { "cached_shaping", "chat" },
  { "line_patterns", "all" },
  { "lone_characters", "open_prose" },
  { "alike_characters", "open_prose" },
  { "plain_prose", "open_prose" },
  { "cached_analyses", "all_messages:arabic_markup" },
  { "digits_in_place", "all_messages:markup" },
  { "kept_spans", "all_messages:markup_function" },
  { "cached_numbers", "sandboxed/everyday/purses" },
  { "kept_lines", "hitches/paragraphs" },
  { "ready_quads", "all:outline" },
  { "copied_items", "resize" },
  { "same_width_text", "all" },
  { "resting_views", "all" },
  { "styles_in_place", "hud" },
  { "merged_damage", "rewrap" },
  { "shifted_bounds", "rewrap" },
  { "copied_layouts", "open" },
  { "glyphs_in_place", "all:outline" },
  { "raw_reads", "open" },
}

local mode, driver = arg[1], arg[2]

---@param pipe file*
---@param what string
---@return string
local function finish(pipe, what)
  local output = pipe:read("a")
  if not pipe:close() then
    io.stderr:write(output, "error: ", what, " failed\n")
    os.exit(1)
  end
  return (output:gsub("\n$", ""))
end

---@param command string
---@return string
local function output_of(command)
  return finish(assert(io.popen(command)), command)
end

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

---@param name string
---@return string
local function profile_of(name)
  return ("%s.%s.callgrind"):format(driver, (name:gsub("/", "_")))
end

local valgrind = output_of("command -v valgrind")

-- Valgrind puts everything at fixed addresses. The environment lies on the stack, so an empty one keeps that fixed too.
---@param name string a workload, or "WORKLOAD.without.SHORTCUT"
---@return file*
local function start(name)
  local workload, shortcut = name:match("^(.*)%.without%.(.*)$")
  workload = workload or name
  local environment = "GLIBC_TUNABLES=" .. TUNABLES .. (shortcut and " LUNETTE_WITHOUT=" .. shortcut or "")
  local at_start = workload:find("cold$") and "yes" or "no"
  local command = "env -i %s '%s' -q --tool=callgrind --instr-atstart=%s --collect-atstart=%s"
    .. " --callgrind-out-file='%s' '%s' %s"
  command = command:format(environment, valgrind, at_start, at_start, profile_of(name), driver, workload)
  return assert(io.popen(command))
end

---Keeps one run going on each core.
---@param names string[]
---@return table<string, integer>
local function count(names)
  local cores = math.tointeger(output_of("nproc"))
  local runs, counts = {}, {}
  for i, name in ipairs(names) do
    for next_run = #runs + 1, math.min(i + cores - 1, #names) do
      runs[next_run] = start(names[next_run])
    end
    local frames = math.tointeger(finish(runs[i], name))
    local total = math.tointeger(read(profile_of(name)):match("\ntotals: (%d+)"))
    assert(total and total > 0, "callgrind counted nothing for " .. name)
    counts[name] = total // frames
  end
  return counts
end

local function print_gains()
  local names, is_listed = {}, {}
  for _, row in ipairs(SHORTCUTS) do
    local shortcut, workload = row[1], row[2]
    if not is_listed[workload] then
      names[#names + 1] = workload
      is_listed[workload] = true
    end
    names[#names + 1] = workload .. ".without." .. shortcut
  end
  local counts = count(names)
  local line = "%-18s %-10s %12s %12s %8s"
  print(line:format("shortcut", "workload", "with", "without", "gain"))
  for _, row in ipairs(SHORTCUTS) do
    local shortcut, workload = row[1], row[2]
    local with, without = counts[workload], counts[workload .. ".without." .. shortcut]
    print(line:format(shortcut, workload, with, without, ("%.0f%%"):format((without / with - 1) * 100)))
  end
end

if mode == "shortcuts" then
  print_gains()
  return
end

local all, known = {}, {}
for name in output_of(("'%s'"):format(driver)):gmatch("%S+") do
  all[#all + 1] = name
  known[name] = true
end
local names = #arg > 2 and { table.unpack(arg, 3) } or all
for _, name in ipairs(names) do
  if not known[name] then
    io.stderr:write(("There is no workload '%s'; there are: %s\n"):format(name, table.concat(all, " ")))
    os.exit(2)
  end
end

local toolchain = ("%s; %s; %s"):format(
  output_of("cc --version | sed 1q"),
  output_of("getconf GNU_LIBC_VERSION"),
  output_of("uname -m")
)
local text = read(TABLE)
local recorded, counted = instruction_table.parse(text), count(names)
if mode == "record" then
  local updated = instruction_table.format(all, setmetatable(counted, { __index = recorded }), toolchain)
  assert(assert(io.open(TABLE, "wb")):write(updated):close())
  print("Recorded in " .. TABLE)
  return
end
local ok, report = instruction_table.compare(names, recorded, counted)
print(report)
if not text:find(toolchain, 1, true) then
  print(("%s was recorded with another compiler, C library or processor than this: %s"):format(TABLE, toolchain))
end
os.exit(ok)
