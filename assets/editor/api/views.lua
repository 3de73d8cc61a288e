---@meta _
-- Views.

---@class lunette
local ui = {}

---A live handle. Any property can be read and assigned.
---@class ui.View: ui.ViewFields
local View = {}

---The border box in canvas units, with scrolling but without transforms.
---@return number x, number y, number width, number height
function View:rect() end

---Maps a point of the canvas into the view, through its transforms too.
---@param x number
---@param y number
---@return number x, number y
function View:to_local(x, y) end

---Maps a point of the view onto the canvas, through its transforms too.
---@param x number
---@param y number
---@return number x, number y
function View:to_canvas(x, y) end

---Gives the first view of that name, among this one and everything in it.
---@param name string
---@return ui.View view or nil
function View:find(name) end

---Gives every view that has the tag, among this one and everything in it.
---@param tag string
---@return ui.View[]
function View:find_all(tag) end

---Gives a new list of its children. The read is not tracked.
---@return ui.View[]
function View:children() end

---Gives the view that this one is in.
---@return ui.View view or nil
function View:parent() end

---Adds or moves a child, last by default.
---@param child ui.View
---@param index? integer
---@return ui.View child
function View:add(child, index) end

---Destroys it and everything in it. Reading or assigning a property is then an error.
function View:destroy() end

---Plays its `exit`, then destroys it.
function View:dismiss() end

---Tells whether it has not been destroyed yet.
---@return boolean
function View:alive() end

---Whether it is laid out from right to left. The read is tracked.
---@return boolean
function View:is_mirrored() end

---Gives it a player's focus.
---@param player? integer
function View:focus(player) end

---Takes the focus out of the view. In an overlay, the keys are then the game's again.
---@param player? integer by default all of them
function View:unfocus(player) end

---Scrolls every scroll view around it as little as will show it.
function View:scroll_into_view() end

---Scrolls a virtual list to the row of that index.
---@param index integer
---@param place? "start"|"center"|"end"|"nearest"
function View:scroll_to(index, place) end

---Adds a listener, which ends with the view.
---@param event ui.EventName|string|(ui.EventName|string)[] one, or a list for which `event.type` tells them apart
---@param listener ui.Handler
---@return { disconnect: fun(self: any) }
function View:on(event, listener) end

---Sends an event of your own name to the view and its parents. A listener finds the value in `event.value`.
---@param name string
---@param value? any
---@return boolean is_stopped
function View:emit(name, value) end

---Calls the function. The effects, timers and listeners that it makes end with the view.
---@param body function
---@return any ...
function View:own(body, ...) end

---Starts an animation, which takes over from earlier ones property by property.
---@param animation ui.Animation
---@return ui.Playing
function View:animate(animation) end

---Sets `value` as the player would: it is written back, and `on_change` hears of it.
---@param value any
function View:change(value) end

---Makes this view get the moves and the release of the press that is going on.
---@return boolean
function View:capture_pointer() end

---What the player has selected in a `selectable` text or an edit, as plain text. A binding that reads it follows it.
---@return string
function View:selected_text() end

