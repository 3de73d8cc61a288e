-- ui.color_picker: a field of saturation and brightness, bars of hue and alpha, the code, and swatches.
local arrows = require("lunette.controls.arrows")
local base = require("lunette.controls.base")
local colors = require("lunette.controls.colors")
local options = require("lunette.options")
local ui = require("lunette")

local PICKER = {
  options = { alpha = "boolean", swatches = "list|state|function" },
  defaults = { base_style = "color_picker", role = "color picker", value = "#ffffff" },
}
local AREA_EVENTS = { "pointer_down", "drag" }
local HUES = { "#f00", "#ff0", "#0f0", "#0ff", "#00f", "#f0f", "#f00" }
local LIGHT, DARK = "#fff", "#bbb"
local CHECKER =
  { { LIGHT, 0.25 }, { DARK, 0.25 }, { DARK, 0.5 }, { LIGHT, 0.5 }, { LIGHT, 0.75 }, { DARK, 0.75 }, type = "conic" }
local KEY_STEP, HUE_STEP = 0.05, 5 / 360
local KNOB_INSET = 9 -- keeps a bar's knob inside its round ends

---@class lunette.Picker
---@field root any
---@field has_alpha boolean
---@field where string the line of the script that made it
---@field picked any a state: the colour that the player last set. A code cannot hold the hue of a grey.
---@field color any a computed value: the one that shows
local Picker = {}
Picker.__index = Picker

---@param amount number
---@return number
local function clamp(amount)
  return math.max(math.min(amount, 1), 0)
end

---@param code any
---@param where string
---@return string
local function check_code(code, where)
  local normal = colors.normalize(code)
  if not normal then
    ui.raise(('%s: expected a colour such as "#f80", got %s'):format(where, code))
  end
  return normal --[[@as string]]
end

---@param color lunette.Color
---@return string
function Picker:code_of(color)
  return colors.code(color.hue, color.saturation, color.brightness, self.has_alpha and color.alpha or nil)
end

---@return lunette.Color
function Picker:read_color()
  -- A model's field is empty until it is set.
  local value = self.root.value ~= "" and self.root.value or "#fff"
  local picked, code = self.picked:get(), check_code(value, self.where .. "value")
  return colors.normalize(self:code_of(picked)) == code and picked or colors.parse(code, picked)
end

---@param changes table<string, number>
function Picker:set(changes)
  local color = options.merge(self.color:get(), changes)
  self.picked:set(color)
  self.root:change(self:code_of(color))
end

---@param code string
function Picker:set_code(code)
  self:set(colors.parse(code, self.color:get()))
end

---@return string
function Picker:opaque()
  local color = self.color:get()
  return colors.code(color.hue, color.saturation, color.brightness)
end

---@return string
function Picker:pure_hue()
  return colors.code(self.color:get().hue, 1, 1)
end

---@param stops string[]
---@return table gradient from the start of a row to its end
function Picker:across(stops)
  return options.merge(stops, { angle = self.root:is_mirrored() and 270 or 90 })
end

---@param view any
---@param inset number
---@param pick fun(along: number, down: number) with shares of its size
local function follow_pointer(view, inset, pick)
  view:on(AREA_EVENTS, function(event)
    local _, _, width, height = view:rect()
    if (event.type == "drag" or event.button == "left") and width > 2 * inset and height > 0 then
      local along = clamp((event.local_x - inset) / (width - 2 * inset))
      pick(view:is_mirrored() and 1 - along or along, clamp(event.local_y / height))
    end
  end)
end

---@param area any
---@param props table
---@return any view that covers the area, with its corners
local function add_layer(area, props)
  props.style = "color_layer"
  props.radius = function()
    return area.radius
  end
  return area:add(ui.view(props))
end

---@param area any
---@param count integer of the squares across it
local function add_checker(area, count)
  local squares = add_layer(area, { direction = "row", clip = true })
  for _ = 1, count do
    squares:add(ui.view { grow = 1, background = CHECKER })
  end
end

---@return any
function Picker:field()
  local field = ui.view { style = "color_field", role = "color field", focusable = true }
  local function tints()
    return self:across { "#fff", self:pure_hue() }
  end
  field.spoken_value = function()
    return self:opaque()
  end
  -- It ends short of the black, or its white would show round the lower corners.
  add_layer(field, { background = tints, bottom = 2 })
  add_layer(field, { background = { "#0000", "#000" } })
  field:add(ui.view {
    style = "color_knob",
    selected = function()
      return field.selected
    end,
    background = function()
      return self:opaque()
    end,
    inset_start = function()
      return { 0, self.color:get().saturation }
    end,
    top = function()
      return { 0, 1 - self.color:get().brightness }
    end,
  })
  follow_pointer(field, 0, function(along, down)
    self:set { saturation = along, brightness = 1 - down }
  end)
  arrows.lend(field, "confirm", function(dx, dy)
    local color = self.color:get()
    local saturation, brightness = color.saturation + dx * KEY_STEP, color.brightness - dy * KEY_STEP
    self:set { saturation = clamp(saturation), brightness = clamp(brightness) }
  end)
  return field
