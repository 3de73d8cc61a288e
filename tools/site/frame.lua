-- What every page has around its content: the head, the header, the search and the footer.
local files = require("tools.site.files")
local html = require("tools.site.html")

-- The browser itself refuses whatever is not the site's own, and any script or style that is inline.
local POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
  .. "img-src 'self' blob: data:; font-src 'self'; connect-src 'self'; worker-src 'self'; "
  .. "base-uri 'none'; form-action 'none'"

local TEMPLATE = files.read("tools/site/frame.html")

local PARTS = {
  { name = "Manual", address = "/docs/index.html" },
  { name = "Gallery", address = "/gallery/index.html" },
  { name = "Playground", address = "/playground/index.html" },
}

local FOOTER = [[
<footer class="site-footer">
<p>Lunette is under the MIT licence. This site loads nothing from elsewhere.</p>
<nav aria-label="About"><a href="/changelog.html">Changelog</a> <a href="/licences.html">Licences</a></nav>
</footer>]]

---@class site.Page
---@field address string from the root of the site, as are the links in `content` that begin with a slash
---@field title string
---@field description? string
---@field kind string the class of its body
---@field part? string the link in the header that it belongs to
---@field head? string more HTML for the head
---@field content string HTML, in which something has the id "content"
---@field fills_window? boolean then it has no footer

---Writes the page, with its links made relative so that the site works from any folder of a host.
---@param site string the folder
---@param page site.Page
return function(site, page)
  local _, slashes = page.address:gsub("/", "")
  local root = slashes == 1 and "./" or ("../"):rep(slashes - 1)
  local markup = html.fill(TEMPLATE, {
    policy = POLICY,
    root = root,
    title = html.escape(page.kind == "front" and page.title or page.title .. " · Lunette"),
    description = html.escape(page.description or page.title),
    head = page.head or "",
    kind = page.kind,
    parts = html.each(PARTS, function(part)
      local current = part.name == page.part and ' aria-current="true"' or ""
      return ('<a href="%s"%s>%s</a>'):format(part.address, current, part.name)
    end),
    search_icon = html.icon("search"),
    theme_icons = html.icon("moon") .. html.icon("sun"),
    content = page.content,
    footer = page.fills_window and "" or FOOTER,
  })
  markup = markup:gsub(' href="/', ' href="' .. root):gsub(' src="/', ' src="' .. root)
  files.write(site .. page.address, markup)
end
