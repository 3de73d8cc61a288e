-- Programs that run beside the specs, and never outlive them.
local h = require("spec.support.helpers")
local socket = require("socket")

local PATIENCE = 30 -- seconds

-- The shell waits for its input to close, as it does even if the specs crash. Then it ends the whole process group.
local SCRIPT = "setsid %s >%s 2>&1 </dev/null & read -r _; kill -TERM -$!; wait"

-- Starts the command, and waits for it to print the pattern. Gives the capture, and a function that stops the program.
return function(command, pattern)
  local log = os.tmpname()
  local pipe = assert(io.popen(("( %s ) 2>/dev/null"):format(SCRIPT:format(command, h.quote(log))), "w"))
  local function stop()
    pipe:close()
    os.remove(log)
  end
  local deadline = socket.gettime() + PATIENCE
  while socket.gettime() < deadline do
    local found = h.read(log):match(pattern)
    if found then
      return found, stop
    end
    socket.sleep(0.02)
  end
  local output = h.read(log)
  stop()
  error(("%s did not start:\n%s"):format(command, output))
end
