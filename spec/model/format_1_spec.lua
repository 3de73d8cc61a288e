-- The files in format_1/ are players' saves. Every release must open them, so they are never written again.
local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")
local types = require("spec.support.models")

describe("format 1", function()
  local f = h.fixture()

  local function given(owner, name)
    f.folder:write(owner .. "/" .. name, h.read("spec/model/format_1/" .. name))
    f.screen:close()
    f.screen = testing.screen { storage = f.folder.path }
  end

  it("gives every type of field", function()
    given("spec", "hero.json")
    local ida = types.Person()
    assert.is_true(ui.restore("hero", ida))
    assert.same(
      { 'Ída "😀"', 4, math.maxinteger, true, "rogue" },
      { ida.name, ida.rank, ida.seed, ida.alive, ida.class }
    )
    assert.same({ 12, 9, 0.1, 2 }, { ida.strength.base, ida.strength.value, ida.weapon.power, ida.held.doses })
    assert.same({ "Potion", "Weapon" }, { ui.model_of(ida.bag[1]).name, ui.model_of(ida.bag[2]).name })
    assert.same({ 3, 2.5e20, 7, -1 }, { ida.bag[1].doses, ida.bag[2].power, table.unpack(ida.scores) })
  end)

  it("gives a model's own version", function()
    given("spec", "purse.json")
    local function migrate(data, version) data.copper = data.coins * 100 + version end
    local purse = ui.model("Purse", { ui.field.integer("copper") }, { version = 3, migrate = migrate })()
    assert.same({ true, 302 }, { ui.restore("purse", purse), purse.copper })
  end)

  it("gives the player's keys", function()
    given("lunette%3Aplayer", "keys.json")
    ui.action("map", { keys = "m" })
    ui.action("run", { keys = "r" })
    assert.same({ { "ctrl+k", "pad_l3" }, { "q" }, {} }, { ui.keys("map"), ui.keys("cancel"), ui.keys("run") })
  end)
end)
