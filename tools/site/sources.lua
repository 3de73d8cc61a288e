-- Pages for the files and folders of the source that the manual links to.
local files = require("tools.site.files")
local highlight = require("tools.site.highlight")
local html = require("tools.site.html")
local write_page = require("tools.site.frame")

local PAGE = [[
<main id="content" class="sheet">
<p class="eyebrow">Source</p>
<h1 class="path">{folder}<b>{name}</b></h1>
{body}
</main>]]

local LISTING = [[
<figure class="code">
<figcaption><span>{count} lines</span></figcaption>
<pre><code>{lines}</code></pre>
</figure>]]

local sources = {}

---@param site string
---@param path string
---@param address string
---@param body string
local function write(site, path, address, body)
  local folder, name = path:match("^(.-)([^/]*)$")
  local content = html.fill(PAGE, { folder = html.escape(folder), name = html.escape(name), body = body })
  write_page(site, { address = address, title = path, kind = "source", content = content })
end

---@param path string
---@param text string
---@return string
local function listing(path, text)
  local lines, language = {}, path:find("CMakeLists%.txt$") and "cmake" or path:match("%.(%w+)$")
  for line in (highlight(text:gsub("\n$", ""), language) .. "\n"):gmatch("(.-)\n") do
    table.insert(lines, ('<span class="line" id="L%d">%s\n</span>'):format(#lines + 1, line))
  end
  return html.fill(LISTING, { count = #lines, lines = table.concat(lines) })
end

---Puts a file or a folder into the site, unless it is there already.
---@param site string
---@param path string in the checkout
---@return string address
function sources.publish(site, path)
  if files.kind(path) == "directory" then
    local address = "/source/" .. path .. "/index.html"
    local entries = html.each(files.list(path), function(name)
      local inner = path .. "/" .. name
      local icon = html.icon(files.kind(inner) == "directory" and "folder" or "file")
      return ('<li><a href="%s">%s%s</a></li>'):format(sources.publish(site, inner), icon, html.escape(name))
    end)
    write(site, path, address, '<ul class="entries">\n' .. entries .. "\n</ul>")
    return address
  end

  local content = files.read(path)
  local address = "/source/" .. path .. (files.is_text(content) and ".html" or "")
  if files.kind(site .. address) then
    return address
  elseif files.is_text(content) then
    write(site, path, address, listing(path, content))
  else
    files.write(site .. address, content)
  end
  return address
end

return sources
