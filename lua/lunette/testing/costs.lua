-- What a screen's mods cost.

---@class lunette.Screen
local Screen = {}

---@class lunette.ModCost
---@field average_seconds number a frame, over the last two to four seconds
---@field last_frame_seconds number
---@field lua_bytes integer
---@field core_bytes integer
---@field texture_bytes integer
---@field views integer
---@field is_over_budget boolean
---@field is_slowed boolean
---@field is_halted boolean

---Tells what a mod costs, as `lun_mod_cost` does.
---@param id string a mod's
---@return lunette.ModCost
function Screen:cost(id)
  return self.native:cost(id)
end

---Adds simulated time to the cost of the mod that is running. Call it from a function of the host's.
---@param seconds number
function Screen:spend(seconds)
  self.native:spend(seconds)
end

return Screen
