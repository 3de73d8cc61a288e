---@meta _
-- Events, time and animation.

---@class lunette
local ui = {}

---Real time, or the time that the game scales and pauses.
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
---@field to? ui.Props Where it ends.
---@field by? ui.Props How far it goes.
---@field from? ui.Props Where it starts. By default that is where it is.
---@field keyframes? table[] Tables of properties to pass through.
---@field duration? number The seconds that it takes, 0.25 by default.
---@field delay? number The seconds before it starts.
---@field easing? "linear"|"ease"|"ease_in"|"ease_out"|"ease_in_out"|"back"|"bounce"|number[] Its curve.
---@field spring? boolean|{ stiffness?: number, damping?: number } In place of `duration` and `easing`.
---@field loops? number How often it plays, or `math.huge`.
---@field alternate? boolean Whether every other loop runs backwards.
---@field clock? ui.Clock The time that it follows, "real" by default.
---@field on_start? function Is called when it starts.
---@field on_end? function Is called when it ends.

---An animation that has been started.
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
