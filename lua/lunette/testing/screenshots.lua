-- Holds a screen to a picture that was approved earlier.
local files = require("lunette.files")

local UPDATE = "LUNETTE_UPDATE_SCREENSHOTS"

---@param native any
---@param path string
---@param tolerance integer
---@param allowed integer
---@return true? same, string? message
return function(native, path, tolerance, allowed)
  local stem = path:gsub("%.png$", "")
  local actual, difference = stem .. ".actual.png", stem .. ".diff.png"
  os.remove(actual)
  os.remove(difference)
  local file <close> = io.open(path, "rb")
  local problem = "there is no such picture"
  if file then
    problem = native:compare(file:read("a"), tolerance, allowed, difference)
  end
  if not problem then
    return true
  end
  files.make_folders_for(path)
  if (os.getenv(UPDATE) or "") ~= "" then
    os.remove(difference)
    native:save(path)
    return true
  end
  native:save(actual)
  return nil, ("%s. The screen is in %s; if that is right, run again with %s=1"):format(problem, actual, UPDATE)
end
