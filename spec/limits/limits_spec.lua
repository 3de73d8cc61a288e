local h = require("spec.support.helpers")

-- In a process of their own, so that the caps hold for nothing else.
local function passes(caps, trials)
  local words = { h.program("lunette"), "test", trials }
  -- Windows has no such caps. A program's stack is as large there as its file says.
  if not h.is_windows then
    words = { "sh", "-c", ('ulimit -t 120 && %s && exec "$@"'):format(caps), "sh", table.unpack(words) }
  end
  local output, status = h.run(words)
  assert(status == 0, output)
  assert.matches("\n[1-9]%d+ passed, 0 failed", output)
end

describe("under a cap,", function()
  -- The sanitizers' frames are larger, and they reserve terabytes.
  it(
    "chains and nests leave the C stack whole",
    function() passes(h.is_sanitized and "ulimit -s 8192" or "ulimit -s 1024", "spec/limits/depth_trials.lua") end
  )

  if not h.is_sanitized then
    it("each limit refuses what is past it", function() passes("ulimit -v 2097152", "spec/limits/size_trials.lua") end)
  end
end)
