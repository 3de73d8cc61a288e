-- Writes docs/reference-c.md.
local INTRODUCTION = [[
# C reference

This page has every function and type of the public headers, from which `tools/generate` writes it.
[Hosting](hosting.md) shows where to start, and [the C API](c-api.md) gives the rules that hold for every call.]]

local words = require("tools.reference.words")

-- Markdown would take a <name> for HTML.
---@param text string
---@return string
local function escaped(text) return (text:gsub("<", "&lt;")) end

---@param headers reference.Header[]
---@return string
return function(headers)
  local names = {}
  local parts = {}
  for _, header in ipairs(headers) do
    local links, entries = {}, {}
    for _, declaration in ipairs(header.declarations) do
      local text = declaration.text == "" and "" or "\n\n" .. escaped(declaration.text)
      table.insert(entries, ("### %s\n\n```c\n%s\n```%s"):format(declaration.name, declaration.code, text))
      if declaration.is_function then
        table.insert(links, words.link(declaration.name))
      end
    end
    table.insert(names, words.link(header.name))
    table.insert(parts, ("## %s\n\n%s"):format(header.name, escaped(header.text)))
    if #links > 0 then table.insert(parts, table.concat(links, ", ")) end
    table.insert(parts, table.concat(entries, "\n\n"))
  end
  return table.concat({ INTRODUCTION, table.concat(names, ", "), table.concat(parts, "\n\n") }, "\n\n") .. "\n"
end
