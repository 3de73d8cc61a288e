local h = require("spec.support.helpers")
local url = require("socket.url")
local web = require("spec.web.support.web")

-- Every page of the folder, with its markup and the number of times that it has each id.
local function read_pages(folder)
  local pages = {}
  for _, path in ipairs(h.files(folder)) do
    if path:find("%.html$") then
      local page = { markup = h.read(folder .. "/" .. path), ids = {} }
      for id in page.markup:gmatch(' id="([^"]*)"') do
        page.ids[id] = (page.ids[id] or 0) + 1
      end
      pages[path] = page
    end
  end
  return pages
end

local function problem_with(folder, pages, from, tag, link)
  if link:find("^https?:") then
    return tag ~= "a" and "is loaded from elsewhere" or nil
  elseif link:find("^data:") then
    return nil
  end
  local path, fragment = url.absolute("/site/" .. from, link):match("^/site/([^#]*)#?(.*)")
  if not path then
    return "leaves the site's folder"
  elseif not h.exists(folder .. "/" .. url.unescape(path)) then
    return "does not exist"
  elseif fragment:find("^open=") then
    return not h.exists(("%s/playground/mods/%s.json"):format(folder, fragment:sub(6))) and "opens nothing" or nil
  elseif fragment ~= "" and not pages[path].ids[url.unescape(fragment)] then
    return "has no such anchor"
  end
end

local function problems_in(folder)
  local pages, problems = read_pages(folder), {}
  for path, page in pairs(pages) do
    for tag, attributes in page.markup:gmatch("<(%a+)( [^>]*)>") do
      local link = attributes:match(' href="([^"]*)"') or attributes:match(' src="([^"]*)"')
      local problem = link and problem_with(folder, pages, path, tag, link)
      problems[#problems + 1] = problem and ("%s: %s %s"):format(path, link, problem) or nil
    end
    for id, count in pairs(page.ids) do
      problems[#problems + 1] = count > 1 and ("%s: #%s stands twice"):format(path, id) or nil
    end
  end
  table.sort(problems)
  return problems
end

describe("the site's files", function()
  it("have no dead link or anchor, and load nothing from elsewhere", function()
    assert.equal("", table.concat(problems_in(web.site), "\n"))
  end)

  it("would be caught with one", function()
    local folder = h.folder()
    finally(function() folder:remove() end)
    folder:write("a/b.html", '<p id="x"><p id="x"><a href="#x"><a href="#y"><a href="c.html"><a href="/a/b.html">'
      .. '<img src="https://example.invalid/p.png">')
    assert.same({
      "a/b.html: #x stands twice",
      "a/b.html: #y has no such anchor",
      "a/b.html: /a/b.html leaves the site's folder",
      "a/b.html: c.html does not exist",
      "a/b.html: https://example.invalid/p.png is loaded from elsewhere",
    }, problems_in(folder.path))
  end)

  it("have every page of the manual, and lead to each from the front", function()
    local front = h.read(web.site .. "/index.html")
    for _, path in ipairs(h.list("docs", "%.md$")) do
      h.contains(front, ('href="./%s"'):format(path:gsub("%.md$", ".html")))
    end
  end)

  it("make anchors as GitHub does", function()
    local new_anchor = require("tools.site.markdown").anchors()
    assert.equal("viewto_local", new_anchor("View:to_local"))
    assert.equal("uimenu", new_anchor("ui.Menu"))
    assert.equal("uimenu-1", new_anchor("ui.menu"))
    assert.equal("a-game-in-löve--or-not", new_anchor("A game in LÖVE — or not?"))
  end)

  it("have the licences of what they ship", function()
    local page, names = h.read(web.site .. "/licences.html"), {}
    h.contains(page, "Permission is hereby granted")
    for path in page:gmatch('href="%./(licences/[^"]+)"') do
      assert.truthy(h.read(web.site .. "/" .. path):lower():find("copyright"), path)
      names[#names + 1] = path:match("[^/]+$")
    end
    names = table.concat(names, " ")
    h.contains(names, "codemirror", "fonts-inter", "jetbrains", "vollkorn")
    h.contains(names, "emscripten", "lua5.4", "freetype", "harfbuzz", "icu", "dejavu", "noto", "busted")
  end)
end)
