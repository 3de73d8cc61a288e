---@meta _
-- Events, time and animation.

---@class lunette
local ui = {}

---@alias ui.Clock "real"|"game"

---Listens to an event of the host, of a mod or of Lunette's own.
---@param name string|"frame"|"metrics"|"window_focus"|"player_presence"
---@param listener function
---@return ui.Ticket
function ui.on(name, listener) end

---Sends an event to the host and to every mod.
---@param name string
function ui.emit(name, ...) end

---Calls the function once, after that long.
---@param seconds number
---@param body function
---@param options? { clock?: ui.Clock }
---@return ui.Ticket
function ui.after(seconds, body, options) end

---Calls the function again and again, without drift.
---@param seconds number
---@param body function
---@param options? { clock?: ui.Clock }
---@return ui.Ticket
function ui.every(seconds, body, options) end

---Runs the function now, as a coroutine.
---@param body function
---@return ui.Ticket
function ui.task(body, ...) end

---In a task: waits for seconds, for an event, or for the next frame.
---@param what? number|string
---@param options? { clock?: ui.Clock }
---@return any ... the event's values
function ui.wait(what, options) end

---In a task: waits for an open menu, or for one that it pushes.
---@param menu ui.Menu|ui.MenuDefinition|string
---@param args? any
---@return any result
function ui.await(menu, args) end

---Its properties are where the view ends, and its entries by position are steps.
---@class ui.Animation: ui.Props
---@field to? ui.Props
---@field by? ui.Props
---@field from? ui.Props
---@field keyframes? table[]
---@field duration? number
---@field delay? number
---@field easing? "linear"|"ease"|"ease_in"|"ease_out"|"ease_in_out"|"back"|"bounce"|number[]
---@field spring? boolean|{ stiffness?: number, damping?: number }
---@field loops? number
---@field alternate? boolean
---@field clock? ui.Clock
---@field on_start? function
---@field on_end? function

---@class ui.Playing: ui.Ticket
---@field finish fun(self: ui.Playing) Jumps to its end.

---Starts an animation of a view or of a state.
---@param subject ui.View|ui.State the `value` of a state is animated
---@param animation ui.Animation
---@return ui.Playing
function ui.animate(subject, animation) end

---While it is on, whatever would move or change size goes to its end at once. Fades still play.
---@param reduced boolean
function ui.set_reduced_motion(reduced) end
