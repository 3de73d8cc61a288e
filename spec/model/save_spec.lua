local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")
local types = require("spec.support.models")

local Person, Weapon, Potion = types.Person, types.Weapon, types.Potion

-- With the types of the models, and of the numbers.
local function plain(value)
  if type(value) ~= "userdata" then
    return { value, math.type(value) }
  end
  local copy = { model = ui.model_of(value) and ui.model_of(value).name }
  for key, member in pairs(value) do
    copy[key] = plain(member)
  end
  return copy
end

local function random_person(random)
  local function thing()
    return random(2) == 1 and Potion { doses = random { math.maxinteger, math.mininteger, (1 << 53) + 1, 0 } }
      or Weapon { power = random { 0.1, 1 / 3, 2.0, 88, -1e300, 5e-324 } }
  end
  local bag = {}
  for i = 1, random(5) - 1 do
    bag[i] = thing()
  end
  return Person {
    name = random { "", 'é"\\\n', "a\0b", "😀" },
    class = random(2),
    alive = random(2) == 1,
    strength = { base = random(20), bonus = random(9) - 5 },
    held = random(2) == 1 and thing() or nil,
    bag = bag,
  }
end

describe("a model as JSON", function()
  h.fixture()

  it("comes back the same", function()
    local random = h.random(4)
    for _ = 1, 200 do
      local ida = random_person(random)
      assert.same(plain(ida), plain(assert(ui.from_json(Person, ui.to_json(ida)))))
    end
    assert.equal('{\n  "$format": 1,\n  "$type": "Weapon",\n  "power": 0.1\n}', ui.to_json(Weapon { power = 0.1 }))
  end)

  it("may be written by hand", function()
    local ida = assert(
      ui.from_json(
        Person,
        '\xef\xbb\xbf{"weapon": {"power": 88},\r\n "$format": 1.0, "rank": 2.0, "class": 2, '
          .. '"strength": 15, "name": null}\r\n'
      )
    )
    assert.same(
      { 88, 2, "rogue", 15, "", 0 },
      { ida.weapon.power, ida.rank, ida.class, ida.strength.value, ida.name, #ida.bag }
    )
  end)

  it("keeps keys that it does not know, as they were", function()
    local ida = assert(
      ui.from_json(Person, '{"pets": {"a": null, "b": {}, "c": []}, "bag": [{"$type": "Potion", "colour": "red"}]}')
    )
    ui.insert(ida.bag, 1, Weapon())
    h.contains(ui.to_json(ida):gsub("%s", ""), '"pets":{"a":null,"b":{},"c":[]}', '"doses":0,"colour":"red"')
    assert.is_nil(ida.pets)
  end)

  it("forgets those keys when the model starts anew, and gives them to a copy", function()
    local text = '{"rank": 1, "gems": 500, "weapon": {"runes": 2}}'
    local ida, copy = assert(ui.from_json(Person, text)), Person()
    ui.assign(copy, assert(ui.from_json(Person, text)))
    ui.assign(ida, {})
    assert.equal(ui.to_json(Person()), ui.to_json(ida))
    h.contains(ui.to_json(copy), '"gems": 500', '"runes": 2')
  end)

  it("is refused with the place or the path of the fault", function()
    for text, expected in pairs {
      ['{\n  "rank": 2,\n  "name": oops\n}'] = "JSON:3:14:",
      [""] = "JSON:1:1:",
      ["[]"] = "expected an object",
      ['{"rank": 1, "rank": 2}'] = "duplicate",
      ['{"seed": 9223372036854775808}'] = "too big",
      ['{"rank": 9}'] = "Person.rank: expected at most 5",
      ['{"bag": [{"$type": "Potion", "doses": "x"}]}'] = "Person.bag[1].doses: expected an integer",
      ['{"bag": [{"$type": "Wand"}]}'] = "Person.bag[1]: expected Weapon or Potion, got Wand",
      ['{"bag": {"a": 1}}'] = "Person.bag: expected a list",
      ['{"$type": "Weapon"}'] = "expected Person, got Weapon",
      ['{"Person.rank": 3}'] = "none of the keys, such as 'Person.rank', is one of its fields",
      ['{"$format": 2}'] = "from a newer Lunette",
      ['{"$version": 2}'] = "version 2 of Person, which is newer",
    } do
      local ida, message = ui.from_json(Person, text)
      assert.is_nil(ida)
      h.contains(message, expected)
    end
  end)

  it("is migrated by each model from its own older version", function()
    local OldPurse = ui.model("Purse", { ui.field.integer("coins") })
    local old = ui.to_json(ui.model("Owner", { ui.field.list("purses", OldPurse) }) { purses = { { coins = 3 } } })
    local versions = {}
    local Purse = ui.model("Purse", { ui.field.integer("copper") }, {
      version = 3,
      migrate = function(data, version)
        versions[#versions + 1] = version
        data.copper, data.coins = data.coins * 100, nil
      end,
    })
    local Owner = ui.model("Owner", { ui.field.list("purses", Purse) })
    local text = ui.to_json(assert(ui.from_json(Owner, (old:gsub('"coins"', '"odd": {}, "void": null, "coins"')))))
    h.contains(text:gsub("%s", ""), '"$version":3,"copper":300,', '"odd":{}', '"void":null')
    assert.same({ 300, { 1 } }, { ui.from_json(Owner, text).purses[1].copper, versions })
    h.contains(select(2, ui.from_json(Purse, '{"$version": 2}')), "Purse: migrating from version 2:", "save_spec.lua:")
  end)
end)

describe("a save", function()
  local f, screen = h.fixture(), nil

  before_each(function() screen = testing.screen { storage = f.folder.path } end)
  after_each(function() screen:close() end)

  local function files()
    local text = ""
    for _, name in ipairs(h.files(f.folder.path)) do
      -- Windows cannot lock a folder, so it locks that file.
      text = name == "spec/.lock" and text or ("%s./%s "):format(text, name)
    end
    return text
  end

  it("is restored in place, on another run", function()
    assert.is_false(ui.restore("hero", Person()))
    assert.is_true(
      ui.save("hero", Person { rank = 4, weapon = { power = 7 }, bag = { Potion { doses = 2 }, Weapon() } })
    )
    screen:close()
    screen = testing.screen { storage = f.folder.path }
    local ida = Person { held = Weapon(), bag = { Weapon(), Weapon(), Weapon() } }
    local view = screen:mount(ui.row {
      ui.text { text = ui.bind(ida, "rank") },
      ui.text { text = ui.bind(ida.weapon, "power") },
      ui.list { source = ida.bag, template = function(item) return ui.text(ui.model_of(item).name) end },
    })
    assert.is_true(ui.restore("hero", ida))
    screen:step()
    assert.equal("4 7 Potion Weapon", h.texts(view))
    assert.is_nil(ida.held)
    assert.equal("./spec/hero.json ", files())
  end)

  it("gives what was saved whatever the model held, and leaves what others share alone", function()
    local random = h.random(9)
    for _ = 1, 60 do
      local saved, target, shared = random_person(random), random_person(random), Weapon { power = 42 }
      local other = Person { weapon = shared }
      target.weapon = shared
      for _ = 1, random(3) do
        ui.insert(target.bag, random(#target.bag + 1), target.bag[1] or shared)
      end
      assert(ui.save("any", saved) and ui.restore("any", target))
      assert.same({ plain(saved), 42 }, { plain(target), other.weapon.power })
    end
  end)

  it("that is damaged is reported, changes nothing, and is kept when it is replaced", function()
    local ida = Person { name = "Ida" }
    for text, expected in pairs {
      ['{"name": "Mira",\n "rank": }'] = "hero.json:2:10:",
      ['{"name": "Mira", "$version": 2}'] = "hero.json: Person: it is of version 2",
      ['{"name": "Mira", "$format": 2}'] = "from a newer Lunette",
      ['{"name": "Mira", "$type": "Weapon"}'] = "expected Person, got Weapon",
    } do
      local path = f.folder:write("spec/hero.json", text)
      local restored, message = ui.restore("hero", ida)
      assert.same({ nil, "Ida" }, { restored, ida.name })
      h.contains(message, expected)
      assert.is_true(ui.save("hero", ida))
      assert.equal(text, h.read((path:gsub("json$", "damaged-1.json"))))
      os.remove((path:gsub("json$", "damaged-1.json")))
    end
  end)

  it("gives all that is good, names the rest, and is kept when it is replaced", function()
    local text = [[{"name": "Mira", "rank": 9, "weapon": {"$version": 2}, "strength": {"base": "x", "bonus": 2},
      "bag": [{"$type": "Wand"}, {"$type": "Potion", "doses": "x"}, null, {"$type": "Weapon", "power": 3}],
      "scores": [1, "2", 3, 4, 5], "seed": 7}]]
    local path, ida = f.folder:write("spec/hero.json", text), Person { rank = 1 }
    local found, message = ui.restore("hero", ida)
    local bag, strength = { Potion(), Weapon { power = 3 } }, { base = 10, bonus = 2 }
    local expected = Person { name = "Mira", seed = 7, strength = strength, bag = bag, scores = { 1, 3, 4 } }
    assert.same({ true, plain(expected) }, { found, plain(ida) })
    h.contains(message, "hero.json: 8 bad values were left out: Person.rank: expected at most 5, got 9; ")
    h.contains(message, "Person.strength.base: ", "Person.weapon: it is of", "Person.bag[1]: ", "Person.bag[2].doses: ")
    assert(ui.save("hero", ida))
    assert.equal(text, h.read((path:gsub("json$", "damaged-1.json"))))
    assert.same({ true }, { ui.restore("hero", ida) })
  end)

  it("loses only the item whose migration fails", function()
    local function migrate(data) data.copper = data.coins * 100 end
    local Purse = ui.model("Purse", { ui.field.integer("copper") }, { version = 2, migrate = migrate })
    local owner = ui.model("Owner", { ui.field.list("purses", Purse) })()
    f.folder:write("spec/owner.json", '{"$format": 1, "purses": [{"coins": true}, {"coins": 3}]}')
    h.contains(select(2, ui.restore("owner", owner)), "Owner.purses[1]: migrating from version 1")
    assert.same({ 1, 300 }, { #owner.purses, owner.purses[1].copper })
  end)

  it("that was damaged behind the script's back is kept too, with a report", function()
    assert(ui.save("hero", Person()))
    for number = 1, 2 do
      f.folder:write("spec/hero.json", "{" .. number)
      assert(ui.save("hero", Person()))
      h.reported(screen, "save_spec.lua:", "kept as 'hero.damaged-" .. number .. "'", "hero.json:1:2")
    end
    assert(ui.save("hero", Person { rank = 1 }))
    assert.equal("./spec/hero.damaged-1.json ./spec/hero.damaged-2.json ./spec/hero.json ", files())
  end)

  it("has a copy even if its name is as long as can be", function()
    local name = ("x"):rep(230)
    f.folder:write("spec/" .. name .. ".json", "{")
    assert.is_nil((ui.restore(name, Person())))
    assert(ui.save(name, Person()))
    assert.equal("{", h.read(f.folder.path .. "/spec/" .. name .. ".damaged-1.json"))
  end)

  it("has a name that is never a path, in a folder of its mod", function()
    for _, name in ipairs { "../up", "/root", "a\\b", "%2Froot" } do
      assert(ui.save(name, Weapon()))
    end
    assert(screen:load_mod(f.folder:write(
      "other.lua",
      [[
      local ui = require("lunette")
      local model = ui.model("Weapon", {})()
      assert(ui.restore("../spec/%2Froot", model) == false and ui.save("hero", model))]]
    )))
    assert.equal(
      "./other.lua ./other/hero.json ./spec/%252Froot%-a2692a8b646432b5.json ./spec/%2E.%2Fup.json "
        .. "./spec/%2Froot.json ./spec/a%5Cb.json ",
      files()
    )
    h.contains(select(2, ui.save(("x"):rep(300), Weapon())), "longer than")
  end)

  it("that cannot be written gives the cause", function()
    f.folder:write("spec", "a file where the folder should be")
    local saved, message = ui.save("hero", Person())
    assert.is_nil(saved)
    h.contains(message, "cannot save 'hero'", "Not a directory")
  end)

  it("lasts only as long as a screen that has no folder", function()
    f.screen:use()
    assert(ui.save("hero", Weapon { power = 5 }))
    local weapon = Weapon()
    assert.same({ true, 5, "" }, { ui.restore("hero", weapon), weapon.power, files() })
  end)

  it("goes under the user's data directory by default", function()
    local mod = f.folder:write(
      "counter.lua",
      [[
      local ui = require("lunette")
      local runs = ui.model("Runs", { ui.field.integer("count") })()
      ui.restore("runs", runs)
      runs.count = runs.count + 1
      assert(ui.save("runs", runs))
      error("count " .. runs.count)]]
    )
    for count = 1, 2 do
      local data = f.folder.path .. "/data"
      local env = { XDG_DATA_HOME = data, APPDATA = data }
      h.contains(f.folder:lunette({ "shot", mod, "-o", "a.png" }, env), "count " .. count)
    end
    assert.equal("./counter.lua ./data/lunette/ui/counter/runs.json ", files())
  end)
end)
