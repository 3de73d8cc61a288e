local ui = require("lunette")
local h = require("spec.support.helpers")

describe("writing a table that equals the old one", function()
  local f = h.fixture()

  local function rows() return { { label = "Rope", tags = { 1 } }, { label = "Map" }, { label = "Axe" } } end

  local function count_runs(read)
    local counter = { runs = 0 }
    ui.effect(function()
      counter.runs = counter.runs + 1
      read()
    end)
    return counter
  end

  it("keeps the rows and the focus when the host does it", function()
    f.screen:set("bag", rows())
    ui.push {
      view = function()
        return ui.list { source = ui.bind("bag"), template = function(item) return ui.button(item.label) end }
      end,
    }
    h.press(f.screen, "down down")
    local focused = f.screen:focused()
    f.screen:set("bag", rows())
    assert.same({ "Axe", true }, { focused.text, focused == f.screen:focused() })
  end)

  it("wakes nobody, by any way of writing", function()
    local Item = ui.model("Item", { ui.field.string("label"), ui.field.list("tags", "integer") })
    local Hero = ui.model("Hero", { ui.field.list("bag", Item) })
    for _, hero in ipairs { ui.observable { bag = rows() }, Hero { bag = rows() } } do
      local counter = count_runs(function() return hero.bag[1].tags[1], hero.bag[2] end)
      hero.bag = rows()
      hero.bag[2] = { label = "Map" }
      ui.bind(hero, "bag"):set(rows())
      ui.assign(hero.bag, rows())
      ui.assign(hero, { bag = rows() })
      f.screen:step()
      assert.equal(1, counter.runs)
    end
  end)

  it("tells apart any difference", function()
    for _, change in ipairs {
      function(bag) bag[1].tags[1] = 2 end,
      function(bag) bag[1].tags = nil end,
      function(bag) bag[2].more = false end,
      function(bag) bag[3] = nil end,
      function(bag) bag.name = "bag" end,
    } do
      local hero, changed = ui.observable { bag = rows() }, rows()
      local before = hero.bag
      change(changed)
      hero.bag = changed
      assert.not_equal(before, hero.bag)
    end
  end)

  it("still shares an observable, and parts from one that is shared", function()
    local shared, hero = ui.observable { n = 1 }, ui.observable { pet = { n = 1 } }
    hero.pet = shared
    assert.equal(shared, hero.pet)
    hero.pet = { n = 1 }
    hero.pet.n = 2
    assert.equal(1, shared.n)
  end)
end)
