-- The manual's pages, in the groups and the order of the README's table.
local files = require("tools.site.files")
local markdown = require("tools.site.markdown")

---@class site.Chapter
---@field label string what the README calls it
---@field group string
---@field address string from the root of the site
---@field document site.Document

---@class site.Group
---@field name string
---@field chapters site.Chapter[]

---@class site.Contents
---@field groups site.Group[]
---@field chapters site.Chapter[]

---@return site.Contents
return function()
  local groups, chapters, is_listed = {}, {}, {}

  local function add(group, path, label)
    if #groups == 0 or groups[#groups].name ~= group then
      table.insert(groups, { name = group, chapters = {} })
    end
    local document = markdown.read(path)
    local chapter = {
      label = (label or document.title):gsub("`", ""):gsub("^%l", string.upper),
      group = group,
      address = "/" .. path:lower():gsub("%.md$", ".html"),
      document = document,
    }
    table.insert(groups[#groups].chapters, chapter)
    table.insert(chapters, chapter)
    is_listed[path] = true
  end

  local section = assert(files.read("README.md"):match("\n## Manual\n(.*)"), "the README has no section named Manual")
  for group, links in section:gmatch("\n| ([^|\n]-) | ([^\n]*)") do
    for label, path in links:gmatch("%[(.-)%]%((docs/[^#)]-%.md)%)") do
      if not is_listed[path] then
        add(group, path, label)
      end
    end
  end
  for _, name in ipairs(files.list("docs")) do
    if name:find("%.md$") and not is_listed["docs/" .. name] then
      add("More", "docs/" .. name)
    end
  end
  add(groups[#groups].name, "CHANGELOG.md")
  return { groups = groups, chapters = chapters }
end
