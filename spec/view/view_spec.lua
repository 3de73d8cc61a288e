local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")

describe("views", function()
  local f = h.fixture()

  local function names(view)
    local found = {}
    for i, child in ipairs(view:children()) do
      found[i] = child.name
    end
    return table.concat(found)
  end

  it("take children by position, skipping false and nil and flattening lists", function()
    local function named(name) return ui.view { name = name } end
    assert.equal("abcd", names(ui.row { named("a"), false, nil, { named("b"), { named("c") } }, named("d") }))
  end)

  it("take thousands of children, and leave all of them alone if the last is wrong", function()
    local home, children = ui.view {}, {}
    for i = 1, 3000 do
      children[i] = { home:add(ui.view { data = i }) }
    end
    h.raises(function() ui.row { children, "text" } end, "child 2 of ui.row", "wrap it in ui.text")
    assert.equal(3000, #home:children())
    local taken = ui.row { children }:children()
    assert.same({ 3000, 1, 3000, 0 }, { #taken, taken[1].data, taken[3000].data, #home:children() })
  end)

  it("refuse lists that multiply into millions of children", function()
    local list = {}
    for _ = 1, 12 do
      list = { list, list, list, list, list, list, list, list }
    end
    h.raises(function() ui.row { list } end, "too many children")
  end)

  it("give the same handle as a script got while they were being made", function()
    local child, seen = ui.span("a"), nil
    local text = ui.text { child, function()
      seen = child:parent()
      return "b"
    end }
    assert.is_true(rawequal(text, seen))
  end)

  it("blame a mistake on the caller's line, with the nearest valid name", function()
    local line = debug.getinfo(1, "l").currentline + 1
    h.raises(function() return ui.view { widht = 1 } end, "view_spec.lua:" .. line .. ":", "'widht'", "'width'")
    h.raises(function() ui.view {}.colour = "#fff" end, "view_spec.lua:", "did you mean 'color'")
    h.raises(function() ui.view { align = "centre" } end, "align", "did you mean 'center'")
    h.raises(function() ui.view { background = "$acent" } end, "did you mean 'accent'")
    h.raises(function() ui.view { styles = { hovered = {} } } end, "did you mean 'hover'")
    h.raises(function() ui.view { background = "red" } end, "background", '"red"')
    h.raises(function() ui.view { width = 0 / 0 } end, "width", "nan")
    h.raises(function() ui.view { padding = -1 } end, "padding", "negative")
    h.raises(function() ui.view { on_click = 3 } end, "on_click", "function")
    h.raises(function() ui.view { text = "x" } end, "ui.view has no such property")
    h.raises(function() ui.row { "x" } end, "wrap it in ui.text")
    h.raises(function() ui.edit { ui.view {} } end, "takes no children")
  end)

  it("leave nothing behind when a constructor fails, and keep a value when a write does", function()
    local view = f.screen:mount(ui.view { width = 10 })
    local before = f.screen:stats()
    h.raises(function()
      ui.view { height = function() return 1 end, name = 5 }
    end, "name")
    h.raises(function() view.width = "wide" end, "width")
    local after = f.screen:stats()
    assert.same({ before.views, before.bindings, 10 }, { after.views, after.bindings, view.width })
  end)

  it("read back what was written", function()
    local written = {
      width = "50%",
      height = { -8, 1 },
      min_width = 4,
      padding = { 1, 2, 3, 4 },
      margin = { "auto", 0, 0, 0 },
      gap = 3,
      opacity = 0.1,
      visible = false,
      direction = "row_reverse",
      border_color = "#10203040",
      background = "#ff0000",
      columns = { 40, "25%", "1.5fr", "auto" },
      anchor = { 0.5, 1 },
      name = "n",
      tags = { "a", "b" },
      row = 2,
      shadow = { x = 1, y = 2, blur = 3, spread = 4, color = "#000000" },
      styles = { hover = { color = "$accent" } },
    }
    local view = ui.view(written)
    for name, value in pairs(written) do
      assert.same(value, view[name], name)
    end
    view.width, view.height = nil, "50% - 8"
    assert.same({ "auto", { -8, 0.5 } }, { view.width, view.height })
    view.data = written
    assert.equal(written, view.data)
  end)

  it("bind any property to a state, a path or a function, until a constant replaces it", function()
    local width, look = ui.state(10), ui.observable { height = 20 }
    local view = f.screen:mount(ui.view {
      width = width,
      height = ui.bind(look, "height"),
      margin = function() return { look.height, 0, 0, width:get() } end,
    })
    h.has_rect(view, 10, 20, 10, 20)
    view.width = 5
    width:set(30)
    look.height = 40
    f.screen:step()
    h.has_rect(view, 30, 40, 5, 40)
    assert.equal(2, f.screen:stats().bindings)
    view:destroy()
    assert.equal(0, f.screen:stats().bindings)
  end)

  it("report a binding's bad value, and keep the last good one", function()
    local width = ui.state(10)
    local view = f.screen:mount(ui.view { width = function() return width:get() end })
    width:set("wide")
    f.screen:step()
    h.reported(f.screen, "view_spec.lua:", "width", "wide")
    assert.equal(10, view.width)
  end)

  it("let a binding follow another view's property", function()
    local source = ui.text("a")
    local echo = f.screen:mount(ui.text(function() return source.text .. "!" end))
    source.text = 10 / 2
    f.screen:step()
    assert.equal("5!", echo.text)
  end)

  it("are found, added and moved", function()
    local a, b = ui.view { name = "a", tags = "t" }, ui.view { name = "b", tags = { "s", "t" } }
    local root = f.screen:mount(ui.row { a, b })
    assert.same({ true, true }, { root:find("b") == b, a:parent() == root })
    assert.is_nil(root:parent())
    assert.equal(2, #root:find_all("t"))
    root:add(ui.view { name = "c" }, 1)
    root:add(b, 2)
    assert.equal("cba", names(root))
    a:add(b)
    assert.equal("ca", names(root))
    h.raises(function() b:add(root) end, "inside itself")
    h.raises(function() root:add(b, 9) end, "from 1 to 3")
  end)

  it("refuse a tree that is too deep", function()
    local view = ui.view {}
    for _ = 1, 20000 do
      view = ui.view { view }
    end
    h.raises(function() f.screen:mount(view) end, "256 deep")
  end)

  it("never let an old handle reach a new view", function()
    local event
    local old = f.screen:mount(ui.text { name = "gold", text = "25", on_click = function(given) event = given end })
    f.screen:click(3, 4)
    old:destroy()
    h.raises(function() old.text = "x" end, "view_spec.lua:", "'gold'", "destroyed by 'spec'")
    for _ = 1, 100 do
      local batch = ui.view {}
      for _ = 1, 100 do
        assert.is_false(batch:add(ui.text {}) == old)
      end
      batch:destroy()
      f.screen:step()
    end
    collectgarbage()
    assert.same({ false, 3, 4, true }, { old:alive(), event.x, event.y, event.target == old })
    h.raises(function() return old.text end, "destroyed")
  end)

  it("belong to one screen, and outlive its closing harmlessly", function()
    local other = testing.screen {}
    local view, state = ui.view {}, ui.state(1)
    f.screen:use()
    h.raises(function() ui.view { view } end, "another screen")
    other:close()
    assert.is_false(view:alive())
    h.raises(function() state:get() end, "closed")
  end)

  describe("styles", function()
    it("rank the view's own over `style`, and that over the theme's", function()
      local button = ui.button { style = { background = "#111111", radius = 1 }, radius = 2 }
      assert.same({ "#111111", 2, 2 }, { button.background, button.radius, button.border_width })
    end)

    it("follow hover, press, drag, focus and disabling", function()
      local styles = {}
      for i, state in ipairs { "hover", "focus", "pressed", "dragged", "disabled" } do
        styles[state] = { radius = i }
      end
      local view = ui.view { width = 50, height = 50, focusable = true, styles = styles }
      view:on("pointer_down", function() view:focus() end)
      local root, seen = f.screen:mount(ui.view { view }), {}
      for _, step in ipairs { { "move", 9, 9 }, { "down", 9, 9 }, { "move", 99, 9 }, { "up", 99, 9 } } do
        f.screen[step[1]](f.screen, step[2], step[3])
        seen[#seen + 1] = view.radius
      end
      root.disabled = true
      f.screen:move(9, 9)
      assert.same({ { 1, 3, 4, 2 }, 5 }, { seen, view.radius })
    end)

    it("keep a write that a state hides, and do not leak it to views that look alike", function()
      local function make()
        return ui.view { width = 50, height = 50, radius = 1, styles = { hover = { radius = 9 } } }
      end
      local first, second = f.screen:mount(make()), make()
      f.screen:move(9, 9)
      first.radius = 2
      first.radius = 3
      assert.same({ 9, 1 }, { first.radius, second.radius })
      f.screen:leave()
      assert.equal(3, first.radius)
    end)

    it("follow the theme live, also inside gradients, and refuse a bad theme whole", function()
      ui.theme { brand = "#102030", unit = 10, styles = { card = { width = "$unit" } } }
      local view = f.screen:mount(ui.view { style = "card", height = 5, background = { "$brand", "#fff" } })
      ui.theme { brand = "#405060", unit = 30 }
      h.raises(function() ui.theme { unit = 1, brand = "#12" } end, "brand")
      f.screen:step()
      h.has_rect(view, 0, 0, 30, 5)
      assert.equal("#405060", view.background[1][1])
    end)
  end)
end)
