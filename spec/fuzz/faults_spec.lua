-- The smallest case of each fault that the targets have found.
local ui = require("lunette")
local h = require("spec.support.helpers")

describe("found by fuzzing:", function()
  local f = h.fixture()

  it("a control names an option of the wrong type", function()
    h.raises(
      function() ui.slider { min = {} } end,
      "faults_spec.lua:",
      "min: expected number or state or function, got a table"
    )
    h.raises(function() ui.dropdown { options = 1 } end, "options: expected table")
    h.raises(function() ui.tabs { 1 } end, "page 1: expected table")
    for message, make in pairs {
      ["action: expected string, got a nil"] = function() ui.prompt {} end,
      ["value: expected table"] = function() ui.window { value = 1 } end,
      ["max: expected number, got a string"] = function() ui.progress { max = ui.state("a") } end,
    } do
      make()
      h.contains(f.screen:errors()[1], message)
    end
  end)

  -- The sanitized build finds the leak.
  it("states that hold themselves end with their screen", function()
    local alone, inner, root, outer = ui.state(), ui.state(), ui.state(), ui.observable {}
    alone:set(alone)
    root:set(ui.bind(root, "x"))
    outer.inner = inner
    inner:set(outer)
    local computed
    computed = ui.computed(function() return computed end)
    assert.same({ true, true, true }, { alone:get() == alone, inner:get() == outer, computed:get() == computed })
  end)

  it("a template that holds itself twice is given up at once", function()
    local function twice(inner) return { type = "view", inner, inner } end
    ui.template("shown", twice { type = "show", when = true, view = { type = "shown" } })
    ui.template("listed", twice { type = "list", count = 2, template = "listed" })
    local function called() return ui.list { count = 2, template = called } end
    ui.template("called", called)
    for _, name in ipairs { "shown", "listed", "called" } do
      local _, view = pcall(ui.create, name)
      local errors = f.screen:errors()
      assert.matches(" deep", errors[1])
      assert.is_true(#errors < 5 and f.screen:stats().views < 1000, name)
      assert.equal("still built", h.texts(ui.show { when = true, view = { type = "text", text = "still built" } }))
      if type(view) ~= "string" then
        view:destroy()
      end
    end
  end)

  it("a virtual list that holds itself is given up too", function()
    -- One that knows its size builds rows as it is made, and any other as it is laid out.
    for _, sized in ipairs { true, false } do
      local list = { type = "virtual_list", height = 100, count = 1e9, template = "self" }
      list.width, list.item_height = sized and 100 or nil, sized and 2 or nil
      ui.template("self", { type = "view", height = 2, width = 100, list })
      local view = f.screen:mount(ui.create("self"))
      f.screen:advance(0.1)
      h.contains(table.concat(f.screen:errors()), "virtual lists are nested more than 16 deep")
      assert.is_true(f.screen:stats().views < 5000)
      view:destroy()
    end
  end)

  it("mod.json may not give a key twice in different letter case", function()
    f.folder:write("mod/init.lua", "")
    for key, text in pairs { version = '{ "version": "1", "Version": "2" }', id = '{ "ID": "a", "id": "b" }' } do
      f.folder:write("mod/mod.json", text)
      h.contains(
        select(2, f.screen:load_mod(f.folder.path .. "/mod")),
        "mod.json:1:",
        "'" .. key .. "' is given twice"
      )
    end
  end)

  it("a type is not suggested in place of itself", function()
    h.raises(function() ui.list { template = "text" } end, 'write { type = "text" }')
    h.raises(function() ui.create("TEXT") end, "did you mean 'text'?")
  end)
end)
