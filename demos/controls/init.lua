-- Every stock control, by mouse, keys, pad or touch: lunette run demos/controls
local ui = require("lunette")

ui.action("cheer", {
  label = "Cheer",
  keys = { "c", "pad_l3" },
  on_press = function()
    ui.toast("Hurrah!")
  end,
})

local settings = ui.settings("gallery", function(s)
  s.title("Gallery")
  s.choice("theme", { "dark", "light", label = "Theme" })
  s.toggle("reduced_motion", { label = "Reduce motion" })
  s.group("Sound", function(sound)
    sound.slider("music", { label = "Music", default = 70 })
    sound.slider("effects", { label = "Effects", default = 90 })
  end)
  s.group("Keys", function(keys)
    keys.key("cheer")
  end)
end)

---@param label string
---@param control any
---@return any[]
local function line(label, control)
  control.spoken_label = label
  return { ui.text { text = label, color = "$muted" }, control }
end

---@param lines any[]
---@return any
local function sheet(lines)
  return ui.grid { columns = { 130, "1fr" }, gap = { 10, 16 }, align = "center", lines }
end

---@param state any
---@return any
local function values_page(state)
  local function bound(name, props)
    props.name, props.value = name, ui.bind(state, name)
    return props
  end
  return sheet {
    line("Edit", ui.edit { name = "hero", text = ui.bind(state, "hero"), placeholder = "Your name" }),
    line("Checkbox", ui.checkbox(bound("subtitles", { text = "Show subtitles" }))),
    line("Radio group", ui.radio_group(bound("level", { direction = "row", options = { "Easy", "Fair", "Hard" } }))),
    line("Dropdown", ui.dropdown(bound("class", { options = { "Ranger", "Mage", "Rogue" }, placeholder = "Class" }))),
    line("Stepper", ui.stepper(bound("party", { min = 1, max = 6 }))),
    line("Slider", ui.slider(bound("volume", {}))),
    line("Progress", ui.progress { value = ui.bind(state, "volume"), max = 100 }),
    line("Key field", ui.key_field { name = "cheer", action = "cheer" }),
  }
end

---@param state any
---@return any
local function popups_page(state)
  local function ask()
    ui.task(function()
      local question = { title = "Leave the camp?", text = "The fire will go out.", buttons = { "Leave", "Stay" } }
      state.answer = ui.await(ui.dialog(question))
    end)
  end
  local function use(verb)
    return {
      text = verb,
      on_select = function()
        state.used = verb
      end,
    }
  end
  local function toast()
    ui.toast("The game is saved.")
  end
  local function mark()
    state.favourite = not state.favourite
  end
  local potion = ui.context_menu(ui.button { name = "potion", text = "Potion" }, {
    use("Drink"),
    use("Throw"),
    { text = "Give to", items = { use("Ida"), use("Bo"), { text = "A pet", items = { use("Cat"), use("Owl") } } } },
    { separator = true },
    { text = "Favourite", checked = ui.bind(state, "favourite"), close_on_select = false, on_select = mark },
  })
  local tips = ui.row {
    gap = 8,
    ui.tooltip(ui.button { name = "tip", text = "Rope", grow = 1 }, "Twenty feet of good hemp."),
    ui.tooltip(ui.button { text = "Lamp" }, { text = "It burns for six hours.", side = "top", delay = 0 }),
    ui.tooltip(ui.button { text = "Map" }, { text = "This tip follows the pointer.", follow = true }),
  }
  local function settings_menu()
    ui.settings_menu()
  end
  return sheet {
    line("Dialog", ui.button { name = "ask", text = "Leave the camp", style = "primary", on_click = ask }),
    line("Toast", ui.button { name = "toast", text = "Save", on_click = toast }),
    line("Tooltips", tips),
    line("Context menu", ui.row { gap = 12, potion, ui.prompt { action = "menu", text = "or right click" } }),
    line("Disabled", ui.tooltip(ui.button { text = "Fly", disabled = true }, "You have no wings.")),
    line("Settings", ui.button { name = "settings", text = "Open the stock menu", on_click = settings_menu }),
  }
end

local GEMS = { ruby = "#e5484d", jade = "#30a46c", opal = "#5b9dff" }

---@param color string
---@return any
local function gem(color)
  return ui.view { width = 30, height = 30, radius = 7, rotate = 45, background = color }
end

---@param slots any
---@param index integer
---@return any
local function slot(slots, index)
  local function kind()
    return slots[index]
  end
  local function picture(name)
    return gem(GEMS[name])
  end
  local view = ui.button { name = "slot" .. index, width = 68, height = 68, padding = 0, spoken_label = kind }
  view:add(ui.show { when = kind, keyed = true, view = picture })
  local function preview()
    return picture(kind())
  end
  local function swap(event)
    slots[index], slots[event.data] = slots[event.data], slots[index]
  end
  local function source()
    return kind() and index
  end
  return ui.drop_zone(ui.draggable(view, { data = source, preview = preview }), { on_drop = swap })
