---@meta lunette
-- The API of `require("lunette")`, for lua-language-server.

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

------------------------------------------------------------------------------------------------------------------------
-- Views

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

---Searches the view and everything in it.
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

---Of a virtual list.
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

---Takes the rest of the current press.
---@return boolean
function View:capture_pointer() end

---What the player has selected in a `selectable` text or an edit, as plain text. A binding that reads it follows it.
---@return string
function View:selected_text() end

---@class ui.Event
---@field type ui.EventName|string
---@field target ui.View Where it started.
---@field view ui.View Whose handler this is.
---@field time number
---@field x number In canvas units.
---@field y number
---@field local_x number Within `view`.
---@field local_y number
---@field dx number
---@field dy number
---@field button "left"|"right"|"middle"
---@field buttons integer Those held: 1, 2 and 4.
---@field clicks integer
---@field cancelled boolean
---@field key string Such as "a", "enter" or "pad_a".
---@field chord string The key with its modifiers, such as "ctrl+a".
---@field position? string The place of a key that prints, such as "@w".
---@field player? integer Whose input it is, from 1.
---@field repeats boolean
---@field action string
---@field shift boolean
---@field ctrl boolean
---@field alt boolean
---@field super boolean
---@field text string
---@field value any
---@field axis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@field id integer Of a finger.
---@field phase "begin"|"move"|"end"|"cancel"
---@field taps integer
---@field force number
---@field radius number
---@field scale number Of a pinch.
---@field width number Of a soft keyboard.
---@field height number
---@field duration number
---@field curve string
---@field stopped? boolean
---@field stop fun(self: ui.Event) Keeps it from the parents, and from its usual effect.

---@alias ui.Handler fun(event: ui.Event, ...: any): any
---What a property can be bound to. `false` unsets it.
---@alias ui.Source ui.State|ui.Message|function|false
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

---A string is always shown literally.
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

---@class ui.Property
---@field name string
---@field group string
---@field type string Such as "LENGTH" or "EVENT".
---@field takes string The same in words.
---@field default? string
---@field doc string
---@field keywords string[]
---@field only? string[] The kinds of view that have it, if not all do.
---@field bubbles boolean

---Describes every property and event, for tools.
---@return ui.Property[]
function ui.properties() end

---Adds tokens and styles to the theme, until the mod is unloaded.
---@param theme table|"dark"|"light"|string a table, or the path of a JSON file
function ui.theme(theme) end

------------------------------------------------------------------------------------------------------------------------
-- Data

---@class ui.State
local State = {}

---Whatever is running comes to depend on it.
---@return any
function State:get() end

---Changes the value. What depends on it runs later in the frame.
---@param value any
function State:set(value) end

---A value that bindings and effects can follow. A table is held as it is.
---@param value? any
---@return ui.State
function ui.state(value) end

---A value that is worked out when it is read and something that it read has changed.
---@param compute fun(): any
---@return ui.State
function ui.computed(compute) end

---Runs now, and again when what it read changes.
---@param body function
function ui.effect(body) end

---Runs when the running scope ends or reruns.
---@param body function
function ui.cleanup(body) end

---Calls the function without depending on what it reads.
---@param body function
---@return any ...
function ui.untrack(body, ...) end

---Calls the function. What it makes belongs to the mod, and so outlasts the running menu.
---@param body function
---@return any ...
function ui.detach(body, ...) end

---A deep copy in which each key has its own readers.
---@generic T: table
---@param values T
---@return T
function ui.observable(values) end

---A dotted path in an observable, a state or an item; or, alone, in `ui.data`.
---@param root any
---@param path? string|integer
---@return ui.State
function ui.bind(root, path) end

---Inserts into an observable list, as `table.insert` does.
---@param list any
---@param position integer
---@param value any
---@overload fun(list: any, value: any)
function ui.insert(list, position, value) end

---Removes `count` items from an observable list, as `table.remove` removes one.
---@param list any
---@param position? integer
---@param count? integer
---@return any
function ui.remove(list, position, count) end

---Sorts a list in place.
---@param list any
---@param order? string|table|fun(a: any, b: any): any a field's name, as for `table.sort`, or keys as for `ui.sorted`
function ui.sort(list, order) end

