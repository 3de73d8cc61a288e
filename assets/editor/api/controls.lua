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
---@field min? number|ui.Source The least value.
---@field max? number|ui.Source The greatest value.
---@field step? number|ui.Source The distance between the values that the player can choose.
---@field format? false|fun(value: number): any Gives the number's text, or with `false` hides it.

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

---One page of a `ui.tabs`: the text of its tab, and a function that builds it.
---@alias ui.Page { text: ui.Text, view?: function, value?: any, name?: string, disabled?: boolean|ui.Source }

---@class ui.TabsProps: ui.Props
---@field pages? ui.Page[]|ui.Source The pages, unless they are given by position.

---A row of tabs, above the page that is chosen.
---@param props ui.TabsProps
---@return ui.View
function ui.tabs(props) end

---@class ui.WindowProps: ui.Props
---@field title? ui.Text The text in its bar.
---@field on_close? function Gives it a close button, which calls this.
---@field resizable? boolean With `false`, the player cannot resize it.
---@field remember? string The name under which its place and size are saved.

---A panel with a title, which the player can move and resize.
---@param props ui.WindowProps its `value` is its place
---@return ui.View
function ui.window(props) end

---@class ui.KeyProps: ui.Props
---@field action? string|ui.Source The name of the action.
---@field device? "keyboard"|"gamepad" Whose key to show. By default it is the device in use.
---@field player? integer The player whose key to show.

---Shows an action's key on the device in use.
---@param props ui.KeyProps|string
---@return ui.View
function ui.prompt(props) end

---Lets the player choose a key.
---@param props ui.KeyProps
---@return ui.View
function ui.key_field(props) end

---@class ui.DialogOptions
---@field player? integer Makes it that player's own menu.
---@field title? ui.Text Its heading.
---@field text? ui.Text What it says.
---@field view? fun(self: ui.Menu): ui.View Makes content of your own, which goes below the text.
---@field buttons? any[] Texts, or `{ text =, value =, name =, style =, disabled = }`.
---@field cancelable? boolean With `false`, the player must choose a button.
---@field on_close? fun(self: ui.Menu, result: any) Is called with the result.

---Opens a menu that asks a question. Its result is the chosen button's value or text, or nil if it is cancelled.
---@param options ui.DialogOptions
---@return ui.Menu
function ui.dialog(options) end

---@class ui.PopupOptions
---@field items any Its items, as in an item menu.
---@field x? number Where it opens, from the canvas's left edge.
---@field y? number Where it opens, from the canvas's top edge.
---@field below? ui.View The view to open below, in place of `x` and `y`.
---@field owner? ui.View It ends with this view, and runs in its direction.
---@field index? integer The item that is active at first.
---@field virtual? boolean Builds only the rows in sight.
---@field on_item_select? fun(self: ui.Menu, item: any): any Is called for any choice.

---Opens a list of items at a point, or below a view.
---@param options ui.PopupOptions
---@return ui.Menu
function ui.popup(options) end

---Gives the view a popup that a right click opens.
---@param view ui.View
---@param items (ui.Item|string)[]|function
---@return ui.View view
function ui.context_menu(view, items) end

---A side of a view.
---@alias ui.Side "top"|"right"|"bottom"|"left"

---@class ui.FloatOptions
---@field view fun(): ui.View Makes the content.
---@field side? ui.Side The side to try first, "bottom" by default.
---@field align? "start"|"center"|"end" Its place along that side.
---@field gap? number Its distance from the view, 4 by default.
---@field style? string|ui.Props The style of the box.

---Shows a box beside a view, placed as a dropdown or a tooltip is.
---@param view ui.View
---@param options ui.FloatOptions
---@return { root: ui.View, close: fun(self: any) } overlay
function ui.float(view, options) end

---Tells `ui.control` what a control of your own takes.
---@class ui.ControlDefinition
---@field options? table<string, string> The types of the props that the control reads itself.
---@field defaults? ui.Props Properties of the root, which the props override.
---@field children? boolean Whether it takes children by position.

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

---Gives the calling script's line as "file:12: ", or the line on which a function starts, for a later error.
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

---One column of a `ui.table`.
---@class ui.Column
---@field field? string A dotted path in the item.
---@field title? ui.Text The text of its head.
---@field name? string What `sort` and `widths` call it; by default its `field`.
---@field format? fun(value: any, item: any): any Gives the cell's text. With no `field`, the value is the item.
---@field template? table|string|fun(item: any, index: any): ui.View Makes the cell's content, in place of text.
---@field width? number|string Units, or a share of the rest such as "2fr".
---@field min_width? number How narrow it can get.
---@field align? "start"|"center"|"end" Where the title and the cells' content sit.
---@field sort? boolean|string|fun(item: any): any What it sorts by, if that is not its `field`.
---@field descending? boolean Its first click sorts from the greatest.
---@field resizable? boolean With `false`, the player cannot resize it.

