local ui = require("lunette")
local h = require("spec.support.helpers")

local function plain(value)
  if type(value) ~= "userdata" and type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, member in pairs(value) do
    copy[key] = plain(member)
  end
  return copy
end

describe("a bind to a part of a property", function()
  local f = h.fixture()

  -- Gives the root of a template that has one bind, and the state that it reads.
  local function bound(node, target, first)
    local state = ui.state(first)
    node.binds = { { source = "amount", target = target } }
    ui.template("bound", node)
    return f.screen:mount(ui.create("bound", { amount = state })), state
  end

  it("changes that part alone, and gives it back for nil", function()
    local shadow = { x = 0, y = 2, blur = 3, spread = 0, color = "#ff0000" }
    local root, glow = bound({ type = "row", { type = "view", name = "box", shadow = shadow } }, "box.shadow.blur")
    local box = root:find("box")
    assert.same(shadow, plain(box.shadow))
    for _, step in ipairs { { 12, 12 }, { 7, 7 }, { nil, 3 } } do
      glow:set(step[1])
      f.screen:step()
      shadow.blur = step[2]
      assert.same(shadow, plain(box.shadow))
    end
  end)

  it("reaches every kind of compound property", function()
    for _, case in ipairs {
      { "padding", 4, "left", 9, { 4, 4, 4, 9 } },
      { "margin", { 1, "auto" }, "bottom", 9, { 1, "auto", 9, "auto" } },
      { "radius", "50%", "top_right", 9, { "50%", 9, "50%", "50%" } },
      { "scale", nil, "y", 2, { 1, 2 } },
      { "gap", 3, "column", 8, { 3, 8 } },
      { "anchor", nil, "x", 1, { 1, 0 } },
      { "parameters", { 5 }, "z", 2, { 5, 0, 2, 0 } },
      { "source", { 1, 2, 3, 4 }, "width", 8, { 1, 2, 8, 4 } },
      { "underline", "#f00", "thickness", 2, { thickness = 2, color = "#ff0000" } },
      { "text_shadow", nil, "color", "#00f", { x = 0, y = 0, blur = 0, color = "#0000ff" } },
    } do
      local property, own, part, value, expected = table.unpack(case, 1, 5)
      local root = bound({ type = "view", [property] = own }, property .. "." .. part, value)
      assert.same(expected, plain(root[property]))
    end
    assert.equal(3, bound({ type = "text", outline = { color = "#f00" } }, "outline.width", 3).outline.width)
    local shadows = bound({ type = "view", shadow = { { blur = 1 }, { blur = 2 } } }, "shadow.2.blur", 9).shadow
    assert.same({ 1, 9 }, { shadows[1].blur, shadows[2].blur })
    local gradient = { "#000", { "#fff", 0.75 } }
    assert.equal(45, bound({ type = "view", background = gradient }, "background.angle", 45).background.angle)
    local stops = bound({ type = "view", background = gradient }, "background.2", "#f00").background
    assert.same({ "#ff0000", 0.75 }, plain(stops[2]))
  end)

  it("works beside others on one property, in a list's rows, and on a control", function()
    local items = ui.observable { { left = 1, top = 2 }, { left = 3 } }
    local list = f.screen:mount(ui.list {
      source = items,
      template = { type = "checkbox", padding = 7 },
      binds = { { source = "left", target = "padding.left" }, { source = "top", target = "padding.top" } },
    })
    items[1].left, items[1].top = 5, nil
    f.screen:step()
    local rows = list:children()
    assert.same({ { 7, 7, 7, 5 }, { 7, 7, 7, 3 } }, { plain(rows[1].padding), plain(rows[2].padding) })
  end)

  it("starts from the view's style, and leaves its own tokens to the theme", function()
    ui.theme { glow = "#f00", styles = { card = { padding = { 2, 6 } } } }
    assert.same({ 9, 6, 2, 6 }, plain(bound({ type = "view", style = "card" }, "padding.top", 9).padding))
    local root = bound({ type = "view", shadow = { color = "$glow" } }, "shadow.blur", 4)
    ui.theme { glow = "#0f0" }
    f.screen:step()
    assert.same({ 4, "#00ff00" }, { root.shadow.blur, root.shadow.color })
  end)

  it("yields to a view that has the property's name, in a table and in a function", function()
    for _, has_view in ipairs { true, false } do
      local name = has_view and "shadow" or "other"
      for _, definition in ipairs {
        { type = "row", { type = "view", name = name } },
        { template = function() return ui.row { ui.view { name = name } } end },
      } do
        local root = bound(definition, "shadow.blur", 5)
        assert.same(has_view and { 5 } or { 0, 5 }, { root:find(name).blur, root.shadow and root.shadow.blur })
      end
    end
    local function card() return ui.row { ui.view { name = "box" } } end
    assert.equal(2, bound({ template = card }, "box.shadow.spread", 2):find("box").shadow.spread)
  end)

  it("names what is wrong", function()
    local function refused(node, target, value, ...)
      h.raises(function() bound(node, target, value) end, "parts_spec.lua:", ...)
    end
    refused({ type = "view", name = "box" }, "box.shadow.blurr", 1, "unknown part 'blurr'; did you mean 'blur'")
    refused({ template = ui.view }, "padding.lfet", 1, "unknown part 'lfet'; did you mean 'left'")
    refused({ type = "view" }, "bx.shadow.blur", 1, "no view named 'bx'")
    refused({ type = "view" }, "shadow.blur", "big", "shadow.blur: expected a number")
    refused({ type = "view" }, "shadow.2.blur", 1, "no shadow number 2")
    refused({ type = "view", background = "#f00" }, "background.angle", 1, "no gradient")
    refused({ type = "view", background = { "#000", "#fff" } }, "background.3", "#f00", "only 2 stops")
    refused({ type = "view", padding = { source = "amount" } }, "padding.top", 1, "the whole of `padding` is bound too")
    refused({ type = "view", padding = ui.state(1) }, "padding.top", 1, "the whole of `padding` is bound too")
  end)
end)

