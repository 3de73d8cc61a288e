-- Loading, reloading and unloading a screen's mods.
local check_options = require("lunette.testing.options").check

---@class lunette.Screen
local Screen = {}

---@class lunette.ModOptions
---@field id? string in place of the one in its mod.json, or the name of its folder or file
---@field trusted? boolean it has the whole standard library, and none of the limits
---@field time_limit? number seconds for each call
---@field memory_limit? integer bytes of Lua memory
---@field core_limit? integer bytes that it makes the core hold, but for images
---@field view_limit? integer the most views that it may have
---@field texture_limit? integer bytes of decoded images
---@field storage_limit? integer bytes of saves
---@field role? "game"|"stranger" by default the first mod that `load_mod` loads is the game's
---@field permissions? ("menus"|"theme"|"preferences")[] what a stranger is granted, if its mod.json asks
---@field frame_budget? number seconds that a stranger may average in a frame
---@field bundle? lightuserdata as in `lun_mod_options`

local MOD_OPTIONS = "id trusted time_limit memory_limit core_limit view_limit texture_limit storage_limit bundle"
  .. " role permissions frame_budget"

---A mod that a screen has loaded.
---@class lunette.Mod
---@field id string the id by which other mods know it
---@field version string empty if its mod.json states none
---@field package screen lunette.Screen
---@field package native any the screen's
---@field package handle? lightuserdata
local Mod = {}
Mod.__index = Mod

---@param screen lunette.Screen
---@param native any
---@param mod any
---@return lunette.Mod
local function adopt(screen, native, mod)
  mod.screen, mod.native = screen, native
  return setmetatable(mod, Mod)
end

---Loads a mod from a folder, a zip or a script, and steps a frame. If that fails, it gives nil and a message.
---@param path string
---@param options? lunette.ModOptions
---@return lunette.Mod? mod, string? message
function Screen:load_mod(path, options)
  local mod, message = self.native:load_mod(path, check_options(options, MOD_OPTIONS))
  return self:after_frame(mod and adopt(self, self.native, mod), message)
end

---Loads every mod in the folder, each after its dependencies. One that fails is a reported error.
---@param folder string
---@param options? lunette.ModOptions
---@return lunette.Mod[]? mods, string? message
function Screen:load_mods(folder, options)
  local mods, message = self.native:load_mods(folder, check_options(options, MOD_OPTIONS))
  for _, mod in ipairs(mods or {}) do
    adopt(self, self.native, mod)
  end
  return self:after_frame(mods, message)
end

---Reloads the mod, as saving one of its files does. Its open menus keep their `state`.
---@return true? ok, string? message
function Mod:reload()
  local ok, message = self.native:reload_mod(self.handle)
  self.screen:step()
  return ok, message
end

---Removes the mod and all that it made. Its saves stay.
function Mod:unload()
  self.native:unload_mod(self.handle)
  self.handle = nil
  self.screen:step()
end

return Screen
