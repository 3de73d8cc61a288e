-- Reads a page of Markdown with cmark-gfm, and gives its headings and its rows of names their anchors.
local files = require("tools.site.files")
local html = require("tools.site.html")

---@class site.Heading
---@field level integer
---@field text string
---@field anchor string

---@class site.Document
---@field path string of the Markdown
---@field title string
---@field body string HTML without the title. Each `<pre>` has its line of the Markdown, and links are as written.
---@field title_anchor string
---@field headings site.Heading[] below the title

local markdown = {}

---@param character string outside ASCII
---@return string
local function lower_letter(character)
  local code = utf8.codepoint(character)
  local is_punctuation = code < 0xC0 or code == 0xD7 or code == 0xF7 or (code >= 0x2000 and code < 0x2C00)
  if is_punctuation then
    return ""
  end
  return code < 0xDF and utf8.char(code + 0x20) or character
end

---Gives a function that makes anchors as GitHub does, with a number after each that it has made before.
---@return fun(text: string): string
function markdown.anchors()
  local counts = {}
  return function(text)
    local stem = text:lower():gsub("[^%w_ \128-\255-]", ""):gsub("[\194-\244][\128-\191]*", lower_letter):gsub(" ", "-")
    local anchor = stem
    while counts[anchor] do
      counts[stem] = counts[stem] + 1
      anchor = stem .. "-" .. counts[stem]
    end
    counts[anchor] = 0
    return anchor
  end
end

---A row that begins with a name, as a property's does, can be linked to and found. Parameters and figures are left out.
---@param body string
---@param new_anchor fun(text: string): string
---@return string
local function anchor_rows(body, new_anchor)
  return (body:gsub("<table>.-</table>", function(markup)
    if markup:find("<th>Parameter</th>", 1, true) or markup:find('align="right"', 1, true) then
      return markup
    end
    return (markup:gsub("<tr>(\n<td><code>[.:]?([%a_][%w_.:]*))", function(start, name)
      return ('<tr id="%s">%s'):format(new_anchor("row " .. name), start)
    end))
  end))
end

---@param path string
---@return site.Document
function markdown.read(path)
  local body = files.run { "cmark-gfm", "--unsafe", "--sourcepos", "--full-info-string", "--extension", "table", path }
  body = body:gsub('<pre data%-sourcepos="(%d+)[^"]*"', '<pre line="%1"'):gsub(' data%-sourcepos="[^"]*"', "")
  body = body:gsub("<!%-%-.-%-%->\n?", "")

  local title, rest = body:match("^<h1>(.-)</h1>\n(.*)")
  assert(title, path .. " does not begin with a title")
  local new_anchor, headings = markdown.anchors(), {}
  local title_anchor = new_anchor(html.text(title))
  rest = rest:gsub("<h(%d)>(.-)</h%1>", function(level, content)
    local heading = { level = tonumber(level), text = html.text(content), anchor = new_anchor(html.text(content)) }
    table.insert(headings, heading)
    return ('<h%s id="%s">%s</h%s>'):format(level, heading.anchor, content, level)
  end)
  return {
    path = path,
    title = html.text(title),
    title_anchor = title_anchor,
    body = anchor_rows(rest, new_anchor),
    headings = headings,
  }
end

---Splits a document at its headings. The first section is what follows the title, and has an empty anchor.
---@param document site.Document
---@return { anchor: string, heading: string, body: string }[]
function markdown.sections(document)
  local sections, start = { { anchor = "", heading = document.title } }, 1
  for before, anchor, content, after in document.body:gmatch('()<h%d id="([^"]*)">(.-)</h%d>()') do
    sections[#sections].body = document.body:sub(start, before - 1)
    table.insert(sections, { anchor = anchor, heading = html.text(content) })
    start = after
  end
  sections[#sections].body = document.body:sub(start)
  return sections
end

return markdown
