-- The basic stock controls as the manual writes them, each bound to a state.
local ui = require("lunette")

local COUNT = 200
local CLASSES = { "mage", "rogue", "cleric" }
local KEYS = { "a", "space", "ctrl+b" }
local ACTIONS = { "confirm", "cancel", "menu" }

---@class bench.Control
---@field make? fun(state: any): any each is given below
---@field value fun(turn: integer): any differs from one turn to the next

---@param list any[]
---@return fun(turn: integer): any
local function in_turn(list)
  return function(turn)
    return list[turn % #list + 1]
  end
end

---@param turn integer
---@return integer
local function percent(turn)
  return turn * 7 % 101
end

local function ignore() end

local function page()
  return ui.text("Page")
end

---@type table<string, bench.Control>
local controls = {
  button = { value = percent },
  edit = { value = in_turn(CLASSES) },
  checkbox = { value = in_turn { true, false } },
  radio_group = { value = in_turn(CLASSES) },
  dropdown = { value = in_turn(CLASSES) },
  tabs = { value = in_turn { 1, 2, 3 } },
  slider = { value = percent },
  stepper = { value = percent },
  progress = { value = percent },
  prompt = { value = in_turn(ACTIONS) },
  key_field = { value = in_turn(KEYS) },
  window = { value = in_turn { { 10, 20 }, { 30, 40 } } },
}

function controls.button.make(state)
  return ui.button { text = state, on_click = ignore }
end

function controls.edit.make(state)
  return ui.edit { text = state, width = 160 }
end

function controls.checkbox.make(state)
  return ui.checkbox { value = state, text = "Hints" }
end

function controls.radio_group.make(state)
  return ui.radio_group { value = state, options = CLASSES, direction = "row" }
end

function controls.dropdown.make(state)
  return ui.dropdown { value = state, options = CLASSES, width = 160 }
end

function controls.tabs.make(state)
  return ui.tabs {
    value = state,
    { text = "A", view = page },
    { text = "B", view = page },
    { text = "C", view = page },
  }
end

function controls.slider.make(state)
  return ui.slider { value = state, step = 1, width = 160 }
end

function controls.stepper.make(state)
  return ui.stepper { value = state, min = 0, max = 100 }
end

function controls.progress.make(state)
  return ui.progress { value = state, max = 100, width = 160 }
end

function controls.prompt.make(state)
  return ui.prompt { action = state, text = "Use" }
end

function controls.key_field.make(state)
  return ui.key_field { value = state }
end

function controls.window.make(state)
  return ui.window { value = state, title = "Bag", on_close = ignore, page() }
end

---@param control bench.Control
---@param states any[] receives the state of each control
---@return any
local function screen(control, states)
  local row = { width = "100%", height = "100%", wrap = true, gap = 2, align_content = "start" }
  for i = 1, COUNT do
    states[i] = ui.state(control.value(i))
    row[i] = control.make(states[i])
  end
  return ui.row(row)
end

return { controls = controls, screen = screen }
