local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a control that is bound to a field", function()
  local f = h.fixture { width = 800, height = 700 }

  local function declare()
    return ui.settings("main", function(s)
      s.slider("depth", { min = 1, max = 30, default = 10 }):as("deep")
      s.slider("size", { min = 100, max = 300, step = 50 })
      s.choice("bait", { "worm", "fly", labels = { fly = "Dry fly" } })
      s.toggle("autoreel")
    end)
  end
  local function show(control, props)
    local view
    ui.push { view = function()
      view = control(props)
      return ui.column { width = 400, view }
    end }
    f.screen:settle()
    return view
  end
  local function ends_of(props)
    local slider = show(ui.slider, props)
    f.screen:press("home")
    local least = slider.value
    f.screen:press("end")
    return { least, slider.value }
  end

  it("takes a setting's range and step, unless it has limits of its own", function()
    local settings = declare()
    assert.same({ 1, 30 }, ends_of { value = settings.depth })
    assert.same({ 1, 30 }, ends_of { value = settings.deep })
    assert.same({ 5, 20 }, ends_of { value = settings.depth, min = 5, max = 20 })
    assert.same({ 100, 300 }, ends_of { value = settings.size })
    f.screen:press("left")
    assert.equal(250, settings.size:get())
    assert.same({ 0, 100 }, ends_of { value = ui.state(3) })
    assert.same({ 0, 100 }, ends_of { value = ui.bind(ui.observable { n = 3 }, "n") })
  end)

  it("takes the range of a model's field, and keeps an integer whole", function()
    local Hero = ui.model("Hero", { ui.field.integer("rank", { min = 1, max = 3 }) })
    local game = ui.observable { hero = Hero() }
    for _, control in ipairs { ui.slider, ui.stepper } do
      game.hero.rank = 1
      show(control, { value = ui.bind(game, "hero.rank") })
      f.screen:press("right")
      assert.equal(2, game.hero.rank)
      h.press(f.screen, "right right right")
      assert.equal(3, game.hero.rank)
    end
    assert.equal(Hero:field("rank"), ui.field_of(ui.bind(game, "hero.rank")))
    assert.is_nil(ui.field_of(ui.bind(game, "nobody.rank")))
    assert.is_nil(ui.field_of(5))
  end)

  it("takes a setting's choices and their labels", function()
    local settings = declare()
    show(ui.dropdown, { value = settings.bait })
    h.press(f.screen, "enter down enter")
    assert.equal("fly", settings.bait:get())
    local radios = show(ui.radio_group, { value = settings.bait })
    assert.shows(radios, "Dry fly")
    f.screen:click("worm")
    assert.equal("worm", settings.bait:get())
  end)

  it("has a misspelt setting reported, in a table that is otherwise plain", function()
    local settings = declare()
    assert.is_nil(settings.autoreal)
    h.reported(f.screen, "own_settings_spec.lua:", "unknown setting 'autoreal'; did you mean 'autoreel'?")
    assert.is_nil(settings.something_else)
    ui.publish { settings = settings }
    assert.equal(10, ui.bind(ui.observable(settings), "depth"):get())
  end)

  it("may be in another mod, to which the settings were published", function()
    assert(f.screen:load_mod(f.folder:write("a.lua", [[
      local ui = require("lunette")
      ui.publish { all = ui.settings("main", function(s) s.slider("depth", { default = 7 }) end) }
    ]])))
    assert(f.screen:load_mod(f.folder:write("b.lua", [[
      local ui = require("lunette")
      ui.overlay { view = function() return ui.slider { name = "theirs", value = ui.import("a").all.depth } end }
    ]])))
    assert.equal(7, f.screen:need("theirs").value)
  end)
end)
