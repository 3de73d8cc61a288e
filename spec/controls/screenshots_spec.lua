-- The stock controls in each of their states, against pictures that were approved by eye.
-- Real input puts one control in one state at a time, so each is drawn alone, and the pictures are put on a sheet.
-- All the text is in the built-in font.
local testing = require("lunette.testing")
local ui = require("lunette")
local h = require("spec.support.helpers")

local OPTIONS = { "Easy", "Fair", { value = "Hard", text = "Hard", disabled = true } }

local function with(props, more)
  for key, value in pairs(more) do
    props[key] = value
  end
  return props
end

local TWO_WAYS = { options = { "On", "Off" }, value = "On", direction = "row" }
local function blank() return ui.view {} end
local PAGES = { { text = "Map", view = blank }, { text = "Bag", view = blank } }

local function last_child(view) return table.remove(view:children()) end

-- `point` is what the pointer goes to, if that is not the control's middle: a text, or a function that gives a view.
local CONTROLS = {
  { "button", kind = "button", props = { text = "Rest" } },
  { "primary button", kind = "button", props = { text = "Rest", style = "primary" } },
  { "edit", kind = "edit", props = { text = "Ida" } },
  { "empty edit", kind = "edit", props = { placeholder = "Your name" } },
  { "checkbox", kind = "checkbox", props = { text = "Hints", value = false } },
  { "checked", kind = "checkbox", props = { text = "Hints", value = true } },
  { "radio group", kind = "radio_group", props = TWO_WAYS, point = "Off" },
  { "dropdown", kind = "dropdown", props = { options = OPTIONS, value = "Fair" } },
  { "empty dropdown", kind = "dropdown", props = { options = OPTIONS, placeholder = "Level" } },
  { "slider", kind = "slider", props = { value = 60 } },
  { "stepper", kind = "stepper", props = { value = 3, min = 1, max = 6 }, point = last_child },
  { "tabs", kind = "tabs", props = PAGES, point = "Bag" },
  { "key field", kind = "key_field", props = { action = "jump" } },
}

-- Tab gives an overlay no focus.
local function focus_first(view)
  if view.focusable then
    view:focus()
    return true
  end
  for _, child in ipairs(view:children()) do
    if focus_first(child) then
      return true
    end
  end
end

local STATES = {
  { "normal" },
  { "hover", act = function(screen, target) screen:move(screen:center(target)) end },
  { "focus", act = function(_, _, view) focus_first(view) end },
  {
    "pressed",
    act = function(screen, target)
      screen:move(screen:center(target))
      screen:down(screen:center(target))
    end,
  },
  { "disabled", disabled = true },
}

local function box(props) return ui.column(with({ width = "100%", height = "100%", padding = 12, gap = 8 }, props)) end

local function gem(color) return ui.view { width = 40, height = 40, radius = 8, background = color } end

local function window(screen)
  local body = ui.text("Three potions")
  return screen:mount(box { ui.window { title = "Bag", value = { 50, 40 }, on_close = function() end, body } })
end

