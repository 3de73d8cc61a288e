-- Holds a mod's translation files to each other, and to the keys that its scripts name.

---@class command.Locale
---@field file string
---@field keys table<string, integer> the line of each, without its plural form

---@class command.Book
---@field id string
---@field default string
---@field languages table<string, command.Locale>
---@field uses { key: string, place: string }[]
local Book = {}
Book.__index = Book

local FORMS = { zero = true, one = true, two = true, few = true, many = true, other = true }

---@param key string
---@return string
local function without_form(key)
  local stem, form = key:match("^(.*)_(%a+)$")
  return FORMS[form] and (stem:gsub("_ordinal$", "")) or key
end

---@param name string
---@param document any
---@param strings command.Literal[]
function Book:add_file(name, document, strings)
  local tag = name:match("^locale/([^/]+)%.json$") or name:match("^locale/([^/]+)/translation%.json$")
  if not tag or type(document) ~= "table" then
    return
  end
  local keys, lines = {}, {}
  for _, literal in ipairs(strings) do
    lines[literal.text] = lines[literal.text] or {}
    table.insert(lines[literal.text], literal.line)
  end
  local function flatten(members, prefix, from)
    for key, value in pairs(members) do
      local line = from
      for index = #(lines[key] or ""), 1, -1 do
        line = lines[key][index] >= from and lines[key][index] or line
      end
      local path = prefix .. (math.type(key) and key - 1 or key)
      if type(value) == "table" then
        flatten(value, path .. ".", line)
      elseif value ~= "" then
        keys[without_form(path)] = math.min(line, keys[without_form(path)] or line)
      end
    end
  end
  flatten(document, "", 1)
  self.languages[tag:gsub("_", "-")] = { file = name, keys = keys }
end

---@param key string
---@param place string
function Book:add_use(key, place)
  if not key:find(":") then
    table.insert(self.uses, { key = key, place = place })
  end
end

---@param tag string
---@return table<string, integer> keys of the language, and of the one that it is a variant of
function Book:keys_of(tag)
  local all = {}
  for _, each in ipairs { tag:match("^[^-]*"), tag } do
    for key, line in pairs(self.languages[each] and self.languages[each].keys or {}) do
      all[key] = line
    end
  end
  return all
end

---@param report fun(message: string)
function Book:check(report)
  local default = self.default
  for tag in pairs(self.languages[default] and {} or self.languages) do
    default = tag:match("^[^-]*") == self.default and tag or default
  end
  local known, stems = self:keys_of(default), {}
  for key in pairs(known) do
    stems[key], stems[key:match("^(.*)_[^_.]*$") or key] = true, true -- the second is without a context
  end
  for _, use in ipairs(self.uses) do
    if not stems[without_form(use.key)] then
      report(("%sno translation has the key '%s'"):format(use.place, use.key))
    end
  end
  local original = self.languages[default]
  for tag, language in pairs(original and self.languages or {}) do
    local keys = self:keys_of(tag)
    for key, line in pairs(tag:match("^[^-]*") ~= default:match("^[^-]*") and original.keys or {}) do
      if not keys[key] then
        report(("%s/%s:%d: '%s' is not translated in %s"):format(self.id, original.file, line, key, language.file))
      end
    end
  end
end

local locales = {}

---@param id string
---@return command.Book
function locales.new(id)
  return setmetatable({ id = id, default = "en", languages = {}, uses = {} }, Book)
end

return locales
