local h = require("spec.support.helpers")

-- Each click gives the layer its next colour, and the last closes the menu, which ends the program.
local MOD = [[
local ui = require("lunette")
local COLORS = { "#f00", "#0f0" }
ui.push {
  state = { clicks = 0 },
  view = function(self)
    return ui.view {
      width = "100%", height = "100%", layer = true,
      background = function() return COLORS[self.state.clicks + 1] end,
      on_click = function()
        if self.state.clicks == 1 then self:close() else self.state.clicks = 1 end
      end,
    }
  end,
}
]]

local describe_with_display = require("spec.support.window").describe_with_display
describe_with_display("the render thread demo", function()
  local w = require("spec.support.window").fixture("Render thread")

  for _, renderer in ipairs { "vulkan", "opengl" } do
    it("draws with " .. renderer .. " through resizing and clicks", function()
      w.folder:write("mod.lua", MOD)
      w.start(("LUNETTE_VALIDATE=1 %s %s mod.lua"):format(h.quote(h.build .. "/render_thread"), renderer))
      w.wait_for_color(5, 5, 0xff0000)
      for size = 1, 6 do
        w.xdotool(("windowsize WINDOW %d %d sleep 0.02"):format(size * 53, size * 30))
      end
      w.xdotool("mousemove --window WINDOW 20 20 click 1")
      w.wait_for_color(317, 179, 0x00ff00)
      w.xdotool("click 1")
      w.wait_for_exit()
      assert.equal("status 0\n", w.log())
    end)
  end
end)
