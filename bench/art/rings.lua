-- An action bar of 40 abilities, whose cooldown rings all run at once. No ring repeats a shape that another has had.
local ui = require("lunette")

local abilities = ui.observable {}
for i = 1, 40 do
  abilities[i] = { left = i / 40, seconds = 2 + math.sqrt(i) }
end

local function ring(ability)
  return ui.path { arc = 360, amount = ui.bind(ability, "left"), width = 48, height = 48, thickness = 4, cap = "round" }
end

ui.overlay {
  view = function()
    return ui.list { source = abilities, direction = "row", wrap = true, width = 1100, gap = 4, template = ring }
  end,
  on_update = function(_, dt)
    for _, ability in ipairs(abilities) do
      ability.left = (ability.left - dt / ability.seconds) % 1
    end
  end,
}
