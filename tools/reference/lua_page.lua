-- Writes docs/reference-lua.md.
local INTRODUCTION = [[
# Lua reference

This page has every function and type of `require("lunette")`, and of [`require("lunette.testing")`](#testing).
A name that ends in `?` may be left out. [Properties](properties.md) has what views take, and their events.
`tools/generate` writes this page from the [declarations](../assets/editor) that editors use.]]

local words = require("tools.reference.words")

---@param text string
---@return string
local function cell(text) return (text:gsub("|", "\\|")) end

---The column of meanings is left out where the names and the types say all.
---@param heading string of the first column
---@param members reference.Member[]
---@return string
local function members_table(heading, members)
  local has_meanings = false
  for _, member in ipairs(members) do
    has_meanings = has_meanings or member.text ~= ""
  end
  local rows = { ("| %s | Type |"):format(heading), "|---|---|" }
  if has_meanings then rows = { rows[1] .. " Meaning |", rows[2] .. "---|" } end
  for _, member in ipairs(members) do
    local meaning = has_meanings and (" %s |"):format(cell(member.text)) or ""
    table.insert(rows, ("| `%s` | `%s` |%s"):format(member.name, cell(member.type), meaning))
  end
  return table.concat(rows, "\n")
end

---@param results reference.Member[]
---@return string
local function results_text(results)
  local first = results[1]
  if #results == 1 and first.text == "or nil" then
    return ("It returns `%s`, or nil."):format(first.type)
  elseif #results == 1 and first.name == "" then
    return ("It returns `%s`."):format(first.type)
  end
  return members_table("Result", results)
end

---@param declaration reference.Declaration
---@return string
local function entry(declaration)
  local paragraphs = { "### " .. declaration.name }
  ---@param is_wanted any
  ---@param paragraph string
  local function add(is_wanted, paragraph)
    if is_wanted then table.insert(paragraphs, paragraph) end
  end
  add(declaration.parameters, ("`%s(%s)`"):format(declaration.name, declaration.parameters))
  add(declaration.text ~= "", declaration.text)
  add(declaration.kind == "alias", ("It is `%s`."):format(declaration.type))
  add(declaration.kind == "class" and declaration.type, ("It has all that `%s` has."):format(declaration.type))
  local heading = declaration.kind == "class" and "Field" or "Parameter"
  add(#declaration.members > 0, members_table(heading, declaration.members))
  if #declaration.results > 0 then table.insert(paragraphs, results_text(declaration.results)) end
  add(#declaration.overloads > 0, ("It can be called as %s."):format(words.join(declaration.overloads, "`%s`", " or ")))
  return table.concat(paragraphs, "\n\n")
end

---@param sections reference.Section[]
---@return string
return function(sections)
  local parts = { INTRODUCTION }
  for _, section in ipairs(sections) do
    local links, entries = {}, {}
    for _, declaration in ipairs(section.declarations) do
      table.insert(entries, entry(declaration))
      if declaration.kind == "function" then
        table.insert(links, words.link(declaration.name))
      end
    end
    table.insert(parts, "## " .. section.title)
    if #links > 0 then table.insert(parts, table.concat(links, ", ")) end
    table.insert(parts, table.concat(entries, "\n\n"))
  end
  return table.concat(parts, "\n\n") .. "\n"
end
