-- Random changes to text and to JSON, from a target's dictionary.
local random = math.random

local mutate = {}

function mutate.pick(list) return list[random(#list)] end
local pick = mutate.pick

-- The words of the text, which are between spaces, and then those of the lists.
function mutate.words(text, ...)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  for _, more in ipairs { ... } do
    table.move(more, 1, #more, #list + 1, list)
  end
  return list
end

mutate.NUMBERS = mutate.words([[0 1 -1 2 3 7 16 40 100 255 256 0.5 -0.5 1e-7 1e-40 8192 65536 100000 100001 1e9 -1e9
  2147483648 -2147483649 4294967296 9223372036854775807 -9223372036854775808 1e19 1e39 1e308]])
mutate.CHARACTERS =
  mutate.words("é 中 שלום سلام 👩‍👩‍👧 \u{301} \u{202E} \u{2069} \u{AD} \u{FEFF}", { " " })
local BROKEN = { "\0", "\n", "\r", "\t", "\xff", "\xc3", "\xed\xa0\x80" }

local function change_text(text, words, others)
  local from = random(#text + 1)
  local to = math.min(from + pick { 0, 0, 0, 1, 1, 2, 4, 12 }, #text + 1)
  local put =
    pick { pick(words), pick(words), pick(words), pick(mutate.NUMBERS), pick(others), "", text:sub(random(#text + 1)) }
  return text:sub(1, from - 1) .. put:rep(random(30) == 1 and 40 or 1) .. text:sub(to)
end

function mutate.text(words)
  local others = mutate.words("", mutate.CHARACTERS, BROKEN)
  return function(text) return change_text(text, words, others) end
end

-- Each is { from, to }, with `is_key` or `is_open` if it is an object's key, or an object or array.
local function json_spans(text)
  local spans, open = {}, {}
  local at = text:find("[^%s,:]")
  while at do
    local first, span = text:sub(at, at), { at, at }
    if first == "{" or first == "[" then
      open[#open + 1], span.is_open = span, true
    elseif first == "}" or first == "]" then
      (table.remove(open) or span)[2] = at
    else
      span[2] = (first == '"' and text:match('^.-[^\\]"()', at) or text:match("^.[%w.+-]*()", at)) - 1
      span.is_key = text:find("^%s*:", span[2] + 1)
    end
    spans[#spans + 1] = first ~= "}" and first ~= "]" and span or nil
    at = text:find("[^%s,:]", span[2] + 1)
  end
  return spans
end

-- `keys` and `strings` have no quotes, and `values` are JSON.
function mutate.json(keys, strings, values)
  local function some_value(text, spans)
    local other, number = pick(spans), pick(mutate.NUMBERS)
    local plain =
      pick { "null", "true", "false", "[]", "{}", '""', '"\\u0000"', "[" .. number .. "," .. number .. "]" }
    local copy, quoted = text:sub(other[1], other[2]), '"' .. pick(strings) .. '"'
    return pick { number, quoted, pick(values), copy, copy, plain }
  end

  return function(text)
    local spans = json_spans(text)
    if #spans == 0 then
      return "{}"
    end
    local span = pick(spans)
    local before, old, after = text:sub(1, span[1] - 1), text:sub(span[1], span[2]), text:sub(span[2] + 1)
    local key, value = '"' .. pick(keys) .. '"', some_value(text, spans)
    if old:find('^".') and random(3) == 1 then
      return before .. '"' .. change_text(old:sub(2, -2), strings, mutate.CHARACTERS) .. '"' .. after
    elseif span.is_key then
      return before .. pick { key, key .. ":" .. value .. "," .. old } .. after
    elseif span.is_open and (span[1] == 1 or random(4) > 1) then
      local added = (old:find("^{") and key .. ":" or "") .. value .. (old:find("^.%s*.$") and "" or ",")
      return before .. old:sub(1, 1) .. added .. old:sub(2) .. after
    end
    return before .. value .. after
  end
end

-- Adds, replaces or drops a line. `make` is given the line that it replaces.
function mutate.lines(make)
  return function(text)
    local lines = {}
    for line in text:gmatch("[^\n]+") do
      lines[#lines + 1] = line
    end
    for _ = 1, pick { 1, 1, 2, 4 } do
      local choice = #lines == 0 and 1 or random(5)
      local old = choice > 3 and table.remove(lines, random(#lines)) or nil
      if choice < 5 then
        table.insert(lines, random(#lines + 1), make(old))
      end
    end
    return table.concat(lines, "\n")
  end
end

return mutate
