local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a tree", function()
  local f = h.fixture { width = 300, height = 400 }
  local view

  local function nodes()
    local bows = { text = "Bows", children = { "Long", "Short" } }
    return { { text = "Weapons", children = { "Swords", bows } }, { text = "Food", children = { "Pies" } }, "Misc" }
  end
  local function open(props)
    props.source, props.width, props.height = props.source or nodes(), "100%", "100%"
    view = ui.tree(props)
    ui.push { view = function() return view end }
    f.screen:step()
  end
  local function shown()
    f.screen:step()
    return h.texts(view, "text")
  end
  local function arrow(text) return f.screen:need(text):parent():children()[2] end

  it("opens and closes by its arrows and by a double click", function()
    local open_keys, activated = ui.state { "Bows" }, nil
    open { key = "text", open = open_keys, on_activate = function(node) activated = node.text end }
    f.screen:click(arrow("Weapons"))
    assert.equal("Weapons Swords Bows Long Short Food Misc", shown())
    assert.is_nil(view.value)
    assert.equal(36, f.screen:need("Long"):rect() - f.screen:need("Food"):rect())
    f.screen:click("Bows")
    f.screen:click("Bows")
    assert.equal("Weapons Swords Bows Food Misc", shown())
    assert.same({ { "Weapons" }, "Bows", "Bows" }, { open_keys:get(), view.value, activated })
  end)

  it("is opened and selected by a finger", function()
    open { key = "text" }
    for _, find in ipairs { function() return arrow("Food") end, function() return "Pies" end } do
      local x, y = f.screen:center(find())
      f.screen:touch(1, "begin", x, y)
      f.screen:touch(1, "end", x, y)
    end
    assert.equal("Pies", view.value)
  end)

  for direction, keys in pairs { ltr = { "pad_right", "pad_left" }, rtl = { "left", "right" } } do
    it("is walked by the directions, " .. direction, function()
      local into, out = table.unpack(keys)
      open { key = "text", layout_direction = direction }
      h.press(f.screen, ("%s %s down %s %s down"):format(into, into, into, into))
      assert.equal("Short", view.value)
      h.press(f.screen, out)
      assert.equal("Bows", view.value)
      h.press(f.screen, ("%s %s %s"):format(out, out, out))
      assert.same({ "Weapons", "Weapons Food Misc" }, { view.value, shown() })
    end)
  end

  it("follows observable branches, and keeps its rows", function()
    local source = ui.observable(nodes())
    open { source = source, open = { source[1] }, selection = "multiple" }
    local row = f.screen:need("Swords"):parent()
    f.screen:click(row)
    table.insert(source[1].children, 1, "Axes")
    source[2].text = "Meals"
    assert.equal("Weapons Axes Swords Bows Meals Misc", shown())
    assert.has_focus(f.screen, row)
    assert.same({ "Swords" }, view.value)
    table.remove(source, 1)
    assert.equal("Meals Misc", shown())
  end)

  it("reads plain nodes again when its state is set, and keeps the focus", function()
    local plain = nodes()
    local source = ui.state(plain)
    open { source = source, key = "text", open = { "Weapons", "Bows" }, template = function(node)
      return ui.text(node.text or node)
    end }
    f.screen:click("Short")
    plain[1].children[2].children[3] = "Cross"
    source:set(plain)
    assert.equal("Weapons Swords Bows Long Short Cross Food Misc", shown())
    source:set(nodes())
    assert.equal("Weapons Swords Bows Long Short Food Misc", shown())
    assert.equal("Short", h.texts(f.screen:focused(), "text"))
  end)

  it("asks only for the children of what shows, and reads no other branch when one opens", function()
    local source, asked, keyed = {}, 0, 0
    for index = 1, 3000 do
      source[index] = index
    end
    local function children(number)
      asked = asked + 1
      return { -number }
    end
    local function key(number)
      keyed = keyed + 1
      return number
    end
    open { source = source, children = children, key = key }
    f.screen:press("right")
    assert.matches("^1 %-1 2 3", shown())
    assert.is_true(asked < 100)
    assert.equal(3001, keyed)
  end)

  it("goes to a parent that is far out of sight", function()
    local leaves = {}
    for index = 1, 500 do
      leaves[index] = "Leaf " .. index
    end
    open { source = { { name = "Root", children = leaves } }, key = "name", open = { "Root" } }
    h.press(f.screen, "end left")
    assert.equal("Root", view.value)
    assert.shows(f.screen, "Root")
  end)

  it("shows equal leaves, and ends at a node that holds itself", function()
    local ring = { text = "Ring", children = { "A", "A" } }
    ring.children[3] = ring
    open { source = { ring }, open = { ring } }
    assert.equal("Ring A A Ring", shown())
    h.reported(f.screen, "duplicate key 'A'")
  end)

  it("leaves nothing behind when a branch closes", function()
    open {}
    local before = f.screen:stats().views
    h.press(f.screen, "right right down right up up left")
    assert.equal(before, f.screen:stats().views)
  end)

  it("names what is wrong", function()
    h.raises(function() ui.tree { text = "a", template = "b" } end, "not both")
    open { source = { { text = "A" } }, key = "id" }
    h.contains(f.screen:errors()[1], "tree_spec.lua:", "node 1 of a branch has no key")
  end)
end)