end

---@param state any
---@return any
local function moving_page(state)
  local slots = ui.row { gap = 10 }
  for index = 1, #state.slots do
    slots:add(slot(state.slots, index))
  end
  local bobbing = gem("$accent")
  bobbing:animate { by = { translate_y = -8 }, duration = 0.7, loops = math.huge, alternate = true }
  local window = ui.window {
    name = "window",
    title = "Drag me",
    value = ui.bind(state, "place"),
    ui.row { gap = 16, align = "center", padding = 8, bobbing, ui.text("A window") },
  }
  return ui.column {
    grow = 1,
    gap = 14,
    ui.row { gap = 20, align = "center", slots, ui.prompt { action = "grab", text = "or drag a gem" } },
    ui.view { grow = 1, radius = 10, background = "$sunken", window },
  }
end

local GOODS = {
  { name = "Rope", kind = "Tools", weight = 4, price = 12 },
  { name = "Lamp", kind = "Tools", weight = 2, price = 30 },
  { name = "Short sword", kind = "Blades", weight = 6, price = 140 },
  { name = "Dagger", kind = "Blades", weight = 1, price = 45 },
  { name = "Longbow", kind = "Bows", weight = 3, price = 210 },
  { name = "Sling", kind = "Bows", weight = 1, price = 8 },
}

---@return any
local function tables_page()
  local kind = ui.state()
  local function is_of_kind(good)
    local wanted = kind:get() or "Goods"
    return wanted == "Goods" or wanted == good.kind or (wanted == "Weapons" and good.kind ~= "Tools")
  end
  local kinds = { { text = "Goods", children = { "Tools", { text = "Weapons", children = { "Blades", "Bows" } } } } }
  return ui.split {
    grow = 1,
    value = 0.3,
    min = 140,
    ui.tree { source = kinds, key = "text", value = kind, open = { "Goods", "Weapons" } },
    ui.table {
      name = "goods",
      source = GOODS,
      key = "name",
      filter = is_of_kind,
      sort = "name",
      selection = "multiple",
      columns = {
        { field = "name", title = "Item", width = "2fr" },
        { field = "weight", title = "Weight", align = "end" },
        { field = "price", title = "Price", align = "end" },
      },
    },
  }
end

---@param state any
---@return any
local function pickers_page(state)
  local function give_order()
    ui.task(function()
      local orders = { "Attack", "Hold", "Follow", "Scout", "Retreat", "Rest" }
      state.order = orders[ui.await(ui.radial_menu { title = "Orders", items = orders })]
    end)
  end
  local function order()
    return state.order or "Give an order"
  end
  local swatches = { GEMS.ruby, "#f5a524", GEMS.jade, GEMS.opal, "#8e4ec6" }
  return sheet {
    line("Suggestions", ui.autocomplete { placeholder = "Whisper to", suggestions = { "Ida", "Idris", "Bodil" } }),
    line("Radial menu", ui.button { text = order, on_click = give_order }),
    line("Colour", ui.color_picker { value = ui.bind(state, "dye"), swatches = swatches }),
  }
end

local gallery = ui.menu {
  name = "controls",
  exclusive = true,
  on_create = function()
    ui.effect(function()
      ui.theme(settings.theme:get())
      ui.set_reduced_motion(settings.reduced_motion:get())
    end)
  end,
  on_release = function()
    ui.theme("dark")
  end,
  state = {
    hero = "Ida",
    subtitles = true,
    favourite = true,
    level = "Fair",
    party = 3,
    volume = 60,
    dye = GEMS.jade,
    slots = { "ruby", "jade", false, "opal", false },
    place = { 24, 24 },
  },
  view = function(self)
    local function page(text, build)
      return {
        name = text,
        text = text,
        view = function()
          return build(self.state)
        end,
      }
    end
    local panel = ui.column {
      style = "panel",
      width = 680,
      max_width = "100%",
      height = 600,
      gap = 16,
      ui.text { text = "Controls", style = "heading" },
      ui.tabs {
        grow = 1,
        gap = 20,
        page("Values", values_page),
        page("Popups", popups_page),
        page("Moving", moving_page),
        page("Tables", tables_page),
        page("Pickers", pickers_page),
      },
      ui.row {
        gap = 20,
        justify = "end",
        ui.prompt { action = "next_tab", text = "Next page" },
        ui.prompt { action = "cheer", text = "Cheer" },
        ui.prompt { action = "confirm", text = "Choose" },
      },
    }
    return ui.view { style = "scrim", background = "$background", panel }
  end,
}

-- Beside the built-in demo it is an entry of that. Alone, it opens at once.
ui.extend("camp:more", function(_, menu)
  table.insert(menu.items, 1, {
    text = "Every control",
    on_select = function()
      ui.push(gallery)
    end,
  })
end)
if ui.depth() == 0 then
  ui.push(gallery)
end