---What a handler is given. Each type of event has only the fields that concern it.
---@class ui.Event
---@field type ui.EventName|string The event's name, such as "click".
---@field target ui.View The view where it started.
---@field view ui.View The view whose handler this is.
---@field time number When it happened, in seconds.
---@field x number The pointer's distance from the canvas's left edge.
---@field y number The pointer's distance from the canvas's top edge.
---@field local_x number The pointer's distance from the left edge of `view`.
---@field local_y number The pointer's distance from the top edge of `view`.
---@field dx number How far the pointer moved to the right, or the wheel's notches.
---@field dy number How far the pointer moved down, or the wheel's notches.
---@field button "left"|"right"|"middle" The button that was pressed or released.
---@field buttons integer The buttons that are held, as a mask: 1 is left, 2 right and 4 middle.
---@field clicks integer The count of quick presses.
---@field cancelled boolean Whether the press was taken away, as by scrolling, and not released.
---@field key string The key's name, such as "a", "enter" or "pad_a".
---@field chord string The key with its modifiers, such as "ctrl+a".
---@field position? string The place of a key that prints, such as "@w".
---@field player? integer Whose input it is, from 1.
---@field repeats boolean Whether the key is repeating.
---@field action string What the key means, such as "confirm".
---@field shift boolean Whether Shift is held.
---@field ctrl boolean Whether Ctrl is held.
---@field alt boolean Whether Alt is held.
---@field super boolean Whether the Windows or Command key is held.
---@field text string An edit's content, or what is typed.
---@field value any A control's new value, the position of an axis, or what `emit` was given.
---@field axis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger" The axis that moved.
---@field id integer The finger's number, which stays the same while it is down.
---@field phase "begin"|"move"|"end"|"cancel" What the finger did.
---@field taps integer The count of quick taps.
---@field force number How hard the finger presses, from 0 to 1.
---@field radius number The size of the finger's contact.
---@field scale number The factor by which a pinch has grown.
---@field width number The new width of a resized view or of a soft keyboard.
---@field height number The new height of a resized view or of a soft keyboard.
---@field duration number The seconds that a soft keyboard takes to move.
---@field curve string The easing of that move.
---@field stopped? boolean Whether an earlier handler of the same view has stopped it.
---@field stop fun(self: ui.Event) Keeps it from the parents, and from its usual effect.

---A function that answers an event.
---@alias ui.Handler fun(event: ui.Event, ...: any): any
---What a property can be bound to. `false` unsets it.
---@alias ui.Source ui.State|ui.Message|function|false
---Whatever a label can show, or be bound to.
---@alias ui.Text string|number|ui.View|ui.Source
---A function that returns a view, a table that describes one, the name of a template, or the path of a view file.
---@alias ui.Template function|table|string

---A box that lays out its children. It paints nothing, and has no padding.
---@param props? ui.Props
---@return ui.View
function ui.view(props) end

---A box whose children stand side by side.
---@param props? ui.Props
---@return ui.View
function ui.row(props) end

---A box whose children stand one below another.
---@param props? ui.Props
---@return ui.View
function ui.column(props) end

---A box that places its children in `columns` and `rows`.
---@param props? ui.Props
---@return ui.View
function ui.grid(props) end

---A label. A string is always shown literally, and never read as markup.
---@param props? ui.Props|ui.Text
---@return ui.View
function ui.text(props) end

---A styled part of a text.
---@param props? ui.Props|ui.Text
---@return ui.View
function ui.span(props) end

---An image, at its own size unless it is given one. A string alone is its `src`.
---@param props? ui.Props|string|ui.Source
---@return ui.View
function ui.image(props) end

---A themed row that takes the focus and calls `on_click`. Its `text` comes after any children.
---@param props? ui.Props|ui.Text
---@return ui.View
function ui.button(props) end

---Text that the player can edit. It writes back to a state or a bind in its `text`.
---@param props? ui.Props|ui.Text
---@return ui.View
function ui.edit(props) end

---A box that clips its content and scrolls it.
---@param props? ui.Props
---@return ui.View
function ui.scroll(props) end

---A line through its `points`.
---@param props? ui.Props
---@return ui.View
function ui.line(props) end

---A shape or an arc, which is filled, stroked or both.
---@param props? ui.Props
---@return ui.View
function ui.path(props) end

---One property or event, as `ui.properties` describes it.
---@class ui.Property
---@field name string Such as "width" or "on_click".
---@field group string Its heading in the reference, such as "Size".
---@field type string Such as "LENGTH" or "EVENT".
---@field takes string Its type in words.
---@field default? string Its default value, as text.
---@field doc string What it does.
---@field keywords string[] The values that it takes, if they are a list of words.
---@field only? string[] The kinds of view that have it, if not all do.
---@field bubbles boolean Whether the event goes up through the view's parents.

---Describes every property and event, for tools.
---@return ui.Property[]
function ui.properties() end

---Adds tokens and styles to the theme, until the mod is unloaded.
---@param theme table|"dark"|"light"|string a table, or the path of a JSON file
function ui.theme(theme) end
