-- What the screens share. Each is measured twice: in use, and with the variant `open`, being opened and closed.
local ui = require("lunette")

local common = {}

---@param k integer
---@return integer[] rectangle in icons.png
function common.icon(k)
  return { k % 8 * 32, k % 64 // 8 * 32, 32, 32 }
end

---@param words string[]
---@param k integer
---@return string
function common.pick(words, k)
  return words[k % #words + 1]
end

---Has the driver play the player's part before the next frame.
---@param deed "move"|"down"|"up"|"wheel"|"action"|"hold"|"release"|"text"|"erase"
---@param ... any x and y, with the notches of a wheel; an action and a player; or a text
function common.input(deed, ...)
  ui.emit("input", deed, ...)
end

---@param view any
---@return number x, number y
function common.middle(view)
  local x, y, width, height = view:rect()
  return x + width / 2, y + height / 2
end

---@class bench.Screen
---@field language string
---@field font? string
---@field open fun(): any gives a menu or an overlay
---@field step fun(frame: integer, opened: any) is called with 0, 1, 2...

---@param screen bench.Screen
function common.play(screen)
  ui.set_language(screen.language)
  ui.theme { styles = { canvas = { font = screen.font } } }
  local is_cycled = ui.data.variant == "open"
  local opened = not is_cycled and screen.open()
  local frame = -2
  ui.on("frame", function()
    frame = frame + 1
    if frame < 0 then
      return
    elseif not is_cycled then
      screen.step(frame, opened)
    elseif frame % 2 == 0 then
      opened = screen.open()
    else
      opened:close()
    end
  end)
end

return common
