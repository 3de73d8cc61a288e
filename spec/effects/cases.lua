-- Seeded cases of each effect, and of mixes of them, as trees of properties that CSS can say too.
local h = require("spec.support.helpers")
local png = require("tools.art.png")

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
  { "image", function(_, box) box.src = "picture.png" end },
  { "fade", function(random, box) box.opacity, box.layer = random { 0.4, 0.8 }, true end },
  { "turn", function(random, box) box.rotate, box.scale = random { 0, 20, 90, -135 }, random { 0.7, 1.25 } end },
  {
    "backdrop_blur",
    function(random, box)
      box.backdrop_blur, box.background = random { 2, 4, 8, 24 }, "#fff2"
      box.radius = box.radius or random { 0, 12 }
    end,
  },
}

local function named(names)
  local list = {}
  for _, effect in ipairs(EFFECTS) do
    list[#list + 1] = (", " .. names .. ","):find(", " .. effect[1] .. ",", 1, true) and effect or nil
  end
  return list
end

local GLASS = EFFECTS[#EFFECTS]
local ALL_BUT_GLASS = { table.unpack(EFFECTS, 1, #EFFECTS - 1) }
-- CSS applies a box's filters, blend and outer shadows to its backdrop too, or under it. Lunette's glass is apart.
local WITH_GLASS = named("mask, image mask, perspective, borders, inset shadow, percentages, fade, turn")
-- These make a group of all that is inside, both in CSS and in Lunette.
local GROUPS = named("blur, saturation, brightness, contrast, hue_rotate, blend, mask, image mask, fade")

local function place(left, top, width, height, box)
  box.position, box.left, box.top, box.width, box.height = "absolute", left, top, width, height
  return box
end

-- Returns their names.
local function apply(random, effects, box)
  local names = {}
  for i, effect in ipairs(effects) do
    names[i] = effect[1]
    effect[2](random, box)
  end
  return table.concat(names, ", ")
end

-- A box with the effects, over stripes. With `outer`, it is in a group that has those.
local function cell(random, index, effects, outer)
  local box = place(16, 20, 48, 40, { background = random(COLORS) })
  if random(3) > 1 then
    box[1] = place(-4, 6, 30, 14, { background = random(COLORS) })
    box[2] = place(18, 12, 20, 20, { background = random(COLORS), radius = 10 })
  end
  local name = apply(random, effects, box)
  if outer then
    box.left, box.top = 8, 12
    box = place(8, 8, 64, 64, { place(20, 0, 16, 64, { background = random(COLORS) }), box })
    name = ("%s, inside %s"):format(name, apply(random, outer, box))
  end
  local x, y = (index - 1) % cases.COLUMNS * cases.CELL, (index - 1) // cases.COLUMNS * cases.CELL
  local tree = place(x, y, cases.CELL, cases.CELL, {
    background = "#234",
    clip = true,
    place(0, 30, 80, 12, { background = "#da6" }),
    place(44, 0, 10, 80, { background = "#6ac" }),
    box,
  })
  return { name = ("case %d (%s)"):format(index, name), tree = tree }
end

local function some(random, effects, count)
  local list = {}
  for i = 1, count do
    list[i] = random(effects)
  end
  return list
end

-- Three of each effect, then mixes, mixes with glass, and effects inside others. Also gives the size of their sheet.
function cases.generate(seed)
  local random, list = h.random(seed), {}
  local function add(effects, outer) list[#list + 1] = cell(random, #list + 1, effects, outer) end
  for i = 1, 3 * #EFFECTS do
    add { EFFECTS[(i + 2) // 3] }
  end
  for _ = 1, 54 do
    add(some(random, ALL_BUT_GLASS, 1 + random(3)))
  end
  for _ = 1, 12 do
    add { random(WITH_GLASS), GLASS }
  end
  for _ = 1, 24 do
    add(some(random, ALL_BUT_GLASS, random(2)), { random(GROUPS) })
  end
  return list, cases.COLUMNS * cases.CELL, math.ceil(#list / cases.COLUMNS) * cases.CELL
end

-- Writes the images that the cases name into a scratch folder.
function cases.write_images(folder)
  local function mask(x, y) return math.max(0, math.min(255, 400 - (x - 15) ^ 2 - 2 * (y - 15) ^ 2)) // 1 | 0 end
  local function picture(x, y) return 8 * x << 24 | 8 * y << 16 | (x // 8 + y // 8) % 2 * 200 << 8 | 255 - 4 * y end
  folder:write("mask.png", png.encode(32, 32, mask))
  folder:write("picture.png", png.encode(32, 32, picture))
end

return cases
