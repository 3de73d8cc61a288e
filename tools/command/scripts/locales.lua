-- Holds a mod's translation files to each other, and to the keys that its scripts name.
local inspection = require("lunette.inspection")

---What the core has read of a file in `locale`.
---@class command.LocaleFile
---@field path string
---@field language? string that its path names
---@field columns? string the languages of a sheet, between spaces
---@field space? string its namespace
---@field why_unread? string
---@field problem? string
---@field remarks? { line: integer, text: string }[]
---@field messages? { key: string, line: integer, text: string, language?: string }[]
---@field originals? { key: string, line: integer, text: string }[] gettext's msgids

---@class command.Locale
---@field name string its file or its folder if it has one alone, and otherwise its tag
---@field keys table<string, string> the place of each, without its plural form and with its namespace
---@field messages { key: string, place: string, text: string }[] every form

---@class command.Book
---@field id string
---@field default string
---@field languages table<string, command.Locale>
---@field originals command.Locale gettext's
---@field spaces table<string, true>
---@field json_lines table<string, table<string, integer>> of each key in each JSON file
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

---@param key string
---@return string
local function without_space(key)
  return key:match("^[^:]*:(.*)") or key
end

---@param name string
---@return command.Locale
local function new_locale(name)
  return { name = name, keys = {}, messages = {} }
end

---@param locale command.Locale
---@param message { key: string, place: string, text: string }
local function add_message(locale, message)
  locale.keys[message.key] = locale.keys[message.key] or message.place
  table.insert(locale.messages, message)
end

---The core does not know the lines of JSON's keys.
---@param name string
---@param document any
---@param strings command.Literal[]
function Book:note_json_lines(name, document, strings)
  if not name:lower():find("^locale/") or type(document) ~= "table" then
    return
  end
  local by_key, lines = {}, {}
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
      by_key[path] = line
      if type(value) == "table" then
        flatten(value, path .. ".", line)
      end
    end
  end
  flatten(document, "", 1)
  self.json_lines[name:lower()] = by_key
end

---@param file command.LocaleFile
---@param line integer
---@return string
function Book:place(file, line)
  return ("%s/%s:%d: "):format(self.id, file.path, line)
end

---@param file command.LocaleFile
function Book:add_languages(file)
  for tag in (file.columns or file.language or ""):gmatch("%S+") do
    local name = file.space and file.path:match("^[^/]*/[^/]*/") or file.path
    local language = self.languages[tag] or new_locale(name)
    if file.columns or language.name ~= name then
      language.name = tag
    end
    self.languages[tag] = language
  end
end

---@param file command.LocaleFile
function Book:add_file(file)
  self:add_languages(file)
  local lines = self.json_lines[file.path:lower()] or {}
  local prefix = file.space and file.space ~= "translation" and file.space .. ":" or ""
  if file.space then
    self.spaces[file.space] = true
  end
  for _, each in ipairs(file.messages or {}) do
    local place = self:place(file, lines[each.key] or math.max(each.line, 1))
    local message = { key = prefix .. without_form(each.key), place = place, text = each.text }
    add_message(self.languages[each.language or file.language], message)
  end
  for _, each in ipairs(file.originals or {}) do
    add_message(self.originals, { key = without_form(each.key), place = self:place(file, each.line), text = each.text })
  end
end

---Reads them as the core does, and reports all that it passes over.
---@param report fun(message: string)
function Book:read_files(report)
  for _, file in ipairs(inspection.translations(self.id)) do
    if file.why_unread then
      report(self:place(file, 1) .. "the file is not read: " .. file.why_unread)
    elseif file.problem then
      report(self.id .. "/" .. file.problem:gsub("^([^:]+): ", "%1:1: "))
    else
      self:add_file(file)
    end
    for _, remark in ipairs(file.remarks or {}) do
      report(self:place(file, remark.line) .. remark.text)
    end
  end
end

---@param key string
---@param place string
function Book:add_use(key, place)
  table.insert(self.uses, { key = key, place = place })
end

---@param tag string
---@return table<string, string> keys of the language, and of the one that it is a variant of
function Book:keys_of(tag)
  local all = {}
  for _, each in ipairs { tag:match("^[^-]*"), tag } do
    for key, place in pairs(self.languages[each] and self.languages[each].keys or {}) do
      all[key] = place
    end
  end
  return all
end

-- Without one of these, a value would be shown as something else, or not at all.
local NEEDED_FORMATS = { currency = true, datetime = true, relativetime = true, list = true }

