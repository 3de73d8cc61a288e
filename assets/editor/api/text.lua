---@meta _
-- Text.

---@class lunette
local ui = {}

---A translated text from `ui.tr`, which a `text` property follows.
---@class ui.Message
---@operator concat: string
local Message = {}

---Gives its text in the current language. The read is tracked.
---@return string
function Message:get() end

---A message that follows the language, and the states among its values.
---@param key string
---@param values? table<string, any> `count` chooses the plural form, and `context` a variant
---@return ui.Message
function ui.tr(key, values) end

---Makes rich text from a template with tags. The values are shown literally, and never parsed.
---@param template string|ui.Source
---@param values? table<string, any>
---@param tags? table<string, ui.Props|function>
---@return ui.View
function ui.markup(template, values, tags) end

---Registers a family of fonts, under a name that the `font` property takes.
---@param name string
---@param faces string|{ [integer]: string|table, fallback?: string[], pixel?: boolean }
function ui.font(name, faces) end

---Gives the current language. The read is tracked.
---@return string tag
function ui.language() end

---Switches the language of every mod. A stranger needs the `preferences` permission.
---@param tag string such as "pt-BR"; or "pseudo", to see what will not fit a translation
function ui.set_language(tag) end

---Sets the language that this mod falls back to where a translation is missing.
---@param tag string
function ui.default_language(tag) end

---Compares two texts as the language sorts them.
---@param a string|ui.Message
---@param b string|ui.Message
---@return integer order -1 if `a` comes first, 1 if `b` does, and 0 if they are equal
function ui.compare(a, b) end

---Gives the text for a search: without case, and without the accents that the language does not count.
---@param text string|ui.Message
---@return string
function ui.fold(text) end

---Gives the text in capitals, by the rules of the language.
---@param text string|ui.Message
---@return string
function ui.upper(text) end

---Gives the text in small letters, by the rules of the language.
---@param text string|ui.Message
---@return string
function ui.lower(text) end

---Counts the characters as a reader would, so an emoji or an accented letter is one.
---@param text string|ui.Message
---@return integer graphemes
function ui.length(text) end
