local h = require("spec.support.helpers")
local testing = require("lunette.testing")

local RENDERERS = { "opengl", "opengl-es" }

-- tools/test also runs every test that draws with each of these. See spec/support/drawing_tests.lua.
describe("OpenGL", function()
  for demo, clicks in pairs {
    camp = { "Inventory" },
    peddler = { "Dice with the peddler" },
    controls = { "More demos", "Every control" },
    languages = { "More demos", "Eight scripts" },
    drawing = { "More demos", "Boxes, lines and images" },
  } do
    -- One demo takes the sanitizers through the renderer.
    local it_unless_repeated = h.is_sanitized and demo ~= "drawing" and function() end or it
    it_unless_repeated("draws the " .. demo .. " demo within 2/255 of Vulkan", function()
      local folder = h.folder()
      local screen = testing.screen { width = 1280, height = 720 }
      finally(function()
        screen:close()
        folder:remove()
      end)
      assert(screen:load_mod("demos/camp", { time_limit = 60 }))
      if demo ~= "camp" then
        assert(screen:load_mod("demos/" .. demo, { trusted = true }))
      end
      screen:settle(1)
      for _, text in ipairs(clicks) do
        screen:click(screen:find { text = text })
        screen:settle(1)
      end
      assert.is_true(screen:stats().views > 10)
      screen:use_renderer("vulkan")
      screen:save(folder.path .. "/vulkan.png")
      for _, renderer in ipairs(RENDERERS) do
        screen:use_renderer(renderer)
        assert(screen:compare(folder.path .. "/vulkan.png", { tolerance = 2, pixels = 0 }))
      end
    end)
  end
end)

describe("the choice of a device", function()
  local f = h.fixture()

  it("refuses an unknown renderer", function()
    h.raises(function() f.screen:use_renderer("glide") end, "expected vulkan, opengl or opengl-es, got 'glide'")
  end)

  it("is an option of a screen and of shot", function()
    h.raises(function() testing.screen { renderer = "glide" } end, "got 'glide'")
    local shot = "shot -o a.png --size 64x64 --renderer opengl"
    h.contains(f.folder:lunette(shot, { LUNETTE_DEVICE = "Voodoo" }), "no OpenGL device")
    assert.same({ "", 0 }, { f.folder:lunette(shot) })
  end)

  it("is the software one in specs", function()
    h.contains(f.screen:use_renderer("vulkan"), "llvmpipe")
    h.contains(f.screen:use_renderer("opengl"), "llvmpipe")
  end)

  it("follows LUNETTE_DEVICE", function()
    f.folder:write("mod/init.lua", "")
    for _, renderer in ipairs { "vulkan", "opengl" } do
      local function shot(device)
        return f.folder:lunette("shot mod -o a.png", { LUNETTE_RENDERER = renderer, LUNETTE_DEVICE = device })
      end
      h.contains(shot("Voodoo"), "has 'Voodoo' in its name")
      assert.equal(0, select(2, shot("llvmpipe")))
    end
  end)
end)
