local h = require("spec.support.helpers")

describe("the C test", function()
  for name, arguments in pairs {
    host_api = "",
    host_calls = "",
    host_text = "",
    host_views = "",
    host_vulkan = "",
    measuring = "",
    ascii_shaping = h.exists("../shared/samples/README.md") and "../shared/samples/fonts/*" or "",
  } do
    it(
      name,
      function()
        assert.same(
          { "", 0 },
          { h.shell("LUNETTE_VALIDATE=1 " .. h.quote(h.build .. "/spec/c/" .. name .. "_test") .. " " .. arguments) }
        )
      end
    )
  end
end)
