local ui = require("lunette")
local h = require("spec.support.helpers")

describe("lunette.testing", function()
  local f, panel = h.fixture(), nil

  before_each(function()
    panel = ui.column {
      width = 100,
      background = "#f00",
      ui.button { name = "rest", text = "Rest\nnow", height = 50 },
      ui.text { text = "Secret", visible = false },
      ui.view { role = "meter", value = 0.5, height = 10.25, disabled = true },
    }
    ui.push { name = "camp", view = function() return panel end }
    f.screen:step()
  end)
  local function fails(assertion, ...)
    local ok, problem = pcall(assertion)
    assert.is_false(ok)
    h.contains(tostring(problem), "testing_spec.lua:", ...)
  end

  it("dumps the tree", function()
    local expected = [[
menu spec:camp
  column [50, 69.88, 100x60.25]
    button #rest "Rest\nnow" [50, 69.88, 100x50] focused
    text "Secret" hidden
    meter = 0.5 [50, 119.88, 100x10.25] disabled]]
    assert.equal(expected, f.screen:dump())
    local long = f.screen:mount(ui.list { count = 1000, template = { type = "text", text = ("é"):rep(70) } })
    h.contains(f.screen:dump(long), ("é"):rep(60) .. '…"', "and 801 more")
  end)

  it("has assertions that hold", function()
    assert.shows(f.screen, "Rest")
    assert.shows(panel, "now")
    assert.is_not.shows(f.screen, "Secret")
    assert.is_not.shows(f.screen, "R.st")
    assert.has_focus(f.screen, "rest")
    assert.has_no_focus(f.screen, panel)
    assert.has_rect(panel, 50, 69.875, 100, 60.25)
    assert.has_pixel(f.screen, 100, 125, "#f00")
    assert.has_props(panel, { width = 100, background = "#ff0000" })
  end)

  it("has assertions that fail with what is there instead", function()
    fails(function() assert.shows(f.screen, "Sleep") end, 'Expected to show "Sleep"', 'button #rest "Rest')
    fails(function() assert.is_not.shows(f.screen, "Rest") end, 'Did not expect to show "Rest"')
    fails(function() assert.has_focus(f.screen, "leave") end, 'on "leave"', "it is on button #rest", "focused")
    fails(function() assert.has_rect(panel, 0, 0, 1, 1) end, "column to be at 0, 0, 1, 1", "50, 69.88, 100, 60.25")
    fails(function() assert.has_pixel(f.screen, 100, 125, { 0, 255, 0 }) end, "0, 255, 0", "255, 0, 0, 255")
    fails(function() assert.has_props(panel, { width = 7 }) end, "width=7", "width=100")
    h.raises(function() assert.has_rect(f.screen:find("typo"), 0, 0, 1, 1) end, "expected a view, got nil")
  end)

  it("compares with a screenshot, and draws the difference", function()
    local stem = f.folder.path .. "/shots/camp"
    fails(function() assert.matches_screenshot(f.screen, stem .. ".png") end, "no such picture", "UPDATE_SCREENSHOTS")
    assert(os.rename(stem .. ".actual.png", stem .. ".png"))
    assert.matches_screenshot(f.screen, stem .. ".png")
    local spot = panel:add(ui.view { position = "absolute", top = 52, width = 3, height = 2, background = "#f50000" })
    f.screen:step()
    h.contains(select(2, f.screen:compare(stem .. ".png")), "6 pixels differ, between (50, 122) and (52, 123)")
    local difference = h.read(stem .. ".diff.png")
    assert.is_true(f.screen:compare(stem .. ".png", { pixels = 6 }))
    assert.is_true(f.screen:compare(stem .. ".png", { tolerance = 10 }))
    assert.same({ false, false }, { h.exists(stem .. ".diff.png"), h.exists(stem .. ".actual.png") })
    spot:destroy()
    ui.replace { view = function() return ui.image(f.folder:write("difference.png", difference)) end }
    f.screen:step()
    assert.has_pixel(f.screen, 51, 122, "#f0f")
    assert.has_pixel(f.screen, 60, 122, "#000")
    f.screen:resize(100, 100)
    h.contains(select(2, f.screen:compare(stem .. ".png")), "it is 200x200, and the screen 100x100")
  end)

  it("approves screenshots when it is told to", function()
    local spec = [[it("a", function()
      assert.matches_screenshot(require("lunette.testing").screen { width = 8, height = 8 }, "a.png")
    end)]]
    f.folder:write("a_spec.lua", spec)
    local function run(env) return (select(2, f.folder:lunette("test a_spec.lua", env))) end
    assert.same({ 1, 0, 0 }, { run(), run { LUNETTE_UPDATE_SCREENSHOTS = "1" }, run() })
  end)

  it("waits for what will end, and keeps what a quiet screen prints", function()
    panel:animate { opacity = 0, duration = 1 }
    panel:animate { rotate = 360, loops = math.huge }
    f.screen:settle()
    assert.equal(0, panel.opacity)
    local quiet = require("lunette.testing").screen { quiet = true }
    assert(quiet:load_mod(f.folder:write("mod.lua", "print('a', 1)")))
    assert.same({ { "a\t1" }, {} }, { quiet:log(), quiet:log() })
    quiet:close()
  end)

  it("takes a view by its name or its text, and shows the screen if there is none", function()
    local log, note = h.log()
    f.screen:need("rest").on_click = note("click")
    f.screen:click("rest")
    f.screen:drag("Rest\nnow", { 100, 95 })
    assert.same({ "click", "click" }, log)
    fails(function() f.screen:click("sleep") end, "no view has the name or the text 'sleep'", "button #rest")
    fails(function() f.screen:drag(f.screen:find("typo"), panel) end, "and got nil", "meter = 0.5")
  end)
end)
