local ui = require("lunette")
local h = require("spec.support.helpers")

describe("the demo", function()
  local f, mod = h.fixture { width = 1280, height = 720 }, nil
  before_each(function() mod = assert(f.screen:load_mod("demos/camp", { time_limit = 60 })) end)

  local function click(text) f.screen:click(f.screen:find { text = text }) end
  local function press(keys)
    for key in keys:gmatch("%S+") do
      f.screen:press(key)
    end
  end
  local function greeting() return f.screen:find("greeting").text end

  it("works by mouse", function()
    for _ = 1, 3 do
      click("Rest (10 gold)")
    end
    click("Inventory")
    f.screen:click(f.screen:find("slot3"))
    click("Sell for 28 gold")
    click("Back")
    click("Options")
    f.screen:click(f.screen:find("music"))
    f.screen:click(f.screen:find("show_hints"))
    click("Frost")
    click("Back")
    assert.equal("Ida, night 3 on the pass. 33 gold.", greeting())
    assert.same({ false, "#83c3ff" }, { f.screen:find("hints").visible, f.screen:find("rest").background })
    assert.near(60, ui.top().state.settings.music, 5)
    click("Quit")
    assert.equal(0, ui.depth())
  end)

  it("works by keyboard, across a reload", function()
    press("enter down enter right enter enter escape down enter")
    assert(mod:reload())
    f.screen:type("ho")
    press("down left left escape escape")
    assert.same({ "Idaho, night 2 on the pass. 47 gold.", 60 }, { greeting(), ui.top().state.settings.music })
  end)

  it("has a character sheet that follows its model, across a reload", function()
    click("Character")
    click("Drink a tonic")
    assert(mod:reload())
    click("Drink a tonic")
    assert.same({ "76 / 80", "16 (+4)" }, { h.texts(f.screen:find("health"), "text"), h.texts(f.screen:find("might")) })
    click("Sleep it off")
    assert.equal("12 ", h.texts(f.screen:find("might")))
  end)

  it("takes random input and reloads with no error, and leaves nothing behind", function()
    local random = h.random(5)
    local keys = { "up", "down", "left", "right", "enter", "escape", "tab", "backspace", "ctrl+a", "ctrl+v" }
    f.screen:find { text = "Quit" }.disabled = true
    for step = 1, 3000 do
      local action = random { "press", "press", "down", "up", "move", "click", "type" }
      local subject = action == "press" and random(keys) or action == "type" and "é" or random(1280)
      f.screen[action](f.screen, subject, random(720))
      if step % 500 == 0 then
        assert(mod:reload())
        f.screen:find { text = "Quit" }.disabled = true
      end
    end
    assert.is_true(ui.depth() > 0)
    mod:unload()
    assert.same({ 0, 0 }, { f.screen:stats().views, f.screen:stats().bindings })
  end)
end)