end

---@param part "hue"|"alpha"
---@param step number
---@return any bar, any knob that is yet to be added
function Picker:bar(part, step)
  local bar = ui.view { style = "color_bar", role = part .. " slider", focusable = true }
  bar.spoken_value = function()
    return ("%.0f"):format(self.color:get()[part] * (part == "hue" and 360 or 100))
  end
  follow_pointer(bar, KNOB_INSET, function(along)
    self:set { [part] = along }
  end)
  bar:on("action", function(event)
    local action = base.mirrored(bar, event.action)
    if action == "left" or action == "right" then
      event:stop()
      ui.cue("move")
      self:set { [part] = clamp(self.color:get()[part] + (action == "right" and step or -step)) }
    end
  end)
  local function place()
    local share = self.color:get()[part]
    return { KNOB_INSET * (1 - 2 * share), share }
  end
  return bar, ui.view { style = "color_knob", inset_start = place }
end

---@return any
function Picker:hue_bar()
  local bar, knob = self:bar("hue", HUE_STEP)
  bar.background = function()
    return self:across(HUES)
  end
  knob.background = function()
    return self:pure_hue()
  end
  bar:add(knob)
  return bar
end

---@return any
function Picker:alpha_bar()
  local bar, knob = self:bar("alpha", KEY_STEP)
  local function fade()
    return self:across { self:opaque() .. "00", self:opaque() }
  end
  add_checker(bar, 13)
  add_layer(bar, { background = fade })
  bar:add(knob)
  return bar
end

---@return any
function Picker:preview()
  local preview = ui.view { style = "color_preview" }
  if self.has_alpha then
    add_checker(preview, 1)
  end
  local function code()
    return self:code_of(self.color:get())
  end
  preview:add(ui.view { style = "color_layer", background = code })
  return preview
end

---A whole code counts as it is typed. A short one waits for Enter, since it may be the start of a longer one.
---@return any
function Picker:code_edit()
  local edit = ui.edit { style = "color_code", role = "color code", text_direction = "ltr", max_length = 16 }
  local typed_code
  local function show_code()
    edit.text = self:code_of(self.color:get())
  end
  edit:own(ui.effect, function()
    if self:code_of(self.color:get()) ~= typed_code then
      typed_code = nil
      show_code()
    end
  end)
  edit:on({ "change", "submit", "blur" }, function(event)
    local digits = (edit.text or ""):match("^%s*#?(%x+)%s*$") or ""
    local code = colors.normalize("#" .. digits)
    local is_finished = event.type ~= "change"
    if code and (is_finished or #digits >= 6) and self.root:alive() then
      typed_code = self:code_of(colors.parse(code, self.color:get()))
      if typed_code ~= self:code_of(self.color:get()) then
        self:set_code(code)
      end
    end
    if is_finished and edit:alive() then
      typed_code = nil
      show_code()
    end
  end)
  return edit
end

---@param given any
---@return any
function Picker:swatch(given)
  local code = check_code(given, self.where .. "swatches")
  return ui.view {
    style = "color_swatch",
    role = "swatch",
    focusable = true,
    background = code,
    spoken_label = given,
    selected = function()
      return colors.normalize(self.root.value) == code
    end,
    on_click = function()
      self:set_code(code)
    end,
  }
end

---@param props? table `value`, `alpha`, `swatches`
---@return any
local function color_picker(props)
  local root, given = ui.control(props, PICKER)
  if props and props.value and not ui.matches(props.value, "state|function") then
    check_code(props.value, "value")
  end
  local self = setmetatable({ root = root, has_alpha = given.alpha or false, where = ui.where() }, Picker)
  self.picked = ui.state { hue = 0, saturation = 0, brightness = 1, alpha = 1 }
  root:own(ui.untrack, function()
    self.color = ui.computed(function()
      return self:read_color()
    end)
    root:add(self:field())
    root:add(self:hue_bar())
    if self.has_alpha then
      root:add(self:alpha_bar())
    end
    root:add(ui.view { style = "color_entry", self:preview(), self:code_edit() })
    if given.swatches then
      local function swatch(code)
        return self:swatch(code)
      end
      root:add(ui.list { style = "color_swatches", source = given.swatches, template = swatch })
    end
  end)
  return root
end

return { color_picker = color_picker }
