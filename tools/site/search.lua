-- The index that assets/ranking.js searches: an entry for each section, and for each row that begins with a name.
local files = require("tools.site.files")
local html = require("tools.site.html")
local json = require("dkjson")
local markdown = require("tools.site.markdown")

---@param markup string
---@return string
local function words(markup)
  return html.text(markup):gsub("%s+", " "):match("^ ?(.-) ?$")
end

---@param markup string
---@return string
local function without_links_in_a_row(markup)
  -- A section of a reference begins with a list of its entries, which have their own place in the index.
  return (markup:gsub('<p><a href="#[^"]*"><code>[^<]*</code></a>, <a.-</p>', ""))
end

---A number says nothing alone, so it comes after the heading of its column.
---@param grid string the table
---@param cells string those of a row, after its first
---@return string
local function row_text(grid, cells)
  local next_heading = (grid:match("<thead>(.-)</thead>") or ""):gmatch("<th[^>]*>(.-)</th>")
  next_heading()
  local parts = {}
  for cell in cells:gmatch("<td[^>]*>(.-)</td>") do
    local heading, text = words(next_heading() or ""), words(cell)
    if text ~= "" then
      table.insert(parts, tonumber(text) and heading .. ": " .. text or text)
    end
  end
  return table.concat(parts, " · ")
end

---@param entries table[]
---@param page integer
---@param anchor string
---@param heading string
---@param markup string
local function add_section(entries, page, anchor, heading, markup)
  local rows = {}
  markup = markup:gsub("<table>.-</table>", function(grid)
    return (grid:gsub('<tr id="([^"]+)">\n<td>(.-)</td>(.-)</tr>', function(row, name, cells)
      local text = row_text(grid, cells)
      table.insert(rows, { page = page, anchor = row, title = words(name), text = text, section = heading })
      return ""
    end))
  end)
  -- Code and tables come last, so that the text which a result shows is a sentence if there is one.
  local last = {}
  markup = without_links_in_a_row(markup):gsub("<thead>.-</thead>", "")
  for _, pattern in ipairs { "<p><code>[^<]*</code></p>", "<table>.-</table>", "<pre.-</pre>" } do
    markup = markup:gsub(pattern, function(block)
      table.insert(last, block)
      return ""
    end)
  end
  local text = words(markup .. table.concat(last, " "))
  if text == "" then
    text = html.each(rows, function(row)
      return row.title
    end):gsub("\n", ", ")
  end
  table.insert(entries, { page = page, anchor = anchor, title = heading, text = text })
  table.move(rows, 1, #rows, #entries + 1, entries)
end

---@param site string
---@param contents site.Contents
return function(site, contents)
  local pages, entries = {}, {}
  for index, chapter in ipairs(contents.chapters) do
    local document, page = chapter.document, index - 1
    pages[index] = { address = chapter.address:sub(2), title = document.title }
    for _, section in ipairs(markdown.sections(document)) do
      add_section(entries, page, section.anchor, section.heading, section.body)
    end
  end
  local order = { keyorder = { "pages", "entries", "address", "page", "anchor", "title", "section", "text" } }
  files.write(site .. "/assets/search.json", json.encode({ pages = pages, entries = entries }, order) --[[@as string]])
end
