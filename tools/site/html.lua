-- Writes and reads small pieces of HTML.
local html = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }
local CHARACTERS = { amp = "&", lt = "<", gt = ">", quot = '"' }

-- Strokes on a grid of 20 by 20.
local ICONS = {
  arrow = "M4 10h12M11 5l5 5-5 5",
  back = "M16 10H4M9 5l-5 5 5 5",
  bin = "M3.5 6h13M8 6V3.5h4V6M5.5 6l.75 10.5h7.5L14.5 6",
  code = "M7 6l-4 4 4 4M13 6l4 4-4 4",
  download = "M10 3v10M6 9l4 4 4-4M4 16.5h12",
  expand = "M3.5 8V3.5H8M12 3.5h4.5V8M16.5 12v4.5H12M8 16.5H3.5V12",
  file = "M5 3h6l4 4v10H5zM11 3v4h4",
  folder = "M3 5h5l2 2h7v9H3z",
  help = "M17.5 10a7.5 7.5 0 1 1-15 0 7.5 7.5 0 0 1 15 0zM7.9 8.1a2.1 2.1 0 1 1 3.1 1.9c-.6.3-1 .7-1 1.3M10 13.8v.1",
  inspect = "M7.5 16H3.5V3.5H16v4M9.5 9.5l8 3-3.5 1.5-1.5 3.5z",
  menu = "M3 5h14M3 10h14M3 15h14",
  moon = "M16.5 11.5a6.75 6.75 0 1 1-8-8 5.5 5.5 0 0 0 8 8z",
  pencil = "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  play = "M6.5 4l9.5 6-9.5 6z",
  plus = "M10 4v12M4 10h12",
  restart = "M4.2 7.5A6.25 6.25 0 1 1 4 11.8M3.5 3.5V8H8",
  search = "M14.5 9a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0zM13 13l4 4",
  share = "M10 12.5V3M6.5 6.5L10 3l3.5 3.5M4 11v5.5h12V11",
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