---A read-only list of the source's items in order, which follows the source item by item.
---@param source any
---@param order? any a path, a function, `{ by =, descending = }`, a list of those, or a state that holds one
---@return any
function ui.sorted(source, order) end

---A read-only list of the items that pass the test, which follows the source item by item.
---@param source any
---@param test any a function, a path, `{ search =, by = }`, or a state that holds one
---@return any
function ui.filtered(source, test) end

---Replaces all that an observable holds.
---@param observable any
---@param values table
function ui.assign(observable, values) end

------------------------------------------------------------------------------------------------------------------------
-- Lists and templates

---@class ui.Bind
---@field source? string A dotted path in the item; "#" is its index.
---@field bind? string A path in `ui.data`.
---@field target string A property of the root, or "name.property"; or a part of one, as in "box.shadow.blur".
---@field convert? table|fun(value: any, item: any): any
---@field tr? string Instead of `convert`, the key of a translation.
---@field format? string

---@class ui.ListProps: ui.Props
---@field source? any
---@field count? integer|ui.Source In place of a source: the items are the numbers up to this.
---@field key? string|fun(item: any): any
---@field template ui.Template|fun(item: any, index: ui.State): ui.View
---@field binds? ui.Bind[]
---@field otherwise? ui.Template Shown while there are no items.

---Keeps a row for each item.
---@param props ui.ListProps
---@return ui.View
function ui.list(props) end

---@class ui.VirtualListProps: ui.ListProps
---@field item_height? number
---@field item_width? number

---A scroll view that holds only the rows in sight.
---@param props ui.VirtualListProps
---@return ui.View
function ui.virtual_list(props) end

---@class ui.ShowProps: ui.Props
---@field when any
---@field view? ui.Template
---@field otherwise? ui.Template
---@field keyed? boolean Each new value of `when` builds `view` again.

---Builds `view` while `when` is truthy, and `otherwise` while it is not.
---@param props ui.ShowProps
---@return ui.View
function ui.show(props) end

---Registers a type.
---@param name string
---@param definition ui.Template
function ui.template(name, definition) end

---Makes a view of any type, such as `"text"`, `"list"` or a registered template.
---@param type string
---@param props? table
---@return ui.View
function ui.create(type, props) end

---Makes a view from a view file of the mod.
---@param path string of a JSON view file
---@param props? table
---@return ui.View
function ui.load_view(path, props) end

------------------------------------------------------------------------------------------------------------------------
-- Text

---@class ui.Message
---@operator concat: string
local Message = {}

---Gives its text in the current language. The read is tracked.
---@return string
function Message:get() end

---A message that follows the language, and the states among its values.
---@param key string
---@param values? table<string, any> `count` chooses the plural form, and `context` a variant
---@return ui.Message
function ui.tr(key, values) end

---Rich text. Only the template is parsed.
---@param template string|ui.Source
---@param values? table<string, any>
---@param tags? table<string, ui.Props|function>
---@return ui.View
function ui.markup(template, values, tags) end

---Registers a family.
---@param name string
---@param faces string|{ [integer]: string|table, fallback?: string[], pixel?: boolean }
function ui.font(name, faces) end

---Gives the current language. The read is tracked.
---@return string tag
function ui.language() end

---Switches the language of every mod. A stranger needs the `preferences` permission.
---@param tag string such as "pt-BR"; or "pseudo", to see what will not fit a translation
function ui.set_language(tag) end

---The language that this mod falls back to.
---@param tag string
function ui.default_language(tag) end

---As the language sorts.
---@param a string|ui.Message
---@param b string|ui.Message
---@return integer order -1, 0 or 1
function ui.compare(a, b) end

---Without case, and without the accents that the language does not count.
---@param text string|ui.Message
---@return string
function ui.fold(text) end

---Gives the text in capitals, by the rules of the language.
---@param text string|ui.Message
---@return string
function ui.upper(text) end

---Gives the text in small letters, by the rules of the language.
---@param text string|ui.Message
---@return string
function ui.lower(text) end

---Counts the characters as a reader would, so an emoji or an accented letter is one.
---@param text string|ui.Message
---@return integer graphemes
function ui.length(text) end

------------------------------------------------------------------------------------------------------------------------
-- Menus

