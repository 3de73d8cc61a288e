-- What follows the units: their nameplates, and the numbers that fly off them.
local ui = require("lunette")

local SIDE_COLORS = { wardens = "$wardens", raiders = "$raiders" }

-- A data template, so the game's values reach the views with no call into Lua.
local NAMEPLATE = {
  type = "column",
  position = "absolute",
  left = 0,
  top = 0,
  anchor = { 0.5, 1 },
  align = "center",
  { type = "text", name = "name", font_size = 10, weight = "bold", outline = { width = 1.2, color = "#0b1020" } },
  {
    type = "view",
    width = 28,
    height = 5,
    padding = 1,
    background = "#0b1020",
    { type = "view", name = "bar", width = 26, height = 3 },
  },
  binds = {
    { source = "name", target = "name.text" },
    { source = "screen_x", target = "translate_x" },
    { source = "screen_y", target = "translate_y" },
    { source = "side", target = "bar.background", convert = SIDE_COLORS },
    {
      source = "health",
      target = "bar.width",
      convert = function(share)
        return 26 * share
      end,
    },
  },
}

---@param layer ui.View
---@param hit { unit: integer, damage: integer, is_spell: boolean }
local function throw_number(layer, hit)
  local unit = ui.data.units[hit.unit]
  local number = layer:add(ui.text {
    text = hit.damage < 0 and "+" .. -hit.damage or hit.damage,
    position = "absolute",
    left = unit.screen_x + math.random(-8, 8),
    top = unit.screen_y - 22,
    anchor = { 0.5, 1 },
    font_size = hit.is_spell and 24 or 15,
    weight = "bold",
    color = hit.damage < 0 and "$success" or hit.is_spell and "$accent_hover" or "#fff3d6",
    outline = { width = 1.5, color = "#3a1408" },
  })
  -- The game's clock stands still while it is paused.
  number:animate {
    clock = "game",
    { translate_y = -26, duration = 0.45, easing = "ease_out" },
    { translate_y = -32, opacity = 0, duration = 0.25 },
    on_end = function()
      number:destroy()
    end,
  }
end

ui.overlay {
  name = "field",
  view = function()
    local numbers = ui.view { name = "numbers", position = "absolute", left = 0, top = 0 }
    ui.on("hit", function(hit)
      throw_number(numbers, hit)
    end)
    return ui.view {
      hit_test = "none",
      line_break = "none",
      ui.list { name = "nameplates", source = ui.bind("units"), template = NAMEPLATE },
      numbers,
    }
  end,
}
