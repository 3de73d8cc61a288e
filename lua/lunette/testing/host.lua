-- A screen as the game: its data, events and functions, and what it is asked to play and to say.
local plain_copy = require("lunette.testing.plain_copy")

---@class lunette.Screen
local Screen = {}

---Writes to ui.data as the host, and steps a frame.
---@param path string
---@param value any
function Screen:set(path, value)
  self.native:set(path, value)
  self:step()
end

---Reads `ui.data` as the host.
---@param path string
---@return any value in ui.data; a table is a plain copy
function Screen:get(path)
  return plain_copy(self.native:get(path))
end

---Lets sandboxed mods write at the path in ui.data, and below it.
---@param path string
function Screen:allow_writes(path)
  self.native:allow_writes(path)
end

---Sends an event as the host, and steps a frame.
---@param name string
function Screen:emit(name, ...)
  self:after_frame(self.native:emit(name, ...))
end

---Makes ui.host.<name>.
---@param name string
---@param body function
---@param mods? string[] the ids of those that may call it; by default all may
function Screen:host(name, body, mods)
  self.native:host(name, body, mods ~= nil, table.unpack(mods or {}))
end

---Sets how fast the game's time passes.
---@param speed number of `clock = "game"`; 0 pauses it
function Screen:game_speed(speed)
  self.native:game_speed(speed)
end

---Switches the language as the host, and steps a frame.
---@param tag string such as "pt-BR"
function Screen:set_language(tag)
  self.native:set_language(tag)
  self:step()
end

---Returns and clears the sounds that the host was asked to play.
---@return string[]
function Screen:cues()
  return self.native:heard(false)
end

---Returns and clears what the host was told of the focus, each as "role: label = value".
---@return string[]
function Screen:spoken()
  return self.native:heard(true)
end

return Screen
