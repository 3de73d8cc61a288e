-- The manual's pages, with the navigation around each, and the page that lists them.
local api = require("tools.site.api")
local html = require("tools.site.html")
local prose = require("tools.site.prose")
local write_page = require("tools.site.frame")

local PAGE = [[
<div class="chapter-bar">
<button type="button" aria-expanded="false" aria-controls="chapters">
{menu_icon}<span>{group}</span><b>{label}</b>
</button>
</div>
<div class="columns">
<nav id="chapters" class="chapters" aria-label="Manual">
{chapters}
</nav>
<main id="content">
<article class="prose{class}">
<p class="eyebrow">{group}</p>
<h1 id="{anchor}">{title}</h1>
{short_outline}
{body}
</article>
<nav class="neighbours" aria-label="Previous and next">{previous}{next}</nav>
</main>
{outline}
</div>]]

local INDEX = [[
<main id="content" class="sheet">
<p class="eyebrow">Lunette</p>
<h1>The manual</h1>
<p class="lead">Each example is a whole mod, which runs on its page and opens in the playground.
If you are new, begin with the <a href="/docs/tutorial.html">tutorial</a>.</p>
{groups}
</main>]]

local manual = {}

---Each group as a heading and a list of links.
---@param contents site.Contents
---@param heading string the tag
---@param current site.Chapter?
---@return string
local function list_groups(contents, heading, current)
  return html.each(contents.groups, function(group)
    local links = html.each(group.chapters, function(chapter)
      local mark = chapter == current and ' aria-current="page"' or ""
      return ('<li><a href="%s"%s>%s</a></li>'):format(chapter.address, mark, html.escape(chapter.label))
    end)
    return ("<section><%s>%s</%s><ul>\n%s\n</ul></section>"):format(heading, html.escape(group.name), heading, links)
  end)
end

---@param contents site.Contents
---@param heading string the tag of each group's name
---@return string
function manual.cards(contents, heading)
  return '<div class="groups">\n' .. list_groups(contents, heading) .. "\n</div>"
end

---@param heading site.Heading
---@return string
local function link(heading)
  return ('<a href="#%s">%s</a>'):format(heading.anchor, html.escape(heading.text))
end

---This takes the outline's place where there is no room beside the text.
---@param headings site.Heading[]
---@return string
local function short_outline(headings)
  local links = html.each(headings, function(heading)
    return heading.level == 2 and link(heading) or ""
  end)
  local template = '<details class="short-outline"><summary>On this page</summary>\n%s\n</details>'
  return links:find("</a>.*</a>") and template:format(links) or ""
end

---@param headings site.Heading[]
---@return string
local function outline(headings)
  local sections = {}
  for _, heading in ipairs(headings) do
    if heading.level == 2 then
      table.insert(sections, { heading = heading, inner = {} })
    elseif heading.level == 3 and #sections > 0 then
      table.insert(sections[#sections].inner, heading)
    end
  end
  if #sections < 2 then
    return ""
  end
  local items = html.each(sections, function(section)
    local inner = html.each(section.inner, function(heading)
      return "<li>" .. link(heading) .. "</li>"
    end)
    return "<li>" .. link(section.heading) .. (inner == "" and "" or "<ul>" .. inner .. "</ul>") .. "</li>"
  end)
  return ('<nav class="outline" aria-label="On this page"><p>On this page</p><ul>\n%s\n</ul></nav>'):format(items)
end

---@param chapter site.Chapter?
---@param relation "prev"|"next"
---@param word string
---@return string
local function neighbour(chapter, relation, word)
  if not chapter then
    return ""
  end
  local template = '<a rel="%s" href="%s"><span>%s</span>%s</a>'
  return template:format(relation, chapter.address, word, html.escape(chapter.document.title))
end

---@param site string
---@param contents site.Contents
function manual.write(site, contents)
  local entries, lessons = api.entries(contents), api.lessons(contents)
  for index, chapter in ipairs(contents.chapters) do
    local document = chapter.document
    local body, is_reference = prose(site, document, entries), api.is_reference(document)
    write_page(site, {
      address = chapter.address,
      title = document.title,
      description = html.text(document.body:match("<p>([^<].-)</p>") or ""):gsub("\n", " "),
      kind = "manual",
      part = "Manual",
      content = html.fill(PAGE, {
        menu_icon = html.icon("menu"),
        group = html.escape(chapter.group),
        label = html.escape(chapter.label),
        chapters = list_groups(contents, "p", chapter),
        class = is_reference and " reference" or "",
        anchor = document.title_anchor,
        title = html.escape(document.title),
        body = is_reference and api.add_lessons(body, lessons) or body,
        previous = neighbour(contents.chapters[index - 1], "prev", "Previous"),
        next = neighbour(contents.chapters[index + 1], "next", "Next"),
        short_outline = short_outline(document.headings),
        outline = outline(document.headings),
      }),
    })
  end
  write_page(site, {
    address = "/docs/index.html",
    title = "Manual",
    kind = "index",
    part = "Manual",
    content = html.fill(INDEX, { groups = manual.cards(contents, "h2") }),
  })
end

return manual
