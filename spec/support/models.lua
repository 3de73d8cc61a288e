-- Defined before there is a screen, and used on many.
local ui = require("lunette")

local Weapon = ui.model("Weapon", { ui.field.number("power", { default = 1 }) })
local Potion = ui.model("Potion", { ui.field.integer("doses") })
local Person = ui.model("Person", {
  ui.field.string("name", { max = 8 }),
  ui.field.integer("rank", { min = 0, max = 5, label = "Rank", view = "stars" }),
  ui.field.integer("seed"),
  ui.field.boolean("alive"),
  ui.field.enum("class", { "mage", "rogue" }),
  ui.field.integer("strength", { default = 10, max = 20, bonus = true }),
  ui.field.model("weapon", Weapon),
  ui.field.model("held", { Weapon, Potion }, { optional = true }),
  ui.field.list("bag", { Weapon, Potion }),
  ui.field.list("scores", "integer", { max = 3 }),
})

return { Person = Person, Weapon = Weapon, Potion = Potion }
