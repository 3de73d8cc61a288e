-- A screen's pixels, and how they compare with a picture that was approved earlier.
local check_options = require("lunette.testing.options").check
local files = require("lunette.files")

local UPDATE = "LUNETTE_UPDATE_SCREENSHOTS"

---@class lunette.Screen
local Screen = {}

---Draws with the real renderer, and gives the colour of one pixel.
---@param x number
---@param y number
---@return integer red, integer green, integer blue, integer alpha
function Screen:pixel(x, y)
  return self.native:pixel(x, y)
end

---Draws with the real renderer, and gives rows of RGBA bytes.
---@return string
function Screen:pixels()
  return self.native:pixels()
end

---Draws what changed, or everything.
---@param everything? boolean
---@return integer draws, integer uploaded_bytes
function Screen:draw(everything)
  return self.native:draw(everything)
end

---Draws with this renderer from now on, in place of the one that LUNETTE_RENDERER names.
---@param renderer "vulkan"|"opengl"|"opengl-es"
---@return string device its name
function Screen:use_renderer(renderer)
  return self.native:use_renderer(renderer)
end

---Writes a picture of the screen.
---@param path string of a PNG file
function Screen:save(path)
  self.native:save(path)
end

---Compares the screen with a PNG file. If they differ, NAME.actual.png and NAME.diff.png are written beside it.
---@param path string
---@param options? { tolerance?: integer, pixels?: integer } how far a channel may be off (2); how many may be more
---@return true? same, string? message
function Screen:compare(path, options)
  local given = check_options(options, "tolerance pixels", { tolerance = 2, pixels = 0 })
  local stem = path:gsub("%.png$", "")
  local actual, difference = stem .. ".actual.png", stem .. ".diff.png"
  files.remove(actual)
  files.remove(difference)
  local file <close> = files.open(path, "rb")
  local problem = "there is no such picture"
  if file then
    problem = self.native:compare(file:read("a"), given.tolerance, given.pixels, difference)
  end
  if not problem then
    return true
  end
  files.make_folders_for(path)
  if (files.variable(UPDATE) or "") ~= "" then
    files.remove(difference)
    self:save(path)
    return true
  end
  self:save(actual)
  return nil, ("%s. The screen is in %s; if that is right, run again with %s=1"):format(problem, actual, UPDATE)
end

return Screen
