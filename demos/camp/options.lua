local ui = require("lunette")
local widgets = require("widgets")

local ACCENTS = {
  { name = "Amber", accent = "#f2b84b", accent_hover = "#ffcd70", accent_pressed = "#d99f33" },
  { name = "Moss", accent = "#86d993", accent_hover = "#a5edb0", accent_pressed = "#69bd77" },
  { name = "Frost", accent = "#83c3ff", accent_hover = "#a8d5ff", accent_pressed = "#62a7e8" },
}

local options = {}

---@param name string
function options.apply_accent(name)
  for _, colors in ipairs(ACCENTS) do
    if colors.name == name then
      ui.theme { accent = colors.accent, accent_hover = colors.accent_hover, accent_pressed = colors.accent_pressed }
    end
  end
end

---@param chosen any the bound name of the accent
---@return any
local function accent_picker(chosen)
  local picker = ui.row { gap = 8 }
  for _, colors in ipairs(ACCENTS) do
    picker:add(ui.button {
      text = colors.name,
      grow = 1,
      basis = 0,
      padding = 8,
      style = function()
        return chosen:get() == colors.name and "primary"
      end,
      on_click = function()
        chosen:set(colors.name)
      end,
    })
  end
  return picker
end

---@param text string
---@return any
local function label(text)
  return ui.text { text = text, color = "$muted" }
end

options.menu = ui.menu {
  name = "options",
  view = function(self)
    local hero, settings = self.args.hero, self.args.settings
    return widgets.dialog(self, {
      title = "Options",
      width = 560,
      ui.grid {
        columns = { 150, "1fr" },
        gap = 12,
        align = "center",
        label("Name"),
        ui.edit { name = "name", text = ui.bind(hero, "name"), max_length = 16, placeholder = "Who goes there?" },
        label("Music"),
        widgets.slider("music", ui.bind(settings, "music")),
        label("Effects"),
        widgets.slider("effects", ui.bind(settings, "effects")),
        label("Key hints"),
        widgets.toggle("show_hints", ui.bind(settings, "hints")),
        label("Accent"),
        accent_picker(ui.bind(settings, "accent")),
      },
    })
  end,
}

return options
