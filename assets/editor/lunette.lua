---@meta lunette
-- The API of `require("lunette")`, for lua-language-server. Its functions are declared in the folder `api`.

---@class lunette
---@field data any The store that the host fills. A sandboxed mod writes only `ui.data.mods.<its id>`.
---@field metrics ui.Metrics
---@field input ui.Input
---@field field ui.Fields
---@field presenters table<string, any> What forms show fields with. Assign to one to replace it.
local ui = {}

---The sticks go from -1 to 1, right and down, and the triggers from 0 to 1. Each reads 0 until it passes 0.25.
---@class ui.Input
---@field players ui.PlayerInput[] One for each of the eight.
---@field device "mouse"|"keyboard"|"gamepad"|"touch"
---@field reduced_motion boolean
---@field left_x number
---@field left_y number
---@field right_x number
---@field right_y number
---@field left_trigger number
---@field right_trigger number

---@class ui.Metrics
---@field width number Of the canvas, in units.
---@field height number
---@field pixel_width integer
---@field pixel_height integer
---@field point_width number
---@field point_height number
---@field scale number Pixels a unit.
---@field density number Pixels a point.
---@field ui_scale number
---@field units_per_pixel number
---@field units_per_point number
---@field safe_area { top: number, right: number, bottom: number, left: number }

---A listener, a timer, a task or an animation. It also ends with its owner.
---@class ui.Ticket
---@field cancel fun(self: ui.Ticket)
---@field disconnect fun(self: ui.Ticket) The same as `cancel`.
---@field alive fun(self: ui.Ticket): boolean

return ui
