local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a mistake in a table, a tree or a search", function()
  local f = h.fixture { width = 400, height = 400 }
  local PEOPLE = { { id = 1, name = "Ida" }, { id = 2, name = "Bo", note = false } }

  local function mount(kind, props)
    props.width, props.height = 400, 400
    return f.screen:mount(ui[kind](props))
  end

  it("gives one error for a `value` or an `open` that is no list, and the control still works", function()
    local view =
      mount("table", { source = PEOPLE, key = "id", selection = "multiple", value = 1, columns = { "name" } })
    h.reported(f.screen, "mistakes_spec.lua:", "value: expected a list, got a number")
    f.screen:click("Bo", "ctrl+left")
    assert.same({ 1, 2 }, { #view.value, view.value[1] })

    mount("tree", { source = { "a" }, open = ui.state("a") })
    h.reported(f.screen, "open: expected a list, got a string")
  end)

  it("reports a key that is in two branches, once", function()
    local source = { { text = "a", children = { "x" } }, { text = "b", children = { "x" } }, "c" }
    local open = ui.state { "a" }
    mount("tree", { source = source, key = "text", open = open })
    assert.same({}, f.screen:errors())
    open:set { "a", "b" }
    f.screen:step()
    h.reported(f.screen, "mistakes_spec.lua:", "duplicate key 'x'")
    open:set { "a", "b", "c" }
    f.screen:step()
    assert.same({}, f.screen:errors())
  end)

  it("reports a column's field that no item has, when the first come", function()
    local source = ui.state {}
    mount("table", { source = source, columns = { "note", "nmae" } })
    assert.same({}, f.screen:errors())
    source:set(PEOPLE)
    f.screen:step()
    h.reported(f.screen, "mistakes_spec.lua:", "column 2: no item has the field 'nmae'")
  end)

  it("reports an order's field that no item has, and not again for the other direction", function()
    local descending = ui.state(false)
    local sorted = ui.sorted(PEOPLE, { "note", { by = "rnak", descending = descending } })
    h.reported(f.screen, "mistakes_spec.lua:", "ui.sorted: the order: no item has the field 'rnak'")
    descending:set(true)
    assert.equal(#PEOPLE, #sorted)
    assert.same({}, f.screen:errors())
  end)

  it("reports a search's field that no item has, and not again for each letter", function()
    local query = ui.state("")
    local found = ui.filtered(PEOPLE, { search = query, by = { "name", "note", "rnak" } })
    h.reported(f.screen, "mistakes_spec.lua:", "by: no item has the field 'rnak'")
    query:set("id")
    assert.equal(1, #found)
    assert.same({}, f.screen:errors())
  end)
end)

describe("a reload", function()
  local f = h.fixture { width = 400, height = 400 }

  it("keeps the page of tabs, also nested ones, and the focus and typed text on it", function()
    local path = f.folder:write("mod.lua", [[local ui = require("lunette")
      local function page(text, view) return { text = text, view = view or function() return ui.text "-" end } end
      local function edit() return ui.edit { name = "note" } end
      local function inner() return ui.tabs { page("Three"), page("Four", edit) } end
      ui.push(ui.menu { name = "m", view = function() return ui.tabs { page("One"), page("Two", inner) } end })]])
    local mod = assert(f.screen:load_mod(path))
    for _, what in ipairs { "Two", "Four", "note" } do
      f.screen:click(what)
    end
    f.screen:type("hi")
    local old = f.screen:need("note")
    assert(mod:reload())
    f.screen:settle()
    assert.is_false(old:alive())
    assert.equal("hi", f.screen:need("note").text)
    assert.equal("note", f.screen:focused().name)
  end)
end)
