-- tools/pictures runs this. It is no part of tools/test, since some pictures depend on the fonts that a machine has.
local h = require("spec.support.helpers")
local stage = require("spec.manual.stage")

local wanted = require("pl.stringx").split(os.getenv("PAGES") or "")

describe("the picture of the example", function()
  local f = h.fixture(stage.screen_options)

  for _, page in ipairs(#wanted > 0 and wanted or stage.pages) do
    for _, example in ipairs(stage.examples(page)) do
      it(("at %s:%d is what it draws"):format(page, example.line), function()
        stage.play(f, example)
        assert(example.picture, "the example has no picture")
        assert.matches_screenshot(f.screen, page:match("^(.-)[^/]*$") .. example.picture)
      end)
    end
  end
end)
