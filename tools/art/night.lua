-- The demo's backdrop: a camp under mountains, at night.

local night = { width = 320, height = 180 }

local FIRE_X, FIRE_Y = 214, 158
local DITHER = { 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }

---@param x integer
---@param y integer
---@return number from 0 to 1
local function noise(x, y)
  local bits = (x * 374761393 + y * 668265263) * 1274126177
  return ((bits ~ bits >> 29) * 2246822519 >> 20 & 0xffff) / 0xffff
end

---@param from integer
---@param to integer
---@param share number
---@return integer 0xRRGGBB
local function mix(from, to, share)
  local color = 0
  share = math.max(0, math.min(1, share))
  for shift = 0, 16, 8 do
    color = color | math.floor((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share) << shift
  end
  return color
end

-- Rounds to one of a few steps, in a pattern that stands for the shades between them.
---@return number
local function stepped(share, steps, x, y)
  return math.floor(share * steps + DITHER[y % 4 * 4 + x % 4 + 1] / 16) / steps
end

---@return number height of a ridge at x, from 0 to 1
local function ridge(x, seed, period)
  local height, weight = 0, 0.6
  for _ = 1, 4 do
    local cell, within = x // period, x % period / period
    height = height + weight * (noise(cell, seed + period) * (1 - within) + noise(cell + 1, seed + period) * within)
    period, weight = period // 2, weight * 0.42
  end
  return height
end

---@return integer
local function sky(x, y)
  local share = stepped(y / 125, 14, x, y)
  local color = share < 0.6 and mix(0x090c20, 0x262a5c, share / 0.6) or mix(0x262a5c, 0x8a4f78, (share - 0.6) / 0.4)
  local moon = math.sqrt((x - 252) ^ 2 + (y - 38) ^ 2)
  if moon < 13 then
    local crater = (x - 248) ^ 2 + (y - 35) ^ 2 < 9
      or (x - 256) ^ 2 + (y - 43) ^ 2 < 6
      or (x - 257) ^ 2 + (y - 33) ^ 2 < 3
    return crater and 0xd9d2bd or 0xf7f1da
  end
  color = mix(color, 0x8f9bdc, stepped(math.max(0, 1 - moon / 44) ^ 2 * 0.7, 12, x, y))
  return noise(x, y) > 0.993 and y < 95 and mix(color, 0xffffff, noise(y, x) * (1 - y / 110)) or color
end

---@return boolean
local function in_pines(x, y, ground, spacing, tallest)
  for tree = x // spacing - 2, x // spacing + 2 do
    local height = tallest * (0.55 + 0.45 * noise(tree, tallest))
    local down, centre = y - math.floor(ground - height), tree * spacing + math.floor(noise(tree, spacing) * spacing)
    if down >= 0 and math.abs(x - centre) <= down * 0.2 + down % 5 * 0.45 then
      return true
    end
  end
  return y >= ground
end

---@return integer?
local function tent(x, y)
  local down, across = y - 128, x - 258
  if down < 0 or down > 31 then
    return nil
  elseif math.abs(across) <= down * 0.62 then
    local door = down > 9 and math.abs(across) <= (down - 9) * 0.3
    return door and 0x1d1220 or across < 0 and 0xd08a4e or 0xa5643f
  end
  return across > 0 and across <= 26 + down * 0.55 and down < 31 - (across - 19) * 0.12 and 0x54384a or nil
end

---@return integer?
local function fire(x, y)
  local across, up = x - FIRE_X, FIRE_Y - y
  local width = 6.4 * (1 - (up / 17) ^ 1.5) * math.min(1, 0.65 + up / 8)
  local heat = width - math.abs(across + math.sin(up * 0.55) * up * 0.1)
  if up >= 0 and up < 17 and heat > 0 then
    return heat > 4 and 0xfff3c4 or heat > 2 and 0xffc14d or 0xf2692e
  elseif up < 0 and up > -4 and math.abs(across) < 8 - up then
    return (x + y * 2) % 7 < 2 and 0x3a2118 or 0x7a4526
  end
  return up > 14 and up < 40 and math.abs(across) < 7 and noise(x, y + 5) > 0.975 and 0xffb347 or nil
end

---@return integer
local function land(x, y)
  local ground = 146 + math.floor(ridge(x, 9, 80) * 6)
  if y >= ground then
    local glow = 1 - math.sqrt((x - FIRE_X) ^ 2 + ((y - FIRE_Y - 2) * 3.4) ^ 2) / 78
    local grass = noise(x // 2, y) > 0.93 and 0x15222c or 0x0e1622
    return mix(grass, 0xd9823a, stepped(math.max(0, glow) ^ 2, 9, x, y))
  elseif in_pines(x, y, 149, 13, 40) then
    return 0x0c1120
  elseif in_pines(x, y, 140, 7, 24) then
    return 0x171c3a
  elseif y > 135 - ridge(x, 3, 56) * 46 then
    return mix(0x1b1d40, 0x2c2650, stepped((y - 100) / 36, 4, x, y))
  end
  local peak = 128 - ridge(x, 14, 64) * 72
  if y > peak then
    local snow = y < peak + (88 - peak) * (0.35 + ridge(x, 5, 8) * 0.6)
    return snow and 0x7d7cb2 or mix(0x24274f, 0x453566, stepped((y - 80) / 45, 5, x, y))
  end
  return sky(x, y)
end

---@param x integer
---@param y integer
---@return integer 0xRRGGBBAA
function night.color_at(x, y)
  return (fire(x, y) or tent(x, y) or land(x, y)) << 8 | 0xff
end

return night
