-- `tools/bench --check` counts what the workloads draw. These two must also say the right thing.
local h = require("spec.support.helpers")

describe("after 30 steps, the benchmark", function()
  local f = h.fixture { width = 1920, height = 1080 }

  local function texts_after(name, frames)
    assert(f.screen:load_mod("bench/workloads/" .. name .. ".lua", { trusted = true }))
    for _ = 1, frames do
      f.screen:step()
    end
    return h.texts(f.screen:layers()[1].root)
  end

  it(
    "of sorting has its rows in order",
    function() assert.matches("^Item 00142 Item 00517 Item 00330 ", texts_after("sort", 60)) end
  )

  it(
    "of a chat ends with its newest message",
    function() assert.matches("%[Player 29%] +#229 gold the more gold[%l ]*$", texts_after("chat", 30)) end
  )
end)