---An open menu. It also has the fields of its definition.
---@class ui.Menu
---@field player? integer Whose own menu it is.
---@field name string
---@field state any
---@field args any
---@field root ui.View
---@field reloaded boolean
---@field items any
---@field index integer Of the active item.
---@field close fun(self: ui.Menu, result?: any)
---@field [string] any

---@alias ui.ItemHook fun(self: ui.Menu, item: any): any

---@class ui.Item
---@field text? ui.Text
---@field name? string
---@field value? any The menu's result, if selecting it closes that.
---@field icon? string|ui.Source
---@field disabled? boolean|ui.Source
---@field checked? boolean|ui.Source Shows a tick while it is true.
---@field separator? boolean It is a line between items.
---@field items? (ui.Item|string)[]|ui.State|fun(self: ui.Menu, item: any): any Its submenu.
---@field style? string|ui.Props
---@field view? fun(self: ui.Menu, item: any): ui.View
---@field close_on_select? "self"|"all"|false
---@field on_create? ui.ItemHook
---@field on_activate? ui.ItemHook
---@field on_deactivate? ui.ItemHook
---@field on_select? ui.ItemHook

---@class ui.MenuDefinition
---@field name? string
---@field state? table Each push gets a copy, which lasts through reloads.
---@field view? fun(self: ui.Menu, items: ui.View): ui.View
---@field cancelable? boolean
---@field exclusive? boolean Hides all that is under it.
---@field cursors? "shared"|"each" Whether the players move one focus, or one each.
---@field sample_args? table What `lunette check` opens it with.
---@field items? (ui.Item|string)[]|ui.State|fun(self: ui.Menu): any
---@field title? ui.Text
---@field arrange? "vertical"|"horizontal"|"grid"
---@field columns? integer
---@field index? integer
---@field wrap? boolean
---@field item_style? string|ui.Props
---@field close_on_select? "self"|"all"
---@field on_move? fun(self: ui.Menu, direction: "left"|"right"|"up"|"down", index: integer): integer|false|nil
---@field on_item_create? ui.ItemHook
---@field on_item_activate? ui.ItemHook
---@field on_item_deactivate? ui.ItemHook
---@field on_item_select? ui.ItemHook
---@field on_create? fun(self: ui.Menu)
---@field on_load? fun(self: ui.Menu)
---@field on_update? fun(self: ui.Menu, dt: number)
---@field on_fixed_update? fun(self: ui.Menu, dt: number)
---@field on_pause? fun(self: ui.Menu)
---@field on_resume? fun(self: ui.Menu, result: any)
---@field on_close? fun(self: ui.Menu, result: any): number? May return seconds to wait.
---@field on_before_destroy? fun(self: ui.Menu)
---@field on_release? fun(self: ui.Menu)

---Defines a menu.
---@param definition ui.MenuDefinition
---@return ui.MenuDefinition
function ui.menu(definition) end

---Opens a menu on top of the stack. If that fails, it raises an error and nothing changes.
---@param menu ui.MenuDefinition|string
---@param args? any
---@param options? { player?: integer } A menu with no player is everyone's.
---@return ui.Menu
function ui.push(menu, args, options) end

---Opens a menu, then closes the old top.
---@param menu ui.MenuDefinition|string
---@param args? any
---@param options? { player?: integer }
---@return ui.Menu
function ui.replace(menu, args, options) end

---Closes the top menu. The one below gets the result in `on_resume`.
---@param result? any
function ui.pop(result) end

---Closes that menu, or the top one, and all below it.
---@param menu? ui.Menu
---@param result? any
function ui.close_all(menu, result) end

---Gives the top menu. The read is tracked.
---@param player? integer
---@return ui.Menu menu or nil
function ui.top(player) end

---Counts the open menus. The read is tracked.
---@param player? integer
---@return integer
function ui.depth(player) end

---@class ui.Overlay
---@field name? string
---@field state any
---@field root ui.View
---@field close fun(self: ui.Overlay)

---@class ui.OverlayDefinition
---@field view fun(self: ui.Overlay): ui.View
---@field name? string
---@field state? table
---@field above? boolean Over the menus, instead of under them.
---@field on_update? fun(self: ui.Overlay, dt: number)

---A layer that is not modal.
---@param definition ui.OverlayDefinition
---@return ui.Overlay
function ui.overlay(definition) end

