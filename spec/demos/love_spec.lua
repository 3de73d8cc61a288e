local h = require("spec.support.helpers")
local window = require("spec.support.window")

-- LÖVE cannot load a library that needs the sanitizers.
local can_run = h.exists(h.build .. "/liblunette.so") and not h.is_sanitized
local describe_if_built =
  h.except_on_windows(can_run and window.describe_with_display or pending, "LÖVE here is a Linux program")
describe_if_built("the game in LÖVE", function()
  local w = window.fixture("Koi Pond")
  local PRIMARY, LILY_HEART = 0xff9d6b, 0xffcc33

  it("runs from a .love file, draws the UI over its pond, and gets only the clicks that the UI leaves", function()
    w.folder:zip("pond.love", "demos/love")
    w.start(("LD_LIBRARY_PATH=%s love pond.love"):format(h.quote(h.build)))
    w.wait_for_color(100, 350, PRIMARY)
    w.wait_for_color(850, 90, LILY_HEART)

    w.xdotool("key ctrl+a type Mere")
    w.xdotool("key Tab Right mousemove --window WINDOW 100 350 click 1")
    w.wait_for_log("Mere has 8 koi.")
    w.wait_for("the menu to close", function() return w.color_at(100, 350) ~= PRIMARY end)
    assert.is_nil(w.log():find("Splash"))
    w.xdotool("mousemove --window WINDOW 500 270 click 1")
    w.wait_for_log("Splash at 500, 270.")

    w.xdotool("windowsize WINDOW 480 270 key Escape")
    w.wait_for_color(50, 175, PRIMARY)
    w.wait_for_color(425, 45, LILY_HEART)
    w.xdotool("mousemove --window WINDOW 60 201 click 1")
    w.wait_for_exit()
    assert.equal("Mere has 8 koi.\nSplash at 500, 270.\nstatus 0\n", w.log())
  end)

  it("declares each struct with the size and the offsets that the headers give it", function()
    local checks = { "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>" }
    local declarations = h.read("demos/love/binding/api.lua"):match("ffi.cdef %[%[(.-)%]%]")
    table.insert(checks, declarations)
    local layouts = require("spec.c.api.headers").layouts()
    for name in declarations:gmatch("struct (lun_[%w_]+) {") do
      table.insert(checks, ("_Static_assert(sizeof(%s) == %d, \"\");"):format(name, layouts[name].size))
      for _, member in ipairs(layouts[name].members) do
        local field, offset = member:match("([%w_]+) at (%d+)$")
        table.insert(checks, ("_Static_assert(offsetof(%s, %s) == %s, \"\");"):format(name, field, offset))
      end
    end
    assert.is_true(#checks > 70)
    local source = w.folder:write("declarations.c", table.concat(checks, "\n"))
    assert.same({ "", 0 }, { h.run { "cc", "-fsyntax-only", source } })
  end)
end)
