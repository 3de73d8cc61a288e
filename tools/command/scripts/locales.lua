-- Holds a mod's translation files to each other, and to the keys that its scripts name.
local inspection = require("lunette.inspection")

---@class command.Locale
---@field file string
---@field keys table<string, integer> the line of each, without its plural form
---@field messages { key: string, line: integer, text: string }[] every form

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
  local keys, messages, lines = {}, {}, {}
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
        messages[#messages + 1] = { key = without_form(path), line = line, text = tostring(value) }
      end
    end
  end
  flatten(document, "", 1)
  self.languages[tag:gsub("_", "-")] = { file = name, keys = keys, messages = messages }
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

---@param text string
---@return table<string, true> paths
local function placeholders(text)
  local paths = {}
  for _, placeholder in ipairs(inspection.placeholders(text)) do
    paths[placeholder.path] = true
  end
  return paths
end

---What a translation does that its original's script cannot serve.
---@param text string
---@param original string all of its forms
---@return string? problem
local function mismatch(text, original)
  local given, tags = placeholders(original), {}
  -- A message that names another may have any of that one's values.
  for path in pairs(original:find("$t(", 1, true) and {} or placeholders(text)) do
    if not given[path] and path ~= "count" then
      return ("the original has no {{%s}}"):format(path)
    end
  end
  for tag in original:gmatch("<([%w_]+)") do
    tags[tag] = true
  end
  local is_markup = next(tags) and not inspection.markup_problem(original, tags)
  return is_markup and inspection.markup_problem(text, tags) or nil
end

---@param original command.Locale
---@param report fun(message: string)
function Book:check_messages(original, report)
  local forms = {}
  for _, message in ipairs(original.messages) do
    forms[message.key] = (forms[message.key] or "") .. message.text
  end
  for _, language in pairs(self.languages) do
    for _, message in ipairs(language ~= original and language.messages or {}) do
      local problem = forms[message.key] and mismatch(message.text, forms[message.key])
      if problem then
        report(("%s/%s:%d: '%s': %s"):format(self.id, language.file, message.line, message.key, problem))
      end
    end
  end
end

---A format is otherwise read only when its message is shown with a number.
---@param report fun(message: string)
function Book:check_formats(report)
  for _, language in pairs(self.languages) do
    for _, message in ipairs(language.messages) do
      for _, placeholder in ipairs(inspection.placeholders(message.text)) do
        local problem = placeholder.problem
        if problem then
          report(("%s/%s:%d: '%s': %s"):format(self.id, language.file, message.line, message.key, problem))
        end
      end
    end
  end
end

---@param report fun(message: string)
function Book:check(report)
  self:check_formats(report)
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
  if not original then
    return
  end
  self:check_messages(original, report)
  for tag, language in pairs(self.languages) do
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
