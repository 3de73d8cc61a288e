-- chromium.png is Chromium's picture of the cases of seed 1. tools/chromium tries other seeds, and records it anew.
local cases = require("spec.effects.cases")
local h = require("spec.support.helpers")
local sheet = require("spec.effects.sheet")

local list, WIDTH, HEIGHT = cases.generate(1)

describe("effects", function()
  local f = h.fixture { width = WIDTH, height = HEIGHT }

  it("look as the same CSS does in Chromium", function()
    cases.write_images(f.folder)
    f.folder:write("chromium.png", h.read("spec/effects/chromium.png"))
    local expected = sheet.read(f.folder, "chromium.png", WIDTH, HEIGHT)
    sheet.mount(f.screen, list)
    assert.same({}, (sheet.compare(list, expected, f.screen:pixels(), WIDTH, 1)))
  end)
end)
