-- Seeded cases of each effect, and of mixes of them, as trees of properties that CSS can say too.
local h = require("spec.support.helpers")

local cases = { CELL = 80, COLUMNS = 12 }

local COLORS = { "#e33", "#3b5", "#48f", "#fc3", "#fff", "#a4e", "#f80c", "#2dd8" }

local function between(random, least, most) return least + random(most - least + 1) - 1 end

local function gradient(random, colors)
  local stops = { random(colors), random(colors), random(colors) }
  stops.type = random { "linear", "radial", "conic" }
  stops.angle = stops.type ~= "radial" and random(360) or nil
  stops.center = stops.type ~= "linear" and { random { 0.3, 0.5 }, random { 0.5, 0.6 } } or nil
  return stops
end

local function shadow(random, inset)
  local x, y = between(random, -4, 4), between(random, -4, 4)
  return { x = x, y = y, blur = random(10), spread = random(3) - 1, color = random(COLORS), inset = inset }
end

-- Each gives a box one effect.
local EFFECTS = {
  { "blur", function(random, box) box.blur = random { 1, 2, 3.5, 5, 9, 20 } end },
  { "saturation", function(random, box) box.saturation = random { 0, 0.4, 2.5 } end },
  { "brightness", function(random, box) box.brightness = random { 0.4, 1.6 } end },
  { "contrast", function(random, box) box.contrast = random { 0.3, 1.8 } end },
  { "hue_rotate", function(random, box) box.hue_rotate = random(360) end },
  { "blend", function(random, box) box.blend = random { "add", "multiply", "screen" } end },
  { "mask", function(random, box) box.mask = gradient(random, { "#000", "#0000", "#0008" }) end },
  { "image mask", function(_, box) box.mask = "mask.png" end },
  {
    "perspective",
    function(random, box)
      box.rotate_x, box.rotate_y = between(random, -40, 40), between(random, -50, 50)
      box.perspective, box.pivot = random { 0, 100, 300 }, random { { 0.5, 0.5 }, { 0.3, 0.6 } }
    end,
  },
  {
    "borders",
    function(random, box)
      box.border_width, box.border_color = { random(6) - 1, random(6), random(9) - 1, random(4) }, random(COLORS)
      box.radius, box.clip = random { 0, 10, 16 }, random(2) == 1
    end,
  },
  { "shadows", function(random, box) box.shadow = { shadow(random, false), shadow(random, false) } end },
  { "inset shadow", function(random, box) box.shadow, box.radius = { shadow(random, true) }, random { 0, 10 } end },
  { "gradient", function(random, box) box.background = gradient(random, COLORS) end },
  {
    "percentages",
    function(random, box)
      box.radius, box.clip = random { "50%", "25%", { "60%", 4, "20%", 0 } }, random(2) == 1
      box.translate_x, box.translate_y = random { "25%", "-25%" }, random { "10%", 0 }
    end,
  },
  {
    "backdrop_blur",
    function(random, box)
      box.backdrop_blur, box.background, box.radius = random { 2, 4, 8 }, "#fff2", random { 0, 12 }
    end,
  },
}
-- Glass comes last, and is left out of the mixes: under a filter or a blend of its own, browsers disagree.
local MIXED_EFFECTS = #EFFECTS - 1

local function place(left, top, width, height, box)
  box.position, box.left, box.top, box.width, box.height = "absolute", left, top, width, height
  return box
end

local function cell(random, index, effects)
  local box = place(16, 20, 48, 40, { background = random(COLORS) })
  if random(3) > 1 then
    box[1] = place(-4, 6, 30, 14, { background = random(COLORS) })
    box[2] = place(18, 12, 20, 20, { background = random(COLORS), radius = 10 })
  end
  local names = {}
  for i, effect in ipairs(effects) do
    names[i] = effect[1]
    effect[2](random, box)
  end
  local x, y = (index - 1) % cases.COLUMNS * cases.CELL, (index - 1) // cases.COLUMNS * cases.CELL
  local tree = place(x, y, cases.CELL, cases.CELL, {
    background = "#234",
    clip = true,
    place(0, 30, 80, 12, { background = "#da6" }),
    place(44, 0, 10, 80, { background = "#6ac" }),
    box,
  })
  return { name = ("case %d (%s)"):format(index, table.concat(names, ", ")), tree = tree }
end

-- Four of each effect, and then as many mixes. Also gives the width and the height of their sheet.
function cases.generate(seed)
  local random, list = h.random(seed), {}
  for index = 1, 4 * #EFFECTS do
    list[index] = cell(random, index, { EFFECTS[(index + 3) // 4] })
  end
  for index = #list + 1, 2 * #list do
    local effects = {}
    for i = 1, 1 + random(3) do
      effects[i] = EFFECTS[random(MIXED_EFFECTS)]
    end
    list[index] = cell(random, index, effects)
  end
  return list, cases.COLUMNS * cases.CELL, math.ceil(#list / cases.COLUMNS) * cases.CELL
end

-- The pixels of mask.png, which is 32 a side.
function cases.mask_pixel(x, y) return math.max(0, math.min(255, 400 - (x - 15) ^ 2 - 2 * (y - 15) ^ 2)) // 1 | 0 end

return cases
