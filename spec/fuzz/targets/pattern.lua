-- The sandbox's pattern matching against Lua's own. The lines are a pattern, a subject and a replacement.
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local MOST_STEPS = 1e6

-- Gives a line for each call: its results, or "error".
local TRIALS = [[
local function all_matches(...)
  local found = {}
  for first, second in string.gmatch(...) do
    found[#found + 1] = ("%q %q"):format(first, second)
  end
  return table.concat(found, ";")
end

local function describe(ok, ...)
  return ok and ("%q "):rep(select("#", ...)):format(...) or "error: " .. ...
end

return function(pattern, subject, replacement)
  local position = #replacement % 7 - 3
  return {
    describe(pcall(string.find, subject, pattern, position)),
    describe(pcall(string.find, subject, pattern, position, true)),
    describe(pcall(string.match, subject, pattern)),
    describe(pcall(all_matches, subject, pattern, position)),
    describe(pcall(string.gsub, subject, pattern, replacement)),
    describe(pcall(string.gsub, subject, pattern, { a = "A", b = false, [2] = 7 }, 3)),
    describe(pcall(string.gsub, subject, pattern, function(first, second) return second or first end)),
  }
end
]]

scene.write("matcher/trials.lua", TRIALS)
scene.write("matcher/init.lua", 'require("lunette").publish { trials = require("trials") }')
local screen = scene.open()
assert(screen:load_mod(scene.folder .. "/matcher", { time_limit = 1e6 }))
local own, sandboxed = load(TRIALS)(), ui.import("matcher").trials

-- The sandbox reads all of a pattern first; Lua finds a mistake only if a match gets as far as that.
local function is_malformed(result)
  for _, mistake in ipairs { "malformed pattern", "missing '['", "in pattern", "capture" } do
    if result:find("^error") and result:find(mistake, 1, true) and not result:find("replacement") then
      return true
    end
  end
  return false
end

return {
  runs = 3000,
  seeds = {
    "(%a+)%s*=%s*([^,]-),?()\nkey = value, b=2\n%2%%%1",
    "^%b()%f[%w](.)%1[a-c%d]?$\n(a(b))cc1\n<%0>",
    "[]%-^]*%u.-%x+\n]-^Ab 0f\n",
  },
  mutate = mutate.text(
    mutate.words("a b ( ) () [ ] [^ ^ $ * + - ? . % %a %D %s %w %p %c %g %l %z %1 %2 %0 %b %f[ a-z")
  ),
  run = function(input)
    local pattern, subject, replacement = input:match("^([^\n]*)\n?([^\n]*)\n?(.*)")
    local _, choices = pattern:gsub("[*+-]", "")
    local _, options = pattern:gsub("%?", "")
    if #pattern > 190 or (#subject / 2 + 1) ^ (choices + 1) * 2 ^ options > MOST_STEPS then
      return false
    end
    local expected, actual = own(pattern, subject, replacement), sandboxed(pattern, subject, replacement)
    for call, result in ipairs(actual) do
      local agrees = result == expected[call] or result:find("^error") and expected[call]:find("^error")
      if not agrees and not (is_malformed(result) and (expected[3] == "nil " or is_malformed(expected[3]))) then
        error(("call %d gave %s, and in Lua %s"):format(call, result, expected[call]))
      end
    end
    screen:step()
    return not actual[3]:find("^error")
  end,
}
