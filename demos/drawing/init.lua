-- The ways to draw a box, a line, a path and an image: an entry of the built-in demo.
local ui = require("lunette")

local NIGHT, ITEMS = "camp:art/night.png", "camp:art/items.json#"

---@param props table
---@return any
local function box(props)
  props.width, props.height = props.width or 120, props.height or 84
  return ui.view(props)
end

---@param props table
---@return any
local function image(props)
  props.width, props.height, props.filter = props.width or 120, props.height or 84, props.filter or "nearest"
  return ui.image(props)
end

---@param layer boolean
---@return any
local function faded_pair(layer)
  return ui.row {
    opacity = 0.6,
    layer = layer,
    box { width = 72, height = 72, radius = 36, background = "$danger" },
    box { width = 72, height = 72, radius = 36, background = "$success", margin = { 0, 0, 0, -30 } },
  }
end

---@return any
local function journal()
  local pane = ui.scroll { width = 130, height = 96, radius = 14, padding = 8, gap = 4, background = "$sunken" }
  for day = 1, 9 do
    pane:add(ui.text { text = "Day " .. day, padding = { 2, 8 }, radius = 4, background = "$raised" })
  end
  pane.scroll_y = 50
  return pane
end

local POINTS = { { 0, 70 }, { 35, 15 }, { 70, 55 }, { 120, 0 } }
local STAR = "M45 2L56 32L88 33L63 53L72 84L45 66L18 84L27 53L2 33L34 32Z"

---@return any
local function ring()
  local track = ui.path { arc = 360, position = "absolute", width = 88, height = 88, thickness = 8, color = "$sunken" }
  local charge = ui.path { arc = 360, amount = 0.7, width = 88, height = 88, thickness = 8, cap = "round",
    color = "$accent", justify = "center", align = "center", ui.text "70%" }
  return ui.view { track, charge }
end

---@return any
local function wheel()
  local wedges = ui.view { width = 96, height = 96 }
  for index = 1, 6 do
    wedges:add(ui.path { position = "absolute", width = "100%", height = "100%",
      arc = { index * 60 - 58, index * 60 - 2 }, hole = 0.45, transition = 0.15,
      background = index == 1 and "$success" or "$raised", styles = { hover = { background = "$accent" } } })
  end
  return wedges
end

---@return [string, any][]
local function specimens()
  return {
    { "radius", box { background = "$accent", radius = { 42, 6, 24, 0 } } },
    { "border", box { background = "$raised", border_width = 4, border_color = "$accent", radius = 20 } },
    { "linear gradient", box { radius = 10, background = { "$danger", "$accent", "$success", angle = 115 } } },
    { "radial gradient", box { background = { "#fff3c4", { "#f2692e", 0.4 }, "#f2692e00", type = "radial" } } },
    { "shadow", box { background = "$raised", radius = 12, shadow = { y = 4, blur = 20, color = "#83c3ffa0" } } },
    { "rotate", ui.button { text = "Tilted", style = "primary", rotate = -14, scale = 1.15 } },
    { "opacity", faded_pair(false) },
    { "layer", faded_pair(true) },
    { "line", ui.line { points = POINTS, thickness = 8, color = "#83c3ffa0" } },
    { "smooth line", ui.line { points = POINTS, thickness = 3, color = "$accent", smooth = true } },
    {
      "rotated clip",
      box { clip = true, radius = 30, rotate = 12, image { src = NIGHT, filter = "linear", fit = "cover" } },
    },
    { "scroll", journal() },
    { "contain", image { src = ITEMS .. "sword", fit = "contain", background = "$sunken" } },
    {
      "cover",
      image { src = NIGHT, fit = "cover", image_align = "right", filter = "linear", width = 84, radius = 42 },
    },
    { "sliced", image { src = ITEMS .. "scroll", mode = "sliced", slice = 5, image_scale = 4 } },
    { "tiled", image { src = ITEMS .. "gem", mode = "tiled", image_scale = 2, width = 128, height = 96 } },
    { "vertical fill", image { src = ITEMS .. "health", fit = "contain", fill = "vertical", amount = 0.5 } },
    { "radial fill", image { src = ITEMS .. "shield", fit = "contain", fill = "radial", amount = 0.85 } },
    { "path", ui.path { d = STAR, background = { "#ffe27a", "#f2692e" }, color = "#fff3c4", thickness = 2 } },
    { "dashes", ui.line { points = POINTS, smooth = true, thickness = 4, dash = { 0, 9 }, cap = "round" } },
    {
      "area",
      ui.line { points = POINTS, smooth = true, height = 84, thickness = 2, color = "#83c3ff", area = "below",
        background = { "#83c3ff90", "#83c3ff00" } },
    },
    { "arc", ring() },
    { "wedges", wheel() },
    { "SVG", ui.image { src = "crest.svg", height = 96, color = "$accent" } },
  }
end

local samples = ui.menu {
  name = "drawing",
  exclusive = true,
  view = function()
    local grid = ui.grid { columns = 6, gap = 12, padding = 16, width = "100%", height = "100%" }
    grid.background = "$background"
    for _, sample in ipairs(specimens()) do
      grid:add(ui.column {
        padding = 12,
        radius = 10,
        align = "center",
        background = "$surface",
        ui.view { grow = 1, justify = "center", sample[2] },
        ui.text { text = sample[1], color = "$muted", font_size = 14 },
      })
    end
    return grid
  end,
}

ui.extend("camp:more", function(_, menu)
  table.insert(menu.items, 1, {
    text = "Boxes, lines and images",
    on_select = function()
      ui.push(samples)
    end,
  })
end)
