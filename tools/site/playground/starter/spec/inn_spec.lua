-- "Run the specs" plays the menu without showing it, with saves of its own.
local testing = require("lunette.testing")

describe("the inn", function()
  local screen, mod

  before_each(function()
    screen = testing.screen { width = 640, height = 400, quiet = true }
    mod = assert(screen:load_mod("."))
  end)

  after_each(function()
    screen:close()
  end)

  it("takes gold for a rest", function()
    screen:click("Rest")
    assert.shows(screen, "35 gold")
  end)

  it("remembers breakfast when it is loaded anew", function()
    screen:click("With breakfast")
    mod:unload()
    assert(screen:load_mod("."))
    assert.has_props(screen:find("breakfast"), { value = true })
  end)
end)