------------------------------------------------------------------------------------------------------------------------
-- The game and other mods

---The functions that the game has registered for this mod. Any other name is nil.
---@type table<string, function>
ui.host = {}

---Edits another mod's menu or overlay each time that it is built. The edits are undone if the function fails, or
---when its owner ends.
---@param name string Such as `"game:pause"`.
---@param edit fun(root: ui.View, menu: ui.Menu)
---@return ui.Ticket
function ui.extend(name, edit) end

---Offers values and functions to other mods, until this one is unloaded.
---@param values table<string, any>
function ui.publish(values) end

---What that mod has published; nil if it is not loaded, or has published nothing.
---@param id string
---@return any
function ui.import(id) end

------------------------------------------------------------------------------------------------------------------------
-- Events, time and animation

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

------------------------------------------------------------------------------------------------------------------------
-- Input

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

------------------------------------------------------------------------------------------------------------------------
-- Controls

---A box that the player ticks, with a `text` beside it.
---@param props? ui.Props its `value` is a boolean
---@return ui.View
function ui.checkbox(props) end

---@class ui.ChoiceProps: ui.Props
---@field options? any[]|ui.Source Values, or `{ value =, text =, disabled = }`.

---Shows all the options, of which the player chooses one as its `value`.
---@param props? ui.ChoiceProps
---@return ui.View
function ui.radio_group(props) end

---Shows the option that is its `value`, and opens a list of the others.
---@param props? ui.ChoiceProps
---@return ui.View
function ui.dropdown(props) end

---@class ui.RangeProps: ui.Props
---@field min? number|ui.Source
---@field max? number|ui.Source
---@field step? number|ui.Source
---@field format? false|fun(value: number): any

---A knob that the player slides to set its `value`.
---@param props? ui.RangeProps
---@return ui.View
function ui.slider(props) end

---A number with buttons that raise and lower its `value`.
---@param props? ui.RangeProps
---@return ui.View
function ui.stepper(props) end

---A bar that shows its `value`.
---@param props? ui.RangeProps
---@return ui.View
function ui.progress(props) end

---@alias ui.Page { text: ui.Text, view?: function, value?: any, name?: string, disabled?: boolean|ui.Source }

---@class ui.TabsProps: ui.Props
---@field pages? ui.Page[]|ui.Source Or by position.

---A row of tabs, above the page that is chosen.
---@param props ui.TabsProps
---@return ui.View
function ui.tabs(props) end

---@class ui.WindowProps: ui.Props
---@field title? ui.Text
---@field on_close? function
---@field resizable? boolean True by default.
---@field remember? string The name under which its place and size are saved.

---A panel with a title, which the player can move and resize.
---@param props ui.WindowProps its `value` is its place
---@return ui.View
function ui.window(props) end

---@class ui.KeyProps: ui.Props
---@field action? string|ui.Source
---@field device? "keyboard"|"gamepad"
---@field player? integer

---Shows an action's key on the device in use.
---@param props ui.KeyProps|string
---@return ui.View
function ui.prompt(props) end

---Lets the player choose a key.
---@param props ui.KeyProps
---@return ui.View
function ui.key_field(props) end

---@class ui.DialogOptions
---@field player? integer
---@field title? ui.Text
---@field text? ui.Text
---@field view? fun(self: ui.Menu): ui.View
---@field buttons? any[] Texts, or `{ text =, value =, name =, style =, disabled = }`.
---@field cancelable? boolean
---@field on_close? fun(self: ui.Menu, result: any)

---The menu's result is the chosen button's value or text; nil if it is cancelled.
---@param options ui.DialogOptions
---@return ui.Menu
function ui.dialog(options) end

---@class ui.PopupOptions
---@field items any
---@field x? number
---@field y? number
---@field below? ui.View
---@field owner? ui.View It ends with this view, and runs in its direction.
---@field index? integer
---@field virtual? boolean Builds only the rows in sight.
---@field on_item_select? fun(self: ui.Menu, item: any): any

---Opens a list of items at a point, or below a view.
---@param options ui.PopupOptions
---@return ui.Menu
function ui.popup(options) end

---Gives the view a popup that a right click opens.
---@param view ui.View
---@param items (ui.Item|string)[]|function
---@return ui.View view
function ui.context_menu(view, items) end

