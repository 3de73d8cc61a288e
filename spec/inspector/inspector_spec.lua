local ui = require("lunette")
local h = require("spec.support.helpers")

local GAME = [[
local ui = require("lunette")
local Hero = ui.model("Hero", { ui.field.integer("rank", { max = 5, default = 2 }) })
local hero = Hero()
ui.push(ui.menu { name = "main", state = { gold = 3 }, view = function(self)
  return ui.column { name = "panel", position = "absolute", left = 20, top = 20, padding = 7, margin = 5, width = 200,
    ui.button { name = "buy", text = ui.bind(self.state, "gold"), on_click = function() error("no sale") end },
    ui.form(hero),
  }
end })
ui.on("work", function() for _ = 1, 100000 do end end)
]]

describe("the inspector", function()
  local f, game = h.fixture { width = 900, height = 900, inspector = true, quiet = true }, nil

  local function click(what)
    f.screen:click(f.screen:find(what) or f.screen:find("inspector " .. what) or f.screen:find { text = what })
    f.screen:advance(0.3)
  end
  local function enter(name, text)
    click("inspector " .. name)
    f.screen:press("ctrl+a")
    f.screen:type(text)
    f.screen:press("enter")
  end
  local function pick(name)
    click("Pick")
    click(name)
  end
  local function panel() return f.screen:find("inspector") end

  before_each(function()
    game = assert(f.screen:load_mod(f.folder:write("game.lua", GAME)))
    f.screen:press("f12")
  end)

  it("takes a side of a wide screen and half of an upright one, and changes ends", function()
    assert.same({ 480, 0, 420, 900 }, { panel():rect() })
    f.screen:resize(400, 800)
    assert.same({ 0, 400, 400, 400 }, { panel():rect() })
    click("⇄")
    assert.same({ 0, 0, 400, 400 }, { panel():rect() })
    f.screen:resize(900, 900)
    assert.same({ 0, 0, 420, 900 }, { panel():rect() })
  end)

  it("opens and closes on F12, over a menu that goes on working, and leaves nothing", function()
    assert.same({ 1, "buy" }, { ui.depth(), f.screen:focused().name })
    assert.shows(panel(), "game:main  column #panel")
    click("buy")
    h.reported(f.screen, "no sale")
    f.screen:press("f12")
    local closed = f.screen:stats()
    f.screen:press("f12")
    for _, name in ipairs { "Data", "Errors", "Time", "Flash", "⇄", "Views", "×" } do
      click(name)
    end
    assert.same({ closed.views, closed.bindings }, { f.screen:stats().views, f.screen:stats().bindings })
    assert.same({ 0, 0 }, { f.screen:stats().layouts, f.screen:stats().allocations })
  end)

  it("picks a view without clicking it, and shows its line, its boxes and its properties", function()
    pick("buy")
    assert.equal("game.lua:6", f.screen:find("inspector origin").text)
    click("game:main  column #panel")
    assert.equal("game.lua:5", f.screen:find("inspector origin").text)
    h.contains(h.texts(panel(), "text"), "margin 5 5 border 0 0 padding 7 7 200 × ")
    assert.equal("200", f.screen:find("inspector width").text)
    assert.has_pixel(f.screen, 20, 30, "#f2a04b")
  end)

  it("edits properties, and says what is wrong with a value", function()
    click("game:main  column #panel")
    enter("width", "50%")
    enter("property", "background = #f80")
    assert.has_props(f.screen:find("panel"), { width = "50%", background = "#ff8800" })
    enter("padding", "{ 1, 'a' }")
    assert.shows(panel(), "padding: ")
    f.screen:press("escape")
    assert.same({ "7", 1 }, { f.screen:find("inspector padding").text, ui.depth() })
  end)

  it("keeps what is being typed, however slowly, and while the game changes the value", function()
    click("game:main  column #panel")
    click("inspector width")
    f.screen:press("ctrl+a")
    for digit in ("256"):gmatch(".") do
      f.screen:find("panel").width = 300 + tonumber(digit)
      f.screen:advance(0.6)
      f.screen:type(digit)
    end
    f.screen:press("left")
    f.screen:advance(0.6)
    f.screen:press("backspace")
    f.screen:advance(0.6)
    f.screen:type("4")
    f.screen:press("enter")
    assert.equal(246, f.screen:find("panel").width)
    f.screen:find("panel").width = 210
    f.screen:advance(0.6)
    assert.equal("210", f.screen:find("inspector width").text)
  end)

  it("edits the model of a form, by that model's rules", function()
    pick("rank")
    enter("rank", "4")
    assert.shows(f.screen:find("rank"), "4")
    enter("rank", "9")
    assert.shows(panel(), "Hero.rank")
  end)

  it("shows and edits the store and the menus' states, and follows them", function()
    f.screen:set("day", 12)
    click("Data")
    enter("gold", "40")
    f.screen:set("day", 13)
    f.screen:advance(0.3)
    assert.same({ "40", "13" }, { f.screen:find("buy").text, f.screen:find("inspector day").text })
  end)

  it("lists errors, once if they repeat", function()
    click("Errors")
    assert.shows(panel(), "No errors.")
    click("buy")
    click("buy")
    assert.equal(1, #f.screen:errors())
    assert.equal(1, select(2, h.texts(panel()):gsub("game.lua:6: no sale", "")))
  end)

  it("charges time to the stage and the mod that took it", function()
    local inspection = require("lunette.inspection")
    click("Time")
    f.screen:advance(0.6)
    assert.shows(panel(), "µs")
    assert.is_not_nil(f.screen:find("inspector time of game"))
    inspection.timings(true)
    assert.equal(0, select(2, inspection.timings(true)).game)
    -- A frame with nothing to paint can take less than one tick of Windows's clock.
    ui.top().state.gold = 4000
    f.screen:emit("work")
    local stages, mods = inspection.timings(true)
    assert.is_true(mods.game > 0 and stages.paint > 0)
  end)

  it("flashes what is repainted, and nothing of its own", function()
    click("Flash")
    f.screen:advance(1)
    local views = f.screen:stats().views
    ui.top().state.gold = 4
    f.screen:advance(0.05)
    assert.equal(views + 1, f.screen:stats().views)
    f.screen:advance(1)
    assert.equal(views, f.screen:stats().views)
  end)

  it("lets go of a view that a reload or an unload takes", function()
    pick("rank")
    assert(game:reload())
    f.screen:advance(0.3)
    assert.is_nil(f.screen:find("inspector origin"))
    pick("rank")
    game:unload()
    f.screen:advance(0.3)
    assert.is_not.shows(panel(), "game")
  end)

  it("takes random input", function()
    local act = h.monkey(f.screen, h.random(3), 900, 400)
    for _ = 1, 1500 do
      act()
      if ui.depth() == 0 then
        ui.push("game:main")
      end
      if not panel() then
        f.screen:press("f12")
      end
    end
    for _, message in ipairs(f.screen:errors()) do
      h.contains(message, "no sale")
    end
    assert.is_not_nil(panel())
  end)

  it("is closed to a sandboxed mod", function()
    local source = 'require("lunette") require("lunette.inspection").layers()'
    h.contains(select(2, f.screen:load_mod(f.folder:write("spy.lua", source))), "only a trusted mod")
  end)
end)
