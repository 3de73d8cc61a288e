local h = require("spec.support.helpers")
local stage = require("spec.manual.stage")

describe("the manual's example", function()
  local f = h.fixture(stage.screen_options)

  for _, page in ipairs(stage.pages) do
    for _, example in ipairs(stage.examples(page)) do
      it(("at %s:%d does what the page says"):format(page, example.line), function()
        stage.play(f, example)
        if #example.specs > 0 then
          local output, status = h.lunette("test", { folder = f.folder.path .. "/example" })
          assert.equal(0, status, output)
        end
      end)
    end
  end
end)
