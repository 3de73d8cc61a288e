-- Draws the art of the host game's pause screen. From the root of the repository: lua5.4 tools/art/host_game.lua
local portrait = require("tools.art.portrait")
local svg = require("tools.art.svg")

local element, gradient, path, stroke = svg.element, svg.gradient, svg.path, svg.stroke

-- Strokes in a square of 24.
local GLYPHS = {
  resume = "M7 4.5L19.5 12L7 19.5Z",
  restart = "M4.5 12A7.5 7.5 0 1 0 7.2 6.2L4.5 8.6M4.5 3.8V8.6H9.3",
  quit = "M10 4H5V20H10M10 12H20M16 8L20 12L16 16",
  potion = "M9 3H15M10 3V8.6A6.5 6.5 0 1 0 14 8.6V3M6 14.5Q9 12.8 12 14.5T18 14.5",
  lock = "M6 11H18V20H6ZM8.5 11V8A3.5 3.5 0 0 1 15.5 8V11M12 14.5V16.5",
  sword = "M20 4L19.4 8.2L11 15.6L8.4 13L15.8 4.6ZM6 11.5L12.5 18M9.2 14.8L4.5 19.5",
  shield = "M12 3L19.5 6V12Q19.5 18 12 21.5Q4.5 18 4.5 12V6ZM8.8 12L11.2 14.4L15.4 9.6",
  flame = "M12 2.5C13 8 18.5 9.5 18.5 15A6.5 6.5 0 0 1 5.5 15Q5.5 11.5 8 9Q8.6 11.5 10.2 12Q9.6 6.5 12 2.5Z",
  banner = "M6 21V3M6 4.5H19L15.8 9L19 13.5H6",
  star = "M12 3L14.7 9L21 9.7L16.3 14.1L17.6 20.5L12 17.3L6.4 20.5L7.7 14.1L3 9.7L9.3 9Z",
  crown = "M5 17L3.5 7L8.5 11L12 4.5L15.5 11L20.5 7L19 17ZM5.5 20.3H18.5",
}

-- The light and the dark of each medal's enamel.
local MEDALS = {
  sword = { "#ff8a70", "#a01f3a" },
  shield = { "#6fc0ff", "#1c3f9a" },
  flame = { "#ffc65a", "#c2410c" },
  banner = { "#6fe6a8", "#0f6a52" },
  star = { "#d0a0ff", "#5324a8" },
  crown = { "#ffe27a", "#a8600c" },
}

---@param name string
---@return string
local function icon(name)
  return svg.file(24, 24, { stroke(GLYPHS[name], "currentColor", 1.9) })
end

---@param name string
---@return string
local function medal(name)
  local HEXAGON = "M32 3L57 17.5V46.5L32 61L7 46.5V17.5Z"
  local INNER = "M32 7.5L53 19.8V44.2L32 56.5L11 44.2V19.8Z"
  return svg.file(64, 64, {
    gradient("linear", { id = "rim", x2 = 0.4, y2 = 1, "#fff2b8", "#e0a53c", "#8a5414" }),
    gradient("linear", { id = "enamel", x2 = 0.3, y2 = 1, table.unpack(MEDALS[name]) }),
    path(HEXAGON, "url(#rim)", { stroke = "url(#rim)", stroke_width = 3, stroke_linejoin = "round" }),
    path(INNER, "url(#enamel)", { stroke = "#2a1606", stroke_opacity = 0.6 }),
    path("M32 7.5L53 19.8V24Q30 26 11 38V19.8Z", "#ffffff", { opacity = 0.16 }),
    element("g", { transform = "translate(17 18) scale(1.25)", stroke(GLYPHS[name], "#000000", 2.4, 0.3) }),
    element("g", { transform = "translate(17 16.8) scale(1.25)", stroke(GLYPHS[name], "#ffffff", 1.9) }),
  })
end

---@param x number
---@param y number
---@param size number
---@return string path data
local function sparkle(x, y, size)
  local data = "M%d %dq0 %d %d %dq%d 0 %d %dq0 %d %d %dq%d 0 %d %dz"
  return data:format(x, y - size, size, size, size, -size, -size, size, -size, -size, -size, size, size, -size)
end

---The picture on a spell's card: an emblem over the island.
---@param sky string[] from its middle outwards
---@param emblem string
---@return string
local function spell(sky, emblem)
  local SHORE = "M0 164L12 161L18 142L24 158L31 147L37 160Q100 146 158 160"
    .. "L165 144L171 157L179 136L187 161L200 164V180H0Z"
  return svg.file(200, 180, {
    gradient("radial", { id = "sky", cy = 0.45, r = 0.75, table.unpack(sky) }),
    gradient("linear", { id = "emblem", x2 = 0.2, y2 = 1, "#ffffff", "#fffbe6", sky[1] }),
    element("rect", { width = 200, height = 180, fill = "url(#sky)" }),
    path(svg.rays(100, 80, 16, 180), "#ffffff", { opacity = 0.12 }),
    path("M0 150L22 132L40 142L66 124L92 146L128 128L150 140L176 120L200 138V180H0Z", sky[4], { opacity = 0.6 }),
    path(SHORE, sky[4]),
    path(sparkle(28, 84, 7) .. sparkle(162, 34, 9) .. sparkle(168, 104, 6) .. sparkle(58, 116, 5), "#ffffff"),
    stroke(emblem, "#ffffff", 16, 0.12),
    stroke(emblem, "#ffffff", 8, 0.25),
    path(emblem, "url(#emblem)", { stroke = sky[3], stroke_width = 1.5, stroke_linejoin = "round" }),
  })
end

---@param name string
---@param content string
local function save(name, content)
  local file <close> = assert(io.open("demos/host_game/" .. name .. ".svg", "wb"))
  file:write(content)
end

local BOLT = "M104 14H134L112 62H136L80 154L96 88H70Z"
local CROSS = "M84 32H116V66H150V98H116V132H84V98H50V66H84Z"

for _, name in ipairs { "resume", "restart", "quit", "lock" } do
  save("ui/game/art/" .. name, icon(name))
end
for name in pairs(MEDALS) do
  save("ui/game/art/" .. name, medal(name))
end
save("ui/game/art/smite", spell({ "#ffd98a", "#a65ad0", "#35237a", "#120c30" }, BOLT))
save("ui/game/art/mend", spell({ "#d2ffc0", "#34b890", "#0f5a66", "#06222e" }, CROSS))
save("ui/game/art/knight", portrait.knight())
save("ui/game/art/brush", portrait.brush())
save("mods/supplies/potion", icon("potion"))
