-- Lends the directions to a view that is otherwise dragged, such as a divider.
-- If it took them whenever it had the focus, a pad could never get past it. So the player asks first.
local ui = require("lunette")

local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local EVENTS = { "action", "blur" }

local arrows = {}

---The view is `selected` while it has them. `confirm`, `cancel` or that same action gives them back.
---@param view any
---@param action string that asks for them
---@param step fun(dx: integer, dy: integer) with `dx` towards the end of a row, which is left in a mirrored one
function arrows.lend(view, action, step)
  view:on(EVENTS, function(event)
    local direction = STEPS[event.action]
    if event.type == "blur" then
      view.selected = false
    elseif view.selected and direction then
      event:stop()
      step(view:is_mirrored() and -direction[1] or direction[1], direction[2])
    elseif event.action == action or view.selected and (event.action == "confirm" or event.action == "cancel") then
      event:stop()
      if not event.repeats then
        view.selected = not view.selected
        ui.cue("select")
      end
    end
  end)
end

return arrows
