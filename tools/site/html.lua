-- Writes and reads small pieces of HTML.
local html = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }
local CHARACTERS = { amp = "&", lt = "<", gt = ">", quot = '"' }

-- Strokes on a grid of 20 by 20.
local ICONS = {
  arrow = "M4 10h12M11 5l5 5-5 5",
  code = "M7 6l-4 4 4 4M13 6l4 4-4 4",
  expand = "M3.5 8V3.5H8M12 3.5h4.5V8M16.5 12v4.5H12M8 16.5H3.5V12",
  file = "M5 3h6l4 4v10H5zM11 3v4h4",
  folder = "M3 5h5l2 2h7v9H3z",
  menu = "M3 5h14M3 10h14M3 15h14",
  moon = "M16.5 11.5a6.75 6.75 0 1 1-8-8 5.5 5.5 0 0 0 8 8z",
  play = "M6.5 4l9.5 6-9.5 6z",
  search = "M14.5 9a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0zM13 13l4 4",
  sun = "M13 10a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM10 2v2M10 16v2M2 10h2M16 10h2"
    .. "M4.3 4.3l1.4 1.4M14.3 14.3l1.4 1.4M4.3 15.7l1.4-1.4M14.3 5.7l1.4-1.4",
}

---@param text string
---@return string
function html.escape(text)
  return (text:gsub('[&<>"]', ENTITIES))
end

---The text that a reader sees. It knows the entities that `escape` and cmark write.
---@param markup string
---@return string
function html.text(markup)
  return (markup:gsub("<[^>]*>", ""):gsub("&(%a+);", CHARACTERS))
end

---Replaces each `{name}` with that value, which is HTML already.
---@param template string
---@param values table<string, string|number>
---@return string
function html.fill(template, values)
  return (template:gsub("{([%w_]+)}", function(name)
    return assert(values[name], "the template has no value for " .. name)
  end))
end

---@generic T
---@param list T[]
---@param write fun(item: T): string
---@return string
function html.each(list, write)
  local parts = {}
  for index, item in ipairs(list) do
    parts[index] = write(item)
  end
  return table.concat(parts, "\n")
end

---@param name string
---@return string
function html.icon(name)
  return ('<svg class="icon %s" viewBox="0 0 20 20" aria-hidden="true"><path d="%s"/></svg>'):format(name, ICONS[name])
end

return html
