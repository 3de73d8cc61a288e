local h = require("spec.support.helpers")

h.except_on_windows(describe, "each trial is a fork of the game")("the game goes on", function()
  local f = h.fixture()

  local function survives(name, summary, folder)
    local output, status = h.run({ h.program("spec/c/faults_test"), name }, { folder = folder })
    assert.equal(0, status, output)
    assert.matches(summary, output)
  end
  local with_window = os.getenv("DISPLAY") and it or pending

  it("when its allocator fails while the demo is loaded and played", function() survives("memory", " 0 broken") end)
  it("when the allocations of the libraries fail", function() survives("libraries", " 0 broken") end)
  it("when memory runs out for a zip with large images", function()
    local picture = require("tools.art.png").encode(300, 300, function(x, y) return x % 256 << 24 | y << 8 | 255 end)
    for name, contents in pairs {
      ["init.lua"] = [[local ui = require("lunette") ui.theme("theme.json")
        ui.push { view = function() return ui.load_view("view.json") end }]],
      ["mod.json"] = '{ "id": "packed", "version": "1.0" }',
      ["theme.json"] = '{ "styles": { "small": { "width": 50 } } }',
      ["locale/en.json"] = '{ "title": "Pictures" }',
      ["view.json"] = [[{ "type": "row", "children": [{ "type": "text", "text": { "tr": "title" } },
        { "type": "image", "src": "a.png", "style": "small" }, { "type": "image", "src": "b.png", "style": "small" },
        { "type": "image", "src": "c.png", "style": "small" }] }]],
      ["a.png"] = picture,
      ["b.png"] = picture,
      ["c.png"] = picture,
    } do
      f.folder:write("mod/" .. name, contents)
    end
    f.folder:zip("mod.zip", f.folder.path .. "/mod", "mod")
    survives("package", " 0 broken", f.folder.path)
  end)
  it("when no device can be opened", function() survives("opening", "^$") end)
  with_window("when a Vulkan call fails", function() survives("vulkan", "game: %d+ trials") end)
  with_window(
    "when the screen asks for more than the device has",
    function() survives("limits", "^$", f.folder.path) end
  )
  it("with a whole save after a kill", function() survives("kill", "%d+ kills", f.folder.path) end)
  it("with a whole save when memory runs out", function() survives("starve", "saves refused", f.folder.path) end)
  it("with the old save when the disk is full", function() survives("disk", "saves refused", f.folder.path) end)
end)
