-- lua5.4 tools/portability.lua FILE...: checks that C sources name nothing that MSVC lacks, and open no path in a way
-- that fails on Windows. It prints each problem, and fails if there is one. What cannot be told by a word, such as an
-- array of variable length, tools/lint leaves to a compiler with -Wpedantic.

---@class PortabilityRule
---@field words string patterns for whole identifiers, between spaces
---@field is_call? boolean only a call of a function counts, and not a member or a variable of that name
---@field allowed_in? string a pattern for the files that it does not apply to
---@field advice string

---@type PortabilityRule[]
local RULES = {
  {
    words = "__attribute__ __builtin_.* __atomic_.* __sync_.* __typeof__ typeof __extension__ __asm__ __thread "
      .. "__int128 __restrict__ __inline__ __alignof__ __auto_type __declspec __PRETTY_FUNCTION__ alloca",
    allowed_in = "base/compiler%.h$",
    advice = "is an extension; use or add a name of core/base/compiler.h",
  },
  {
    words = "max_align_t aligned_alloc _Complex",
    advice = "is a part of C11 that MSVC lacks",
  },
  {
    words = "ssize_t pid_t PATH_MAX pthread_.* posix_.* strdup strndup strcasecmp strncasecmp strtok_r strsep stpcpy "
      .. "strchrnul memmem memrchr asprintf vasprintf qsort_r localtime_r gmtime_r clock_gettime nanosleep usleep "
      .. "setenv realpath getcwd dlopen dlsym fseeko ftello",
    allowed_in = "_posix%.[ch]$",
    advice = "is only in POSIX; use or add a call of core/base/os.h",
  },
  {
    words = "fopen freopen getenv remove rename tmpnam luaL_loadfilex? luaL_dofile FT_New_Face json_load_file "
      .. "json_dump_file hb_blob_create_from_file.* png_image_begin_read_from_file stbi_write_png",
    is_call = true,
    allowed_in = "_posix%.[ch]$",
    advice = "takes no UTF-8 on Windows; use core/base/os.h",
  },
}

local POSIX_HEADERS = " unistd.h strings.h pthread.h dirent.h dlfcn.h alloca.h poll.h "

local problems = {}

---Leaves out comments, strings and characters, but keeps their line breaks.
---@param source string
---@return string
local function code_of(source)
  local kept, at = {}, 1
  while at <= #source do
    local skipped = source:match("^//[^\n]*", at)
      or source:match("^/%*.-%*/", at)
      or source:match('^"[^"\n]*"', at)
      or source:match("^'[^'\n]*'", at)
    local piece = skipped or source:match("^.[^/\"']*", at)
    kept[#kept + 1] = skipped and " " .. skipped:gsub("[^\n]", "") or piece
    at = at + #piece
  end
  return table.concat(kept)
end

---@param rule PortabilityRule
---@param word string
---@return boolean
local function names(rule, word)
  for pattern in rule.words:gmatch("%S+") do
    if word:find("^" .. pattern .. "$") then
      return true
    end
  end
  return false
end

---@param path string
---@param place string
---@param line string
local function check_line(path, place, line)
  local header = line:match("^#%s*include%s*<(.-)>")
  if header and (POSIX_HEADERS:find(" " .. header .. " ", 1, true) or header:find("^sys/")) then
    if not path:find("_posix%.[ch]$") then
      problems[#problems + 1] = ("%s: <%s> is only in POSIX; use core/base/os.h"):format(place, header)
    end
  end
  for start, word, after in line:gmatch("()([%a_][%w_]*)()") do
    local is_call = line:find("^%(", after) and not line:sub(start - 1, start - 1):find("[.>]")
    for _, rule in ipairs(RULES) do
      local is_allowed = rule.allowed_in and path:find(rule.allowed_in)
      if not is_allowed and (is_call or not rule.is_call) and names(rule, word) then
        problems[#problems + 1] = ("%s: %s %s"):format(place, word, rule.advice)
      end
    end
  end
end

for _, path in ipairs { ... } do
  local file <close> = assert(io.open(path, "rb"))
  local source = file:read("a"):gsub("\\[^\n]", "  ") -- so that an escaped quote ends nothing
  local number = 0
  for line in code_of(source):gmatch("[^\n]*") do
    number = number + 1
    check_line(path, path .. ":" .. number, line)
  end
end

for _, problem in ipairs(problems) do
  print(problem)
end
os.exit(#problems == 0)
