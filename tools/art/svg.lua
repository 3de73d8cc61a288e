-- Writes the elements of SVG files, for the demos' art.
local svg = {}

---@param name string
---@param attributes table<string|integer, string|number> an underscore stands for a hyphen; children go by position
---@return string
function svg.element(name, attributes)
  local parts = {}
  for key, value in pairs(attributes) do
    if type(key) == "string" then
      local text = type(value) == "number" and ("%.4g"):format(value) or value
      parts[#parts + 1] = (' %s="%s"'):format(key:gsub("_", "-"), text)
    end
  end
  table.sort(parts)
  local opening = "<" .. name .. table.concat(parts)
  if #attributes == 0 then
    return opening .. "/>"
  end
  return ("%s>\n%s\n</%s>"):format(opening, table.concat(attributes, "\n"), name)
end

---@param width number
---@param height number
---@param children table
---@return string
function svg.file(width, height, children)
  children.xmlns, children.viewBox = "http://www.w3.org/2000/svg", ("0 0 %d %d"):format(width, height)
  return svg.element("svg", children) .. "\n"
end

---@param data string
---@param fill string
---@param attributes? table
---@return string
function svg.path(data, fill, attributes)
  attributes = attributes or {}
  attributes.d, attributes.fill = data, fill
  return svg.element("path", attributes)
end

---@param data string
---@param color string
---@param width number
---@param opacity? number
---@return string
function svg.stroke(data, color, width, opacity)
  return svg.path(data, "none", {
    stroke = color, stroke_width = width, stroke_linecap = "round", stroke_linejoin = "round", opacity = opacity,
  })
end

---@param kind "linear"|"radial"
---@param attributes table its id and its shape, and by position its evenly spread colours as #rrggbb or #rrggbbaa
---@return string
function svg.gradient(kind, attributes)
  for i, color in ipairs(attributes) do
    local alpha = #color > 7 and tonumber(color:sub(8), 16) / 255 or nil
    local stop = { offset = (i - 1) / (#attributes - 1), stop_color = color:sub(1, 7), stop_opacity = alpha }
    attributes[i] = svg.element("stop", stop)
  end
  return svg.element(kind .. "Gradient", attributes)
end

---Path data of wedges around a point.
---@param x number
---@param y number
---@param count integer
---@param length number
---@return string
function svg.rays(x, y, count, length)
  local wedges = {}
  for i = 1, count do
    local from = i * 2 * math.pi / count
    local to = from + (0.3 + i * 7 % 4 * 0.08) * 2 * math.pi / count
    local x1, y1, x2, y2 = math.cos(from), math.sin(from), math.cos(to), math.sin(to)
    wedges[i] = ("M%d %dl%.0f %.0fl%.0f %.0fz"):format(
      x, y, length * x1, length * y1, length * (x2 - x1), length * (y2 - y1))
  end
  return table.concat(wedges)
end

return svg
