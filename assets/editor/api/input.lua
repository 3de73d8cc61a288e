---@meta _
-- Input.

---@class lunette
local ui = {}

---Declares something that the player does with keys, which they can rebind.
---@param name string
---@param options ui.ActionOptions
---@return ui.Ticket
function ui.action(name, options) end

---@class ui.ActionOptions
---@field keys? string|string[]
---@field label? ui.Text
---@field on_press? fun(event: ui.Event)
---@field on_release? fun(event: ui.Event) Follows each `on_press`.
---@field hold? number The seconds that the key is held before `on_press`.
---@field context? "game"|"menu"|"always" By default it depends on where the action is made.

---@class ui.ActionInfo
---@field name string
---@field label any
---@field keys string[]
---@field defaults string[]
---@field context "game"|"menu"|"always"
---@field stock boolean
---@field clashes string[]

---Describes every action, with the player's keys for it.
---@param player? integer
---@return ui.ActionInfo[]
function ui.actions(player) end

---Gives the player's keys for an action. The read is tracked.
---@param action string
---@param player? integer
---@return string[]
function ui.keys(action, player) end

---Changes the player's keys for an action.
---@param action string
---@param keys? string|string[] nil restores the defaults
---@param player? integer
function ui.rebind(action, keys, player) end

---The actions that share a key with this one, and can be on at the same time.
---@param action string
---@param player? integer
---@return string[] names
---@return any[] labels the name of an action that has none
function ui.clashes(action, player) end

---How far the player has held the action, from 0 to 1.
---@param action string
---@param player? integer
---@return number
function ui.hold_progress(action, player) end

---Tells whose glyphs the player's pad has.
---@param player? integer
---@return "xbox"|"playstation"|"nintendo"
function ui.pad_family(player) end

---Asks the window to give each pad a player of its own, up to this many. At first all pads act as one.
---@param count integer
function ui.set_pad_players(count) end

---For a position such as "@w", what is printed on the player's key. Any other key stays as it is.
---@param key string
---@return string
function ui.printed_key(key) end

---Asks the host to play a sound.
---@param name string
function ui.cue(name) end

---Gives a screen reader what no control says, such as a line of dialogue.
---@param text string|ui.Message
function ui.speak(text) end

---Writes the clipboard. It is an error unless the player's input is being answered.
---@param text string|ui.Message
---@return boolean copied false for input that asks for nothing, such as a hover or a key that repeats
function ui.copy(text) end

---Gives the view that has a player's focus. The read is tracked.
---@param player? integer
---@return ui.View view or nil
function ui.focused(player) end

---@class ui.PlayerInput
---@field present boolean
---@field device "mouse"|"keyboard"|"gamepad"|"touch"
---@field left_x number
---@field left_y number
---@field right_x number
---@field right_y number
---@field left_trigger number
---@field right_trigger number

---The player's part of a split screen, in canvas units.
---@param player? integer
---@return number x, number y, number width, number height
function ui.player_area(player) end

---Takes fractions of the screen. With only the player, it restores the even split.
---@param player integer
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function ui.set_player_area(player, x, y, width, height) end

---Gives the view at a point of the canvas.
---@param x number
---@param y number
---@return ui.View view or nil
function ui.view_at(x, y) end

---Lets the player drag the view's `data` to a drop zone, by pointer, keys or pad.
---@param view ui.View
---@param options { data?: any, preview?: (fun(data: any): ui.View), on_end?: fun(dropped: boolean) }
---@return ui.View view
function ui.draggable(view, options) end

---@alias ui.Drop { data: any, source: ui.View, target: ui.View }

---Lets the view take drops. It is offered the drags of every mod, so check the data.
---@param view ui.View
---@param options { accepts?: (fun(data: any): boolean), on_drop: fun(event: ui.Drop) }
---@return ui.View view
function ui.drop_zone(view, options) end
