-- The page of licences: Lunette's, and that of everything else which the site ships.
local files = require("tools.site.files")
local html = require("tools.site.html")
local write_page = require("tools.site.frame")

-- What the pages take from Debian's packages. The module's libraries and fonts come with notices of their own.
local PACKAGES = {
  { name = "CodeMirror", package = "libjs-codemirror" },
  { name = "Inter", package = "fonts-inter-variable" },
  { name = "JetBrains Mono", package = "fonts-jetbrains-mono" },
  { name = "Vollkorn", package = "fonts-vollkorn" },
}

-- Each has its title on its first line.
local NOTICES = "/player/lunette-data/notices/"

local PAGE = [[
<main id="content" class="sheet narrow">
<p class="eyebrow">Lunette</p>
<h1>Licences</h1>
<div class="prose"><p>{own}</p></div>
<h2>In these pages</h2>
<ul class="entries">{pages}</ul>
<h2>In the WebAssembly module and its data</h2>
<ul class="entries">{module}</ul>
</main>]]

---@param site string
return function(site)
  local function entry(address, name)
    return ('<li><a href="%s">%s%s</a></li>'):format(address, html.icon("file"), html.escape(name))
  end
  local pages = html.each(PACKAGES, function(each)
    local address = ("/licences/%s.txt"):format(each.package)
    files.copy(("/usr/share/doc/%s/copyright"):format(each.package), site .. address)
    return entry(address, each.name)
  end)
  local module = html.each(files.list(site .. NOTICES), function(name)
    local notice, address = files.read(site .. NOTICES .. name), ("/licences/%s.txt"):format(name)
    files.write(site .. address, notice)
    return entry(address, notice:match("[^\n]*"))
  end)
  files.copy(site .. "/player/lunette-data/fonts/LICENSE.txt", site .. "/licences/noto.txt")
  module = module .. entry("/licences/noto.txt", "Noto fonts")
  local own = html.escape(files.read("LICENSE")):gsub("\n\n", "</p>\n<p>")
  local content = html.fill(PAGE, { own = own, pages = pages, module = module })
  write_page(site, { address = "/licences.html", title = "Licences", kind = "index", content = content })
end
