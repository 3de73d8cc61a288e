-- Writes the cases of cases.lua as a page of HTML.
local BLENDS = { add = "plus-lighter", multiply = "multiply", screen = "screen" }

local function length(value) return type(value) == "string" and value or value .. "px" end

local function each(values, format, separator)
  local parts = {}
  for i, value in ipairs(type(values) == "table" and values or { values }) do
    parts[i] = format(value)
  end
  return table.concat(parts, separator or " ")
end

local function percent(share) return share * 100 .. "%" end

local function fill(value)
  if type(value) == "string" then
    return value:sub(1, 1) == "#" and value or ("url(%s) 0 0 / 100%% 100%%"):format(value)
  end
  local shape = ("%sdeg"):format(value.angle)
  if value.type == "radial" then
    shape = "50% 50% at " .. each(value.center, percent)
  elseif value.type == "conic" then
    shape = ("from %s at %s"):format(shape, each(value.center, percent))
  end
  return ("%s-gradient(%s, %s) border-box"):format(value.type, shape, table.concat(value, ", "))
end

local function shadow(s)
  return ("%s %s %s"):format(s.inset and "inset" or "", each({ s.x, s.y, s.blur, s.spread }, length), s.color)
end

local function style(box)
  local rules, filters = {}, {}
  local function add(list, value, format, convert)
    list[#list + 1] = value and format:format(convert and convert(value) or value) or nil
  end
  for _, name in ipairs { "left", "top", "width", "height" } do
    add(rules, box[name], name .. ": %spx")
  end
  local image = box.src and fill(box.src) .. " no-repeat padding-box, " or ""
  add(rules, box.background and image .. fill(box.background), "background: %s")
  add(rules, box.opacity, "opacity: %s")
  add(rules, box.rotate, "rotate: %sdeg")
  add(rules, box.scale, "scale: %s")
  add(rules, box.mask, "mask: %s", fill)
  add(rules, box.clip, "overflow: clip")
  add(rules, box.border_width, "border-width: %s", function(sides) return each(sides, length) end)
  add(rules, box.border_color, "border-color: %s")
  add(rules, box.radius, "border-radius: %s", function(corners) return each(corners, length) end)
  add(rules, box.shadow, "box-shadow: %s", function(list) return each(list, shadow, ", ") end)
  add(rules, BLENDS[box.blend], "mix-blend-mode: %s")
  add(rules, box.backdrop_blur, "backdrop-filter: blur(%spx)")
  add(rules, box.translate_x, "translate: %s", function(x) return each({ x, box.translate_y }, length) end)
  if box.rotate_x then
    local eye = box.perspective > 0 and length(box.perspective) or "none"
    local turns = ("rotateX(%sdeg) rotateY(%sdeg)"):format(box.rotate_x, box.rotate_y)
    add(rules, ("perspective(%s) %s"):format(eye, turns), "transform: %s")
    add(rules, each(box.pivot, percent), "transform-origin: %s")
  end
  add(filters, box.saturation, "saturate(%s)")
  add(filters, box.brightness, "brightness(%s)")
  add(filters, box.contrast, "contrast(%s)")
  add(filters, box.hue_rotate, "hue-rotate(%sdeg)")
  add(filters, box.blur, "blur(%spx)")
  add(rules, filters[1] and table.concat(filters, " "), "filter: %s")
  return table.concat(rules, "; ")
end

local function element(box) return ('<div style="%s">%s</div>'):format(style(box), each(box, element, "")) end

return function(cases)
  return "<!doctype html><style>div { position: absolute; box-sizing: border-box; border: 0 solid }</style>\n"
    .. each(cases, function(case) return element(case.tree) end, "\n")
end
