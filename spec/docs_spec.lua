local ui = require("lunette")
local h = require("spec.support.helpers")

describe("the manual", function()
  local f = h.fixture { width = 640, height = 480 }

  local function examples(path) return h.read(path):gmatch("```lua\n(.-)```") end

  it("opens with a script that works", function()
    assert(f.screen:load_mod(f.folder:write("camp.lua", examples("README.md")())))
    for _, expected in ipairs { "15 gold", "5 gold", "5 gold" } do
      f.screen:click(f.screen:find("rest"))
      assert.equal(expected, f.screen:find("gold").text)
    end
    assert.is_true(f.screen:find("rest").disabled)
    f.screen:click(f.screen:find { text = "Leave" })
    assert.equal(0, ui.depth())
  end)

  it("has examples that run", function()
    local count = 0
    for page in h.shell("ls docs/*.md"):gmatch("%S+") do
      for example in examples(page) do
        f.screen:use()
        assert(load(example, "=" .. page, "t", setmetatable({ print = function() end }, { __index = _G })))()
        f.screen:step()
        count = count + 1
      end
    end
    assert.is_true(count > 5)
  end)
end)