---@alias ui.Side "top"|"right"|"bottom"|"left"

---@class ui.FloatOptions
---@field view fun(): ui.View
---@field side? ui.Side Tried first; "bottom".
---@field align? "start"|"center"|"end"
---@field gap? number
---@field style? string|ui.Props

---Shows a box beside a view, placed as a dropdown or a tooltip is.
---@param view ui.View
---@param options ui.FloatOptions
---@return { root: ui.View, close: fun(self: any) } overlay
function ui.float(view, options) end

---@class ui.ControlDefinition
---@field options? table<string, string> the types of the props that the control reads itself
---@field defaults? ui.Props properties of the root, unless the props have them
---@field children? boolean whether it takes any

---Starts a control of your own: checks its props, and makes its root from those that are properties.
---@param props? table
---@param definition ui.ControlDefinition
---@return ui.View root, table<string, any> options, any[] children
function ui.control(props, definition) end

---Gives the value back, or raises an error that starts with `name`, at the line of the script.
---@generic T
---@param value T
---@param types string|table<string, string> such as "number|state"; or the types of each field of a table of options
---@param name string
---@return T
function ui.expect(value, types, name) end

---Tells whether `ui.expect` would take the value.
---@param value any
---@param types string|table<string, string> as for `ui.expect`
---@return boolean
function ui.matches(value, types) end

---Raises an error at the line of the script that called into Lunette.
---@param message string
function ui.raise(message) end

---Reports a problem as an error would be, and goes on.
---@param message string
function ui.report(message) end

---That same line as "file:12: ", or the line on which a function starts. It is for errors that come later.
---@param fn? function
---@return string
function ui.where(fn) end

---The message for a name that is not among the keys of `names`, with the nearest that is.
---@param what string such as "option"
---@param name any
---@param names table<string, any>
---@return string
function ui.unknown_name(what, name, names) end

---Puts a view over its siblings, and its overlay over the other overlays.
---@param view ui.View
function ui.bring_to_front(view) end

---@class ui.Column
---@field field? string A dotted path in the item.
---@field title? ui.Text
---@field name? string What `sort` and `widths` call it; by default its `field`.
---@field format? fun(value: any, item: any): any Gives the cell's text. With no `field`, the value is the item.
---@field template? table|string|fun(item: any, index: any): ui.View
---@field width? number|string Units, or a share of the rest such as "2fr".
---@field min_width? number
---@field align? "start"|"center"|"end"
---@field sort? boolean|string|fun(item: any): any What it sorts by, if that is not its `field`.
---@field descending? boolean Its first click sorts from the greatest.
---@field resizable? boolean

---@class ui.RowsProps: ui.Props
---@field source? any
---@field key? string|fun(item: any): any
---@field selection? "single"|"multiple"|"none"
---@field item_height? number
---@field on_activate? fun(item: any) On a double click or `confirm`.

---@class ui.TableProps: ui.RowsProps
---@field columns (ui.Column|string)[]
---@field filter? any A test as for `ui.filtered`, or a list of those.
---@field sort? any A column's name or `{ column =, descending = }`, or a state that holds one.
---@field widths? any The widths by the columns' names, or a state that holds those.
---@field placeholder? ui.Text Shown while there are no rows.

---A virtual table. Its `value` is the selected row's key, or a list of keys.
---@param props ui.TableProps
---@return ui.View
function ui.table(props) end

---@class ui.TreeProps: ui.RowsProps
---@field children? string|fun(node: any): any
---@field text? string|fun(node: any): any
---@field template? table|string|fun(node: any): ui.View
---@field open? any The keys of the open nodes, or a state that holds those.
---@field indent? number

---A virtual tree. Its `value` is the selected node's key, or a list of keys.
---@param props ui.TreeProps
---@return ui.View
function ui.tree(props) end

---@class ui.AutocompleteProps: ui.Props
---@field suggestions? any A list to search, or a function of the text that gives those to show.
---@field max_suggestions? integer
---@field on_select? fun(suggestion: any)

---An edit that offers suggestions.
---@param props ui.AutocompleteProps
---@return ui.View
function ui.autocomplete(props) end

---@class ui.ColorPickerProps: ui.Props
---@field alpha? boolean
---@field swatches? string[]|ui.Source

