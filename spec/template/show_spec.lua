local ui = require("lunette")
local h = require("spec.support.helpers")

describe("ui.show", function()
  local f = h.fixture()

  it("builds a branch when the condition turns, and ends it before its bindings see the change", function()
    local state, builds = ui.observable { hero = { name = "Ida" } }, 0
    local root = f.screen:mount(ui.show {
      when = ui.bind(state, "hero"),
      view = function()
        builds = builds + 1
        return ui.text(function() return state.hero.name end)
      end,
      otherwise = { type = "text", text = "Nobody" },
    })
    state.hero = { name = "Mira" }
    f.screen:step()
    assert.same({ "Mira", 1 }, { h.texts(root), builds })
    state.hero = nil
    f.screen:step()
    assert.equal("Nobody", h.texts(root))
  end)

  it("rebuilds for each value if it is keyed", function()
    local tab = ui.state("map")
    local root = ui.show { when = tab, keyed = true, view = ui.text }
    tab:set("bag")
    f.screen:step()
    assert.equal("bag", h.texts(root))
  end)

  it("is laid out as its content would be in its place", function()
    local shapes = {
      { grow = 1, margin = 3 },
      { width = "50%", height = "25%", align_self = "end" },
      { position = "absolute", right = 0, bottom = 0, width = "50%", height = 10 },
      { position = "absolute", width = 10, height = 10 },
      { column_span = 2, height = 300 },
    }
    for _, container in ipairs { ui.column, ui.row, ui.grid, ui.scroll } do
      for _, shape in ipairs(shapes) do
        local on = ui.state(false)
        local function around(middle)
          local function box() return ui.view { width = 20, height = 20 } end
          return f.screen:mount(container { width = 100, height = 120, padding = 5, gap = 4, box(), middle, box() })
        end
        local function same_as(middle)
          local plain = around(middle)
          return plain, plain:children()
        end
        local inner = function()
          return ui.show { when = true, view = function() return ui.view(shape) end }
        end
        local shown = around(ui.show { when = on, view = inner }):children()
        for _, value in ipairs { true, false, true } do
          on:set(value)
          local plain, expected = same_as(value and ui.view(shape))
          h.has_rect(shown[3], expected[#expected]:rect())
          if value then
            h.has_rect(shown[2], expected[2]:rect())
            expected[2].height, shown[2]:children()[1]:children()[1].height = 33, 33
            h.has_rect(shown[2], expected[2]:rect())
            h.has_rect(shown[3], expected[3]:rect())
          end
          plain:destroy()
        end
        shown[1]:parent():destroy()
      end
    end
  end)

  it("paints and takes clicks, and is a box if it is given a box's properties", function()
    local clicked = spy.new(function() end)
    local function red() return ui.view { width = 20, height = 20, background = "#f00", on_click = clicked } end
    f.screen:mount(ui.row { ui.show { when = true, view = red }, ui.show { when = true, view = red, padding = 10 } })
    h.has_pixel(f.screen, 10, 10, { 255, 0, 0 })
    h.has_pixel(f.screen, 25, 5, { 0, 0, 0 })
    f.screen:click(10, 10)
    f.screen:click(40, 20)
    assert.spy(clicked).was.called(2)
  end)

  it("reports a builder that gives no view", function()
    ui.show { when = true, view = function() end }
    h.reported(f.screen, "show_spec.lua:", "to return a view, got nil")
    h.raises(function() ui.show { when = true, view = ui.text("built already") } end, "view: expected a function")
  end)
end)
