-- Reruns the pixel specs under a Vulkan layer that presents lavapipe as a discrete GPU.
local h = require("spec.support.helpers")

h.except_on_windows(describe, "the layer is a library for Linux's loader")("on a discrete GPU", function()
  local folder

  setup(function()
    folder = h.folder()
    folder:write("layer.json", h.read("spec/c/discrete_layer/layer.json"))
    -- Without -Bsymbolic, the layer's own vkGetInstanceProcAddr would resolve to the loader's.
    local compile = "${CC:-cc} -shared -fPIC -Wl,-Bsymbolic spec/c/discrete_layer/layer.c -o %s/layer.so"
    assert.same({ "", 0 }, { h.shell(compile:format(h.quote(folder.path))) })
  end)

  teardown(function() folder:remove() end)

  local function passes(command)
    local environment = table.concat({
      "VK_ADD_LAYER_PATH=" .. h.quote(folder.path),
      "VK_INSTANCE_LAYERS=VK_LAYER_LUNETTE_discrete",
      "VK_LOADER_DRIVERS_SELECT='lvp*'",
      "LUNETTE_VALIDATE=1",
    }, " ")
    local output, status = h.shell(environment .. " " .. command)
    assert.equal(0, status, output)
    h.contains(output, "opened a discrete device")
  end

  it("the renderer draws in a game's frames", function() passes(h.quote(h.build .. "/spec/c/host_vulkan_test")) end)
  -- The program above has taken the sanitizers through the same code.
  local unless_sanitized = h.is_sanitized and pending or it
  unless_sanitized("the specs of painting pass", function() passes(h.command .. " test spec/paint") end)
end)
