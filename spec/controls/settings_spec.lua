local ui = require("lunette")
local h = require("spec.support.helpers")

describe("settings", function()
  local f = h.fixture { width = 800, height = 700 }

  local SOURCE = [[
    local ui = require("lunette")
    local settings = ui.settings("main", function(s)
      s.title("%s")
      s.toggle("hints", { label = "Hints", default = true }):as("show")
      s.group("Sound", function(g) g.slider("music", { max = %d, default = 5 }) end)
      s.choice("size", { "small", "large" })
    end)
    ui.overlay { view = function()
      return ui.text { name = "%s", function()
        return ("%%s %%s %%s"):format(settings.show:get(), settings.music:get(), settings.size:get())
      end }
    end }
  ]]
  local function load(id, most)
    return assert(f.screen:load_mod(f.folder:write(id .. ".lua", SOURCE:format(id:upper(), most or 10, id))))
  end

  it("have a page for each sandboxed mod in the stock menu, and save themselves", function()
    local second, first = load("b"), load("a")
    ui.settings_menu()
    f.screen:advance(0.1)
    h.press(f.screen, "pad_r1 pad_down pad_a pad_down pad_right pad_right pad_down pad_a pad_down pad_a")
    assert.same({ "true 5 small", "false 7 large" }, { f.screen:find("a").text, f.screen:find("b").text })
    second:unload()
    first:unload()
    f.screen:press("escape")
    load("b", 6)
    assert.equal("false 6 large", f.screen:find("b").text)
    assert.is_nil(h.texts(ui.settings_menu().root):find("A"))
  end)

  it("keep their values and their page across a reload", function()
    local mod = load("a")
    ui.settings_menu()
    h.press(f.screen, "down down right right")
    assert(mod:reload())
    assert.equal("true 7 small", f.screen:find("a").text)
    f.screen:find("music"):focus()
    f.screen:press("right")
    assert.equal("true 8 small", f.screen:find("a").text)
  end)

  it("that could not be saved are saved when their mod ends", function()
    f.screen:close()
    f.screen = require("lunette.testing").screen { storage = f.folder.path .. "/saves", width = 800, height = 700 }
    local mod, obstacle = load("a"), f.folder:write("saves/a", "")
    ui.settings_menu()
    h.press(f.screen, "down down right")
    f.screen:advance(1)
    h.reported(f.screen, "cannot save")
    os.remove(obstacle)
    mod:unload()
    load("a")
    assert.equal("true 6 small", f.screen:find("a").text)
  end)

  it("name a mistake at its line", function()
    h.raises(function()
      ui.settings("bad", function(s) s.togle("x") end)
    end, "settings_spec.lua:", "did you mean 'toggle'")
  end)
end)

describe("a form that edits", function()
  local f = h.fixture { width = 800, height = 900 }

  it("has a control for every type of field", function()
    local Sword = ui.model("Sword", { ui.field.integer("power", { default = 3 }) })
    local Bow = ui.model("Bow", { ui.field.boolean("strung") })
    local hero = ui.model("Hero", {
      ui.field.string("name"),
      ui.field.integer("rank", { min = 0, max = 5, bonus = true }),
      ui.field.enum("class", { "mage", "rogue" }),
      ui.field.model("weapon", { Sword, Bow }),
      ui.field.list("tags", "string"),
    })()
    ui.push { view = function() return ui.form(hero, { edit = true, width = 600 }) end }
    f.screen:step()
    f.screen:type("Ida")
    h.press(f.screen, "tab right right tab enter down enter tab tab right")
    assert.same({ "Ida", 2, "rogue", 4 }, { hero.name, hero.rank.base, hero.class, hero.weapon.power })
    h.press(f.screen, "shift+tab enter down enter tab enter tab enter enter shift+tab shift+tab")
    f.screen:type("brave")
    assert.same({ Bow, true, 2, "brave" }, { ui.model_of(hero.weapon), hero.weapon.strung, #hero.tags, hero.tags[2] })
    h.press(f.screen, "shift+tab enter")
    assert.same({ "brave" }, { table.unpack(hero.tags) })
  end)
end)
