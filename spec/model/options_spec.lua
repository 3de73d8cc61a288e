-- Each option of a model, a schema, a setting or a range has its effect, or is an error at its line.
local ui = require("lunette")
local h = require("spec.support.helpers")
local types = require("spec.support.models")

local field, Weapon = ui.field, types.Weapon

describe("an option that could have no effect", function()
  h.fixture()

  local function page(body)
    return function() ui.settings("main", body) end, body
  end

  for expected, case in pairs {
    ["`clamp` needs"] = { function() field.number("a", { clamp = true }) end },
    ["`step` must be above 0"] = { function() field.number("a", { step = 0 }) end },
    ["cannot be NaN"] = { function() field.number("a", { max = 0 / 0 }) end },
    ["cannot be negative"] = { function() field.list("a", "string", { max = -1 }) end },
    ["cannot be `optional`"] = { function() field.list("a", field.string("b", { optional = true })) end },
    ["cannot have `of`"] = { function() field.list("a", field.number("b", { of = "c" })) end },
    ["always optional"] = { function() field.model("a", "self", { optional = false }) end },
    ["beside `tr`, got 'count'"] = { function() field.string("a", { label = { tr = "k", count = 2 } }) end },
    ["would never run"] = { function() ui.model("M", {}, { migrate = print }) end },
    ["hole before [3]"] = { function() ui.model("M", { field.string("a"), nil, field.string("b") }) end },
    ["holds no number"] = { function() ui.model("M", { field.number("a", { of = "b" }), field.string("b") }) end },
    ["did you mean 'Weapon'"] = {
      function() ui.model("M", { field.list("a", Weapon, { item_view = { Wepon = "card" } }) }) end,
    },
    ["only an enum"] = { function() types.Person:describe { fields = { rank = { labels = { a = "A" } } } } end },
    ["did you mean 'mage'"] = {
      function() types.Person:describe { fields = { class = { labels = { maje = "A" } } } } end,
    },
    ["edit: expected boolean"] = { function() ui.form(Weapon(), { edit = ui.state(false) }) end },
    ["what ui.model gave"] = { function() ui.schema("S", {}, { model = {} }) end },
    ["takes no children"] = { function() ui.slider { ui.text("a") } end },
    ["step: expected a number above 0"] = { function() ui.stepper { step = -1 } end },
    ["max: expected a finite number"] = { function() ui.slider { max = math.huge } end },
    ["`min` is above `max`"] = { function() ui.stepper { min = 2, max = 1 } end },
    ["'format'"] = { function() ui.progress { format = print } end },
    ["named keys"] = { function() ui.rebind("menu", { key = "m" }) end },
    ["s.choice(name, { ... })"] = { page(function(s) s.choice("a", { "x" }, { label = "A" }) end) },
    ["both `options`"] = { page(function(s) s.choice("a", { "x", options = { "y" } }) end) },
    ["group takes a block"] = { page(function(s) s.group("Sound") end) },
    ["s.key(action)"] = { page(function(s) s.key("menu", { label = "A" }) end) },
    ["did you mean 'default'"] = { page(function(s) s.toggle("a", { defualt = true }) end) },
  } do
    it("is refused with " .. expected, function()
      local line = debug.getinfo(case[2] or case[1], "S").linedefined
      h.raises(case[1], expected, ("options_spec.lua:%d:"):format(line))
    end)
  end
end)

describe("an option", function()
  local f = h.fixture { width = 800, height = 700 }

  it("of a setting shows on its page", function()
    f.folder:write("red.png", h.read("spec/c/red.png"))
    local values = ui.settings("main", function(s)
      s.choice("secret", { "a", view = false })
      s.slider("most", { default = 6, bonus = true, icon = "red.png", description = "The ceiling", link = "a.org" })
      s.slider("level", { default = 5, of = "most" })
      s.group(function(g)
        g.title("Inner")
        g.text("nick", { default = "Ida", view = function(props) return ui.text { text = props.value } end })
      end)
    end)
    local root = ui.settings_menu().root
    f.screen:advance(0.5)
    assert.is_nil(root:find("secret"))
    h.contains(h.texts(root, "text"), "Inner Nick Ida")
    h.contains(f.screen:dump(), "image")
    root:find("level"):focus()
    h.press(f.screen, "right right right right right right right right right right")
    assert.equal(6, values.level:get())
    f.screen:click(root:find("level"))
    assert.is_true(values.level:get() < 6)
    f.screen:move(f.screen:center(root:find("most")))
    f.screen:advance(1)
    assert(f.screen:find { text = "The ceiling" } and f.screen:find { text = "a.org" })
  end)

  it("of a list's element gives its view, and what the editor adds", function()
    local function view(weapon) return ui.text { text = ui.bind(weapon, "power") } end
    local element = field.model("blade", Weapon, { view = view, default = Weapon { power = 4 } })
    local rack = ui.model("Rack", { field.list("blades", element) })()
    ui.push { view = function() return ui.form(rack, { edit = true }) end }
    h.press(f.screen, "enter enter")
    rack.blades[1].power = 9
    assert.equal("Blades 9 4", h.texts(f.screen:mount(ui.form(rack))))
  end)

  it("hides a stepper's number", function() assert.equal("− +", h.texts(ui.stepper { format = false })) end)
end)

describe("an attached control", function()
  local f = h.fixture { width = 400, height = 400 }

  it("has the field as its value, both ways", function()
    local ida = types.Person { rank = 2, strength = { base = 10, bonus = 3 } }
    local box = ui.column {
      ui.checkbox { name = "alive", text = "Alive" },
      ui.slider { name = "rank", max = 5, step = 1 },
      ui.stepper { name = "strength" },
      ui.progress { name = "strength", max = 20 },
      ui.dropdown { name = "class", options = { "mage", "rogue" } },
      ui.radio_group { name = "class", options = { "mage", "rogue" } },
    }
    ui.push { view = function() return ui.attach(ida, box) end }
    f.screen:step()
    assert.is_true(box:find("alive").visible)
    h.press(f.screen, "enter tab right tab right tab tab down enter")
    assert.same({ true, 3, 11, "rogue" }, { ida.alive, ida.rank, ida.strength.base, ida.class })
    assert.same({ 14, "rogue" }, { box:children()[4].value, box:children()[5].value })
  end)
end)
