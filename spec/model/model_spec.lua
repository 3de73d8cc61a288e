local ui = require("lunette")
local h = require("spec.support.helpers")
local types = require("spec.support.models")

local Person, Weapon, Potion = types.Person, types.Weapon, types.Potion

describe("a model", function()
  local f = h.fixture()

  it("starts with its defaults, which no two share", function()
    local Kit = ui.model("Kit", {
      ui.field.integer("level", { min = 3 }),
      ui.field.list("tags", "string", { default = { "new" } }),
      ui.field.model("blade", Weapon, { default = Weapon { power = 4 } }),
      ui.field.string("note", { optional = true }),
    })
    local a, b, ida = Kit(), Kit(), Person { rank = 2 }
    a.tags[1], a.blade.power = "old", 9
    assert.same({ 3, "new", 4, nil }, { b.level, b.tags[1], b.blade.power, b.note })
    assert.same(
      { 2, "mage", 1, 0, "", false },
      { ida.rank, ida.class, ida.weapon.power, #ida.bag, ida.name, ida.alive }
    )
  end)

  it("refuses a wrong write with the field's path, and keeps its value", function()
    local ida = Person { bag = { Weapon(), Potion() }, scores = { 1 } }
    local before = ui.to_json(ida)
    for expected, write in pairs {
      ['Person.rank: expected an integer, got "3"'] = function() ida.rank = "3" end,
      ["Person.rank: expected an integer, got 2.5"] = function() ui.bind(ida, "rank"):set(2.5) end,
      ["Person.rank: expected at most 5, got 6"] = function() ida.rank = 6 end,
      ["Person.rank: expected an integer, got nil"] = function() ida.rank = nil end,
      ["Person: unknown field 'rnak'; did you mean 'rank'"] = function() ida.rnak = 1 end,
      ["Person.alive: expected true or false"] = function() ida.alive = 1 end,
      ["Person.name: expected at most 8 characters"] = function() ida.name = "ééééééééé" end,
      ["Person.name: the text is not UTF-8"] = function() ida.name = "\xe9" end,
      ["Person.class: unknown choice 'rouge'; did you mean 'rogue'"] = function() ida.class = "rouge" end,
      ["Person.class: expected one of its names"] = function() ida.class = 3 end,
      ["Person.weapon.power: expected a number, got inf"] = function() ida.weapon.power = math.huge end,
      ["Person.weapon.power: expected a number, got true"] = function() ida.weapon = { power = true } end,
      ["Person.weapon: expected Weapon, got Potion"] = function() ida.weapon = Potion() end,
      ["Person.weapon: it cannot be nil"] = function() ida.weapon = nil end,
      ["Person.bag[2].doses: expected an integer"] = function() ida.bag[2].doses = {} end,
      ["Person.bag[3]: expected Weapon or Potion, got 7"] = function() table.insert(ida.bag, 7) end,
      ["Person.bag[1]: expected Weapon or Potion, got a table that does not say"] = function()
        ui.insert(ida.bag, 1, { power = 2 })
      end,
      ["Person.bag: the list cannot have a hole"] = function() ida.bag[1] = nil end,
      ["Person.bag: expected a position"] = function() ida.bag.first = Weapon() end,
      ["Person.scores[2]: expected an integer"] = function() ui.assign(ida.scores, { 5, "x" }) end,
      ["Person.scores: the list holds at most 3 items"] = function() ida.scores = { 1, 2, 3, 4 } end,
      ["Person.rank: expected at least 0"] = function() ui.assign(ida, { name = "Mira", rank = -1 }) end,
      ["Person.strength: `value` is the base plus"] = function() ida.strength.value = 3 end,
      ["Person: it is a model, not a list"] = function() ui.insert(ida, 1) end,
      ["Person.bag[1].power: expected a number"] = function() Person { bag = { Weapon() } }.bag[1].power = "" end,
    } do
      h.raises(write, "model_spec.lua:", expected)
    end
    assert.equal(before, ui.to_json(ida))
  end)

  it("takes a whole float as an integer, an enum by name or number, and clamps if told to", function()
    local Gauge = ui.model(
      "Gauge",
      {
        ui.field.enum("mode", { off = 0, high = 20, low = 10 }),
        ui.field.number("hp", { min = 0, max = 1, clamp = true }),
      }
    )
    local ida, gauge = Person { rank = 4 / 2, class = 2 }, Gauge { hp = 7 }
    assert.same({ "integer", "rogue", "off", 1 }, { math.type(ida.rank), ida.class, gauge.mode, gauge.hp })
    gauge.mode, gauge.hp = 20, -3
    assert.same({ "high", 0, { "off", "low", "high" } }, { gauge.mode, gauge.hp, Gauge:field("mode").choices })
  end)

  it("keeps the type of each element, through table.* too", function()
    local sword = Weapon { power = 3 }
    local ida = Person { bag = { Potion() }, weapon = sword }
    table.insert(ida.bag, 1, sword)
    table.insert(ida.bag, table.remove(ida.bag, 1))
    assert.is_true(
      ui.model_of(ida.bag[1]) == Potion and ui.model_of(ida.bag[2]) == Weapon and ida.bag[2] == ida.weapon
    )
    assert.is_nil(ui.model_of(ida.bag) or ui.model_of(5))
  end)

  it("adds a bonus to a base, within its limits, until it is reset", function()
    local ida = Person { strength = 12 }
    local label = ui.text { text = ui.bind(ida, "strength.value") }
    ida.strength.bonus = 3
    ida.strength = 14
    f.screen:step()
    assert.same({ 14, 3, "17" }, { ida.strength.base, ida.strength.bonus, label.text })
    ida.strength.bonus = 50
    assert.equal(20, ida.strength.value)
    ui.reset(ida)
    assert.same({ 14, 0 }, { ida.strength.value, ida.strength.bonus })
  end)

  it("is assigned as a whole in place, with defaults for what is left out", function()
    local ida, axe = Person { rank = 3, weapon = { power = 5 }, bag = { Potion { doses = 2 } } }, Weapon { power = 9 }
    local weapon, bag, potion = ida.weapon, ida.bag, ida.bag[1]
    ui.assign(ida, { name = "Mira", bag = { Potion { doses = 7 }, potion } })
    assert.same({ 0, 1, 7, 2 }, { ida.rank, weapon.power, bag[1].doses, potion.doses })
    ui.assign(ida, { weapon = axe })
    assert.is_true(ida.weapon == axe and #bag == 0)
  end)

  it("can hold its own kind, but not itself", function()
    local Node =
      ui.model("Node", { ui.field.integer("n"), ui.field.model("next", "self"), ui.field.list("children", "self") })
    local tree = Node { children = { { n = 1, next = { n = 2 } } } }
    assert.equal(2, ui.from_json(Node, ui.to_json(tree)).children[1].next.n)
    h.raises(function() tree.children[1].next = tree end, "cycle")
  end)

  it("takes numbers from an edit, and leaves what is half typed alone until the focus goes", function()
    local ida = Person { rank = 1 }
    local row = f.screen:mount(
      ui.row {
        ui.edit { name = "power", text = ui.bind(ida, "weapon.power") },
        ui.edit { name = "rank", text = ui.bind(ida, "rank") },
      }
    )
    row:find("power"):focus()
    f.screen:press("ctrl+a")
    for key in ("-2.05"):gmatch(".") do
      f.screen:type(key)
    end
    assert.same({ "-2.05", -2.05 }, { row:find("power").text, ida.weapon.power })
    row:find("rank"):focus()
    f.screen:type("7")
    assert.same({ "17", 1 }, { row:find("rank").text, ida.rank })
    row:find("power"):focus()
    assert.equal("1", row:find("rank").text)
  end)

  it("is checked when it is defined", function()
    for expected, define in pairs {
      ["unknown option 'defualt'; did you mean 'default'"] = function() ui.field.number("a", { defualt = 1 }) end,
      ["max: expected integer, got a string"] = function() ui.field.integer("a", { max = "9" }) end,
      ["`min` is above `max`"] = function() ui.field.integer("a", { min = 2, max = 1 }) end,
      ["has no dot"] = function() ui.field.string("a.b") end,
      ["expected a model, a list of models"] = function() ui.field.list("a", { Weapon, nil, Potion }) end,
      ["a number that no other has"] = function() ui.field.enum("a", { "x", "x" }) end,
      ["two fields are named 'a'"] = function() ui.model("M", { ui.field.string("a"), ui.field.number("a") }) end,
      ["M.a: expected at most 5, got 9"] = function()
        ui.model("M", { ui.field.number("a", { max = 5, default = 9 }) })
      end,
      ["unknown field 'mx'"] = function()
        ui.model("M", { ui.field.number("max"), ui.field.number("a", { of = "mx" }) })
      end,
    } do
      h.raises(define, "model_spec.lua:", expected)
    end
  end)

  it("keeps its metadata once, from Lua or JSON, and lists it", function()
    local shared = ui.field.number("max_hp", { summary = "Before armour" })
    local Beast, Other =
      ui.model("Beast", { shared, ui.field.boolean("tame") }, { icon = "paw.png" }), ui.model("Other", { shared })
    f.folder:write(
      "beast.json",
      '{ "label": "Wild beast", "fields": { "max_hp": { "label": "Health", '
        .. '"link": "wiki/hp", "description": { "tr": "hp.about" } } } }'
    )
    Beast:describe("beast.json")
    local listed = {}
    for _, field in ipairs(ui.model_of(Beast()).fields) do
      listed[#listed + 1] =
        { field.name, field.type, field:text("label"), field.summary, field.link, field.description }
    end
    assert.same(
      {
        { "max_hp", "number", "Health", "Before armour", "wiki/hp", { tr = "hp.about" } },
        { "tame", "boolean", "Tame" },
      },
      listed
    )
    assert.same({ "Wild beast", "paw.png", "Max hp" }, { Beast.label, Beast.icon, Other.fields[1]:text("label") })
    h.raises(function() Beast:describe { label = "New", fields = { tme = {} } } end, "did you mean 'tame'")
    assert.equal("Wild beast", Beast.label)
    f.folder:write("beast.json", '{\n "label": }')
    h.raises(function() Beast:describe("beast.json") end, "beast.json:2:")
  end)

  it("in a menu's state takes the new script's fields on a reload, and the old ones back if that fails", function()
    local function script(fields, text)
      return f.folder:write(
        "sheet.lua",
        ([[
        local ui = require("lunette")
        local Hero = ui.model("Hero", { ui.field.integer("gold"), %s })
        ui.push(ui.menu { state = { hero = Hero() },
          view = function(self) return ui.text { name = "shown", text = %s } end })]]):format(
          fields,
          text
        )
      )
    end
    local mod = assert(f.screen:load_mod(script("ui.field.string('old')", "ui.bind(self.state, 'hero.gold')")))
    local hero = ui.top().state.hero
    hero.gold = 7
    script("ui.field.integer('luck', { default = 3 })", "error('broken')")
    assert.is_nil(mod:reload())
    hero.old = "still a field"
    script("ui.field.integer('luck', { default = 3 })", "self.state.hero.gold + self.state.hero.luck")
    assert(mod:reload())
    assert.equal("10", f.screen:find("shown").text)
    h.raises(function() hero.luck = "x" end, "Hero.luck")
  end)
end)
