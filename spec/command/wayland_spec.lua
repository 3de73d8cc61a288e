-- A compositor that has gone to sleep treats every window as hidden: it tells none of a refresh of the display.
local h = require("spec.support.helpers")
local window = require("spec.support.window")

local MOD = [[
local ui = require("lunette")
local ticks = ui.state(0)
ui.overlay { view = function() return ui.text { text = function() return tostring(ticks:get()) end } end }
ui.every(0.05, function()
  ticks:set(ticks:get() + 1)
  print("tick")
end)
]]

local WESTON = "weston --backend=headless-backend.so --use-pixman --width=160 --height=120 --idle-time=1"
  .. " --socket=own --config=$PWD/weston.ini"

local describe_with_sdl3 = h.except_on_windows(window.has_sdl3() and describe or pending, "it has no Wayland")
describe_with_sdl3("lunette run, hidden on Wayland,", function()
  local w = {}
  window.add_waits(w)
  local compositor

  local function in_folder(script)
    local start = "cd %s; unset DISPLAY; export XDG_RUNTIME_DIR=$PWD XDG_DATA_HOME=$PWD WAYLAND_DISPLAY=own; "
    return h.shell(start:format(h.quote(w.folder.path)) .. script)
  end

  setup(function()
    w.folder = h.folder()
    w.folder:write("log", "")
    w.folder:write("mod.lua", MOD)
    w.folder:write("weston.ini", "[shell]\nlocking=false\nstartup-animation=none\n[input-method]\npath=\n")
    compositor = in_folder(WESTON .. " >weston.log 2>&1 & echo $!")
    w.wait_for("the compositor", function() return select(2, in_folder("test -S own")) == 0 end)
  end)
  teardown(function()
    h.shell("kill " .. compositor)
    w.folder:remove()
  end)
  after_each(function()
    if w.pid then
      h.shell("kill -KILL " .. w.pid)
    end
  end)

  for _, renderer in ipairs { "vulkan", "opengl" } do
    it("goes on making frames with " .. renderer .. ", and ends on SIGTERM", function()
      -- Under AddressSanitizer, dlopen forgets where its caller looks, so SDL would miss the Wayland that came with it.
      local script = ": >log; ( LD_LIBRARY_PATH=%s WAYLAND_DEBUG=client %s run mod.lua --size 64x64 --renderer %s"
        .. " >>log 2>&1 & echo $! >pid; wait $!; echo status $? >>log ) >/dev/null 2>&1 &"
      in_folder(script:format(h.quote(h.root .. "/build/sdl3/lib"), h.command, renderer))
      w.wait_for_log("tick")
      w.pid = h.read(w.folder.path .. "/pid")
      -- The protocol's log shows that refreshes were asked for and never came.
      w.wait_for("ten frames with no refresh", function()
        local since = w.log():match(".*wl_callback[#@]%d+%.done%(%d%d%d%d+%)(.*)") or w.log()
        return select(2, since:gsub("\ntick", "")) >= 10 and since:find("wl_surface[#@]%d+%.commit")
      end)
      h.shell("kill " .. w.pid)
      w.wait_for_exit()
      h.contains(w.log(), "status 0")
    end)
  end
end)
