-- Headless screens for specs. Sizes and points are pixels, and the clock is simulated.
-- This file has a screen's life and its clock. Its other methods are in the folder `testing`.

---@type fun(settings: table<string, any>): any
local create_native = require("lunette.native_screen")
local check_options = require("lunette.testing.options").check

local FRAME = 1 / 60

---@class lunette.ScreenOptions
---@field width? integer its width in pixels, 800 by default
---@field height? integer its height in pixels, 600 by default
---@field density? number pixels a point
---@field design? number[] the width and height, in units, that always fit
---@field ui_scale? number the player's multiplier
---@field max_scale? number the most pixels a unit
---@field whole_scale? boolean rounds the pixels a unit down to a whole number
---@field safe_area? number[] pixels to keep clear: top, right, bottom, left
---@field folder? string what the spec's own image and font paths are relative to
---@field storage? string|true a folder for saves, or the player's own; by default they last as long as the screen
---@field quiet? boolean keep what scripts print for `log`, instead of printing it
---@field inspector? boolean load the inspector
---@field watch? boolean reload mods when their files change
---@field renderer? "vulkan"|"opengl"|"opengl-es" in place of the one that LUNETTE_RENDERER names
---@field srgb? boolean draw into an sRGB image
---@field transparent? boolean clear to nothing, instead of to opaque black
---@field without? string[] the shortcuts to turn off, by name

local DISPLAY_OPTIONS = "width height density design ui_scale max_scale whole_scale safe_area"
local SCREEN_OPTIONS = DISPLAY_OPTIONS .. " folder storage watch renderer srgb transparent quiet inspector without"

---An instance of Lunette with no window. Its sizes and points are pixels, and its clock is simulated.
---Each input call steps one frame, and those that return `consumed` tell whether the UI took the input.
---@class lunette.Screen
---@field private native any the half that is written in C
---@field private options lunette.ScreenOptions
---@field private closed? boolean
local Screen = {}
Screen.__index = Screen

for _, part in ipairs { "costs", "host", "input", "mods", "pixels", "views" } do
  for name, method in pairs(require("lunette.testing." .. part)) do
    assert(not Screen[name], "two parts of lunette.testing have a method of the same name")
    Screen[name] = method
  end
end

---@param options lunette.ScreenOptions
---@return table<string, any>
local function native_settings(options)
  local settings = check_options(options, SCREEN_OPTIONS)
  local design, safe = options.design or {}, options.safe_area or {}
  settings.design_width, settings.design_height = design[1], design[2]
  settings.safe_top, settings.safe_right, settings.safe_bottom, settings.safe_left = table.unpack(safe, 1, 4)
  return settings
end

---Steps a frame, and returns its arguments.
---@private
---@return any ...
function Screen:after_frame(...)
  self:step()
  return ...
end

---Runs one frame.
---@param dt? number seconds; one frame at 60 Hz by default
function Screen:step(dt)
  self.native:update(dt or FRAME)
end

---Steps frames until that much time has passed.
---@param seconds number
function Screen:advance(seconds)
  while seconds > 1e-9 do
    local dt = math.min(seconds, FRAME)
    self:step(dt)
    seconds = seconds - dt
  end
end

---Steps frames until no animation is left that will end by itself, and no image is loading.
---@param seconds? number the most to wait; 2
function Screen:settle(seconds)
  for _ = 0, (seconds or 2) / FRAME do
    self:step()
    if not self.native:is_animating() then
      return
    end
  end
end

---Changes the display, and steps a frame.
---@param changes lunette.ScreenOptions those that describe the display
function Screen:configure(changes)
  local changed = check_options(changes, DISPLAY_OPTIONS, self.options)
  self.native:set_display(native_settings(changed))
  self.options = changed
  self:step()
end

---Changes the size of the screen, and steps a frame.
---@param width integer
---@param height integer
function Screen:resize(width, height)
  self:configure { width = width, height = height }
end

---Makes this the screen that the constructors use.
function Screen:use()
  self.native:make_current()
end

---Ends the instance, and raises the errors that nobody has read.
---@param read? function is called before that, once the mods' last hooks have run
function Screen:close(read)
  if self.closed then
    return
  end
  self.native:close()
  self.closed = true
  if type(read) == "function" then
    read()
  end
  local errors = self:errors()
  if #errors > 0 then
    error("the screen reported errors that the spec did not read:\n" .. table.concat(errors, "\n"), 2)
  end
end

---Returns and clears the reported errors.
---@return string[]
function Screen:errors()
  return self.native:logged(true)
end

---Returns and clears what scripts have printed on a `quiet` screen.
---@return string[]
function Screen:log()
  return self.native:logged(false)
end

---Gives the `lun_ui`, for a spec that calls C.
---@return lightuserdata ui
function Screen:instance()
  return self.native:instance()
end

---Gives the fields of `lun_stats`, such as `views`, `bindings`, `layouts`, `paragraphs`, `draws` and `bytes`.
---@return table<string, integer>
function Screen:stats()
  return self.native:stats()
end

---Gives the name of every shortcut, and whether this screen has taken it.
---@return table<string, boolean>
function Screen:shortcuts()
  return self.native:shortcuts()
end

if package.loaded.luassert then
  require("lunette.testing.assertions")(package.loaded.luassert)
end

local testing = {}

---Makes a fresh instance, and makes it current.
---@param options? lunette.ScreenOptions
---@return lunette.Screen
function testing.screen(options)
  local given = check_options(options, SCREEN_OPTIONS, { width = 800, height = 600, folder = "." })
  local native = create_native(native_settings(given))
  local screen = setmetatable({ native = native, options = given }, Screen)
  if given.storage ~= true then
    native:use_storage(given.storage)
  end
  if given.renderer then
    screen:use_renderer(given.renderer)
  end
  if given.inspector then
    native:load_inspector()
  end
  -- The current screen is in use even if the spec keeps no reference to it.
  debug.getregistry()["lunette.current_screen"] = screen
  return screen
end

return testing
