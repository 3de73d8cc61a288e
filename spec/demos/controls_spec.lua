local ui = require("lunette")
local h = require("spec.support.helpers")

describe("the gallery of controls", function()
  local f, mod = h.fixture { width = 720, height = 640 }, nil
  before_each(function() mod = assert(f.screen:load_mod("demos/controls", { time_limit = 60 })) end)

  local function pad(buttons)
    h.press(f.screen, (buttons:gsub("%S+", "pad_%0")))
    f.screen:advance(0.6)
  end
  local function shows(text) return f.screen:find { text = text } ~= nil end

  it("is completed by gamepad alone", function()
    local state = ui.top().state
    pad("down down a down left left a down a down down a down right down left left down a r3")
    assert.same({ false, "Easy", "Rogue", 4, 50, 50, { "c", "pad_r3" } }, {
      state.subtitles,
      state.level,
      state.class,
      state.party,
      state.volume,
      f.screen:find("volume").value,
      ui.keys("controls:cheer"),
    })
    pad("r3")
    assert.is_true(shows("Hurrah!"))

    pad("r1 down a right a")
    assert.equal("Stay", state.answer)
    pad("down a")
    assert.is_true(shows("The game is saved."))
    pad("down")
    assert.is_true(shows("Twenty feet of good hemp."))
    pad("down y down a")
    assert.equal("Throw", state.used)
    pad("down a down a down a b")
    assert.equal("#ffffff", ui.view({ background = "$surface" }).background)

    pad("r1 down")
    while f.screen:focused().name ~= "slot1" do
      pad("left")
    end
    pad("x right right a")
    assert.same({ false, "jade", "ruby", "opal", false }, { table.unpack(state.slots) })
    pad("down a right down a")
    assert.same({ 40, 40 }, { table.unpack(state.place) })

    pad("r1 down left left left")
    assert.same({ true, false }, { shows("Dagger"), shows("Rope") })
    pad("r1 down down a up a")
    assert.equal("Attack", state.order)
  end)

  it("takes random input, pushes and closes with no error, and leaves nothing behind", function()
    for seed = 1, tonumber(os.getenv("LUNETTE_SEEDS")) or 3 do
      local random = h.random(seed)
      local act = h.monkey(f.screen, random, 720, 640)
      local upsets = {
        function() ui.push("controls:controls") end,
        function() ui.dialog { text = "?" } end,
        function() ui.pop() end,
        function() ui.close_all() end,
        function() assert(mod:reload()) end,
      }
      for _ = 1, 2500 do
        local upset = ui.depth() == 0 and upsets[1] or random(60) == 1 and random(upsets) or act
        upset()
      end
    end
    ui.close_all()
    mod:unload()
    f.screen:advance(1)
    assert.same({ 0, 0, 0 }, { f.screen:stats().views, f.screen:stats().bindings, f.screen:stats().menus })
  end)
end)