describe("on_create in a data template", function()
  local f = h.fixture()

  it("gets each view once, filled and with its children, and the item and its index", function()
    local log, note = h.log()
    local items = ui.observable { { label = "Rope" }, { label = "Map" } }
    f.screen:mount(ui.list {
      source = items,
      template = {
        type = "row",
        on_create = note(function(row, item, index) return index:get() .. item.label .. row:children()[1].text end),
        { type = "text", text = { source = "label" } },
        { type = "checkbox", on_create = note(function(box) return box.role end) },
      },
    })
    items[1].label = "Axe"
    f.screen:step()
    assert.same({ "1RopeRope", "checkbox", "2MapMap", "checkbox" }, log)
  end)

  it("owns what it makes until the root goes", function()
    local log, note = h.log()
    ui.template("card", { type = "row", { type = "text", on_create = function() ui.cleanup(note("ended")) end } })
    local card = f.screen:mount(ui.create("card"))
    assert.same({}, log)
    card:destroy()
    assert.same({ "ended" }, log)
  end)

  it("can be a parameter of a view file", function()
    f.folder:write("card.json", '{"type": "row", "children": [{"type": "text", "on_create": {"source": "on_label"}}]}')
    assert.equal("Hi", h.texts(ui.load_view("card.json", { on_label = function(label) label.text = "Hi" end })))
    assert.equal("", h.texts(ui.load_view("card.json")))
  end)

  it("fails its template, and leaves nothing behind", function()
    local before = f.screen:stats().views
    ui.template("bad", { type = "row", on_create = function() error("no luck") end })
    h.raises(function() ui.create("bad") end, "parts_spec.lua:", "no luck")
    local function destroy(row) row:destroy() end
    ui.template("gone", { type = "row", on_create = destroy, { type = "text", on_create = error } })
    h.raises(function() ui.create("gone") end, "destroyed while it was being made")
    h.raises(function() ui.template("odd", { type = "row", on_create = 5 }) end, "on_create: expected a function")
    f.screen:step()
    assert.equal(before, f.screen:stats().views)
  end)
end)

describe("a bind to an observable table", function()
  local f = h.fixture()

  it("follows tokens and names that come later, and ends with its row", function()
    ui.theme { glow = "#f00" }
    local items = ui.observable { { fill = { "#000", "#fff" } } }
    local template = { type = "row", { type = "view", name = "box", background = { source = "fill" } } }
    local list = f.screen:mount(ui.list { source = {}, template = template })
    local bindings, fill = f.screen:stats().bindings, items[1].fill
    list.source = items
    local function background()
      f.screen:step()
      return list:find("box").background
    end
    assert.equal("#000000", background()[1][1])
    fill[1] = "$glow"
    assert.equal("#ff0000", background()[1][1])
    fill[2] = "#00f"
    assert.equal("#0000ff", background()[2][1])
    fill.angle = 45
    assert.equal(45, background().angle)
    fill[1], fill.angle = "#0f0", 10
    assert.same({ "#00ff00", 10 }, { background()[1][1], background().angle })
    ui.remove(items)
    f.screen:step()
    assert.equal(bindings, f.screen:stats().bindings)
  end)

  it("follows its items, its length and its replacement", function()
    local item = ui.observable { pad = { 1, 2 } }
    local template = { type = "view", padding = { source = "pad" } }
    local list = f.screen:mount(ui.list { source = { item }, template = template })
    local function padding()
      f.screen:step()
      return plain(list:children()[1].padding)
    end
    item.pad[2] = 3
    assert.same({ 1, 3, 1, 3 }, padding())
    item.pad[3], item.pad[4] = 5, 6
    assert.same({ 1, 3, 5, 6 }, padding())
    item.pad = 4
    assert.equal(4, padding())
    item.pad = { 7, 8 }
    assert.same({ 7, 8, 7, 8 }, padding())
    item.pad = nil
    assert.equal(0, padding())
  end)
end)
