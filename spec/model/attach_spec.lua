local ui = require("lunette")
local h = require("spec.support.helpers")
local types = require("spec.support.models")

local Person, Weapon, Potion = types.Person, types.Weapon, types.Potion

local function named(name) return ui.text { name = name } end

describe("ui.attach", function()
  local f = h.fixture { width = 500, height = 700 }

  it("binds views by name, at any depth, both ways, and follows a nested model that is replaced", function()
    local ida = Person { name = "Ida", rank = 2 }
    local view = f.screen:mount(ui.attach(
      ida,
      ui.column {
        ui.row { ui.edit { name = "name" }, named("rank"), named("class"), named("strength"), named("alive") },
        ui.row { name = "weapon", named("power") },
        named("held.doses"),
      }
    ))
    assert.equal("Ida 2 mage 10 false 1 ", h.texts(view))
    view:find("name"):focus()
    ida.weapon, ida.held, ida.strength.bonus = Weapon { power = 6 }, Potion { doses = 3 }, 2
    f.screen:type("h")
    assert.same({ "Idah 2 mage 12 false 6 3", "Idah" }, { h.texts(view), ida.name })
  end)

  it("keeps a nested model's names apart from its owner's", function()
    local Pet = ui.model("Pet", { ui.field.string("name"), ui.field.integer("age") })
    local Owner = ui.model("Owner", { ui.field.model("pet", Pet), ui.field.string("name") })
    local owner = Owner { name = "Ida", pet = { name = "Rex", age = 3 } }
    assert.equal(
      "Rex Ida",
      h.texts(ui.attach(owner, ui.row { ui.row { name = "pet", named("name") }, named("name") }))
    )
    assert.equal("Ida 3", h.texts(ui.attach(owner, ui.row { named("name"), named("age") })))
  end)

  it("makes a missing view only for a field that has a `view`, and makes it once", function()
    local view = ui.attach(Person { rank = 1 }, ui.column { named("name") })
    ui.attach(Person { name = "Mira", rank = 3 }, view)
    assert.equal("Mira Rank ★★★ ★★", h.texts(view))
    assert.equal("★★★ ★★", h.texts(view:find("rank")))
  end)

  it("fills a list's own box, after what is in it, with a view for each element's type", function()
    local Shelf = ui.model("Shelf", {
      ui.field.list("things", { Weapon, Potion }, {
        item_view = {
          Weapon = { type = "text", text = { format = "{{power}} power" } },
          Potion = function(potion, index)
            return ui.text(function() return index:get() .. ":" .. potion.doses end)
          end,
        },
      }),
    })
    local shelf = Shelf { things = { Weapon(), Potion { doses = 4 } } }
    local box =
      f.screen:mount(ui.attach(shelf, ui.column { ui.row { name = "things", ui.text("Things") } })):find("things")
    ui.insert(shelf.things, 1, Weapon { power = 8 })
    f.screen:step()
    assert.same({ "Things 8 power 1 power 3:4", 4 }, { h.texts(box), #box:children() })
    assert.equal(0, select(2, box:children()[4]:rect()))
  end)

  it("leaves a list that is there its own template", function()
    local list = ui.list { name = "scores", template = { type = "text", text = { format = "#{{}}" } } }
    ui.attach(Person { scores = { 4, 4 } }, ui.column { list, named("rank") })
    f.screen:step()
    assert.equal("#4 #4", h.texts(list))
  end)

  it("binds every stock control by its value, whatever its style and its role", function()
    local pages = { { text = "A", value = "mage" }, { text = "B", value = "rogue" } }
    local classes = { "mage", "rogue" }
    for _, case in ipairs {
      { ui.checkbox, { name = "alive" }, false, true },
      { ui.slider, { name = "rank" }, 0, 3 },
      { ui.stepper, { name = "seed" }, 0, 8 },
      { ui.progress, { name = "seed" }, 0, 1 },
      { ui.radio_group, { name = "class", options = classes }, "mage", "rogue" },
      { ui.dropdown, { name = "class", options = classes }, "mage", "rogue" },
      { ui.tabs, { name = "class", pages = pages }, "mage", "rogue" },
      { ui.key_field, { name = "name" }, "", "f5" },
      { ui.table, { name = "class", source = classes, columns = { { format = tostring } } }, "mage", "rogue" },
      { ui.tree, { name = "class", source = classes }, "mage", "rogue" },
      { ui.split, { name = "seed", ui.view {}, ui.view {} }, 0, 1 },
      { function(props) return (ui.control(props, {})) end, { name = "name" }, "", "own" },
    } do
      local make, props, first, second = table.unpack(case)
      props.style, props.role = { padding = 2 }, "widget"
      local ida, control = Person(), make(props)
      local view = f.screen:mount(ui.attach(ida, ui.column { control }))
      assert.same({ true, first }, { control.visible, control.value })
      control:change(second)
      assert.equal(second, ida[props.name])
      ida[props.name] = first
      assert.equal(first, control.value)
      view:destroy()
    end
  end)

  it("binds a colour picker and an edit with suggestions", function()
    local cloak = ui.model("Cloak", { ui.field.string("dye"), ui.field.string("maker") })()
    local picker, edit = ui.color_picker { name = "dye" }, ui.autocomplete { name = "maker", suggestions = { "Ida" } }
    f.screen:mount(ui.attach(cloak, ui.column { picker, edit }))
    picker:change("#ff8800")
    f.screen:click(edit)
    f.screen:click("Ida")
    assert.same({ "#ff8800", "Ida" }, { cloak.dye, cloak.maker })
  end)

  it("gives a list to a control whose value is one", function()
    local layout = ui.model("Layout", { ui.field.list("place", "number", { default = { 30, 40 } }) })()
    local window = ui.window { name = "place", title = "Map" }
    f.screen:mount(ui.attach(layout, ui.view { width = 500, height = 700, window }))
    assert.same({ 30, 40 }, { (window:rect()), (select(2, window:rect())) })
    window:change { 50, 60 }
    assert.same({ 50, 60 }, { layout.place[1], layout.place[2] })
  end)

  it("puts a field's view in the `parent` that it names", function()
    local unit = ui.model("Unit", {
      ui.field.integer("hp", { default = 5, parent = "stats" }),
      ui.field.string("name", { default = "Ida", view = true }),
    })()
    local view = ui.column { ui.row { name = "stats" }, ui.text("End") }
    ui.attach(unit, ui.attach(unit, view))
    assert.same({ "Hp 5", "Hp 5 End Name Ida" }, { h.texts(view:find("stats")), h.texts(view) })
    assert.equal("Hp 5", h.texts(ui.form(unit, { ui.row { name = "stats" } }):find("stats")))
    assert.equal("Hp 5 Name Ida", h.texts(ui.form(unit)))
    h.raises(function() ui.attach(unit, ui.row {}) end, "attach_spec.lua:", "'hp' goes in a view named 'stats'")
    h.raises(function() ui.field.integer("hp", { parent = "stats", view = false }) end, "`parent` has no effect")
  end)

  it("says which view cannot show which field", function()
    h.raises(
      function() ui.attach(Person(), ui.row { named("bag") }) end,
      "attach_spec.lua:",
      "ui.text 'bag' cannot show the list 'bag'"
    )
    h.raises(function() ui.attach({}, ui.row {}) end, "expected a model, got a table")
  end)
end)

describe("ui.form", function()
  local f = h.fixture { width = 500, height = 900 }

  it("shows every field, and follows each", function()
    local ida = Person { name = "Ida", bag = { Potion { doses = 2 } }, scores = { 7, 9 } }
    local form = f.screen:mount(ui.form(ida, { width = 400 }))
    ida.rank, ida.alive, ida.strength.bonus, ida.held, ida.bag[1].doses = 4, true, -2, Weapon { power = 2.5 }, 5
    f.screen:step()
    local expected = "Name Ida Rank ★★★★ ★ Seed 0 Alive ✓ Class mage Strength 8 (-2) "
      .. "Weapon Power 1 Held Power 2.5 Bag Doses 5 Scores 7 9"
    assert.equal(expected, h.texts(form))
  end)

  it("has a bar, and an icon with a number", function()
    f.folder:write("coin.png", h.read("demos/camp/art/items.png"))
    local Unit = ui.model("Unit", {
      ui.field.number("hp", { of = "max_hp", default = 30 }),
      ui.field.integer("max_hp", { default = 120, view = false }),
      ui.field.integer("gold", { view = "icon", icon = "coin.png", default = 5 }),
      ui.field.enum("mood", { "calm" }, { labels = { calm = "At ease" } }),
    }, { label = "Unit" })
    local unit = Unit()
    local form = f.screen:mount(ui.form(unit, { width = 400 }))
    local fill = form:find("hp"):find_all("fill")[1]
    local function share() return select(3, fill:rect()) / select(3, fill:parent():rect()) end
    assert.same({ "Unit Hp 30 / 120 Gold 5 Mood At ease", 0.25 }, { h.texts(form), share() })
    assert.equal("coin.png", form:find("gold"):children()[1].src)
    unit.max_hp = 40
    f.screen:step()
    assert.equal(0.75, share())
  end)

  it(
    "takes a replaced presenter, a template or a function for a field, and a list's view apart from its elements'",
    function()
      local stars = ui.presenters.stars
      finally(function() ui.presenters.stars = stars end)
      ui.presenters.stars = { type = "text", text = { format = "{{value}} of {{max}}" } }
      ui.template("shout", { type = "text", text = { source = "value", convert = string.upper } })
      local Gem = ui.model(
        "Gem",
        { ui.field.integer("cut") },
        { view = { type = "text", text = { format = "cut {{cut}}" } } }
      )
      local Sheet = ui.model("Sheet", {
        ui.field.integer("a", { max = 5, default = 2, view = "stars" }),
        ui.field.string("b", { default = "hey", view = "shout" }),
        ui.field.list(
          "c",
          Gem,
          { view = function() return ui.column { ui.text("Gems"), ui.row { name = "items" } } end }
        ),
      })
      assert.equal("A 2 of 5 B HEY C Gems cut 3", h.texts(ui.form(Sheet { c = { { cut = 3 } } })))
      h.raises(
        function() ui.form(ui.model("Typo", { ui.field.integer("a", { view = "starz" }) })()) end,
        "attach_spec.lua:",
        "did you mean 'stars'"
      )
    end
  )

  it("gives a bar, stars and a number their field's `color`", function()
    local function by_health(hp) return hp < 20 and "#f00" or "#0f0" end
    local unit = ui.model("Unit", {
      ui.field.integer("hp", { view = "bar", default = 50, color = by_health }),
      ui.field.integer("rank", { view = "stars", color = "#00f" }),
      ui.field.integer("gold", { color = "#ff0" }),
    })()
    local form = f.screen:mount(ui.form(unit, { width = 400 }))
    local x, y = form:find("hp"):find_all("fill")[1]:rect()
    h.has_pixel(f.screen, x // 1 + 8, y // 1 + 5, { 0, 255, 0 })
    unit.hp = 19
    f.screen:step()
    h.has_pixel(f.screen, x // 1 + 8, y // 1 + 5, { 255, 0, 0 })
    assert.same({ "#0000ff", "#ffff00" }, { form:find("rank"):children()[1].color, form:find("gold").color })
    h.raises(function() ui.field.model("pet", Weapon, { color = "#f00" }) end, 'only with `view = "bar"`')
  end)

  it("works in a sandboxed mod, and leaves nothing behind", function()
    local before = f.screen:stats()
    local mod = assert(f.screen:load_mod(f.folder:write(
      "sheet.lua",
      [[
      local ui = require("lunette")
      local Item = ui.model("Item", { ui.field.integer("level", { view = "stars", default = 1 }) })
      local hero = ui.model("Hero", { ui.field.list("bag", Item) }) { bag = { {}, {} } }
      ui.push(ui.menu { view = function() return ui.form(hero) end })]]
    )))
    assert.is_truthy(f.screen:find("level"))
    mod:unload()
    assert.same({ before.views, before.bindings }, { f.screen:stats().views, f.screen:stats().bindings })
  end)
end)
