-- Writes the playground, and the JavaScript of the player. tools/site/build-player adds the WebAssembly.
local files = require("tools.site.files")
local html = require("tools.site.html")
local json = require("dkjson")
local projects = require("tools.site.projects")
local write_page = require("tools.site.frame")

local HERE = "tools/site/playground"
local PLAYER_SCRIPTS = { "player.js", "mods.js", "saves.js", "spec_worker.js" }

local CODEMIRROR = "/usr/share/javascript/codemirror/"
local CODEMIRROR_PARTS = {
  js = [[lib/codemirror mode/lua/lua mode/javascript/javascript addon/comment/comment addon/dialog/dialog
    addon/edit/matchbrackets addon/hint/show-hint addon/search/searchcursor addon/search/search
    addon/selection/active-line]],
  css = "lib/codemirror addon/dialog/dialog addon/hint/show-hint",
}

local HEAD = [[
<link rel="stylesheet" href="codemirror.css">
<link rel="stylesheet" href="playground.css">
<script defer src="codemirror.js"></script>
<script type="module" src="main.js"></script>]]

local ICONS = "back bin download expand folder help inspect pencil play plus restart share"

---@param folder string
local function copy_codemirror(folder)
  for extension, parts in pairs(CODEMIRROR_PARTS) do
    local texts = {}
    for part in parts:gmatch("%S+") do
      table.insert(texts, files.read(CODEMIRROR .. part .. "." .. extension))
    end
    files.write(folder .. "/codemirror." .. extension, table.concat(texts, "\n"))
  end
end

---@param folder string
local function write_data(folder)
  local art, demos = {}, {}
  for name, content in pairs(files.read_all("docs/art")) do
    art["art/" .. name] = projects.file(content)
  end
  for index, demo in ipairs(require("tools.site.demos")) do
    demos[index] = { name = "demo-" .. demo.name, title = demo.project.title }
  end
  files.write(folder .. "/art.json", json.encode(art) --[[@as string]])
  local data = { demos = demos, classes = require("tools.site.playground.completions") }
  files.write(folder .. "/data.json", json.encode(data) --[[@as string]])
end

---@param site string
local function write_index(site)
  local icons = {}
  for name in ICONS:gmatch("%S+") do
    icons[name] = html.icon(name)
  end
  write_page(site, {
    address = "/playground/index.html",
    title = "Playground",
    description = "Write a menu in Lua, and see it run as you type.",
    kind = "playground",
    part = "Playground",
    head = HEAD,
    content = html.fill(files.read(HERE .. "/page.html"), icons),
    fills_window = true,
  })
end

---@param site string
return function(site)
  local folder = site .. "/playground"
  for _, name in ipairs(files.list(HERE)) do
    if name:find("%.js$") or name:find("%.css$") then
      files.copy(HERE .. "/" .. name, folder .. "/" .. name)
    end
  end
  for _, name in ipairs(PLAYER_SCRIPTS) do
    files.copy("tools/site/player/" .. name, site .. "/player/" .. name)
  end
  projects.write(site, "starter", { title = "The inn", files = files.read_all(HERE .. "/starter") })
  projects.write(site, "blank", { title = "Untitled", files = files.read_all(HERE .. "/blank") })
  copy_codemirror(folder)
  write_data(folder)
  write_index(site)
end
