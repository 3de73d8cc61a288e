local ui = require("lunette")
local h = require("spec.support.helpers")

describe("templates", function()
  local f = h.fixture()

  local badge = {
    type = "row",
    params = { label = "New", tone = "good" },
    { type = "text", name = "caption" },
    { type = "row", name = "extras", slot = true },
    binds = {
      { source = "label", target = "caption.text", convert = string.upper },
      { source = "tone", target = "background", convert = { good = "#00ff00", bad = "#ff0000" } },
      { source = "on_pick", target = "on_click" },
    },
  }

  it("ui.create makes the core's types by name", function()
    assert.equal("Hi", ui.create("text", { "Hi" }).text)
    assert.equal("1 2", h.texts(ui.create("list", { count = 2, template = function(n) return ui.text(n) end })))
    h.raises(function() ui.create("colum") end, "template_spec.lua:", "did you mean 'column'")
    h.raises(function() ui.template("row", badge) end, "Lunette's own")
  end)

  it("fill data from parameters, with defaults and conversions", function()
    ui.template("badge", badge)
    local plain, label, picked = ui.create("badge"), ui.state("one"), spy.new(function() end)
    assert.same({ "NEW", "#00ff00" }, { h.texts(plain), plain.background })
    local bound = f.screen:mount(
      ui.create(
        "badge",
        {
          label = label,
          tone = function() return #label:get() > 3 and "bad" or "good" end,
          on_pick = picked,
          width = 90,
          ui.text("child"),
        }
      )
    )
    label:set("three")
    f.screen:click(bound)
    assert.same({ "THREE child", "#ff0000", 90 }, { h.texts(bound), bound.background, bound.width })
    assert.equal("child", h.texts(bound:find("extras")))
    assert.spy(picked).was.called(1)
    h.raises(function() ui.create("badge", { lable = "x" }) end, "template_spec.lua:", "did you mean 'label'")
  end)

  it("call a function with its parameters, and end what it made with its view", function()
    local ended, hero = false, ui.observable { name = "Ida" }
    ui.template("greeting", {
      params = { word = "Hello", marks = { "!" } },
      template = function(props)
        ui.cleanup(function() ended = true end)
        table.insert(props.marks, "?")
        return ui.row { ui.text(props.word .. table.concat(props.marks)), props[1] }
      end,
    })
    ui.template("name", function(props) return ui.text { text = ui.bind(props.of, "name") } end)
    ui.create("greeting", { word = "Hi" })
    local view = ui.create("greeting", { gap = 3, ui.create("name", { of = hero }) })
    hero.name = "Mira"
    f.screen:step()
    assert.same({ "Hello!? Mira", 3, false }, { h.texts(view), view.gap, ended })
    view:destroy()
    assert.is_true(ended)
  end)

  it("give the same result in whatever order their sources are bound (case 3)", function()
    ui.template("range", { type = "text", text = { format = "{{min}} {{value}} {{max}}" } })
    local values = { min = 200, max = 400, value = 300 }
    for order in
      ("min max value,min value max,max min value,max value min,value min max,value max min"):gmatch("[^,]+")
    do
      local model, props = ui.observable {}, {}
      for name in order:gmatch("%a+") do
        model[name], props[name] = values[name], ui.bind(model, name)
      end
      assert.same({ "200 300 400", 300 }, { ui.create("range", props).text, model.value })
    end
  end)

  it("pass a state through to an edit, which has written it before its handler runs (case 3)", function()
    ui.template("field", { type = "edit", text = { source = "value" }, on_change = { source = "on_edit" } })
    ui.template(
      "labelled",
      {
        type = "row",
        { type = "field", name = "field", value = { source = "value" }, on_edit = { source = "on_edit" } },
      }
    )
    local value, seen = ui.state(""), {}
    local row =
      f.screen:mount(ui.create("labelled", { value = value, on_edit = function() seen[#seen + 1] = value:get() end }))
    row:find("field"):focus()
    f.screen:type("a")
    assert.same({ "a" }, seen)
  end)

  it("serve as rows, by name, and nest lists and themselves", function()
    ui.template(
      "tree",
      {
        type = "column",
        params = { label = "?" },
        { type = "button", text = { source = "label" }, on_click = function(_, item) item.label = "picked" end },
        {
          type = "show",
          when = { source = "children" },
          view = { type = "list", source = { source = "children" }, template = "tree" },
        },
      }
    )
    local nodes = ui.observable { { label = "a", children = { { label = "b" }, {} } } }
    local list = f.screen:mount(ui.list { source = nodes, template = "tree" })
    nodes[1].children[1].children = { { label = "c" } }
    f.screen:step()
    assert.equal("a b c ?", h.texts(list, "text"))
    f.screen:click(f.screen:find { text = "c" })
    assert.equal("picked", nodes[1].children[1].children[1].label)
  end)

  it("keep a player's text as text in a format", function()
    local list = ui.list {
      source = { { name = "{{gold}} 100% $accent", gold = 10 / 2 } },
      template = { type = "text", text = { format = "{{name}}: {{gold}}" } },
    }
    assert.equal("{{gold}} 100% $accent: 5", h.texts(list))
  end)

  it("are checked when they are defined", function()
    for expected, definition in pairs {
      ["child 1: unknown type 'txt'; did you mean 'text'"] = { type = "row", { type = "txt" } },
      ["child 2: unknown property 'colour'"] = {
        type = "row",
        children = { { type = "text" }, { type = "text", colour = "#fff" } },
      },
      ["width: expected a number"] = { type = "row", width = "wide" },
      ["binds[1]: the template has no view named 'icon'"] = {
        type = "row",
        binds = { { source = "a", target = "icon.src" } },
      },
      ["binds[1]: unknown key 'sorce'"] = { type = "row", binds = { { sorce = "a", target = "gap" } } },
      ["a {{ is not closed"] = { type = "text", text = { format = "{{a" } },
      ["type: expected a type"] = { gap = 1 },
    } do
      h.raises(function() ui.template("bad", definition) end, "template_spec.lua:", "the template 'bad'", expected)
    end
    ui.template("endless", { type = "row", { type = "endless" } })
    h.raises(function() ui.create("endless") end, "nested more than 100 deep")
    assert.equal(0, f.screen:stats().views)
  end)

  it("report a value that its target refuses", function()
    local row =
      { type = "view", { type = "view", name = "bar" }, binds = { { source = "tint", target = "bar.background" } } }
    ui.list { source = { { tint = "pink" } }, template = row }
    h.reported(f.screen, "template_spec.lua:", "bar.background: expected a colour")
    ui.template("row_of_one", row)
    h.raises(function() ui.create("row_of_one", { tint = "pink" }) end, "bar.background: expected a colour")
  end)

  describe("in view files", function()
    local panel = [[{
  "type": "column", "gap": 8, "params": { "title": "Bag" },
  "children": [
    { "type": "text", "text": { "source": "title" } },
    { "type": "text", "text": { "bind": "player", "format": "{{gold}} gold" } },
    { "type": "list", "source": { "bind": "player.bag" }, "key": "id", "template": "views/row.json" }
  ]
}]]

    before_each(function() f.folder:write("views/row.json", '{ "type": "text", "text": { "source": "id" } }') end)

    it("bind to parameters and to ui.data, however the file was saved", function()
      f.screen:set("player", { gold = 5, bag = { { id = "rope" } } })
      for _, text in ipairs { panel, "\xef\xbb\xbf" .. panel:gsub("\n", "\r\n") .. "\r\n" } do
        f.folder:write("panel.json", text)
        assert.equal("Bag 5 gold rope", h.texts(ui.load_view("panel.json")))
      end
      local view = ui.load_view("panel.json", { title = "Pack" })
      f.screen:set("player.gold", 6)
      assert.same({ "Pack 6 gold rope", 8 }, { h.texts(view), view.gap })
    end)

    it("name the file and the cause of an error", function()
      for text, expected in pairs {
        ['{\n "type": "row",\n}'] = "bad.json:3:1:",
        ['{ "type": "row", "gap": 1, "gap": 2 }'] = "duplicate object key",
        ['{ "type": "row", "children": [{"type":"row", "gapp":1}] }'] = "bad.json:1: child 1: unknown property 'gapp'",
        ['{\0"\0'] = "not UTF-8",
      } do
        f.folder:write("bad.json", text)
        h.raises(function() ui.load_view("bad.json") end, expected)
      end
      h.raises(function() ui.load_view("absent.json") end, "absent.json", "no such file")
    end)

    it("stay inside a sandboxed mod's folder", function()
      f.folder:write("mod/init.lua", 'require("lunette").load_view("../views/row.json")')
      h.contains(select(2, f.screen:load_mod(f.folder.path .. "/mod")), "outside the mod's folder")
    end)
  end)

  it("belong to their mod, whose name others use", function()
    local mod = assert(f.screen:load_mod(f.folder:write(
      "kit.lua",
      [[
      local ui = require("lunette")
      ui.template("tag", { type = "text", text = { source = "label" } })
      ui.template("twice", function(props) return ui.text(props.word:rep(2)) end)]]
    )))
    ui.template("tag", function() return ui.text("mine") end)
    assert.same(
      { "mine", "theirs", "haha" },
      {
        ui.create("tag").text,
        ui.create("kit:tag", { label = "theirs" }).text,
        ui.create("kit:twice", { word = "ha" }).text,
      }
    )
    local list = ui.list { source = { { label = "row" } }, template = "kit:tag" }
    mod:unload()
    assert.same({}, list:children())
    h.raises(function() ui.create("kit:tag") end, "unknown type")
  end)
end)
