-- A build step: lua5.4 write_sweep.lua OUTPUT HEADER... writes the cases of sweep.c. Each function is called
-- with all its arguments zero, and then with each pointer in turn NULL or stale while the others are usable.
local headers = require("spec.c.api.headers")

local USABLE = {
  ["lun_ui *"] = "live_ui()",
  ["lun_mod_list *"] = "live_mod_list()",
  ["lun_font_pool *"] = "lun_font_pool_create(NULL, NULL)",
  ["lun_custom_view *"] = "live_view()",
  ["lun_frame_source *"] = "live_frame_source()",
  ["lun_offscreen *"] = "live_offscreen()",
  ["lua_State *"] = "luaL_newstate()",
  ["char *"] = '"name"',
  ["char *const *"] = '(const char *[]){"name", NULL}',
  ["lun_error *"] = "&error",
  lun_watcher = "ignore_value",
  lun_event_listener = "ignore_event",
  lun_host_function = "ignore_call",
  lun_view_id = 'lun_find_view(live_ui(), 0, NULL, "name", NULL)',
  size_t = "1",
  uint32_t = "1",
}
local STALE = {
  ["lun_mod *"] = "stale_mod()",
  ["lun_subscription *"] = "stale_subscription()",
  lun_view_id = "stale_view()",
}

local output = assert(io.open(arg[1], "w"))
local names = { table.unpack(arg, 2) }
local all_code = ""
for _, name in ipairs(names) do
  output:write(("#include <lunette/%s>\n"):format(name))
  all_code = all_code .. headers.code(name)
end

local function is_pointer(type) return type:find("*", 1, true) or (USABLE[type] or ""):find("^ignore") end
local function zero(type) return is_pointer(type) and "NULL" or ("(%s){0}"):format(type) end

-- A handle that the sweep cannot make stays NULL. Any other pointer gets zeroed memory.
local function usable(type)
  local target = type:match("^([%w_]+) %*$")
  local is_plain = target and (target:find("_t$") or target == "float" or target == "void" or target == "bool"
    or all_code:find("} " .. target .. ";", 1, true))
  -- These are plain data, but only Lunette makes them.
  if target == "lun_frame" or target == "lun_vulkan_device" then is_plain = false end
  return USABLE[type] or is_plain and "zeros()" or zero(type)
end

local cases, is_added = {}, {}

local function add_case(called, arguments)
  local call = ("%s(%s)"):format(called.name, table.concat(arguments, ", "))
  if is_added[call] then return end
  is_added[call] = true
  local can_fail = call:find("&error") and (called.result == "bool" or called.result:find("*", 1, true))
  local statement = can_fail and "check_error(" .. call .. ")" or call
  output:write(("static void case_%d(void) { %s; }\n"):format(#cases, statement))
  cases[#cases + 1] = ("{%q, case_%d},\n"):format(call, #cases)
end

local function add_cases(called)
  local types, zeros, good = {}, {}, {}
  for i, type in ipairs(called.parameters) do
    types[i] = type:gsub("^const ", "")
    good[i] = usable(types[i])
    zeros[i] = types[i] == "lun_error *" and "&error" or zero(types[i])
  end
  add_case(called, zeros)
  for i, type in ipairs(types) do
    for _, bad in ipairs(is_pointer(type) and { "NULL", STALE[type] } or { STALE[type] }) do
      -- With usable arguments, a call that has no error to fill would mostly not fail.
      local arguments = { table.unpack(type == "lun_error *" and zeros or good) }
      arguments[i] = bad
      add_case(called, arguments)
    end
  end
end

for _, name in ipairs(names) do
  for _, called in ipairs(headers.functions(name)) do add_cases(called) end
end
output:write("static const sweep_case CASES[] = {\n", table.concat(cases), "};\n")
assert(output:close())