---@param text string
---@return table<string, string> formats by path: the name of a needed one, or ""
local function placeholders(text)
  local formats = {}
  for _, placeholder in ipairs(inspection.placeholders(text)) do
    local name = placeholder.format:match("^%a*"):lower()
    formats[placeholder.path] = NEEDED_FORMATS[name] and name or formats[placeholder.path] or ""
  end
  return formats
end

---What the original shows, and no form of the translation does.
---@param text string all of its forms
---@param original string all of its forms
---@return string[] problems
local function omissions(text, original)
  local kept, problems = placeholders(text), {}
  local advice = (text:find("%%[sd]") or text:find("%f[{]{%w+}")) and "; a value is written in double braces" or ""
  for path, format in pairs(text:find("$t(", 1, true) and {} or placeholders(original)) do
    if not kept[path] then
      table.insert(problems, ("the original's {{%s}} is left out%s"):format(path, advice))
    elseif format ~= "" and kept[path] == "" then
      table.insert(problems, ("{{%s}} lacks the original's format, %s"):format(path, format))
    end
  end
  return problems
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

---@param locale command.Locale
---@return table<string, string> texts by key, each with all its forms
local function joined_forms(locale)
  local forms = {}
  for _, message in ipairs(locale.messages) do
    forms[message.key] = (forms[message.key] or "") .. message.text
  end
  return forms
end

---@param language command.Locale
---@param originals table<string, string> as joined_forms gives them
---@param report fun(message: string)
local function check_messages(language, originals, report)
  local is_wrong = {}
  for _, message in ipairs(language.messages) do
    local problem = originals[message.key] and mismatch(message.text, originals[message.key])
    if problem then
      is_wrong[message.key] = true
      report(("%s'%s': %s"):format(message.place, message.key, problem))
    end
  end
  -- A misspelt value is one mistake, and not two.
  for key, text in pairs(joined_forms(language)) do
    for _, problem in ipairs(originals[key] and not is_wrong[key] and omissions(text, originals[key]) or {}) do
      report(("%s'%s': %s"):format(language.keys[key], key, problem))
    end
  end
end

---A format is otherwise read only when its message is shown with a value.
---@param language command.Locale
---@param report fun(message: string)
local function check_formats(language, report)
  for _, message in ipairs(language.messages) do
    for _, placeholder in ipairs(inspection.placeholders(message.text)) do
      if placeholder.problem then
        report(("%s'%s': %s"):format(message.place, message.key, placeholder.problem))
      end
    end
  end
end

---@param known table<string, string>[] sets of keys
---@param report fun(message: string)
function Book:check_uses(known, report)
  local stems = {}
  for _, keys in ipairs(known) do
    for key in pairs(keys) do
      for _, name in ipairs { key, without_space(key), "translation:" .. key } do
        stems[name] = true
        stems[name:match("^(.*)_[^_.]*$") or name] = true -- without a context
      end
    end
  end
  for _, use in ipairs(self.uses) do
    local space = use.key:match("^([^:]*):")
    local may_be_anothers = space and not self.spaces[space]
    if not may_be_anothers and not stems[without_form(use.key)] then
      report(("%sno translation has the key '%s'"):format(use.place, use.key))
    end
  end
end

---@return string tag that the default language's files have
function Book:default_tag()
  local default = self.default
  for tag in pairs(self.languages[default] and {} or self.languages) do
    default = tag:match("^[^-]*") == self.default and tag or default
  end
  return default
end

---@param default string
---@return command.Locale original the default language's messages, and the msgids that stand in for the rest
function Book:original(default)
  local own, all = self.languages[default] or new_locale(""), new_locale("")
  for _, message in ipairs(own.messages) do
    add_message(all, message)
  end
  for _, message in ipairs(self.originals.messages) do
    -- Each language's file repeats them.
    if not own.keys[message.key] and message.place == self.originals.keys[message.key] then
      add_message(all, message)
    end
  end
  return all
end

---@param report fun(message: string)
function Book:check(report)
  local default = self:default_tag()
  local original = self:original(default)
  check_formats(original, report)
  self:check_uses({ self:keys_of(default), original.keys }, report)
  local originals = joined_forms(original)
  for tag, language in pairs(self.languages) do
    if tag ~= default then
      check_messages(language, originals, report)
    end
    check_formats(language, report)
    local keys = self:keys_of(tag)
    for key, place in pairs(tag:match("^[^-]*") ~= default:match("^[^-]*") and original.keys or {}) do
      if not keys[key] then
        report(("%s'%s' is not translated in %s"):format(place, key, language.name))
      end
    end
  end
end

local locales = {}

---@param id string
---@return command.Book
function locales.new(id)
  local book = { id = id, default = "en", languages = {}, spaces = {}, json_lines = {}, uses = {} }
  book.originals = new_locale("")
  return setmetatable(book, Book)
end

return locales
