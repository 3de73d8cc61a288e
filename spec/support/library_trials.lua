-- Calls the string and table libraries at random, and returns a line for each result.
local state, lines = 12345, {}
local function pick(list)
  state = state * 6364136223846793005 + 1442695040888963407
  return list[(state >> 33) % #list + 1]
end

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

local function join(parts, counts)
  local text = ""
  for _ = 1, pick(counts) do
    text = text .. pick(parts)
  end
  return text
end

local function note(what, ok, ...)
  local results = table.pack(...)
  for i = 1, results.n do
    results[i] = ok and tostring(results[i]) or ""
  end
  lines[#lines + 1] = ("%s: %s %s"):format(what, ok, table.concat(results, "|"))
end

local PIECES = words([==[a b a* b+ a- a? . .* .- %a %A+ %d* %s %w- %p %x %u? %l %g %c [ab] [^a]+ [a-c]* []] [%d%-]
  [a-] (a) (.-) (%w+) () ((a*)b) (a)%1 %b() %bab %f[%w] %f[^a] %. %( %% $ ^]==])
local LETTERS = { "a", "a", "b", "c", "A", "1", " ", "(", ")", ".", "-", "]", "%", "$", "^", "é", "\0" }
local POSITIONS = { 1, 1, 1, 2, 5, 0, -1, -3, 20, -20 }
local REPLACEMENTS = { "", "x", "%0%0", "<%1>", "%%", 7, { a = "A", b = false }, function(a, b) return b or a end }

local function all_matches(...)
  local found = {}
  for first, second in string.gmatch(...) do
    found[#found + 1] = tostring(first) .. "," .. tostring(second)
  end
  return table.concat(found, ";")
end

for _ = 1, 2000 do
  local subject, pattern = join(LETTERS, { 0, 1, 3, 6, 12 }), join(PIECES, { 0, 1, 1, 2, 2, 3, 4 })
  local what, position = ("%q %q"):format(subject, pattern), pick(POSITIONS)
  note(what, pcall(string.find, subject, pattern, position))
  note(what, pcall(string.find, subject, join(LETTERS, { 0, 1, 2 }), position, true))
  note(what, pcall(string.match, subject, pattern, position))
  note(what, pcall(all_matches, subject, pattern, position))
  note(what, pcall(string.gsub, subject, pattern, pick(REPLACEMENTS), pick { 100, 100, 1, 0 }))
end

for _, pattern in ipairs(words("% [a (a a) %b %fa %1 (a%1)")) do
  note(pattern, pcall(string.match, "aa", pattern))
end

local PLACES = { -1, 0, 1, 2, 3, 4, 5, 6 }
for _ = 1, 300 do
  local list = { 3, 1, 2, 5 }
  note("insert", pcall(table.insert, list, pick(PLACES), 9))
  note("remove", pcall(table.remove, list, pick(PLACES)))
  note("sort", pcall(table.sort, list))
  note("concat", pcall(table.concat, list, ",", pick(PLACES), pick(PLACES)))
  note("move", (pcall(table.move, list, pick(PLACES), pick(PLACES), pick(PLACES))), table.unpack(list, -1, 12))
  note("rep", pcall(string.rep, join(LETTERS, { 0, 1, 3 }), pick(PLACES), join(LETTERS, { 0, 2 })))
end

return lines
