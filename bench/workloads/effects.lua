-- A panel over the inventory. Each variant gives it an effect, and changes one thing in every frame.
-- A number in the variant is the radius of its blur.
local ui = require("lunette")
local screens = require("screens")

local variant, radius = (ui.data.variant or "none"):match("^(%a+)_?(%d*)$")
local blur = tonumber(radius) or 16

local slot_labels = {}
local inventory = screens.inventory(screens.records(1000), slot_labels)
local label = ui.text { text = 0, font_size = 32 }
local panel = ui.column {
  position = "absolute",
  left = 360,
  top = 140,
  width = 1200,
  height = 800,
  padding = 32,
  radius = 16,
  background = "#1b2030a0",
  label,
  ui.text(("The caravan waits at the ford until the river falls. "):rep(40)),
}

---@param frame integer
local function count_on_panel(frame)
  label.text = frame
end

---@param frame integer
local function count_behind_panel(frame)
  slot_labels[520].text = frame
end

---@param frame integer
local function tilt_panel(frame)
  panel.rotate_y = 10 + frame % 20
end

local VARIANTS = {
  none = { panel = {}, step = count_on_panel },
  grey = { panel = {}, icons = { saturation = 0 }, step = count_on_panel },
  glass = { panel = { backdrop_blur = blur }, step = count_on_panel },
  behind = { panel = { backdrop_blur = blur }, step = count_behind_panel },
  blur = { panel = { blur = blur }, step = count_on_panel },
  mask = { panel = { mask = { "#000", "#0000" } }, step = count_behind_panel },
  tilt = { panel = { perspective = 2000 }, step = tilt_panel },
}

local chosen = VARIANTS[variant]
panel.style = chosen.panel
for _, slot in ipairs(inventory:children()) do
  slot:children()[1].style = chosen.icons
end
screens.show(ui.view { width = "100%", height = "100%", inventory, panel }, chosen.step)