-- Each fills a screen with what a single cell cannot show.
local SCENES = {
  {
    "open dropdown",
    function(screen)
      screen:mount(box { ui.dropdown { name = "level", options = OPTIONS, value = "Fair" } })
      screen:click("level")
    end,
  },
  {
    "context menu",
    function(screen)
      local items = { { text = "Drink" }, { text = "Throw" }, { text = "Sell", disabled = true } }
      screen:mount(box { ui.context_menu(ui.button { text = "Potion", width = 100 }, items) })
      screen:click("Potion", "right")
    end,
  },
  {
    "tooltip and toast",
    function(screen)
      screen:mount(box { ui.tooltip(ui.button { text = "Rope" }, "Twenty feet of hemp.") })
      screen:move(screen:center("Rope"))
      screen:advance(0.6)
      ui.toast("The game is saved.")
    end,
  },
  {
    "dialog",
    function()
      ui.dialog { title = "Leave the camp?", text = "The fire will go out.", buttons = { "Leave", "Stay" } }
    end,
  },
  { "window", window },
  {
    "window moved by keys",
    function(screen)
      focus_first(window(screen))
      screen:step()
      h.press(screen, "enter right")
    end,
  },
  {
    "progress and prompts",
    function(screen)
      screen:mount(box {
        gap = 16,
        ui.progress { value = 0 },
        ui.progress { value = 0.6 },
        ui.progress { value = 1 },
        ui.prompt { action = "jump", text = "Jump" },
        ui.prompt { action = "confirm", text = "Choose" },
      })
    end,
  },
  {
    "prompts for a pad",
    function(screen)
      screen:mount(box {
        ui.prompt { action = "jump", text = "Jump" },
        ui.prompt { action = "confirm", text = "Choose" },
      })
      screen:press("pad_up")
    end,
  },
  {
    "key field that listens",
    function(screen)
      screen:mount(box { ui.key_field { name = "key", action = "jump" } })
      screen:click("key")
    end,
  },
  {
    "selection, password, scroll",
    function(screen)
      local lines = ui.text("One\nTwo\nThree\nFour\nFive\nSix\nSeven")
      screen:mount(box {
        ui.edit { name = "hero", text = "Ida the Bold" },
        ui.edit { text = "secret", password = true },
        ui.scroll { height = 80, lines },
      })
      screen:click("hero")
      screen:press("ctrl+a")
    end,
  },
  {
    "drag and drop",
    function(screen)
      local source = ui.draggable(gem("$danger"), { data = 1 })
      local zone = ui.drop_zone(ui.view { height = 100, radius = 8, background = "$sunken" }, { on_drop = print })
      screen:mount(box { source, zone })
      screen:down(screen:center(source))
      screen:move(screen:center(zone))
    end,
  },
  { "item menu", function() ui.push { title = "Camp", items = { { text = "Rest" }, { text = "Leave" } } } end },
  {
    "ticks, separator, submenu",
    function(screen)
      local items = {
        { text = "Give", items = { "Ida", "Bo", { separator = true }, { text = "Cat", disabled = true } } },
        { text = "Drink" },
        { separator = true },
        { text = "Favourite", checked = true },
        { text = "Junk", checked = false },
      }
      ui.popup { items = items, x = 12, y = 16 }
      screen:press("right")
    end,
  },
  {
    "the same in an item menu",
    function()
      local more = { text = "More", items = { "Credits" } }
      ui.push { items = { { text = "Hints", checked = true }, { separator = true }, more } }
    end,
  },
  {
    "no room below, tip at a side",
    function(screen)
      local level = ui.dropdown { name = "level", options = OPTIONS, value = "Fair", width = 140 }
      screen:mount(box { justify = "end", level })
      screen:click("level")
      local rope = ui.tooltip(ui.button { text = "Rope" }, { text = "Hemp", side = "top", delay = 0 })
      ui.overlay { above = true, view = function() return box { justify = "end", align = "end", rope } end }
      screen:move(screen:center(rope))
    end,
  },
}

local GOODS = {
  { name = "Rope", price = 12 },
  { name = "A lamp with a very long name", price = 30 },
  { name = "Short sword", price = 140 },
  { name = "Dagger", price = 45 },
  { name = "Longbow", price = 210 },
  { name = "Sling", price = 8 },
  { name = "Tent", price = 95 },
}
local GOOD_COLUMNS =
  { { field = "name", title = "Item" }, { field = "price", title = "Price", width = 90, align = "end" } }
local KINDS = { { text = "Weapons", children = { "Swords", { text = "Bows", children = { "Long" } } } }, "Food" }

local function goods(props)
  return ui.table(with({ source = GOODS, key = "name", columns = GOOD_COLUMNS, sort = "price", grow = 1 }, props))
end

-- Each is drawn in both directions, and gives the view to put in a menu and the keys to press there.
local LARGE_SCENES = {
  { "table", function() return goods { selection = "multiple" }, "down shift+down" end },
  { "resizing a column", function() return goods { source = {}, placeholder = "Sold out" }, "pad_x" end },
  {
    "tree in a split pane",
    function()
      local tree = ui.tree { source = KINDS, key = "text", open = { "Weapons" } }
      return ui.split { grow = 1, value = 0.55, tree, ui.view { background = "$raised", radius = 8 } }, "down"
    end,
  },
  {
    "suggestions",
    function()
      return ui.autocomplete { text = "Id", suggestions = { "Ida", "Idris", "Bo", "Brigid" } }, "alt+down down"
    end,
  },
  {
    "colour picker",
    function()
      local swatches = { "#e5484d", "#30a46c", "#3f8ae0cc" }
      return ui.color_picker { width = "100%", value = "#3f8ae0cc", alpha = true, swatches = swatches }, "down"
    end,
  },
  {
    "radial menu",
    function()
      local items = { "Attack", "Hold", "Follow", { text = "Heal", disabled = true }, "Retreat" }
      local function open() ui.radial_menu { items = items } end
      return ui.view { focusable = true, height = 1, on_click = open }, "enter right"
    end,
  },
}

