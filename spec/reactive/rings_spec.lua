local h = require("spec.support.helpers")
local ui = require("lunette")

describe("values that hold each other", function()
  local f = h.fixture()

  local RINGS = [[local ui = require("lunette")
    return function()
      local alone = ui.state()
      alone:set(alone)
      local owner = ui.state()
      local hero = ui.observable {
        name = "Ida",
        bag = { { label = "Rope", owner = owner } },
        title = ui.bind(owner, "name"),
        own_bag = ui.bind(owner, "bag"),
      }
      owner:set(hero)
      hero.own_bag:get()
      return hero
    end]]

  it("are freed with their mod", function()
    f.folder:write("mod/rings.lua", RINGS)
    f.folder:write("mod/init.lua", 'for _ = 1, 20 do require("rings")() end')
    local mod = assert(f.screen:load_mod(f.folder.path .. "/mod"))
    local function reloaded(times)
      for _ = 1, times do
        assert(mod:reload())
      end
      return f.screen:stats().heap_bytes
    end
    assert.equal(reloaded(3), reloaded(3))
  end)

  it("do not pile up while it runs, and those in use stay whole", function()
    local make = load(RINGS)()
    local kept = make().bag[1]
    ui.data.shared = make().title
    local label = f.screen:mount(ui.text { text = make().title })
    local function most_bytes()
      local most = 0
      for _ = 1, 40 do
        for _ = 1, 20 do
          make()
        end
        collectgarbage()
        f.screen:step()
        most = math.max(most, f.screen:stats().heap_bytes)
      end
      return most
    end
    local first = most_bytes()
    most_bytes()
    assert.is_true(most_bytes() < first * 1.2)
    assert.equal("Rope", kept.owner:get().own_bag:get()[1].label)
    assert.same({ "Ida", "Ida" }, { ui.bind("shared"):get(), label.text })
  end)
end)
