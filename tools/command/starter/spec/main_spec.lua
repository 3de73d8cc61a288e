-- Run this with `lunette test`.
local testing = require("lunette.testing")

local folder = debug.getinfo(1, "S").source:match("^@(.-)spec[/\\][^/\\]*$") .. "."

describe("the main menu", function()
  local screen

  before_each(function()
    screen = testing.screen { width = 800, height = 600 }
    assert(screen:load_mod(folder))
  end)

  after_each(function()
    screen:close()
  end)

  it("takes coins for a rest, while there are enough", function()
    screen:click(screen:find("rest"))
    assert.shows(screen, "You have 15 coins.")
    screen:press("enter")
    assert.has_props(screen:find("rest"), { disabled = true })
  end)

  it("closes on Escape", function()
    screen:press("escape")
    assert.is_nil(screen:find("rest"))
  end)
end)
