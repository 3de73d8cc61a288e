local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")

describe("a full atlas", function()
  local MB = 1 << 20

  ---Draws the text at every half size, where they cannot be made out, and calls `each` after each step.
  local function churn(screen, text, first, last, each)
    local label = screen:mount(ui.text { text = text, opacity = 0.001, position = "absolute", line_break = "none",
      letter_spacing = -200, line_height = 0.2 })
    for step = first * 2, last * 2 do
      label.font_size = step / 2
      screen:step()
      each(step - first * 2, screen:stats().texture_bytes)
    end
    label:destroy()
  end

  it("loses a little at a time, whether of pages or of pictures", function()
    for _, sizes in ipairs { { 240, 310 }, { 480, 512 } } do
      local screen = testing.screen { width = 200, height = 100 }
      local most, least_after = 0, math.huge
      churn(screen, "W@", sizes[1], sizes[2], function(_, bytes)
        most = math.max(most, bytes)
        least_after = bytes < most and math.min(least_after, bytes) or least_after
      end)
      assert.is_true(most < 56 * MB and least_after > 40 * MB and least_after < most, least_after)
      screen:close()
    end
  end)

  it("draws again what was on a page that it takes, when every page is in use", function()
    local function kept(step)
      return ui.text { text = "i", font_size = 240 + step / 2, position = "absolute", left = step * 2, line_height = 1 }
    end
    local screen = testing.screen { width = 500, height = 300 }
    local steps, most = {}, 0
    churn(screen, "W@", 240, 340, function(step, bytes)
      most = math.max(most, bytes)
      if step % 4 == 0 then
        steps[#steps + 1] = step
        screen:mount(kept(step))
      end
    end)
    local churned = screen:pixels()
    screen:close()
    assert.is_true(most < 56 * MB)

    screen = testing.screen { width = 500, height = 300 }
    for _, step in ipairs(steps) do
      screen:mount(kept(step))
    end
    screen:step()
    assert.is_true(h.difference(churned, screen:pixels()) <= 1)
    screen:close()
  end)
end)
