local h = require("spec.support.helpers")

describe("the game goes on", function()
  local f = h.fixture()

  local function survives(name, summary, folder)
    local program = h.quote(h.build .. "/spec/c/faults_test")
    local output, status = h.shell(("cd %s && %s %s"):format(h.quote(folder or "."), program, name))
    assert.equal(0, status, output)
    assert.matches(summary, output)
  end
  local with_window = os.getenv("DISPLAY") and it or pending

  it("when its allocator fails while the demo is loaded and played", function() survives("memory", " 0 broken") end)
  it("when the allocations of the libraries fail", function() survives("libraries", " 0 broken") end)
  with_window("when a Vulkan call fails", function() survives("vulkan", "game: %d+ trials") end)
  with_window(
    "when the screen asks for more than the device has",
    function() survives("limits", "^$", f.folder.path) end
  )
  it("with a whole save after a kill", function() survives("kill", "%d+ kills", f.folder.path) end)
  it("with a whole save when memory runs out", function() survives("starve", "saves refused", f.folder.path) end)
  it("with the old save when the disk is full", function() survives("disk", "saves refused", f.folder.path) end)
end)
