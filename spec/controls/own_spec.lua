local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a control of a script's own", function()
  local f = h.fixture { width = 200, height = 200 }
  local DIAL = {
    options = { turns = "integer|state", label = "text" },
    defaults = { role = "dial", width = 10, height = 20 },
  }

  it("gets its options apart from the properties of its root", function()
    local props = { turns = 3, label = false, width = 30 }
    local root, options, children = ui.control(props, DIAL)
    assert.same({ turns = 3, label = false }, options)
    assert.same({ "dial", 30, 20 }, { root.role, root.width, root.height })
    assert.is_nil(children)
    assert.same({ turns = 3, label = false, width = 30 }, props)
    assert.equal(10, ui.control(nil, DIAL).width)
    assert.is_true(ui.control(nil, {}):alive())
  end)

  it("takes children only if it says so", function()
    local child = ui.view {}
    local root, _, children = ui.control({ false, child }, { children = true })
    assert.same({ false, child }, children)
    assert.same({}, root:children())
    assert.is_true(ui.control({ false }, DIAL):alive())
    h.raises(function() ui.control({ child }, DIAL) end, "own_spec.lua:", "this control takes no children")
  end)

  it("refuses wrong props", function()
    h.raises(function() ui.control({ trns = 1 }, DIAL) end, "own_spec.lua:", "did you mean 'turns'")
    h.raises(function() ui.control({ hieght = 1 }, DIAL) end, "did you mean 'height'")
    h.raises(function() ui.control({ turns = 1.5 }, DIAL) end, "turns: expected integer or state, got a number")
    h.raises(function() ui.control("a", DIAL) end, "props: expected table, got a string")
    h.raises(function() ui.control({}, { options = 1 }) end, "ui.control: options: expected table")
  end)

  it("can tell each type from the others", function()
    local callable = setmetatable({}, { __call = print })
    local cases = {
      { nil, "nil" },
      { false, "boolean" },
      { 1, "number integer text" },
      { 1.0, "number text" },
      { "1", "string text" },
      { {}, "table list" },
      { print, "function text" },
      { callable, "table function text" },
      { ui.state(), "userdata state text" },
      { ui.observable {}, "userdata list" },
      { ui.view {}, "userdata view" },
    }
    for _, case in ipairs(cases) do
      local found = {}
      for name in ("nil boolean number integer string table userdata function state view list text"):gmatch("%a+") do
        found[#found + 1] = ui.matches(case[1], name) and name or nil
      end
      assert.equal(case[2], table.concat(found, " "))
      assert.is_true(ui.matches(case[1], "any"))
    end
    assert.is_true(ui.matches(1, "string|number"))
    h.raises(function() ui.matches(1, "string|numbers") end, "there is no type 'numbers'")
  end)

  it("can check a table of options", function()
    local given = { turns = 2 }
    assert.equal(given, ui.expect(given, DIAL.options, "dial"))
    assert.is_nil(ui.expect(nil, DIAL.options, "dial"))
    assert.is_true(ui.matches(given, DIAL.options))
    assert.is_false(ui.matches({ turns = "2" }, DIAL.options))
    assert.is_false(ui.matches({ 2 }, DIAL.options))
    assert.is_false(ui.matches("turns", DIAL.options))
    h.raises(function() ui.expect({ lable = 1 }, DIAL.options, "dial") end, "dial: unknown option 'lable'")
    h.raises(function() ui.expect({ label = {} }, DIAL.options, "dial") end, "dial: label: expected text, got a table")
    h.raises(function() ui.expect(1, DIAL.options, "dial") end, "dial: expected a table of options, got a number")
  end)

  it("hears several events with one listener, in the order of its listeners", function()
    local heard = {}
    local view = f.screen:mount(ui.view { width = 50, height = 50 })
    view:on("click", function() table.insert(heard, "first") end)
    local connection = view:on({ "click", "on_pointer_down" }, function(event) table.insert(heard, event.type) end)
    view:on("click", function() table.insert(heard, "last") end)
    f.screen:click(view)
    connection:disconnect()
    f.screen:click(view)
    assert.same({ "pointer_down", "first", "click", "last", "first", "last" }, heard)
  end)

  it("is refused a wrong list of events", function()
    local view = ui.view {}
    h.raises(function() view:on({}, print) end, "names no event")
    h.raises(function() view:on({ "click", "clikc" }, print) end, "did you mean 'on_click'")
    h.raises(function() view:on({ "click", 1 }, print) end, "expected the name of an event, got a number")
    h.raises(function() view:on({ "click", "on_click" }, print) end, "twice")
    for _ = 1, 256 do
      view:on("click", print)
      view:on("drag", print)
    end
    view:on({ "key", "wheel" }, print)
    h.raises(function() view:on({ "key", "drag" }, print) end, "at most 256 listeners")
  end)

  it("brings a view to the front, but not one of another mod's", function()
    local function card() return ui.view { position = "absolute", width = 50, height = 50, on_click = print } end
    local first = card()
    f.screen:mount(ui.view { width = 50, height = 50, first, card() })
    ui.bring_to_front(first)
    f.screen:step()
    assert.equal(first, ui.view_at(10, 10))

    local game = 'local ui = require("lunette") ui.push { name = "main", view = function() return ui.view {} end }'
    local mod = 'local ui = require("lunette") ui.extend("game:main", function(root) ui.bring_to_front(root) end)'
    assert(f.screen:load_mod(f.folder:write("game.lua", game)))
    f.screen:load_mod(f.folder:write("mod.lua", mod))
    h.reported(f.screen, "expected a view of the mod's own")
  end)

  it("is not offered a name that is nothing like the one typed", function()
    local message = h.raises(function() ui.control({ flibbertigibbet = 1 }, DIAL) end, "unknown property")
    assert.is_nil(message:find("did you mean"))
    h.raises(function() ui.view { background_color = "#fff" } end, "did you mean 'background'")
  end)
end)
