local h = require("spec.support.helpers")

describe("the languages demo", function()
  local f = h.fixture { width = 1280, height = 720 }

  it("has every message in each of its languages, and counts in each", function()
    assert(f.screen:load_mod("demos/languages"))
    f.screen:click(f.screen:find("diary"))
    f.screen:type("Day one")
    local seen = {}
    for tag in ("en ru ar he hi th zh ja"):gmatch("%S+") do
      f.screen:click(f.screen:find(tag))
      f.screen:click(f.screen:find("earn"))
      for _, name in ipairs { "title", "greeting", "tale", "coins", "earn" } do
        local text = f.screen:find(name).text
        assert.is_nil(seen[text] or text:find("[<{]"), text)
        seen[text] = true
      end
    end
    assert.same(
      { "コインを11枚持っています", "Day one" },
      { f.screen:find("coins").text, f.screen:find("diary").text }
    )
  end)
end)
