local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a list of styles", function()
  local f = h.fixture()
  before_each(function()
    ui.theme {
      styles = {
        card = { width = 10, height = 10, styles = { hover = { opacity = 0.5 } } },
        wide = { width = 30 },
        both = { style = { "card", "wide" }, height = 12 },
      },
    }
  end)

  it("applies each in turn, under the view's own properties", function()
    local view = f.screen:mount(ui.view { style = { "card", false, "wide", { height = 20, z = 2 } }, z = 3 })
    assert.has_props(view, { width = 30, height = 20, z = 3, opacity = 1 })
    assert.same({ "card", "wide", { height = 20, z = 2 } }, view.style)
    f.screen:move(5, 5)
    assert.equal(0.5, view.opacity)
    assert.equal(10, ui.view({ style = { "wide", "card" } }).width)
    assert.equal(30, ui.view({ style = { "card", nil, "wide" } }).width)
  end)

  it("works in a theme, a template and a binding, and follows the theme", function()
    local is_wide = ui.state(false)
    ui.template("tile", { type = "view", style = { "card", "wide" } })
    local tile, themed = ui.create("tile", {}), ui.view { style = "both" }
    local bound = ui.view { style = function() return { "card", is_wide:get() and "wide" } end }
    f.screen:mount(ui.row { tile, themed, bound })
    assert.same({ 30, 30, 12, 10 }, { tile.width, themed.width, themed.height, bound.width })
    is_wide:set(true)
    ui.theme { styles = { wide = { width = 40 } } }
    f.screen:step()
    assert.same({ 40, 40, 40 }, { tile.width, themed.width, bound.width })
  end)

  it("refuses what is wrong", function()
    h.raises(function() ui.view { style = { "card", "wdie" } } end, "style: 2: ", "did you mean 'wide'")
    h.raises(function() ui.view { style = { "card", 3 } } end, "2: expected a table")
    h.raises(function() ui.view { style = { [9] = "card" } } end, "at most 8 styles")
    h.raises(function() ui.view { style = { { { "card" } } } } end, "nested more than 2 deep")
    h.raises(function() ui.view { styles = { hover = { "card" } } } end, "names as keys")
  end)

  it("ends when named styles list each other", function()
    ui.theme { styles = { ring = { style = { "ring", "ring", "ring", "ring", "ring", "ring", "ring", "ring" } } } }
    assert.equal(7, ui.view({ style = "ring", width = 7 }).width)
  end)
end)

describe("the selected state", function()
  local f = h.fixture()
  local STATES = { hover = { z = 1, opacity = 0.5 }, selected = { z = 2, width = 40 }, pressed = { z = 3 } }

  it("follows the property, above hover and below a press", function()
    local is_selected = ui.state(false)
    local view = f.screen:mount(ui.view { width = 20, height = 20, selected = is_selected, styles = STATES })
    f.screen:move(5, 5)
    assert.equal(1, view.z)
    for _ = 1, 2 do
      is_selected:set(true)
      f.screen:step()
      assert.has_props(view, { z = 2, opacity = 0.5 })
      h.has_rect(view, 0, 0, 40, 20)
      is_selected:set(false)
      f.screen:step()
      h.has_rect(view, 0, 0, 20, 20)
    end
    view.selected = true
    f.screen:down(5, 5)
    assert.equal(3, view.z)
  end)

  it("holds before mounting and while disabled, and is not inherited", function()
    local child = ui.view { styles = STATES }
    local view = ui.view { selected = true, disabled = true, styles = STATES, child }
    assert.equal(2, view.z)
    f.screen:mount(view)
    assert.same({ 2, 0 }, { view.z, child.z })
  end)

  it("cannot depend on a state", function()
    h.raises(function() ui.view { styles = { hover = { selected = true } } } end, "cannot depend on a state")
  end)
end)
