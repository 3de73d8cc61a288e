-- The portrait of the host game's pause screen, and the strokes of a brush that mask it.
local svg = require("tools.art.svg")

local element, gradient, path, stroke = svg.element, svg.gradient, svg.path, svg.stroke

local WIDTH, HEIGHT = 300, 360
local INK = "#0a1226"

---@return string
local function colors()
  return element("defs", {
    gradient("radial", { id = "sky", cx = 0.5, cy = 0.36, r = 0.68, "#fff0c0", "#f4a950", "#b8484c", "#46265e" }),
    gradient("linear", { id = "steel", x1 = 0, y1 = 0, x2 = 0.6, y2 = 1, "#f6faff", "#b4c4de", "#66799f" }),
    gradient("linear", { id = "gold", x1 = 0, y1 = 0, x2 = 0.5, y2 = 1, "#fff2b8", "#f2b84b", "#a86a1c" }),
    gradient("linear", { id = "cloth", x1 = 0, y1 = 0, x2 = 0, y2 = 1, "#3f80ec", "#1c3f9a", "#101f52" }),
    gradient("linear", { id = "feather", x1 = 0, y1 = 0, x2 = 1, y2 = 1, "#ffffff", "#dfe9fa", "#8296c2" }),
    gradient("radial", { id = "glow", "#8fe6ffdd", "#4cc2ff55", "#4cc2ff00" }),
  })
end

---@param data string
---@param fill string
---@return string
local function plate(data, fill)
  return path(data, fill, { stroke = INK, stroke_width = 2, stroke_linejoin = "round" })
end

-- The left half. It ends a little past the middle, so that its mirror image leaves no seam.
---@return string
local function half()
  return element("g", {
    id = "half",
    plate("M152 226H104C56 240 18 280 2 362H152", "url(#cloth)"),
    plate("M152 246L96 250L82 362H152", "url(#steel)"),
    stroke("M98 336Q126 350 150 352", INK, 1.5, 0.5),
    plate("M24 306L16 340Q50 346 82 326L90 290Z", "url(#steel)"),
    plate("M30 282L18 316Q58 320 90 298L98 266Z", "url(#steel)"),
    plate("M108 232C70 220 32 240 20 290Q66 298 102 270Z", "url(#steel)"),
    plate("M22 280L19 292Q66 302 103 272L104 261Q68 288 22 280Z", "url(#gold)"),
    plate("M152 204H108Q92 220 96 240Q116 270 152 278", "url(#cloth)"),
    stroke("M101 228Q122 254 150 260M106 216Q122 238 150 245", "#9cc4ff", 1.6, 0.55),
    plate("M102 152C84 154 66 146 54 130C72 128 88 128 102 130Z", "url(#feather)"),
    plate("M102 142C74 138 50 120 40 92C62 104 84 108 102 118Z", "url(#feather)"),
    plate("M102 132C70 120 48 90 44 50C60 76 84 92 104 106Z", "url(#feather)"),
    plate("M102 124C78 100 66 66 72 26C80 60 94 80 110 98Z", "url(#feather)"),
    plate("M152 66C114 66 98 98 98 134L101 186C110 208 132 226 152 236", "url(#steel)"),
    stroke("M108 108C112 90 122 79 136 74", "#ffffff", 3, 0.8),
    path("M151 148L108 138L111 156L140 167L143 216L151 221Z", INK),
    stroke("M114 176L116 190M122 180L124 197M130 184L131 203", INK, 2.6, 0.85),
    plate("M152 130L97 116L96 131L152 145", "url(#gold)"),
    element("circle", { cx = 98, cy = 128, r = 9, fill = "url(#gold)", stroke = INK, stroke_width = 2 }),
  })
end

---@return string
local function knight()
  return svg.file(WIDTH, HEIGHT, {
    colors(),
    element("rect", { width = WIDTH, height = HEIGHT, fill = "url(#sky)" }),
    path(svg.rays(150, 132, 22, 320), "#ffffff", { opacity = 0.13 }),
    element("circle", {
      cx = 150, cy = 132, r = 106, fill = "none", stroke = "#fff6d8", stroke_width = 2, opacity = 0.6,
    }),
    half(),
    element("use", { href = "#half", transform = "matrix(-1 0 0 1 300 0)" }),
    -- The light comes from the left.
    path("M150 66C186 66 202 98 202 134L199 186L192 204Q208 220 204 233C240 222 270 246 281 292L298 362H150Z", INK, {
      opacity = 0.3,
    }),
    plate("M150 46L160 84L156 132L150 146L144 132L140 84Z", "url(#gold)"),
    plate("M150 284L157 304L176 311L157 318L150 340L143 318L124 311L143 304Z", "url(#gold)"),
    element("circle", { cx = 150, cy = 311, r = 5, fill = "#8fe6ff", stroke = INK, stroke_width = 1.5 }),
    element("ellipse", { cx = 128, cy = 153, rx = 22, ry = 14, fill = "url(#glow)" }),
    element("ellipse", { cx = 172, cy = 153, rx = 22, ry = 14, fill = "url(#glow)" }),
    path("M117 147L139 153L137 158L120 153ZM183 147L161 153L163 158L180 153Z", "#e6fbff"),
  })
end

-- Slanting strokes of uneven length, which together fill an oval.
---@return string
local function brush()
  local strokes = { transform = "translate(150 178) rotate(16)" }
  local state = 11
  local function random()
    state = (state * 1103515245 + 12345) % 2147483648
    return state / 2147483648
  end
  for x = -138, 138, 3 do
    local reach = 158 * (1 - math.abs(x / 141) ^ 2.6) ^ (1 / 2.2)
    local top, bottom = -reach - 22 * random() ^ 2 + 4, reach + 34 * random() ^ 2 - 18
    local width = math.abs(x) > 128 and 1 + 2 * random() or 4 + 5 * random()
    strokes[#strokes + 1] = stroke(("M%d %.0fV%.0f"):format(x, top, bottom), "#000", width)
  end
  return svg.file(WIDTH, HEIGHT, { element("g", strokes) })
end

return { knight = knight, brush = brush }
