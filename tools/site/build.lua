-- lua5.4 tools/site/build.lua SITE COMMAND: writes the site's pages. `tools/package web` runs it, once the WebAssembly
-- is in the folder SITE. COMMAND is the native `lunette`, which draws the gallery's pictures.
local files = require("tools.site.files")

local site, command = ...
assert(command, "usage: lua5.4 tools/site/build.lua SITE COMMAND")

for name, content in pairs(files.read_all("tools/site/assets")) do
  files.write(site .. "/assets/" .. name, content)
end
local sheets = {}
for index, name in ipairs(files.list("tools/site/styles")) do
  sheets[index] = files.read("tools/site/styles/" .. name)
end
files.write(site .. "/assets/site.css", table.concat(sheets, "\n"))
require("tools.site.fonts")(site)

local contents = require("tools.site.contents")()
require("tools.site.manual").write(site, contents)
require("tools.site.search")(site, contents)
require("tools.site.front")(site, contents)
require("tools.site.gallery").write(site, command)
require("tools.site.playground.build")(site)
require("tools.site.licences")(site)