---Its `value` is "#rrggbb", or "#rrggbbaa" with `alpha`.
---@param props? ui.ColorPickerProps
---@return ui.View
function ui.color_picker(props) end

---@class ui.SplitProps: ui.Props
---@field min? number|number[] The least size of both panes, or of each.

---Two views and a divider. Its `value` is the share of the first.
---@param props ui.SplitProps
---@return ui.View
function ui.split(props) end

---@class ui.RadialMenuOptions
---@field items any[] Texts, or `{ text =, icon =, value =, name =, disabled =, on_select = }`.
---@field title? ui.Text
---@field x? number
---@field y? number
---@field index? integer
---@field held? boolean The pointer counts at any distance.
---@field player? integer
---@field on_close? fun(self: ui.Menu, result: any)

---@class ui.RadialMenu: ui.Menu
---@field choose fun(self: ui.RadialMenu) Closes it with the active item, or with none.

---The menu's result is the chosen item's `value`, `name` or index.
---@param options ui.RadialMenuOptions
---@return ui.RadialMenu
function ui.radial_menu(options) end

---@class ui.TooltipOptions
---@field text? ui.Text
---@field view? fun(): ui.View? In place of `text`.
---@field delay? number Seconds; 0.5.
---@field side? ui.Side Tried first; "bottom".
---@field follow? boolean It stays beside the pointer.
---@field width? number
---@field max_width? number

---Gives the view a tooltip.
---@param view ui.View
---@param content ui.Text|ui.TooltipOptions|nil
---@return ui.View view
function ui.tooltip(view, content) end

---Shows a short message, which goes by itself.
---@param text ui.Text
---@param options? { duration?: number, style?: string }
---@return ui.View
function ui.toast(text, options) end

---@class ui.SettingsBuilder
---@field title fun(title: ui.Text)
---@field toggle fun(name: string, options?: ui.FieldOptions): ui.Export
---@field slider fun(name: string, options?: ui.FieldOptions): ui.Export
---@field text fun(name: string, options?: ui.FieldOptions): ui.Export
---@field choice fun(name: string, options: table): ui.Export The choices go by position.
---@field key fun(action: string)
---@field group fun(title: ui.Text, body: fun(group: ui.SettingsBuilder))

---Declares options that save themselves.
---@param name string
---@param body fun(s: ui.SettingsBuilder)
---@return table<string, ui.State>
function ui.settings(name, body) end

---Opens a menu with every mod's settings.
---@param options? table<"title"|"back"|"search"|"empty"|"no_match"|"failed", ui.Text>
---@return ui.Menu
function ui.settings_menu(options) end

------------------------------------------------------------------------------------------------------------------------
-- Models and schemas

---@class ui.Metadata
---@field label? string|{ tr: string }
---@field summary? string|{ tr: string }
---@field description? string|{ tr: string }
---@field link? string|{ tr: string }
---@field icon? string
---@field view? ui.Template|false A presenter's name, or a template.

---@class ui.FieldOptions: ui.Metadata
---@field default? any
---@field optional? boolean
---@field min? number
---@field max? number Of a number; or the length of a string or a list.
---@field step? number
---@field clamp? boolean A number beyond a limit becomes the limit, instead of being refused.
---@field bonus? boolean It holds `base`, `bonus` and `value`.
---@field of? string The field that holds its maximum.
---@field labels? table<string, any> Of an enum's choices.
---@field item_view? ui.Template
---@field saved? boolean `false` leaves it out of saves and JSON.
---@field parent? string The name of the view that its own view goes in.
---@field color? string|fun(value: number): string Of its bar, its stars or its number.

---@class ui.Field: ui.FieldOptions
---@field name string
---@field type "integer"|"number"|"boolean"|"string"|"enum"|"model"|"list"
---@field choices? string[]
---@field numbers? table<string, integer> Of an enum's choices, by name.
---@field text fun(self: ui.Field, which: string): any Metadata that is ready to be shown.

