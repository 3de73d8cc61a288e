local h = require("spec.support.helpers")

describe("the adapter", function()
  for _, name in ipairs { "glfw", "sdl2", "sdl3" } do
    local program = ("%s/spec/c/adapters/%s_adapter_test"):format(h.build, name)
    if os.getenv("DISPLAY") and h.exists(program) then
      it("for " .. name .. " passes on input, and tells the game what is left", function()
        assert.same({ "", 0 }, { h.shell("SDL_VIDEODRIVER=x11 " .. h.quote(program)) })
      end)
    else
      pending("for " .. name .. ", which needs that library and a display", function() end)
    end
  end
end)
