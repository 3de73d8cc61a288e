-- A fish: a head that steers, and a spine that follows it.
local love = require("love")
local graphics = love.graphics

local GIRTHS = { 7, 9.5, 11, 11.8, 12, 11.8, 11.2, 10.4, 9.4, 8.3, 7.1, 5.9, 4.8, 3.8, 3, 2.4 }
local SPACING = 5
local WHITE, RED, GOLD, BLACK = { 0.97, 0.95, 0.9 }, { 0.93, 0.3, 0.14 }, { 0.98, 0.7, 0.2 }, { 0.14, 0.15, 0.2 }
local COATS = { { WHITE, RED }, { GOLD, WHITE }, { RED, WHITE }, { WHITE, BLACK }, { WHITE, RED }, { RED, BLACK } }

---@class Koi
---@field spine {x: number, y: number}[]
---@field heading number
---@field speed number
---@field age number
---@field size number
---@field coat number[][] the colours of its body and its patches
---@field patches integer[] places on the spine
local Koi = {}
Koi.__index = Koi

---@param x number
---@param y number
---@param random any LÖVE's RandomGenerator
---@return Koi
function Koi.new(x, y, random)
  local heading, size, spine = random:random() * 2 * math.pi, 0.9 + random:random() * 0.5, {}
  for i = 1, #GIRTHS do
    spine[i] = { x = x - math.cos(heading) * SPACING * size * i, y = y - math.sin(heading) * SPACING * size * i }
  end
  return setmetatable({
    spine = spine, heading = heading, size = size, speed = 40, age = random:random() * 100,
    coat = COATS[random:random(#COATS)], patches = { random:random(2, 3), random:random(5, 7), random:random(9, 11) },
  }, Koi)
end

---@param point {x: number, y: number}
---@return number
function Koi:distance_to(point)
  return math.sqrt((point.x - self.spine[1].x) ^ 2 + (point.y - self.spine[1].y) ^ 2)
end

---@param dt number
---@param goal {x: number, y: number}
---@param is_hungry boolean
function Koi:swim(dt, goal, is_hungry)
  local head = self.spine[1]
  self.speed = self.speed + ((is_hungry and 120 or 42) - self.speed) * dt * 2
  self.age = self.age + dt * self.speed / 42
  local side = math.cos(self.heading) * (goal.y - head.y) - math.sin(self.heading) * (goal.x - head.x)
  local turn = side / math.max(self:distance_to(goal), 1) * (is_hungry and 7 or 0.7)
  self.heading = self.heading + (turn + math.sin(self.age * 3) * 0.9) * dt
  head.x = head.x + math.cos(self.heading) * self.speed * dt
  head.y = head.y + math.sin(self.heading) * self.speed * dt
  for i = 2, #self.spine do
    local ahead, joint = self.spine[i - 1], self.spine[i]
    local dx, dy = joint.x - ahead.x, joint.y - ahead.y
    local stretch = SPACING * self.size / math.sqrt(dx * dx + dy * dy)
    joint.x, joint.y = ahead.x + dx * stretch, ahead.y + dy * stretch
  end
end

-- Draws an ellipse at a joint of the spine, turned by `angle` from the way to the tail, and `offset` along that.
function Koi:draw_part(index, angle, offset, length, width)
  local joint, ahead = self.spine[index], self.spine[index - 1]
  local dx, dy = (joint.x - ahead.x) / SPACING, (joint.y - ahead.y) / SPACING
  graphics.push()
  graphics.applyTransform(love.math.newTransform():setMatrix(dx, -dy, 0, joint.x, dy, dx, 0, joint.y,
    0, 0, 1, 0, 0, 0, 0, 1))
  graphics.rotate(angle)
  graphics.ellipse("fill", offset, 0, length, width, 20)
  graphics.pop()
end

function Koi:draw_body()
  for i, joint in ipairs(self.spine) do
    graphics.circle("fill", joint.x, joint.y, GIRTHS[i] * self.size, 24)
    if i > #self.spine / 2 then self:draw_part(i, 0, -SPACING / 2, math.max(GIRTHS[i], SPACING * 1.6), GIRTHS[i]) end
  end
end

function Koi:draw()
  local body, patch = self.coat[1], self.coat[2]
  local beat = math.sin(self.age * 3) * 0.2
  graphics.setColor(body[1], body[2], body[3], 0.6)
  for side = -1, 1, 2 do
    self:draw_part(4, side * (1.05 + beat), 15, 11, 5)
    self:draw_part(10, side * 0.7, 11, 7, 3)
    self:draw_part(#self.spine, side * 0.35 + beat, 11, 13, 4.5)
  end
  graphics.setColor(body)
  self:draw_body()
  graphics.setColor(patch)
  for i, index in ipairs(self.patches) do
    self:draw_part(index, i % 2 - 0.5, 1, GIRTHS[index] * 0.85, GIRTHS[index] * 0.65)
  end
  graphics.setColor(BLACK)
  for side = -1, 1, 2 do
    self:draw_part(2, side * 2.3, 8.6, 1.3, 1.3)
  end
end

return Koi
