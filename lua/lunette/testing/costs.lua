-- What a screen's mods cost.

---@class lunette.Screen
local Screen = {}

---What `screen:cost` gives.
---@class lunette.ModCost
---@field average_seconds number its time in a frame, over the last two to four seconds
---@field last_frame_seconds number its time in the last frame
---@field lua_bytes integer its Lua memory
---@field core_bytes integer what it makes the core hold, but for images
---@field texture_bytes integer its decoded images
---@field views integer how many views it has
---@field is_over_budget boolean it has been named in the log as slow, and has not recovered yet
---@field is_slowed boolean its timers and hooks run less often
---@field is_halted boolean it does not run until it is reloaded

---Tells what a mod costs, as `lun_get_mod_cost` does.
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
