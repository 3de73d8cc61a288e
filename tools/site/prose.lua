-- Finishes a document's HTML: its links, pictures, tables, code and examples.
local files = require("tools.site.files")
local find_examples = require("tools.manual.examples")
local highlight = require("tools.site.highlight")
local html = require("tools.site.html")
local projects = require("tools.site.projects")
local sources = require("tools.site.sources")

local LONG_ROW = 44 -- characters, beyond which a row would be squeezed on a phone

local PAGES = { ["README.md"] = "/index.html", ["CHANGELOG.md"] = "/changelog.html", LICENSE = "/licences.html" }

local CODE = [[
<figure class="code{class}">
<figcaption><span>{label}</span>{open}</figcaption>
<pre><code>{code}</code></pre>
</figure>]]

local LANGUAGE_NAMES = {
  c = "C",
  cmake = "CMake",
  cpp = "C++",
  js = "JavaScript",
  lua = "Lua",
  python = "Python",
  sh = "Shell",
  text = "Text",
}

---@param document site.Document
---@param link string relative to it
---@return string path from the root of the checkout
local function resolve(document, link)
  local parts = {}
  for part in (document.path:gsub("[^/]*$", "") .. link):gmatch("[^/]+") do
    if part == ".." then
      table.remove(parts)
    elseif part ~= "." then
      table.insert(parts, part)
    end
  end
  local path = table.concat(parts, "/")
  assert(files.kind(path), ("%s links to %s, which does not exist"):format(document.path, link))
  return path
end

---A file that is no page is published as source.
---@param site string
---@param path string
---@return string
local function address_of(site, path)
  local page = path:match("^(docs/.*)%.md$")
  return PAGES[path] or page and "/" .. page .. ".html" or sources.publish(site, path)
end

---@param site string
---@param document site.Document
---@param body string
---@return string
local function rewrite_links(site, document, body)
  return (body:gsub('<a href="([^"#:]+)(#?[^":]*)"', function(link, fragment)
    return ('<a href="%s%s"'):format(address_of(site, resolve(document, link)), fragment)
  end))
end

---A picture's size is in the page, so that nothing moves as it loads.
---@param site string
---@param document site.Document
---@param body string
---@return string
local function publish_pictures(site, document, body)
  return (body:gsub('<img src="([^"]+)"', function(link)
    local path = resolve(document, link)
    local content = files.read(path)
    files.write(site .. "/" .. path, content)
    local size = content:find("^\137PNG") and (' width="%d" height="%d"'):format(string.unpack(">I4I4", content, 17))
    return ('<img src="/%s"%s loading="lazy"'):format(path, size or "")
  end))
end

---On a phone, a table of sentences becomes a list in which each cell names its column. One of figures scrolls.
---@param markup string
---@return string
local function fit_table(markup)
  local labels, longest = {}, 0
  for label in markup:gmatch("<th%f[ >][^>]*>(.-)</th>") do
    table.insert(labels, html.escape(html.text(label)))
  end
  for row in markup:gmatch("<tr.-</tr>") do
    longest = math.max(longest, #html.text(row))
  end
  local count = 0
  markup = markup:gsub("<td([^>]*)>(.-)</td>", function(attributes, content)
    local label = labels[count % #labels + 1]
    count = count + 1
    return ('<td%s data-label="%s">%s</td>'):format(attributes, label, content)
  end)
  local stacks = not markup:find('align="right"', 1, true) and (#labels > 3 or longest > LONG_ROW)
  return ('<div class="table%s">%s</div>'):format(stacks and " stacks" or "", markup)
end

---Links each name of the API to its entry, unless it is in a link or a heading already.
---@param body string
---@param api table<string, string>
---@return string
local function link_names(body, api)
  local function link(name)
    return api[name] and ('<a class="name" href="%s">%s</a>'):format(api[name], name)
  end
  return (body:gsub("<code>([^<\n]+)</code>()", function(code, after)
    local next_tag = body:match("</?[ah]%d?[ >]", after) or ""
    if not next_tag:find("^</") then
      return "<code>" .. code:gsub("[%w_.:]*[%w_]", link) .. "</code>"
    end
  end))
end

---Writes a project for each example.
---@param site string
---@param document site.Document
---@return table<integer, string> names of the projects, by the line of their init.lua
---@return table<string, string> pictures the same, by the address of their picture
local function publish_examples(site, document)
  local names, pictures = {}, {}
  for number, example in ipairs(find_examples(files.read(document.path))) do
    local name = ("%s-%d"):format(document.path:lower():match("([^/]+)%.md$"), number)
    local project = { title = example.heading, back = address_of(site, document.path):sub(2), files = {} }
    for _, heading in ipairs(document.headings) do
      if heading.text == example.heading:gsub("`", "") then
        project.back = project.back .. "#" .. heading.anchor
        break
      end
    end
    for _, list in ipairs { example.files, example.specs } do
      for _, file in ipairs(list) do
        project.files[file.name] = file.text
      end
    end
    projects.write(site, name, project)
    names[example.line] = name
    if example.picture then
      pictures["/" .. resolve(document, example.picture)] = name
    end
  end
  return names, pictures
end

---@param site string
---@param attributes string of the `<code>`
---@param code string escaped
---@param project string?
---@param api table<string, string>
---@return string
local function code_block(site, attributes, code, project, api)
  local language = attributes:match('language%-([^"]+)') or "text"
  local file = attributes:match('file=([^" ]+)') or project and "init.lua"
  local origin = attributes:match('from=([^" ]+)')
  if origin then
    file = ('From <a href="%s">%s</a>'):format(sources.publish(site, origin), origin)
  end
  local open = ""
  if project then
    local template = '<a class="open-example" href="%s">%sOpen in the playground</a>'
    open = template:format(projects.address(project), html.icon("code"))
  end
  return html.fill(CODE, {
    class = file and " named" or "",
    label = file or LANGUAGE_NAMES[language] or language:upper(),
    open = open,
    code = highlight(html.text(code):gsub("\n$", ""), language, api),
  })
end

---Also puts into the site whatever the document refers to.
---@param site string
---@param document site.Document
---@param api table<string, string> the address of each name in the references
---@return string
return function(site, document, api)
  local names, pictures = publish_examples(site, document)
  local body = rewrite_links(site, document, document.body)
  body = publish_pictures(site, document, body)
  body = body:gsub("(</h3>\n)<p><code>([^<]*)</code></p>", '%1<p class="signature">%2</p>')
  body = link_names(body, api)
  body = body:gsub("<table>.-</table>", fit_table)
  body = body:gsub('<p>(<img src="([^"]+)"[^>]*>)</p>', function(picture, address)
    if pictures[address] then
      return projects.stage(pictures[address], picture, "result")
    end
    return ('<p class="picture"><a href="%s">%s</a></p>'):format(address, picture)
  end)
  body = body:gsub('(<h%d id="([^"]+)">.-)(</h%d>)', '%1<a class="anchor" href="#%2" aria-label="Link here"></a>%3')
  body = body:gsub('<pre line="(%d+)"><code([^>]*)>(.-)</code></pre>', function(line, attributes, code)
    return code_block(site, attributes, code, names[tonumber(line)], api)
  end)
  return body
end
