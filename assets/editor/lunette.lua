---@meta lunette
-- The API of `require("lunette")`, for lua-language-server. Its functions are declared in the folder `api`.

---What `require("lunette")` returns, which this manual calls `ui`.
---@class lunette
---@field data any The store that the host fills. A sandboxed mod writes only `ui.data.mods.<its id>`.
---@field metrics ui.Metrics The size and the scale of the display.
---@field input ui.Input The device in use, and the pad's sticks.
---@field field ui.Fields The functions that declare the fields of a model.
---@field presenters table<string, any> What forms show fields with. Assign to one to replace it.
local ui = {}

---The sticks go from -1 to 1, right and down, and the triggers from 0 to 1. Each reads 0 until it passes 0.25.
---@class ui.Input
---@field players ui.PlayerInput[] The same for each of the eight players.
---@field device "mouse"|"keyboard"|"gamepad"|"touch" The one that was used last.
---@field reduced_motion boolean Whether the player has asked for less motion.
---@field left_x number The left stick, sideways.
---@field left_y number The left stick, up and down.
---@field right_x number The right stick, sideways.
---@field right_y number The right stick, up and down.
---@field left_trigger number How far the left trigger is pulled.
---@field right_trigger number How far the right trigger is pulled.

---The size and the scale of the display. It is read-only, and bindings follow it.
---@class ui.Metrics
---@field width number The canvas's width, in units.
---@field height number The canvas's height, in units.
---@field pixel_width integer The display's width, in pixels.
---@field pixel_height integer The display's height, in pixels.
---@field point_width number The display's width, in the system's points.
---@field point_height number The display's height, in the system's points.
---@field scale number The pixels in a unit.
---@field density number The pixels in a point.
---@field ui_scale number The player's multiplier of the scale.
---@field units_per_pixel number The size of a pixel, in units.
---@field units_per_point number The size of a point, in units.
---@field safe_area { top: number, right: number, bottom: number, left: number } The units to keep clear at each edge.

---A listener, a timer, a task or an animation. It also ends with its owner.
---@class ui.Ticket
---@field cancel fun(self: ui.Ticket) Ends it.
---@field disconnect fun(self: ui.Ticket) The same as `cancel`.
---@field alive fun(self: ui.Ticket): boolean Whether it has not ended yet.

return ui
