-- Joins the guide and the references: a name leads to its entry, and an entry to where the guide teaches it.
local html = require("tools.site.html")
local markdown = require("tools.site.markdown")

local REFERENCES = { ["docs/reference-lua.md"] = true, ["docs/reference-c.md"] = true }
local NOT_GUIDE = { ["CHANGELOG.md"] = true, ["docs/properties.md"] = true, ["docs/performance.md"] = true }
local MOST_LESSONS = 3

local api = {}

---@param document site.Document
---@return boolean
function api.is_reference(document)
  return REFERENCES[document.path] == true
end

---The address of each function and type in the references, by its name.
---@param contents site.Contents
---@return table<string, string>
function api.entries(contents)
  local entries = {}
  for _, chapter in ipairs(contents.chapters) do
    for _, heading in ipairs(api.is_reference(chapter.document) and chapter.document.headings or {}) do
      if heading.level == 3 and heading.text:find("[_.:]") then
        entries[heading.text] = entries[heading.text] or chapter.address .. "#" .. heading.anchor
      end
    end
  end
  return entries
end

---@class site.Lesson
---@field link string HTML
---@field score integer
---@field order integer in the manual

---A section teaches a name that its sentences mention, and the more so if its example uses it too.
---@param contents site.Contents
---@return table<string, site.Lesson[]> lessons by name, the best first
function api.lessons(contents)
  local lessons, order = {}, 0
  for _, chapter in ipairs(contents.chapters) do
    local document = chapter.document
    local is_guide = not api.is_reference(document) and not NOT_GUIDE[document.path]
    for _, section in ipairs(is_guide and markdown.sections(document) or {}) do
      local title = section.anchor == "" and document.title or document.title .. " › " .. section.heading
      local address = chapter.address .. (section.anchor == "" and "" or "#" .. section.anchor)
      local link = ('<a href="%s">%s</a>'):format(address, html.escape(title))
      local code = section.body:match("<pre.*</pre>") or ""
      local scores = {}
      for name in section.body:gmatch("<code>([%w_.:]+)") do
        scores[name] = (scores[name] or code:find(name, 1, true) and 2 or 0) + 1
      end
      order = order + 1
      for name, score in pairs(scores) do
        lessons[name] = lessons[name] or {}
        table.insert(lessons[name], { link = link, score = score, order = order })
      end
    end
  end
  for _, list in pairs(lessons) do
    table.sort(list, function(a, b)
      return a.score > b.score or (a.score == b.score and a.order < b.order)
    end)
  end
  return lessons
end

---Ends each entry of a reference with links to its lessons.
---@param body string
---@param lessons table<string, site.Lesson[]>
---@return string
function api.add_lessons(body, lessons)
  local parts, start = {}, 1
  for name, after in body:gmatch('<h3 id="[^"]*">([^<]*)()') do
    if lessons[name] then
      local finish = body:find("<h%d ", after) or #body + 1
      local links = html.each({ table.unpack(lessons[name], 1, MOST_LESSONS) }, function(lesson)
        return lesson.link
      end)
      table.insert(parts, body:sub(start, finish - 1))
      table.insert(parts, ('<p class="lessons"><span>In the guide</span>\n%s</p>\n'):format(links))
      start = finish
    end
  end
  return table.concat(parts) .. body:sub(start)
end

return api