-- A second theme takes the sanitizers through no other code, and they are slow at this.
for _, theme in ipairs(h.is_sanitized and { "dark" } or { "dark", "light" }) do
  describe("in the " .. theme .. " theme", function()
    local f = h.fixture { width = 1200, height = 880 }
    local pictures = 0

    -- Draws what `fill` puts on a screen of its own, and gives an image of that for the sheet.
    local function picture(width, height, fill)
      local screen = testing.screen { width = width, height = height }
      ui.theme(theme)
      ui.action("jump", { label = "Jump", keys = { "j", "pad_x" } })
      screen:mount(ui.view { width = "100%", height = "100%", background = "$surface" })
      fill(screen)
      screen:settle()
      pictures = pictures + 1
      local name = pictures .. ".png"
      screen:save(f.folder.path .. "/" .. name)
      screen:close()
      f.screen:use()
      return ui.image { src = name, width = width, height = height }
    end

    local function cell(control, state)
      return picture(200, 56, function(screen)
        local view = ui[control.kind](with({ disabled = state.disabled }, control.props))
        screen:mount(box { padding = { 8, 8, 0, 8 }, view })
        local target = control.point or view
        if state.act then
          state.act(screen, type(target) == "function" and target(view) or target, view)
        end
      end)
    end

    local function label(text) return ui.text { text = text, color = "$muted", font_size = 14 } end

    local function matches(name, sheet)
      ui.theme(theme)
      with(sheet, { width = "100%", height = "100%", padding = 16, background = "$background" })
      f.screen:mount(ui.grid(sheet))
      f.screen:settle()
      assert.matches_screenshot(f.screen, ("spec/controls/screenshots/%s_%s.png"):format(name, theme))
    end

    it("each control looks as it did in each state", function()
      local sheet = { columns = { 128, 200, 200, 200, 200, 200 }, gap = 8, align = "center", label("") }
      for _, state in ipairs(STATES) do
        table.insert(sheet, label(state[1]))
      end
      for _, control in ipairs(CONTROLS) do
        table.insert(sheet, label(control[1]))
        for _, state in ipairs(STATES) do
          table.insert(sheet, cell(control, state))
        end
      end
      matches("states", sheet)
    end)

    it("popups, windows and the rest look as they did", function()
      f.screen:resize(1008, 1264)
      local sheet = { columns = { 320, 320, 320 }, gap = 8 }
      for _, scene in ipairs(SCENES) do
        table.insert(sheet, ui.column { gap = 4, label(scene[1]), picture(320, 220, scene[2]) })
      end
      matches("scenes", sheet)
    end)

    it("tables, trees and pickers look as they did, in both directions", function()
      f.screen:resize(1256, 1088)
      local sheet = { columns = { 300, 300, 300, 300 }, gap = 8 }
      for _, scene in ipairs(LARGE_SCENES) do
        for _, language in ipairs { "en", "ar" } do
          local image = picture(300, 324, function(screen)
            screen:set_language(language)
            local view, keys = scene[2]()
            ui.push { view = function() return box { view } end }
            screen:step()
            h.press(screen, keys)
          end)
          local name = scene[1] .. (language == "ar" and ", mirrored" or "")
          table.insert(sheet, ui.column { gap = 4, label(name), image })
        end
      end
      matches("large", sheet)
    end)

    it("the menu of settings looks as it did", function()
      f.screen:resize(700, 580)
      ui.action("jump", { label = "Jump", keys = { "j" } })
      ui.settings("main", function(page)
        page.title("Minimap")
        page.toggle("shown", { label = "Show the minimap", default = true })
        page.text("caption", { label = "Caption", default = "North" })
        page.group("Look", function(group)
          group.slider("size", { label = "Size", min = 100, max = 300, default = 160 })
          group.choice("corner", { "left", "right", label = "Corner" })
        end)
        page.group("Keys", function(group) group.key("jump") end)
      end)
      ui.settings_menu()
      matches("settings", {})
    end)
  end)
end
