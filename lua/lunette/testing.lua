-- Headless screens for specs. Sizes and points are pixels, and the clock is simulated.

---@type fun(settings: table<string, any>): any
local create_native = require("lunette.native_screen")

local FRAME = 1 / 60

---@class lunette.ScreenOptions
---@field width? integer
---@field height? integer
---@field density? number pixels a point
---@field design? number[] the width and height, in units, that always fit
---@field ui_scale? number the player's multiplier
---@field max_scale? number the most pixels a unit
---@field safe_area? number[] pixels to keep clear: top, right, bottom, left
---@field folder? string what the spec's own image and font paths are relative to
---@field storage? string|true a folder for saves, or the player's own; by default they last as long as the screen
---@field quiet? boolean keep what scripts print for `log`, instead of printing it
---@field inspector? boolean load the inspector
---@field watch? boolean reload mods when their files change
---@field srgb? boolean draw into an sRGB image
---@field transparent? boolean clear to nothing, instead of to opaque black

---@class lunette.ModOptions
---@field id? string
---@field trusted? boolean
---@field time_limit? number seconds for each call
---@field memory_limit? integer bytes of Lua memory
---@field core_limit? integer bytes that it makes the core hold, but for images
---@field view_limit? integer
---@field texture_limit? integer bytes of decoded images
---@field storage_limit? integer bytes of saves
---@field bundle? lightuserdata as in `lun_mod_options`

---@class lunette.Screen
---@field package native any
---@field package options lunette.ScreenOptions
---@field package closed? boolean
local Screen = {}
Screen.__index = Screen

---@class lunette.Mod
---@field id string
---@field version string empty if its mod.json states none
---@field package screen lunette.Screen
---@field package handle? lightuserdata
local Mod = {}
Mod.__index = Mod

local DISPLAY_OPTIONS = "width height density design ui_scale max_scale safe_area"
local SCREEN_OPTIONS = DISPLAY_OPTIONS .. " folder storage watch srgb transparent quiet inspector"
local MOD_OPTIONS = "id trusted time_limit memory_limit core_limit view_limit texture_limit storage_limit bundle"

-- Copies the options into `target`, and blames a misspelt one on the spec.
---@generic T: table
---@param target T
---@param options table<string, any>?
---@param names string
---@return T
local function merge(target, options, names)
  for name, value in pairs(options or {}) do
    if not (" " .. names .. " "):find(" " .. tostring(name) .. " ", 1, true) then
      error(("unknown option '%s'; there are: %s"):format(tostring(name), names), 3)
    end
    rawset(target, name, value)
  end
  return target
end

---@param options lunette.ScreenOptions
---@return table<string, any>
local function native_settings(options)
  local settings = merge({}, options, SCREEN_OPTIONS)
  local design, safe = options.design or {}, options.safe_area or {}
  settings.design_width, settings.design_height = design[1], design[2]
  settings.safe_top, settings.safe_right, settings.safe_bottom, settings.safe_left = table.unpack(safe, 1, 4)
  return settings
end

-- Steps a frame, and passes on what the input returned.
---@param screen lunette.Screen
---@return any ...
local function after_frame(screen, ...)
  screen:step()
  return ...
end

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

---Adds an independent root at (0, 0), sized against the canvas and never shrunk.
---@generic View
---@param view View
---@return View
function Screen:mount(view)
  self.native:mount(view)
  return after_frame(self, view)
end

---@param changes lunette.ScreenOptions those that describe the display
function Screen:configure(changes)
  self.native:set_display(native_settings(merge(self.options, changes, DISPLAY_OPTIONS)))
  self:step()
end

---@param width integer
---@param height integer
function Screen:resize(width, height)
  self:configure { width = width, height = height }
end

---Makes this the screen that the constructors use.
function Screen:use()
  self.native:make_current()
end

---Raises the errors that nobody has read.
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

---@return lightuserdata ui the `lun_ui`, for C
function Screen:instance()
  return self.native:instance()
end

---@return table<string, integer>
function Screen:stats()
  return self.native:stats()
end

---@param x number
---@param y number
---@return boolean consumed
function Screen:move(x, y)
  return after_frame(self, self.native:pointer("move", x, y))
end

---@param x number
---@param y number
---@param button? "left"|"right"|"middle"
---@return boolean consumed
function Screen:down(x, y, button)
  return after_frame(self, self.native:pointer("down", x, y, button))
end

---@param x number
---@param y number
---@param button? "left"|"right"|"middle"
---@return boolean consumed
function Screen:up(x, y, button)
  return after_frame(self, self.native:pointer("up", x, y, button))
end

---The pointer leaves the window.
function Screen:leave()
  after_frame(self, self.native:pointer("leave", 0, 0))
end

---The view itself, or the one with that name or else that text. If there is none, it raises what is there instead.
---@param what any
---@return any view
function Screen:need(what)
  local view = type(what) == "string" and (self:find(what) or self:find { text = what }) or what
  if type(view) ~= "userdata" then
    local lack = type(what) == "string" and ("no view has the name or the text '%s'"):format(what)
      or ("expected a view, its name or its text, and got %s"):format(tostring(what))
    error(("%s%s. On the screen:\n%s"):format(require("lunette.native").place(), lack, self:dump()), 0)
  end
  return view
