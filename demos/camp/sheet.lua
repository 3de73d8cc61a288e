-- A character sheet that is generated from a model, beside a journal that is far too long to build.
local ui = require("lunette")
local widgets = require("widgets")

local field = ui.field

local Weapon = ui.model("Weapon", {
  field.integer("damage", { view = "icon", icon = "art/items.json#sword" }),
  field.integer("quality", { min = 0, max = 5, view = "stars" }),
})

local Tonic = ui.model("Tonic", {
  field.integer("doses", { min = 0, max = 9, view = "icon", icon = "art/items.json#health" }),
  field.boolean("sealed"),
})

local Character = ui.model("Character", {
  field.enum("calling", { "warden", "guide" }, { labels = { warden = "Pass warden", guide = "Guide" } }),
  field.integer("renown", { min = 0, max = 5, clamp = true, view = "stars" }),
  field.integer("health", { min = 0, of = "max_health" }),
  field.integer("max_health", { view = false }),
  field.integer("might", { min = 1, max = 20, bonus = true }),
  field.integer("wits", { min = 1, max = 20, bonus = true }),
  field.list("belt", { Weapon, Tonic }),
})

Weapon:describe { label = "Ferryman's Sword" }
Tonic:describe { label = "Red Tonic" }
Character:describe("sheet.json")

local WEATHER = { "Clear.", "Snow since noon, and the mule will not be reasoned with.", "Wind.", "Wolves, far off." }

local sheet = {
  character = Character {
    renown = 3,
    health = 46,
    max_health = 80,
    might = 12,
    wits = { base = 15, bonus = -1 },
    belt = { Weapon { damage = 7, quality = 4 }, Tonic { doses = 3, sealed = true } },
  },
}

---@return any
local function journal()
  return ui.virtual_list {
    name = "journal",
    count = 1000000,
    grow = 1,
    basis = 0,
    padding = 12,
    gap = 6,
    radius = "$radius",
    background = "$sunken",
    font_size = 14,
    template = {
      type = "row",
      gap = 10,
      { type = "text", width = 112, shrink = 0, color = "$muted", text = { format = "Night {{}}" } },
      {
        type = "text",
        text = function(night)
          return WEATHER[night * 7 % 11 % #WEATHER + 1]
        end,
      },
    },
  }
end

sheet.menu = ui.menu {
  name = "sheet",
  view = function(self)
    local character = self.args.character
    local function tonic()
      return character.belt[2]
    end
    local drink = ui.button {
      name = "drink",
      text = "Drink a tonic",
      style = "primary",
      disabled = function()
        return tonic().doses == 0
      end,
      on_click = function()
        tonic().doses, tonic().sealed = tonic().doses - 1, false
        character.health = math.min(character.health + 15, character.max_health)
        character.might.bonus = character.might.bonus + 2
      end,
    }
    local wait = ui.button {
      text = "Sleep it off",
      on_click = function()
        ui.reset(character)
      end,
    }
    local right =
      ui.column { width = 340, gap = 8, ui.text { text = "Journal", color = "$muted" }, journal(), drink, wait }
    local body = ui.row { gap = 32, ui.form(character, { grow = 1 }), right }
    return widgets.dialog(self, { title = self.args.name, width = 860, body })
  end,
}

return sheet
