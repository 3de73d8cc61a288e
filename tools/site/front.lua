-- The front page: the README, with a demo beside its first paragraph and cards in place of its table of pages.
local api = require("tools.site.api")
local gallery = require("tools.site.gallery")
local html = require("tools.site.html")
local manual = require("tools.site.manual")
local markdown = require("tools.site.markdown")
local prose = require("tools.site.prose")
local write_page = require("tools.site.frame")

local SHOWN = "pause"

local PAGE = [[
<main id="content">
<div class="hero">
<h1 id="{anchor}">{title}</h1>
<p class="lead">{lead}</p>
<p class="actions">
<a class="button primary" href="/docs/tutorial.html">Start the tutorial{arrow_icon}</a>
<a class="button" href="/playground/index.html">{code_icon}Open the playground</a>
</p>
{stage}
</div>
<section class="sheet">
<h2>Play with the demos</h2>
{demos}
</section>
<article class="prose">
<h2>Build it</h2>
{before}
</article>
<section class="sheet">
<h2 id="manual">Manual</h2>
{groups}
<div class="prose aside">{after}</div>
</section>
</main>]]

---@param site string
---@param contents site.Contents
return function(site, contents)
  local document = markdown.read("README.md")
  local body = prose(site, document, api.entries(contents))
  local lead, before, section = body:match('^<p>(.-)</p>(.-)<h2 id="manual">.-</h2>(.*)')
  assert(lead, "the README does not begin with a paragraph")
  write_page(site, {
    address = "/index.html",
    title = document.title,
    description = html.text(lead):gsub("\n", " "),
    kind = "front",
    content = html.fill(PAGE, {
      anchor = document.title_anchor,
      title = html.escape(document.title),
      lead = lead,
      arrow_icon = html.icon("arrow"),
      code_icon = html.icon("code"),
      stage = gallery.stage(SHOWN, "wide"),
      -- The README's own picture shows a demo that has a card here.
      before = before:gsub('<p class="picture">.-</p>', "", 1),
      demos = gallery.cards(SHOWN),
      groups = manual.cards(contents, "h3"),
      after = section:gsub('<div class="table.-</div>', "", 1),
    }),
  })
end