end

---@param what any a view, its name or its text
---@return number x, number y in pixels
function Screen:center(what)
  local view = self:need(what)
  local _, _, width, height = view:rect()
  local x, y = view:to_canvas(width / 2, height / 2)
  return x * self.native:scale(), y * self.native:scale()
end

---Presses the pointer at one place, and lets it go at another. Each is a view, its name or its text, or `{ x, y }`.
---@param from any
---@param to any
function Screen:drag(from, to)
  local function point(place)
    return type(place) == "table" and place or { self:center(place) }
  end
  local start, finish = point(from), point(to)
  self:down(start[1], start[2])
  self:move(finish[1], finish[2])
  self:up(finish[1], finish[2])
end

---Clicks a point, or the middle of a view, which may be given by its name or its text.
---@param x number
---@param y number
---@param button? "left"|"right"|"middle"
---@return boolean consumed
---@overload fun(self: lunette.Screen, view: any, button?: "left"|"right"|"middle"): boolean
function Screen:click(x, y, button)
  if type(x) ~= "number" then
    local view = self:need(x)
    local _, _, width, height = view:rect()
    if width == 0 or height == 0 then
      error(("cannot click %s: it is hidden or has no size"):format(tostring(view)), 2)
    end
    button = y --[[@as any]]
    x, y = self:center(view)
  end
  self.native:pointer("move", x, y)
  local consumed = self.native:pointer("down", x, y, button)
  self.native:pointer("up", x, y, button)
  return after_frame(self, consumed)
end

---@param x number
---@param y number
---@param dy number notches; positive goes down through the content
---@param dx? number
---@return boolean consumed
function Screen:wheel(x, y, dy, dx)
  return after_frame(self, self.native:wheel(x, y, dy, dx))
end

---Presses a key, such as "enter", "ctrl+a" or "pad_a", and releases it.
---@param key string
---@return boolean consumed
function Screen:press(key)
  local consumed = self.native:key(key, true)
  self.native:key(key, false)
  return after_frame(self, consumed)
end

---Holds a key down. Called again, it is a repeat.
---@param key string
---@return boolean consumed
function Screen:key_down(key)
  return after_frame(self, self.native:key(key, true))
end

---@param key string
---@return boolean consumed
function Screen:key_up(key)
  return after_frame(self, self.native:key(key, false))
end

---@param text string
---@return boolean consumed
function Screen:type(text)
  return after_frame(self, self.native:text(text))
end

---@param text string
---@return boolean consumed
function Screen:paste(text)
  self.native:clipboard(text)
  return self:press("ctrl+v")
end

