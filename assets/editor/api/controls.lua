---@meta _
-- Controls.

---@class lunette
local ui = {}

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
