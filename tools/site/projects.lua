-- Projects are what the playground opens and the player runs: a mod's files, and the mods that it needs.
local files = require("tools.site.files")
local html = require("tools.site.html")
local json = require("dkjson")
local mime = require("mime")

---@class site.Project
---@field title string
---@field id? string
---@field back? string the page that it comes from, from the root of the site
---@field files table<string, string>
---@field design? integer[] the width and height in units that always fit
---@field upright_design? integer[] the same, for a canvas that is higher than it is wide
---@field before? site.Project[]

local projects = {}

---A file as a project's JSON holds it.
---@param content string
---@return string|{ base64: string }
function projects.file(content)
  return files.is_text(content) and content or { base64 = (mime.b64(content)) }
end

---@param project site.Project
---@return table
local function for_json(project)
  local encoded = { title = project.title, id = project.id, back = project.back, design = project.design, files = {} }
  encoded.uprightDesign = project.upright_design
  for name, content in pairs(project.files) do
    encoded.files[name] = projects.file(content)
  end
  for index, earlier in ipairs(project.before or {}) do
    encoded.before = encoded.before or {}
    encoded.before[index] = for_json(earlier)
  end
  return encoded
end

---@param site string
---@param name string
---@param project site.Project
function projects.write(site, name, project)
  files.write(("%s/playground/mods/%s.json"):format(site, name), json.encode(for_json(project)) --[[@as string]])
end

---@param name string
---@return string address that opens the project in the playground
function projects.address(name)
  return "/playground/index.html#open=" .. name
end

---A picture of a project, which assets/stage.js replaces with the project itself at a click.
---@param name string
---@param picture string an `<img>`
---@param class string
---@return string
function projects.stage(name, picture, class)
  return html.fill(
    '<div class="stage {class}" data-project="{name}">{picture}'
      .. '<button class="stage-start" type="button"><span>{icon}Run it here</span></button></div>',
    { class = class, name = name, picture = picture, icon = html.icon("play") }
  )
end

return projects