---Shows unfinished text, as an input method does. `type` commits, and "" cancels.
---@param text string
---@param cursor? integer bytes before it; by default all
---@param selection? integer[] the bytes before the start and before the end of its selected part
---@return boolean consumed
function Screen:compose(text, cursor, selection)
  return after_frame(self, self.native:compose(text, cursor or #text, table.unpack(selection or { 0, 0 })))
end

---Sends one event of a finger.
---@param id integer
---@param phase "begin"|"move"|"end"|"cancel"
---@param x number
---@param y number
---@param details? { taps?: integer, force?: number, radius?: number }
---@return boolean consumed
function Screen:touch(id, phase, x, y, details)
  local given = merge({}, details, "taps force radius")
  return after_frame(self, self.native:touch(id, phase, x, y, given.taps, given.force, given.radius))
end

---Moves a stick or a trigger, and leaves it there.
---@param axis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@param value number
---@return boolean consumed
function Screen:axis(axis, value)
  return after_frame(self, self.native:axis(axis, value))
end

---@param has_focus boolean
function Screen:window_focus(has_focus)
  after_frame(self, self.native:window_focus(has_focus))
end

---Sends an event as the host, and steps a frame.
---@param name string
function Screen:emit(name, ...)
  after_frame(self, self.native:emit(name, ...))
end

---@param speed number of `clock = "game"`; 0 pauses it
function Screen:game_speed(speed)
  self.native:game_speed(speed)
end

---@param text string
---@return string[]
local function lines(text)
  local list = {}
  for line in text:gmatch("[^\n]+") do
    list[#list + 1] = line
  end
  return list
end

---Returns and clears the sounds that the host was asked to play.
---@return string[]
function Screen:cues()
  return lines(self.native:heard(false))
end

---Returns and clears what the host was told of the focus, each as "role: label = value".
---@return string[]
function Screen:spoken()
  return lines(self.native:heard(true))
end

---Replaces bytes of the focused edit's text, as autocorrection does.
---@param start integer bytes before them
---@param finish integer bytes up to their end
---@param text string
---@return boolean consumed
function Screen:replace(start, finish, text)
  return after_frame(self, self.native:replace(text, 0, start, finish))
end

---Moves a soft keyboard. With no height it goes away.
---@param to { x?: number, y?: number, width?: number, height?: number, duration?: number, curve?: string }
---@return boolean consumed
function Screen:keyboard(to)
  local width = self.options.width --[[@as number]]
  local keys = merge({ x = 0, width = width, height = 0, duration = 0 }, to, "x y width height duration curve")
  local top = keys.y or self.options.height - keys.height
  return after_frame(self, self.native:keyboard(keys.x, top, keys.width, keys.height, keys.duration, keys.curve))
end

---What the host has been told: `starts`, `stops`, `active`, and the caret's `x`, `y`, `width` and `height`.
---@return table<string, any>
function Screen:text_input()
  return self.native:text_input()
end

---@param tag string such as "pt-BR"
function Screen:set_language(tag)
  self.native:set_language(tag)
  self:step()
end

---@return string
function Screen:clipboard()
  return self.native:clipboard()
end

---Writes to ui.data as the host, and steps a frame.
---@param path string
---@param value any
function Screen:set(path, value)
  self.native:set(path, value)
  self:step()
end

---@param path string
---@return any value in ui.data; a table is a plain copy
function Screen:get(path)
  return self.native:get(path)
end

---Lets sandboxed mods write at the path in ui.data, and below it.
---@param path string
function Screen:allow_writes(path)
  self.native:allow_writes(path)
end

---Searches the top menu first.
---@param query string|{ name?: string, text?: string }
---@return any view or nil
function Screen:find(query)
  if type(query) == "string" then
    return self.native:find(query)
  end
  local wanted = merge({}, query, "name text")
  return self.native:find(wanted.name, wanted.text)
end

---@return any view or nil
function Screen:focused()
  return self.native:focused()
end

---The roots on the screen from the bottom up, with the name of each that is a menu's. Makes the screen current.
---@return { root: any, menu?: string, visible: boolean }[]
function Screen:layers()
  self:use()
  return require("lunette.inspection").layers()
end

---A line for each view on the screen, or in that one.
---@param view? any
---@return string
function Screen:dump(view)
  local layers = view and { { root = view, visible = true } } or self:layers()
  return require("lunette.testing.dump").tree(layers, self:focused())
end

---@param x number
---@param y number
---@return integer red, integer green, integer blue, integer alpha
function Screen:pixel(x, y)
  return self.native:pixel(x, y)
end

---Rows of RGBA bytes.
---@return string
function Screen:pixels()
  return self.native:pixels()
end

---@param path string of a PNG file
function Screen:save(path)
  self.native:save(path)
end

---Compares the screen with a PNG file. If they differ, NAME.actual.png and NAME.diff.png are written beside it.
---@param path string
---@param options? { tolerance?: integer, pixels?: integer } how far a channel may be off (2); how many may be more
---@return true? same, string? message
function Screen:compare(path, options)
  local given = merge({ tolerance = 2, pixels = 0 }, options, "tolerance pixels")
  return require("lunette.testing.screenshots")(self.native, path, given.tolerance, given.pixels)
end

---Draws what changed, or everything.
---@param everything? boolean
---@return integer draws, integer uploaded_bytes
function Screen:draw(everything)
  return self.native:draw(everything)
end

---Makes ui.host.<name>.
---@param name string
---@param body function
---@param mods? string[] the ids of those that may call it; by default all may
function Screen:host(name, body, mods)
  self.native:host(name, body, mods ~= nil, table.unpack(mods or {}))
end

---@param screen lunette.Screen
---@param mod any
---@return lunette.Mod
local function adopt(screen, mod)
  mod.screen = screen
  return setmetatable(mod, Mod)
end

---@param path string
---@param options? lunette.ModOptions
---@return lunette.Mod? mod, string? message
function Screen:load_mod(path, options)
  local mod, message = self.native:load_mod(path, merge({}, options, MOD_OPTIONS))
  return after_frame(self, mod and adopt(self, mod), message)
end

---Loads every mod in the folder, each after its dependencies. One that fails is a reported error.
---@param folder string
---@param options? lunette.ModOptions
---@return lunette.Mod[]? mods, string? message
function Screen:load_mods(folder, options)
  local mods, message = self.native:load_mods(folder, merge({}, options, MOD_OPTIONS))
  for _, mod in ipairs(mods or {}) do
    adopt(self, mod)
  end
  return after_frame(self, mods, message)
end

---@return true? ok, string? message
function Mod:reload()
  return after_frame(self.screen, self.screen.native:reload_mod(self.handle))
end

function Mod:unload()
  self.screen.native:unload_mod(self.handle)
  self.handle = nil
  self.screen:step()
end

if package.loaded.luassert then
  require("lunette.testing.assertions")(package.loaded.luassert)
end

local testing = {}

---Makes a fresh instance, and makes it current.
---@param options? lunette.ScreenOptions
---@return lunette.Screen
function testing.screen(options)
  local given = merge({ width = 800, height = 600, folder = "." }, options, SCREEN_OPTIONS)
  local screen = setmetatable({ native = create_native(native_settings(given)), options = given }, Screen)
  if given.storage ~= true then
    screen.native:use_storage(given.storage)
  end
  if given.inspector then
    screen.native:load_inspector()
  end
  -- The current screen is in use even if the spec keeps no reference to it.
  debug.getregistry()["lunette.current_screen"] = screen
  return screen
end

return testing
