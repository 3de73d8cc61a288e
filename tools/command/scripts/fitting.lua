-- Collects the texts that are cut off in each language, and tells those that are faults from those that are meant.
local ui = require("lunette") -- first, since it brings the other
local inspection = require("lunette.inspection")

local fitting = {}

-- Layouts are made for the first. In the second, every translated text is in brackets.
fitting.ORIGINAL, fitting.PSEUDO = "en", "en-XA"

local LONGEST_QUOTE = 60

local WORDS = {
  clipped = "is cut off",
  ellipsis = "is cut off with an ellipsis",
  excerpt = "is cut off after its last line",
  hidden = "is cut off by the view around it, or by the edge of the screen",
  spills = "spills out of its box",
  splits = "has a word that is wider than its box",
}

---@class command.Cut
---@field place string
---@field text string
---@field kind string a key of WORDS
---@field language string

---@class command.Fitting
---@field cuts table<string, command.Cut>
---@field pseudo_texts table<string, table<string, true>> all that each place has shown in the pseudo-language
---@field translated table<string, true> the places that have shown a message in it
local Fitting = {}
Fitting.__index = Fitting

---@param text string
---@return boolean
local function has_brackets(text)
  return text:find("[", 1, true) ~= nil and text:find("]", 1, true) ~= nil
end

---@param place string
---@param text string
function Fitting:note_pseudo_text(place, text)
  self.pseudo_texts[place] = self.pseudo_texts[place] or {}
  self.pseudo_texts[place][text] = true
  if has_brackets(text) then
    self.translated[place] = true
  end
end

---Notes what is cut off on the current screen now.
function Fitting:look()
  local language = ui.language()
  for _, found in ipairs(inspection.texts(language == fitting.PSEUDO)) do
    local mod, line = inspection.origin(found.view)
    local place, text = line or mod .. "/init.lua:1", found.view.text
    if language == fitting.PSEUDO then
      self:note_pseudo_text(place, text)
    end
    if found.cut then
      local id = ("%s %s %s "):format(language, found.cut, place) .. text
      self.cuts[id] = { place = place, text = text, kind = found.cut, language = language }
    end
  end
end

---@return boolean
function Fitting:has_cuts()
  return next(self.cuts) ~= nil
end

---@param text string
---@return string
local function quoted(text)
  local plain = text:gsub("\u{2068}", ""):gsub("\u{2069}", ""):gsub("%c", " ")
  local beyond = utf8.len(plain) and utf8.offset(plain, LONGEST_QUOTE + 1) or LONGEST_QUOTE + 1
  return ("'%s%s'"):format(plain:sub(1, beyond - 1), beyond <= #plain and "..." or "")
end

---@param cut command.Cut
---@return boolean
function Fitting:is_translated(cut)
  if cut.language == fitting.PSEUDO then
    return has_brackets(cut.text)
  end
  return self.translated[cut.place] ~= nil and not self.pseudo_texts[cut.place][cut.text]
end

---A player's name may well end with an ellipsis, and an excerpt, a marquee or a map hides text in any language.
---@param wanted table<string, true> the languages to report on
---@param report fun(message: string)
function Fitting:judge(wanted, report)
  local in_original = {}
  for _, cut in pairs(self.cuts) do
    in_original[cut.place] = in_original[cut.place] or cut.language == fitting.ORIGINAL
  end
  -- The cells of a column all come from one line, and are listed as one.
  local groups = {}
  for _, cut in pairs(self.cuts) do
    local is_translated = self:is_translated(cut)
    local is_meant = not is_translated or cut.kind ~= "ellipsis" and in_original[cut.place]
    if wanted[cut.language] and (cut.kind == "clipped" or not is_meant) then
      local words = (is_translated and "in " .. cut.language .. " " or "") .. WORDS[cut.kind]
      local id = cut.place .. " " .. words
      groups[id] = groups[id] or { place = cut.place, words = words, texts = {} }
      groups[id].texts[cut.text] = true
    end
  end
  for _, group in pairs(groups) do
    local first, others = nil, -1
    for text in pairs(group.texts) do
      first = first and first < text and first or text
      others = others + 1
    end
    local more = others > 0 and (" (and %d more from this line)"):format(others) or ""
    report(("%s: the text %s %s%s"):format(group.place, quoted(first or ""), group.words, more))
  end
end

---@return command.Fitting
function fitting.new()
  return setmetatable({ cuts = {}, pseudo_texts = {}, translated = {} }, Fitting)
end

return fitting
