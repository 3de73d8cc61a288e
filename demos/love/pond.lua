-- The game: water, lilies, koi and their food. It knows nothing of Lunette.
local love = require("love")
local Koi = require("koi")
local graphics = love.graphics

local pond = { WIDTH = 960, HEIGHT = 540, eaten = 0 }

local MOST_KOI, RIPPLE_SECONDS = 20, 1.6
-- Each has x, y, a radius, an angle, and whether it is in flower.
local LILIES = {
  { 850, 90, 54, 2.4, true }, { 762, 52, 32, 0.6 }, { 905, 185, 30, 4 },
  { 70, 470, 50, 5.6, true }, { 158, 505, 32, 3.6 }, { 610, 478, 36, 4.4 }, { 672, 506, 22, 1 }, { 50, 48, 34, 1 },
}

local water = graphics.newShader [[
  uniform float seconds;
  vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    vec2 place = pixel / love_ScreenSize.xy;
    vec2 wave = pixel / love_ScreenSize.y * 11.0;
    wave += 0.7 * sin(wave.yx * 1.3 + seconds * 0.5);
    wave += 0.35 * sin(wave.yx * 2.1 - seconds * 0.7);
    float glint = pow(1.0 - abs(sin(wave.x) + sin(wave.y)) * 0.5, 9.0);
    float depth = length(place - vec2(0.6, 0.45));
    return vec4(mix(vec3(0.07, 0.42, 0.42), vec3(0.02, 0.15, 0.21), depth * 1.3) + glint * 0.035, 1.0);
  }
]]

local random = love.math.newRandomGenerator(11)
local school, pellets, ripples, seconds = {}, {}, {}, 0

-- From the pond's units to the window's, which it covers.
local function view()
  local width, height = graphics.getDimensions()
  local scale = math.max(width / pond.WIDTH, height / pond.HEIGHT)
  return love.math.newTransform(width / 2, height / 2, 0, scale, scale, pond.WIDTH / 2, pond.HEIGHT / 2)
end

---@param count any from a script, so it is checked
function pond.stock(count)
  for i = 1, MOST_KOI do
    if i <= (tonumber(count) or 0) then
      school[i] = school[i] or Koi.new(random:random(420, 860), random:random(80, 460), random)
    else
      school[i] = nil
    end
  end
end

---@param window_x number
---@param window_y number
function pond.feed(window_x, window_y)
  local x, y = view():inverseTransformPoint(window_x, window_y)
  table.insert(ripples, { x = x, y = y, born = seconds })
  for _ = 1, 3 do
    pellets[{ x = x + random:random(-16, 16), y = y + random:random(-16, 16) }] = true
  end
end

---@param koi Koi
local function nearest_pellet(koi)
  local nearest
  for pellet in pairs(pellets) do
    if not nearest or koi:distance_to(pellet) < koi:distance_to(nearest) then nearest = pellet end
  end
  return nearest
end

---@param dt number
function pond.update(dt)
  dt = math.min(dt, 0.1)
  seconds = seconds + dt
  for i, koi in ipairs(school) do
    local pellet = nearest_pellet(koi)
    local stroll = { x = 560 + 330 * math.cos(seconds * 0.11 + i * 2.4), y = 270 + 200 * math.sin(seconds * 0.17 + i) }
    koi:swim(dt, pellet or stroll, pellet ~= nil)
    if pellet and koi:distance_to(pellet) < 14 then
      pellets[pellet] = nil
      pond.eaten = pond.eaten + 1
      table.insert(ripples, { x = pellet.x, y = pellet.y, born = seconds })
    end
  end
  while ripples[1] and seconds - ripples[1].born > RIPPLE_SECONDS do
    table.remove(ripples, 1)
  end
end

local function draw_flower()
  for layer, color in ipairs { { 0.93, 0.55, 0.68 }, { 1, 0.8, 0.86 } } do
    graphics.setColor(color)
    graphics.rotate(math.pi / 8)
    for _ = 1, 8 do
      graphics.rotate(math.pi / 4)
      graphics.ellipse("fill", 19 - layer * 5, 0, 15 - layer * 3, 7 - layer, 20)
    end
  end
  graphics.setColor(1, 0.8, 0.2)
  graphics.circle("fill", 0, 0, 5.5, 16)
end

local function draw_lily(x, y, radius, angle, is_in_flower)
  graphics.push()
  graphics.translate(x, y)
  graphics.setColor(0, 0.05, 0.1, 0.25)
  graphics.circle("fill", 9, 13, radius, 48)
  graphics.rotate(angle + math.sin(seconds * 0.4 + x) * 0.08)
  graphics.setColor(0.2, 0.6, 0.4)
  graphics.arc("fill", 0, 0, radius, 0.2, 2 * math.pi - 0.2, 48)
  graphics.setColor(0.33, 0.7, 0.47)
  for vein = 1, 9 do
    graphics.line(0, 0, math.cos(vein * math.pi / 5) * radius * 0.85, math.sin(vein * math.pi / 5) * radius * 0.85)
  end
  if is_in_flower then draw_flower() end
  graphics.pop()
end

local function draw_surface()
  for _, ripple in ipairs(ripples) do
    local age = (seconds - ripple.born) / RIPPLE_SECONDS
    graphics.setColor(0.85, 1, 1, 0.5 * (1 - age))
    graphics.circle("line", ripple.x, ripple.y, 70 * math.sqrt(age), 48)
    graphics.circle("line", ripple.x, ripple.y, 45 * age, 48)
  end
  graphics.setColor(0.9, 0.72, 0.45)
  for pellet in pairs(pellets) do
    graphics.circle("fill", pellet.x, pellet.y, 3.5, 12)
  end
  for _, lily in ipairs(LILIES) do
    draw_lily(lily[1], lily[2], lily[3], lily[4], lily[5])
  end
end

function pond.draw()
  water:send("seconds", seconds)
  graphics.setShader(water)
  graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  graphics.setShader()

  graphics.push("all")
  graphics.applyTransform(view())
  graphics.translate(10, 16)
  graphics.setColor(0, 0.05, 0.1, 0.09)
  for _, koi in ipairs(school) do
    koi:draw_body()
  end
  graphics.translate(-10, -16)
  for _, koi in ipairs(school) do
    koi:draw()
  end
  draw_surface()
  graphics.pop()
end

return pond