---What a table and a tree both take.
---@class ui.RowsProps: ui.Props
---@field source? any The items: a list, or a state or a function that gives one.
---@field key? string|fun(item: any): any A dotted path or a function that tells which item is which.
---@field selection? "single"|"multiple"|"none" How many rows the player can select.
---@field item_height? number The height of every row. Without it, rows are measured.
---@field on_activate? fun(item: any) On a double click or `confirm`.

---@class ui.TableProps: ui.RowsProps
---@field columns (ui.Column|string)[] Its columns. A string is a `field` and its `title`.
---@field filter? any A test as for `ui.filtered`, or a list of those.
---@field sort? any A column's name or `{ column =, descending = }`, or a state that holds one.
---@field widths? any The widths by the columns' names, or a state that holds those.
---@field placeholder? ui.Text Shown while there are no rows.

---A virtual table. Its `value` is the selected row's key, or a list of keys.
---@param props ui.TableProps
---@return ui.View
function ui.table(props) end

---@class ui.TreeProps: ui.RowsProps
---@field children? string|fun(node: any): any A path or a function that gives a node's children.
---@field text? string|fun(node: any): any A path or a function that gives a node's text.
---@field template? table|string|fun(node: any): ui.View Makes a node's content, in place of text.
---@field open? any The keys of the open nodes, or a state that holds those.
---@field indent? number The units by which each level is indented, 18 by default.

---A virtual tree. Its `value` is the selected node's key, or a list of keys.
---@param props ui.TreeProps
---@return ui.View
function ui.tree(props) end

---@class ui.AutocompleteProps: ui.Props
---@field suggestions? any A list to search, or a function of the text that gives those to show.
---@field max_suggestions? integer The most that show at once, 8 by default.
---@field on_select? fun(suggestion: any) Is called with the suggestion that was taken.

---An edit that offers suggestions.
---@param props ui.AutocompleteProps
---@return ui.View
function ui.autocomplete(props) end

---@class ui.ColorPickerProps: ui.Props
---@field alpha? boolean Adds a bar for the opacity.
---@field swatches? string[]|ui.Source Colours that the player can pick with one click.

---Lets the player pick a colour. Its `value` is "#rrggbb", or "#rrggbbaa" with `alpha`.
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
---@field title? ui.Text What the hub says while no item is active.
---@field x? number The ring's centre, from the left.
---@field y? number The ring's centre, from the top.
---@field index? integer The item that is active at first.
---@field held? boolean The pointer counts at any distance.
---@field player? integer Makes it that player's own menu.
---@field on_close? fun(self: ui.Menu, result: any) Is called with the result.

---An open radial menu.
---@class ui.RadialMenu: ui.Menu
---@field choose fun(self: ui.RadialMenu) Closes it with the active item, or with none.

---Opens a ring of items. Its result is the chosen item's `value`, `name` or index.
---@param options ui.RadialMenuOptions
---@return ui.RadialMenu
function ui.radial_menu(options) end

---@class ui.TooltipOptions
---@field text? ui.Text What it says.
---@field view? fun(): ui.View? Makes its content, in place of `text`.
---@field delay? number The seconds before it opens, 0.5 by default.
---@field side? ui.Side The side to try first, "bottom" by default.
---@field follow? boolean It stays beside the pointer.
---@field width? number Its width. By default that is the content's.
---@field max_width? number The width at which its text wraps.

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

---What the function of `ui.settings` declares its options with.
---@class ui.SettingsBuilder
---@field title fun(title: ui.Text) Gives the page its title.
---@field toggle fun(name: string, options?: ui.FieldOptions): ui.Export Declares a checkbox.
---@field slider fun(name: string, options?: ui.FieldOptions): ui.Export Declares a number, from 0 to 100 by default.
---@field text fun(name: string, options?: ui.FieldOptions): ui.Export Declares a text that the player types.
---@field choice fun(name: string, options: table): ui.Export Declares a dropdown, with its choices by position.
---@field key fun(action: string) Lets the player change the key of an action.
---@field group fun(title: ui.Text, body: fun(group: ui.SettingsBuilder)) Declares options under a heading.

---Declares options that save themselves.
---@param name string
---@param body fun(s: ui.SettingsBuilder)
---@return table<string, ui.State>
function ui.settings(name, body) end

---Opens a menu with every mod's settings.
---@param options? table<"title"|"back"|"search"|"empty"|"no_match"|"failed", ui.Text>
---@return ui.Menu
function ui.settings_menu(options) end
