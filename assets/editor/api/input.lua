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
---@field keys? string|string[] Its default key, or up to eight.
---@field label? ui.Text What a settings page calls it.
---@field on_press? fun(event: ui.Event) Is called when one of its keys is pressed.
---@field on_release? fun(event: ui.Event) Follows each `on_press`.
---@field hold? number The seconds that the key is held before `on_press`.
---@field context? "game"|"menu"|"always" When it is on. The default depends on where it is made.

---One action, as `ui.actions` describes it.
---@class ui.ActionInfo
---@field name string Its name, which for another mod's action is "mod:name".
---@field label any What a settings page calls it.
---@field keys string[] The keys that the player has for it.
---@field defaults string[] The keys that it was declared with.
---@field context "game"|"menu"|"always" When it is on.
---@field stock boolean Whether it is one of Lunette's own, such as "confirm".
---@field clashes string[] The actions that share a key with it, and can be on at the same time.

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
---@return string[] names the names of those actions
---@return any[] labels the label of each, or its name if it has none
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

---One player's part of `ui.input`.
---@class ui.PlayerInput
---@field present boolean Whether the player has joined, and has not left.
---@field device "mouse"|"keyboard"|"gamepad"|"touch" The one that this player used last.
---@field left_x number The left stick, sideways.
---@field left_y number The left stick, up and down.
---@field right_x number The right stick, sideways.
---@field right_y number The right stick, up and down.
---@field left_trigger number How far the left trigger is pulled.
---@field right_trigger number How far the right trigger is pulled.

---The player's part of a split screen, in canvas units.
---@param player? integer
---@return number x, number y, number width, number height
function ui.player_area(player) end

---Sets a player's part of a split screen, in fractions. With only the player, it restores the even split.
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

---What was dropped, the view that it was dragged from, and the zone that took it.
---@alias ui.Drop { data: any, source: ui.View, target: ui.View }

---Lets the view take drops. It is offered the drags of every mod, so check the data.
---@param view ui.View
---@param options { accepts?: (fun(data: any): boolean), on_drop: fun(event: ui.Drop) }
---@return ui.View view
function ui.drop_zone(view, options) end
