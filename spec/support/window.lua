-- A program with a real window on an X server, driven by xdotool and read back with xwd.
local busted = require("busted")
local h = require("spec.support.helpers")

local function add_waits(w)
  function w.log() return h.read(w.folder.path .. "/log") end

  function w.wait_for(what, done)
    for _ = 1, 1200 do
      if done() then
        return
      end
      require("system").sleep(0.05)
    end
    error(("gave up waiting for %s. The log:\n%s"):format(what, w.log()), 2)
  end

  function w.wait_for_color(x, y, color)
    w.wait_for(("#%06x at (%d, %d)"):format(color, x, y), function() return w.color_at(x, y) == color end)
  end

  function w.wait_for_log(text)
    w.wait_for(text, function() return w.log():find(text, 1, true) end)
  end

  function w.wait_for_exit()
    w.wait_for("the exit", function() return w.log():find("status %d+") end)
    w.pid = nil
  end
end

-- Gives each test in the calling block a scratch `folder`, in which the program runs, and ends the program after it.
local function fixture(title)
  local w = {}
  add_waits(w)

  function w.xdotool(arguments)
    local output, status = h.shell("xdotool " .. arguments:gsub("WINDOW", w.id))
    assert(status == 0, output)
  end

  function w.color_at(x, y)
    local dump, status = h.shell("xwd -silent -id " .. w.id)
    if status ~= 0 then
      return nil
    end
    local function field(index) return (string.unpack(">I4", dump, 4 * index + 1)) end
    local at = field(0) + 12 * field(19) + y * field(12) + x * field(11) // 8
    return x < field(4) and y < field(5) and string.unpack("<I3", dump, at + 1)
  end

  function w.start(command)
    local script = "cd %s; : >log; ( XDG_DATA_HOME=$PWD %s >>log 2>&1 & echo $! >pid; wait $!;"
      .. " echo status $? >>log ) >/dev/null 2>&1 &"
    h.shell(script:format(h.quote(w.folder.path), command))
    w.wait_for("a window", function()
      w.id = h.shell(("xdotool search --onlyvisible --name '^%s$'"):format(title)):match("^%d+")
      return w.id
    end)
    w.pid = h.read(w.folder.path .. "/pid")
    w.xdotool("windowfocus WINDOW")
  end

  busted.before_each(function()
    w.folder = h.folder()
    -- The last test may have left the pointer where this one's window will open.
    h.shell("xdotool mousemove 9999 9999")
  end)
  busted.after_each(function()
    if w.pid then
      h.shell("kill " .. w.pid)
      w.wait_for_exit()
    end
    w.folder:remove()
  end)
  return w
end

local function has_sdl3() return h.exists(h.build .. "/liblunette_sdl3.a") end

local function describe_with_display(name, body)
  local describe = h.except_on_windows(busted.describe, "X11's tools drive it; see tools/packaging/check")
  return (os.getenv("DISPLAY") and describe or busted.pending)(name, body)
end

return { fixture = fixture, add_waits = add_waits, has_sdl3 = has_sdl3, describe_with_display = describe_with_display }
