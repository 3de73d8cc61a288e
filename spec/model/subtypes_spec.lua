local ui = require("lunette")
local h = require("spec.support.helpers")

-- Defined before there is a screen, and with a subtype whose field leads back to the model that holds its base.
local Animal = ui.model("Animal", { ui.field.string("name") })
local Keeper = ui.model("Keeper", { ui.field.list("animals", Animal) })
local Dog = ui.model("Dog", { ui.field.model("owner", Keeper, { optional = true }) }, { extends = Animal })

describe("a model that extends another", function()
  local f = h.fixture { width = 500, height = 700 }
  local Item, Chest, Sword, Rapier

  before_each(function()
    Item = ui.model("Item", { ui.field.string("name"), ui.field.integer("weight", { default = 1, max = 9 }) })
    Chest = ui.model("Chest", { ui.field.model("top", Item), ui.field.list("items", Item) })
    Sword = ui.model("Sword", { ui.field.number("edge"), ui.field.integer("weight", { default = 14 }) }, {
      extends = Item,
    })
    Rapier = ui.model("Rapier", { ui.field.boolean("is_bent") }, { extends = Sword })
  end)

  local function type_names(list)
    local names = {}
    for i, item in ipairs(list) do
      names[i] = ui.model_of(item).name
    end
    return table.concat(names, " ")
  end

  it("has the base's fields first, and may declare one again", function()
    local names = {}
    for i, field in ipairs(Rapier.fields) do
      names[i] = field.name
    end
    assert.same({ "name", "weight", "edge", "is_bent" }, names)
    assert.same({ 1, 14, 14 }, { Item().weight, Sword().weight, Rapier().weight })
    assert.same({ true, true, false }, { Rapier:is_a(Item), Item:is_a(Item), Item:is_a(Sword) })
    h.raises(function() Rapier().name = 5 end, "Rapier.name: expected a string")
  end)

  it("goes in a field of the base type that was defined before it, and not the other way round", function()
    local rapier = Rapier { edge = 2 }
    local chest = Chest { items = { { name = "Rope" }, Sword() } }
    chest.top = rapier
    table.insert(chest.items, rapier)
    assert.same({ "Item Sword Rapier", true }, { type_names(chest.items), chest.top == rapier })
    local Rack = ui.model("Rack", { ui.field.model("sword", Sword, { default = Rapier { is_bent = true } }) })
    assert.is_true(Rack().sword.is_bent)
    h.raises(function() Rack().sword = Item() end, "Rack.sword: expected Sword, got Item")
    h.raises(function() chest.top = Chest() end, "expected Item, got Chest")
  end)

  it("comes back from JSON as what it was, even if nothing else has used it", function()
    local text = ui.to_json(Chest { top = Rapier { is_bent = true }, items = { Item(), Sword { edge = 1.5 } } })
    collectgarbage()
    local chest = assert(ui.from_json(Chest, text))
    assert.same({ true, "Item Sword", 1.5 }, { chest.top.is_bent, type_names(chest.items), chest.items[2].edge })
    assert.equal(Sword, ui.model_of(ui.from_json(Item, '{"$type": "Sword"}')))
    local keeper = assert(ui.from_json(Keeper, '{"animals": [{"$type": "Dog", "owner": {}}]}'))
    local dog = keeper.animals[1]
    assert.same({ true, true }, { Dog == ui.model_of(dog), Keeper == ui.model_of(dog.owner) })
  end)

  it("is not read where a sibling or a subtype of it is wanted", function()
    ui.model("Shield", {}, { extends = Item })
    h.contains(select(2, ui.from_json(Sword, '{"$type": "Shield"}')), "expected Sword, got Shield")
    h.contains(select(2, ui.from_json(Sword, '{"$type": "Item"}')), "expected Sword, got Item")
  end)

  it("takes the place of another type when a save is restored, except at the top", function()
    assert(ui.save("chest", Chest { top = Sword { edge = 3 } }))
    assert(ui.save("sword", Sword { name = "Fang" }))
    local chest, item = Chest(), Item { name = "Rope" }
    assert(ui.restore("chest", chest))
    assert.equal(3, chest.top.edge)
    h.contains(select(2, ui.restore("sword", item)), "Item cannot become a Sword")
    assert.equal("Rope", item.name)
  end)

  it("lets an inherited field of the base's own kind hold any of its subtypes", function()
    local Node = ui.model("Node", { ui.field.list("parts", "self"), ui.field.model("next", "self") })
    local Leaf = ui.model("Leaf", {}, { extends = Node })
    local Branch = ui.model("Branch", {}, { extends = Node })
    local branch = ui.from_json(Branch, ui.to_json(Branch { parts = { Leaf(), {} }, next = Leaf() }))
    assert.same({ "Leaf Node", "Leaf" }, { type_names(branch.parts), type_names { branch.next } })
  end)

  it("runs its base's migration and then its own, each from the version that was saved", function()
    local log = {}
    local function define(base_version, own_version)
      local function migration(name, version)
        return version > 1 and function(data, from)
          log[#log + 1] = name .. from
          return { size = data.size * 10 + #log }
        end or nil
      end
      local Base = ui.model("Base", { ui.field.integer("size") }, {
        version = base_version,
        migrate = migration("base", base_version),
      })
      return ui.model("Part", {}, { extends = Base, version = own_version, migrate = migration("own", own_version) })
    end
    local first, second = ui.to_json(define(1, 1) { size = 7 }), ui.to_json(define(2, 1) { size = 7 })
    assert.equal(712, ui.from_json(define(3, 2), first).size)
    assert.equal(7, ui.from_json(define(2, 1), second).size)
    assert.equal(73, ui.from_json(define(3, 1), second).size)
    assert.same({ "base1", "own1", "base2" }, log)
    h.contains(select(2, ui.from_json(define(1, 1), second)), "version 2 of Base, which is newer")
    h.contains(select(2, ui.from_json(define(1, 1), '{"$base_versions": 2}')), "$base_versions: expected an object")
    h.contains(select(2, ui.from_json(define(1, 1), '{"$base_versions": {"Base": 0}}')), "a whole number from 1")
  end)

  it("follows its base's metadata, but for what it says itself", function()
    Sword:describe { fields = { name = { summary = "On the blade" } } }
    Item:describe { fields = { name = { label = "Called", summary = "On the tag" } } }
    assert.same({ "Called", "On the blade" }, { Rapier:field("name").label, Rapier:field("name").summary })
  end)

  it("is shown as its nearest base that has a view, and has its own fields attached", function()
    local function says(word) return { type = "text", text = word } end
    local Shelf = ui.model("Shelf", {
      ui.field.list("items", Item, { item_view = { Item = says("item"), Sword = says("sword") } }),
    })
    local Gem = ui.model("Gem", {}, { extends = Item, view = says("gem") })
    local Rope = ui.model("Rope", {}, { extends = Item })
    assert.equal("Items sword gem item", h.texts(ui.form(Shelf { items = { Rapier(), Gem(), Rope() } })))
    local chest = Chest()
    local view = f.screen:mount(ui.attach(chest, ui.row { ui.text { name = "top.edge" } }))
    chest.top = Sword { edge = 2.5 }
    f.screen:step()
    assert.equal("2.5", h.texts(view))
  end)

  it("can be chosen in a form", function()
    local chest = Chest()
    local form = f.screen:mount(ui.form(chest, { edit = true }))
    form:find("top"):children()[1]:change(3)
    assert.equal(Rapier, ui.model_of(chest.top))
  end)

  it("lasts through a reload, in a menu's state and in a model that the old script left", function()
    local mod = assert(f.screen:load_mod(f.folder:write(
      "shop.lua",
      [[
      local ui = require("lunette")
      local Item = ui.model("Item", {})
      local Chest = ui.model("Chest", { ui.field.list("items", Item) })
      local data = ui.data.mods.shop
      data.chest = data.chest or Chest()
      local Late = ui.model(data.round and "Newer" or "Older", {}, { extends = Item })
      local Sword = ui.model("Sword", { ui.field.integer("edge") }, { extends = Item })
      table.insert(data.chest.items, Late())
      ui.push(ui.menu { name = "shop", state = Chest { items = { Sword { edge = data.round or 1 } } },
        view = function(self) return ui.text { name = "edge", text = ui.bind(self.state, "items.1.edge") } end })
      data.round = 2]]
    )))
    assert(mod:reload())
    assert.same({ "1", 2 }, { tostring(f.screen:find("edge").text), #f.screen:get("mods.shop.chest.items") })
  end)

  it("is checked when it is defined", function()
    local function refused(fields, base, ...)
      h.raises(function() ui.model("Sword", fields, { extends = base }) end, "subtypes_spec.lua:", ...)
    end
    refused({}, {}, "extends: expected what ui.model returned")
    refused({}, Rapier, "extends a model of the same name")
    refused({ ui.field.string("weight") }, Item, "'weight' must keep the type that it has in Item")
    refused({ ui.field.integer("weight", { bonus = true }) }, Item, "must keep the type")
    refused({ ui.field.string("name"), ui.field.string("name") }, Item, "two fields are named 'name'")
    local base = Item
    for level = 1, 16 do
      base = ui.model("Level" .. level, {}, { extends = base })
    end
    refused({}, base, "more than 16 deep")
  end)
end)
