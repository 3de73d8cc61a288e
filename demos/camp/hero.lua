-- All that a save holds. A model checks what is written to it, makes its own views, and saves itself.
local ui = require("lunette")

local field = ui.field

local SLOTS = 15

local Weapon = ui.model("Weapon", {
  field.integer("damage", { view = "icon", icon = "art/items.json#sword" }),
  field.integer("quality", { min = 0, max = 5, view = "stars" }),
}, { label = "Ferryman's Sword" })

local Tonic = ui.model("Tonic", {
  field.integer("doses", { min = 0, max = 9, view = "icon", icon = "art/items.json#health" }),
  field.boolean("sealed"),
}, { label = "Red Tonic" })

local Character = ui.model("Character", {
  field.enum("calling", { "warden", "guide" }, { labels = { warden = "Pass warden", guide = "Guide" } }),
  field.integer("renown", { min = 0, max = 5, clamp = true, view = "stars" }),
  field.integer("health", { min = 0, of = "max_health" }),
  field.integer("max_health", { view = false }),
  field.integer("might", { min = 1, max = 20, bonus = true }),
  field.integer("wits", { min = 1, max = 20, bonus = true }),
  field.list("belt", { Weapon, Tonic }),
})
Character:describe("sheet.json")

local Slot = ui.model("Slot", { field.string("id", { optional = true }), field.integer("count", { min = 0 }) })

local Hero = ui.model("Hero", {
  field.string("name", { default = "Ida" }),
  field.integer("gold", { default = 25, min = 0 }),
  field.integer("night", { default = 1 }),
  field.list("bag", Slot),
  field.list("talents", "string"),
  field.model("character", Character),
})

local hero = {}

---@return any hero as the game begins
function hero.new()
  local bag, counts = {}, { health = 3, mana = 2, bread = 6, herb = 12 }
  for id in ("sword shield bow lantern ring health mana bread herb gem key scroll"):gmatch("%S+") do
    bag[#bag + 1] = { id = id, count = counts[id] or 1 }
  end
  for index = #bag + 1, SLOTS do
    bag[index] = Slot()
  end
  local character = {
    renown = 3,
    health = 46,
    max_health = 80,
    might = 12,
    wits = { base = 15, bonus = -1 },
    belt = { Weapon { damage = 7, quality = 4 }, Tonic { doses = 3, sealed = true } },
  }
  return Hero { bag = bag, character = character }
end

---@param character any
---@param amount integer a wound, if it is negative; but never the last one
function hero.heal(character, amount)
  character.health = math.max(math.min(character.health + amount, character.max_health), 1)
end

return hero
