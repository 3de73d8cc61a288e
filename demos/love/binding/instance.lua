-- An instance of Lunette that draws in LÖVE's window, and reads its scripts from LÖVE's files.
local ffi = require("ffi")
local love = require("love")
local api = require("binding.api")
local C = api.C

-- Lunette calls back into this file, which LuaJIT does not allow of a call from compiled code.
require("jit").off(true, true)

local BOOLEAN, INTEGER, NUMBER, TEXT = 1, 2, 3, 4 -- lun_data_type
local COLOR_SRGB, COLOR_LINEAR = 0, 1

local problem = ffi.new("lun_error")

local function check(result)
  -- A null pointer equals nil, but is not false.
  if result == false or result == nil then error(ffi.string(problem.message), 3) end
  return result
end

---@param value boolean|number|string|nil
local function to_data(value)
  if value == nil then return C.lun_data_nil() end
  if type(value) == "boolean" then return C.lun_data_boolean(value) end
  if type(value) == "number" then return C.lun_data_number(value) end
  return C.lun_data_text(value)
end

---@return boolean|number|string|nil
local function from_data(data)
  if data.type == BOOLEAN then return data.number ~= 0 end
  if data.type == INTEGER or data.type == NUMBER then return data.number end
  return data.type == TEXT and ffi.string(data.text) or nil
end

-- What a callback gives Lunette must last until its next call.
local last_read = {}

local read_file = ffi.cast("bool (*)(void *, const char *, const void **, size_t *, lun_error *)",
  function(folder, path, data, size)
    last_read.file = love.filesystem.read(ffi.string(folder) .. "/" .. ffi.string(path))
    data[0], size[0] = last_read.file, #(last_read.file or "")
    return true
  end)

local clipboard = ffi.new("lun_clipboard", {
  get = function()
    last_read.clipboard = love.system.getClipboardText()
    return last_read.clipboard
  end,
  set = function(_, text) love.system.setClipboardText(ffi.string(text)) end,
})

---@class LoveInstance
---@field handle any
---@field renderer any
---@field display any
---@field folders string[] of its mods, which Lunette points at
---@field pending function[] calls of listeners
local Instance = {}
Instance.__index = Instance

-- The UI is scaled so that this many units always fit.
---@param design_width number
---@param design_height number
---@return LoveInstance
function Instance.new(design_width, design_height)
  local self = setmetatable({ folders = {}, pending = {} }, Instance)
  self.handle = check(C.lun_create(nil, problem))
  self.display = ffi.new("lun_display", { design_width = design_width, design_height = design_height })
  local config = ffi.new("lun_opengl_config")
  config.get_proc_address = api.SDL.SDL_GL_GetProcAddress
  config.color_space = love.graphics.isGammaCorrect() and COLOR_LINEAR or COLOR_SRGB
  self.renderer = check(C.lun_opengl_create(self.handle, config, problem))
  check(C.lun_set_storage_folder(self.handle, love.filesystem.getSaveDirectory() .. "/ui", problem))
  C.lun_set_clipboard(self.handle, clipboard)
  self:resize()
  return self
end

function Instance:resize()
  self.display.width, self.display.height = love.graphics.getPixelDimensions()
  self.display.density = love.graphics.getDPIScale()
  C.lun_set_display(self.handle, self.display)
end

---@param folder string in the game's folder or its .love file
function Instance:load_mod(folder)
  table.insert(self.folders, folder)
  local options = ffi.new("lun_mod_options", { files = { read = read_file, user = ffi.cast("void *", folder) } })
  check(C.lun_load_mod(self.handle, folder, options, problem))
end

---@param path string in ui.data
---@param value boolean|number|string|nil
function Instance:set(path, value) check(C.lun_set_data(self.handle, path, to_data(value), problem)) end

---@param menu string
function Instance:push(menu) check(C.lun_push_menu(self.handle, menu, C.lun_data_nil(), problem)) end

-- The listener gets the first argument of ui.emit. It runs after the next update, since an error must not pass
-- through Lunette.
---@param event string
---@param listener fun(value: any)
function Instance:on(event, listener)
  local function hear(_, arguments, count)
    local value
    if count > 0 then value = from_data(arguments[0]) end
    table.insert(self.pending, function() listener(value) end)
  end
  check(C.lun_listen_event(self.handle, event, hear, nil, problem))
end

---@param event table the members of a lun_input
---@return boolean is_taken
function Instance:send(event) return C.lun_send_input(self.handle, ffi.new("lun_input", event)) end

---@param dt number
function Instance:update(dt)
  C.lun_update(self.handle, dt)
  while self.pending[1] do
    table.remove(self.pending, 1)()
  end
end

function Instance:draw()
  love.graphics.flushBatch() -- or else LÖVE's last shapes would be drawn later, over the UI
  check(C.lun_opengl_draw(self.renderer, problem))
end

function Instance:destroy()
  C.lun_opengl_destroy(self.renderer)
  C.lun_destroy(self.handle)
  self.renderer, self.handle = nil, nil
end

return Instance
