local ui = require("lunette")
local h = require("spec.support.helpers")
local types = require("spec.support.models")

local Person, Weapon = types.Person, types.Weapon

describe("ui.from_json", function()
  local f = h.fixture()

  it("fills a model in place, so that what is bound follows", function()
    local ida = Person { name = "Ida", rank = 4 }
    local weapon = ida.weapon
    local label = f.screen:mount(ui.text(ui.bind(weapon, "power")))
    assert.equal(ida, ui.from_json(ida, '{"name": "Mira", "weapon": {"power": 7}}'))
    f.screen:step()
    assert.same({ "Mira", 0, "7", true }, { ida.name, ida.rank, h.texts(label), ida.weapon == weapon })
  end)

  it("leaves the model as it was if any of the JSON is bad", function()
    local ida = Person { name = "Ida" }
    local before = ui.to_json(ida)
    for text, problem in pairs {
      ['{"name": "Mira", "rank": 9}'] = "Person.rank: expected at most 5",
      ['{"name": "Mira"'] = "JSON:1:",
      ['{"Person.rank": 3}'] = "none of the keys, such as 'Person.rank', is one of its fields",
      [ui.to_json(Weapon())] = "expected Person, got Weapon",
    } do
      local filled, message = ui.from_json(ida, text)
      assert.is_nil(filled)
      h.contains(message, problem)
      assert.equal(before, ui.to_json(ida))
    end
    h.raises(function() ui.from_json(ui.observable {}, "{}") end, "filling_spec.lua:", "or a model to fill")
  end)
end)

describe("a field with saved = false", function()
  local f = h.fixture()
  local Friend = ui.model("Friend", {
    ui.field.string("name"),
    ui.field.boolean("is_online", { saved = false }),
    ui.field.integer("ping", { saved = false, optional = true }),
    ui.field.integer("luck", { saved = false, bonus = true }),
  })
  local Party = ui.model("Party", { ui.field.model("leader", Friend), ui.field.list("others", Friend) })

  it("is neither written nor read", function()
    local text = ui.to_json(Friend { name = "Bo", is_online = true, ping = 30 })
    assert.same({ ["$format"] = 1, ["$type"] = "Friend", name = "Bo" }, require("dkjson").decode(text))
    local bo = assert(ui.from_json(Friend, '{"name": "Bo", "is_online": true, "ping": "bad"}'))
    assert.same({ false, text }, { bo.is_online, ui.to_json(bo) })
  end)

  it("stays as it is when its model is filled, except in a list's items", function()
    assert(ui.save("party", Party { leader = { name = "Bo" }, others = { { name = "Al" } } }))
    local party = Party { leader = { is_online = true, ping = 30, luck = 2 }, others = { { is_online = true } } }
    assert(ui.restore("party", party))
    local leader = party.leader
    assert.same({ "Bo", true, 30, 2 }, { leader.name, leader.is_online, leader.ping, leader.luck.value })
    assert.same({ "Al", false }, { party.others[1].name, party.others[1].is_online })
    assert(ui.from_json(leader, '{"name": "Cy"}'))
    assert.is_true(leader.is_online)
    ui.assign(leader, {})
    assert.is_false(leader.is_online)
  end)

  it("lasts through a reload", function()
    local mod = assert(f.screen:load_mod(f.folder:write(
      "party.lua",
      [[
      local ui = require("lunette")
      local Friend = ui.model("Friend", { ui.field.string("status", { saved = false }) })
      ui.push(ui.menu { name = "party", state = Friend(),
        view = function(self) return ui.column { ui.edit { text = ui.bind(self.state, "status") },
          ui.text { name = "status", text = ui.bind(self.state, "status") } } end })]]
    )))
    f.screen:type("away")
    assert(mod:reload())
    assert.equal("away", f.screen:find("status").text)
  end)

  it("cannot be a list's element", function()
    local element = ui.field.integer("item", { saved = false })
    h.raises(function() ui.field.list("items", element) end, "its element cannot have `saved`")
  end)
end)

describe("ui.number_of", function()
  local f = h.fixture()

  it("gives the number of an enum's choice, and follows it", function()
    local Hero = ui.model("Hero", {
      ui.field.enum("class", { mage = 10, rogue = 20 }),
      ui.field.enum("side", { "left", "right" }, { optional = true }),
      ui.field.integer("rank"),
    })
    local hero = Hero()
    local label = f.screen:mount(ui.text(function() return ui.number_of(hero, "class") end))
    assert.is_nil(ui.number_of(hero, "side"))
    hero.class, hero.side = "rogue", "right"
    f.screen:step()
    assert.same({ "20", 2 }, { h.texts(label), ui.number_of(hero, "side") })
    h.raises(function() ui.number_of(hero, "rank") end, "filling_spec.lua:", "'rank' is no enum")
    h.raises(function() ui.number_of(hero, "clas") end, "did you mean 'class'")
  end)
end)
