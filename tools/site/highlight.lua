-- Colours code, by wrapping its tokens in spans whose classes are the kinds of token.
local html = require("tools.site.html")

---@class site.Language
---@field rules string[][] each is a kind of token and its pattern; the first that matches wins
---@field keywords table<string, boolean>

---@param keywords string between spaces
---@param rules string[][]
---@return site.Language
local function language(keywords, rules)
  local set = {}
  for word in keywords:gmatch("%S+") do
    set[word] = true
  end
  return { keywords = set, rules = rules }
end

local HASH_COMMENT = { "comment", "^%f[%S]#[^\n]*" }
local C_COMMENT, LINE_COMMENT = { "comment", "^/%*.-%*/" }, { "comment", "^//[^\n]*" }
local NUMBER = { "number", "^%d[%w.]*" }
local CALL = { "function", "^([%a_][%w_]*)%(" }

local LUA = language(
  "and break do else elseif end for function goto if in local not or repeat return then until while",
  {
    { "comment", "^%-%-%[%[.-%]%]" },
    { "comment", "^%-%-[^\n]*" },
    { "string", "^%[%[.-%]%]" },
    NUMBER,
    { "function", "^(ui%.[%w_]+) ?[({\"]" },
    { "function", "^([%a_][%w_]*) ?[({\"]" },
    { "property", "^([%a_][%w_]*) = " },
  }
)
local C = language(
  [[auto bool break case char class const continue default do double else enum extern float for goto if in inline int
    layout long namespace new out return short signed sizeof static struct switch typedef uniform union unsigned void
    while]],
  {
    C_COMMENT,
    LINE_COMMENT,
    { "keyword", "^#%a+" },
    { "string", "^<[%w_/]+%.h>" },
    NUMBER,
    CALL,
    { "number", "^%u[%u%d_]+%f[^%w_]" },
    { "property", "^lun_[%w_]+" },
    { "property", "^[%w_]+_t%f[^%w_]" },
  }
)
local JAVASCRIPT = language(
  "async await catch class const else export for from function if import let new of return throw try while",
  { C_COMMENT, LINE_COMMENT, NUMBER, CALL }
)

---@type table<string, site.Language>
local LANGUAGES = {
  c = C,
  cpp = C,
  frag = C,
  glsl = C,
  h = C,
  vert = C,
  cmake = language("", { HASH_COMMENT, CALL, { "number", "^%u[%u%d_]+%f[^%w_]" } }),
  js = JAVASCRIPT,
  json = language("", { { "property", '^("[^"\n]*"):' }, NUMBER }),
  lua = LUA,
  po = language("msgctxt msgid msgid_plural msgstr", { HASH_COMMENT }),
  python = language("as def elif else for from if import in return while with", { HASH_COMMENT, NUMBER, CALL }),
  sh = language("", { HASH_COMMENT, { "property", "^%f[%S]%-%-?%a[%w-]*" } }),
}

local CONSTANTS = { ["true"] = true, ["false"] = true, ["nil"] = true, null = true }

---@param code string
---@param position integer of a quote
---@return string? string nil if it does not end on its line
local function read_string(code, position)
  local stops = "[\\\n" .. code:sub(position, position) .. "]"
  local last = code:find(stops, position + 1)
  while last and code:sub(last, last) == "\\" do
    last = code:find(stops, last + 2)
  end
  return last and code:sub(last, last) ~= "\n" and code:sub(position, last) or nil
end

---@param code string
---@param position integer
---@param syntax site.Language
---@return string token, string? kind
local function read_token(code, position, syntax)
  local word = code:match("^[%a_][%w_]*", position)
  if syntax.keywords[word] then
    return word, "keyword"
  elseif CONSTANTS[word] then
    return word, "number"
  end
  for _, rule in ipairs(syntax.rules) do
    local token = code:match(rule[2], position)
    if token then
      return token, rule[1]
    end
  end
  local quoted = code:find("^[\"']", position) and read_string(code, position)
  if quoted then
    return quoted, "string"
  end
  return word or code:match("^%s+", position) or code:sub(position, position)
end

---No span crosses the end of a line, so the result can be split into lines.
---@param code string
---@param name string? of a language, or the extension of a file
---@param links table<string, string>? the address that each name of the API leads to
---@return string
return function(code, name, links)
  local syntax = LANGUAGES[name]
  if not syntax then
    return html.escape(code)
  end
  local parts, position = {}, 1
  while position <= #code do
    local token, kind = read_token(code, position, syntax)
    local markup = html.escape(token)
    if kind and links and links[token] then
      markup = ('<a class="%s" href="%s" tabindex="-1">%s</a>'):format(kind, links[token], markup)
    elseif kind then
      markup = markup:gsub("[^\n]+", '<span class="' .. kind .. '">%0</span>')
    end
    table.insert(parts, markup)
    position = position + #token
  end
  return table.concat(parts)
end