---@class ui.Fields
---@field integer fun(name: string, options?: ui.FieldOptions): ui.Field
---@field number fun(name: string, options?: ui.FieldOptions): ui.Field
---@field boolean fun(name: string, options?: ui.FieldOptions): ui.Field
---@field string fun(name: string, options?: ui.FieldOptions): ui.Field
---@field enum fun(name: string, choices: table, options?: ui.FieldOptions): ui.Field
---@field model fun(name: string, types: ui.Model|ui.Model[]|"self", options?: ui.FieldOptions): ui.Field
---@field list fun(name: string, element: any, options?: ui.FieldOptions): ui.Field

---@class ui.ModelOptions: ui.Metadata
---@field extends? ui.Model It has that model's fields, and can stand wherever that can.
---@field version? integer
---@field migrate? fun(data: table, from_version: integer): table?

---@class ui.Model: ui.ModelOptions
---@field name string
---@field fields ui.Field[]
---@field is_a fun(self: ui.Model, other: ui.Model): boolean Whether it is that model, or extends it.
---@field field fun(self: ui.Model, name: string): ui.Field
---@field describe fun(self: ui.Model, source: string|table) Adds metadata from a JSON file or a table.
---@field text fun(self: ui.Model, which: string): any
---@overload fun(values?: table): any

---A type of observable that checks what is written to it.
---@param name string
---@param fields ui.Field[]
---@param options? ui.ModelOptions
---@return ui.Model
function ui.model(name, fields, options) end

---Gives the type of a model.
---@param value any
---@return ui.Model model or nil
function ui.model_of(value) end

---The number of the choice that an enum holds.
---@param model any
---@param field string
---@return integer?
function ui.number_of(model, field) end

---Drops the bonuses of one field, or of all.
---@param model any
---@param field? string
function ui.reset(model, field) end

---@class ui.FormProps: ui.Props
---@field edit? boolean Gives each field a control.

---Shows each field of a model beside its label.
---@param model any
---@param props? ui.FormProps
---@return ui.View
function ui.form(model, props) end

---Binds the views that are named like fields.
---@param model any
---@param view ui.View
---@return ui.View view
function ui.attach(model, view) end

---Writes a model as JSON.
---@param model any
---@return string
function ui.to_json(model) end

---Reads a model from JSON.
---@param target any What `ui.model` returned, for a new model; or a model, which is filled in place.
---@param text string
---@return any model, string? message
function ui.from_json(target, text) end

---A text file of the mod's, as UTF-8 with "\n" at the ends of its lines.
---@param path string
---@return string? text, string? message
function ui.read(path) end

---A JSON file of the mod's, as plain tables.
---@param path string
---@return any data, string? message
function ui.read_json(path) end

---Writes a save of this mod, whole or not at all.
---@param name string
---@param model any a model, an observable or a plain table
---@return true? ok, string? message
function ui.save(name, model) end

---Fills the model in place with all that is good in the save. With `true`, a message names the bad values.
---With only a name, it gives the plain data that was saved, or false.
---@param name string
---@param model? any a model, an observable or a plain table
---@return any found, string? message
function ui.restore(name, model) end

---@class ui.Export
---@field as fun(self: ui.Export, name: string) Exports what the attribute's binder gives.

---@class ui.Attribute
---@field action? function
---@field arguments? [string, string|table][] Each is a name, with "?" if it is optional, and its types or its choices.
---@field description? string For the editor.
---@field check? function Is called with the arguments at the author's line, before any action runs.
---@field binder? function|ui.Schema
---@field block? ui.Schema|"self"
---@field required? boolean
---@field unique? boolean

---@class ui.Scope
---@field finish fun(self: ui.Scope) Raises an error if a lazy argument still waits.

---@alias ui.Definition fun(d: table<string, fun(...: any): ui.Export>)

---@class ui.Schema
---@field build fun(self: ui.Schema, body: ui.Definition, scope?: ui.Scope|table): any, table<string, any>
---@field define fun(self: ui.Schema, body: ui.Definition, scope?: ui.Scope|table): any

---After `lunette types`, the editor knows its attributes.
---@param name string
---@param attributes table<string, ui.Attribute|function>
---@param options? { model?: function|ui.Model }
---@return ui.Schema
function ui.schema(name, attributes, options) end

---Lets definitions name each other in any order.
---@return ui.Scope
function ui.scope() end

---An argument that is worked out from the exports, after the others.
---@param compute fun(exported: table<string, any>): any
---@return any
function ui.lazy(compute) end

return ui
