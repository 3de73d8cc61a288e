-- Settings that save themselves, and keys that the player can choose.
local ui = require("lunette")
local hero = require("hero")
local skills = require("skills")
local widgets = require("widgets")

local ACCENTS = {
  Amber = { accent = "#f2b84b", accent_hover = "#ffcd70", accent_pressed = "#d99f33", accent_wash = "#f2b84b22" },
  Moss = { accent = "#86d993", accent_hover = "#a5edb0", accent_pressed = "#69bd77", accent_wash = "#86d99322" },
  Frost = { accent = "#83c3ff", accent_hover = "#a8d5ff", accent_pressed = "#62a7e8", accent_wash = "#83c3ff22" },
}

local settings = ui.settings("main", function(s)
  s.title("Emberfall")
  s.toggle("hints", { label = "Key hints", default = true })
  s.choice("accent", { "Amber", "Moss", "Frost", label = "Accent" })
  s.slider("music", { label = "Music", default = 70 })
  s.slider("effects", { label = "Effects", default = 90 })
end)

ui.effect(function()
  ui.theme(ACCENTS[settings.accent:get()])
end)

---@param text any
---@return ui.View
local function label(text)
  return ui.text { text = text, color = "$muted" }
end

---@param ida any
---@return ui.View
local function game_page(ida)
  return ui.grid {
    columns = { 150, "1fr" },
    gap = 10,
    align = "center",
    label("Name"),
    ui.edit { name = "name", text = ui.bind(ida, "name"), max_length = 16, placeholder = "Who goes there?" },
    label("Music"),
    ui.slider { name = "music", value = settings.music },
    label("Effects"),
    ui.slider { name = "effects", value = settings.effects },
    label("Key hints"),
    ui.checkbox { name = "show_hints", value = settings.hints, text = "Show them" },
    label("Accent"),
    ui.radio_group { value = settings.accent, direction = "row", options = { "Amber", "Moss", "Frost" } },
  }
end

---@return ui.View
local function keys_page()
  local grid = ui.grid { columns = { "1fr", 150, 150 }, gap = { 6, 10 }, align = "center" }
  for _, skill in ipairs(skills) do
    grid:add(ui.row { gap = 10, align = "center", widgets.icon(skill.icon, 32), label(skill.label) })
    grid:add(ui.key_field { name = skill.action .. " key", action = skill.action, device = "keyboard" })
    grid:add(ui.key_field { name = skill.action .. " button", action = skill.action, device = "gamepad" })
  end
  local function restore()
    for _, action in ipairs(ui.actions()) do
      ui.rebind(action.name, nil)
    end
  end
  grid:add(ui.button { text = "Restore the defaults", column = 2, column_span = 2, on_click = restore })
  return grid
end

local menu = ui.menu {
  name = "options",
  sample_args = { hero = hero.new() },
  view = function(self)
    local function game()
      return game_page(self.args.hero)
    end
    local function of_every_mod()
      ui.settings_menu { title = "Every mod's settings" }
    end
    return widgets.dialog(self, {
      title = "Options",
      width = 600,
      footer = { ui.button { text = "Mods…", on_click = of_every_mod } },
      ui.tabs { height = 330, gap = 16, { text = "Game", view = game }, { text = "Keys", view = keys_page } },
    })
  end,
}

return { menu = menu, settings = settings }
