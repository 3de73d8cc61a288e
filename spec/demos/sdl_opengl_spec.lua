local h = require("spec.support.helpers")

local PROGRAM = h.build .. "/sdl_opengl"

local can_run = os.getenv("DISPLAY") and h.exists(PROGRAM)
local describe_if_built = h.except_on_windows(can_run and describe or pending, "SDL is not cross-built")
describe_if_built("the game on SDL and OpenGL", function()
  local w = require("spec.support.window").fixture("Night Ferry")
  local PRIMARY = 0xf2b84b

  it("takes under 80 lines of C", function()
    assert.is_true(select(2, h.read("demos/sdl_opengl/main.c"):gsub("\n", "")) < 80)
  end)

  it("takes typing and clicks, follows its window, and leaves the game its Escape", function()
    w.start(h.quote(PROGRAM))
    w.wait_for_color(100, 330, PRIMARY)
    w.wait_for_color(790, 110, 0xffefc4) -- the moon
    w.xdotool("key ctrl+a type Tern")
    w.xdotool("key Return")
    w.wait_for_log("The Tern sets sail.")
    w.wait_for("the menu to close", function() return w.color_at(100, 330) ~= PRIMARY end)
    w.xdotool("windowsize WINDOW 480 270 key Escape")
    w.wait_for_color(50, 165, PRIMARY)
    w.xdotool("mousemove --window WINDOW 60 190 click 1")
    w.wait_for_exit()
    h.contains(w.log(), "status 0")
  end)
end)
