-- The gallery: a page that lists the demos, and a page that runs each.
local demos = require("tools.site.demos")
local files = require("tools.site.files")
local html = require("tools.site.html")
local projects = require("tools.site.projects")
local sources = require("tools.site.sources")
local write_page = require("tools.site.frame")

local INDEX = [[
<main id="content" class="sheet">
<p class="eyebrow">Lunette</p>
<h1>The gallery</h1>
<p class="lead">Each of these runs in your browser, on the same core that a game links.
All of it is Lua that you can read and change.</p>
{cards}
<p class="aside">A game that is built with emscripten can link Lunette too:
<a href="/player/web_game.html">here is one</a>.</p>
</main>]]

local DEMO = [[
<main id="content" class="sheet">
<div class="demo-head">
<div>
<p class="eyebrow"><a href="/gallery/index.html">Gallery</a></p>
<h1>{title}</h1>
</div>
<p class="actions">
<button class="button full-screen" type="button">{expand_icon}Full screen</button>
<a class="button" href="{source}">{folder_icon}Files</a>
<a class="button primary" href="{playground}">{code_icon}Open in the playground</a>
</p>
</div>
{stage}
<p class="demo-notes"><b>{summary}</b>
<span class="with-mouse">{hint}</span><span class="with-touch">{touch_hint}</span></p>
<h2>More demos</h2>
{cards}
</main>]]

local CARD = [[
<li><a href="/gallery/{name}.html">{picture}<b>{title}</b><span>{summary}</span></a></li>]]

local gallery = {}

---@param demo site.Demo
---@param attributes string
---@return string
local function picture(demo, attributes)
  return ('<img src="/gallery/%s.png" width="1280" height="720" %s>'):format(demo.name, attributes)
end

---@param except string? the name of a demo
---@return string
function gallery.cards(except)
  local cards = html.each(demos, function(demo)
    return demo.name == except and "" or html.fill(CARD, {
      name = demo.name,
      picture = picture(demo, 'alt="" loading="lazy"'),
      title = html.escape(demo.project.title),
      summary = html.escape(demo.summary),
    })
  end)
  return '<ul class="cards">\n' .. cards .. "\n</ul>"
end

---@param name string of a demo
---@param class string
---@return string
function gallery.stage(name, class)
  for _, demo in ipairs(demos) do
    if demo.name == name then
      local shape = demo.project.upright_design and " stands-upright" or ""
      local image = picture(demo, ('alt="%s"'):format(html.escape(demo.summary)))
      return projects.stage("demo-" .. name, image, class .. shape)
    end
  end
  error("there is no demo named " .. name)
end

---The native command draws it, so the specs can hold the browser to this picture.
---@param command string
---@param project site.Project
---@param path string
local function draw(command, project, path)
  local scratch = files.run { "mktemp", "-d" }:gsub("\n", "")
  local words = { "env", "XDG_DATA_HOME=" .. scratch, command, "shot", "--design", "1280x720", "-o", path }
  local mods = { table.unpack(project.before or {}) }
  table.insert(mods, project)
  for _, mod in ipairs(mods) do
    for name, content in pairs(mod.files) do
      files.write(("%s/%s/%s"):format(scratch, mod.id, name), content)
    end
    table.insert(words, "--game")
    table.insert(words, scratch .. "/" .. mod.id)
  end
  files.make_folders_for(path)
  files.run(words)
  files.run { "rm", "-r", scratch }
end

---@param site string
---@param command string the path of `lunette`
function gallery.write(site, command)
  for _, demo in ipairs(demos) do
    projects.write(site, "demo-" .. demo.name, demo.project)
    draw(command, demo.project, ("%s/gallery/%s.png"):format(site, demo.name))
    write_page(site, {
      address = ("/gallery/%s.html"):format(demo.name),
      title = demo.project.title,
      description = demo.summary,
      kind = "demo",
      part = "Gallery",
      content = html.fill(DEMO, {
        title = html.escape(demo.project.title),
        summary = html.escape(demo.summary),
        hint = html.escape(demo.hint),
        touch_hint = html.escape(demo.touch_hint or demo.hint),
        source = sources.publish(site, demo.folder),
        playground = projects.address("demo-" .. demo.name),
        expand_icon = html.icon("expand"),
        folder_icon = html.icon("folder"),
        code_icon = html.icon("code"),
        stage = gallery.stage(demo.name, "wide starts"),
        cards = gallery.cards(demo.name),
      }),
    })
  end
  write_page(site, {
    address = "/gallery/index.html",
    title = "Gallery",
    kind = "index",
    part = "Gallery",
    content = html.fill(INDEX, { cards = gallery.cards() }),
  })
end

return gallery
