-- Converts between colour codes, and hue, saturation and brightness.
local colors = {}

---Each is from 0 to 1.
---@class lunette.Color
---@field hue number
---@field saturation number
---@field brightness number
---@field alpha number

---@param code any
---@return string? same as "#rrggbbaa" in lower case, if it is a code
function colors.normalize(code)
  local digits = type(code) == "string" and code:lower():match("^#(%x+)$")
  if digits and #digits <= 4 then
    digits = digits:gsub(".", "%0%0")
  end
  if digits and (#digits == 6 or #digits == 8) then
    return "#" .. (digits .. "ff"):sub(1, 8)
  end
end

---@param code string as `normalize` gives it
---@param before lunette.Color has the hue for a grey, and the saturation for black
---@return lunette.Color
function colors.parse(code, before)
  local function channel(index)
    return tonumber(code:sub(2 * index, 2 * index + 1), 16) / 255
  end
  local red, green, blue = channel(1), channel(2), channel(3)
  local most = math.max(red, green, blue)
  local range = most - math.min(red, green, blue)
  local color = { hue = before.hue, saturation = before.saturation, brightness = most, alpha = channel(4) }
  if most > 0 then
    color.saturation = range / most
  end
  if range > 0 then
    local sixths = most == red and (green - blue) / range
      or most == green and 2 + (blue - red) / range
      or 4 + (red - green) / range
    color.hue = sixths / 6 % 1
  end
  return color
end

---@param hue number
---@param saturation number
---@param brightness number
---@param alpha? number
---@return string code with an alpha only if one is given
function colors.code(hue, saturation, brightness, alpha)
  local function byte(amount)
    return ("%02x"):format(math.floor(amount * 255 + 0.5))
  end
  -- Each channel is weakest for a third of the wheel, and ramps for a sixth on either side of that.
  local function channel(offset)
    local sixths = (offset + hue * 6) % 6
    return byte(brightness * (1 - saturation * math.max(math.min(sixths, 4 - sixths, 1), 0)))
  end
  return "#" .. channel(5) .. channel(3) .. channel(1) .. (alpha and byte(alpha) or "")
end

return colors
