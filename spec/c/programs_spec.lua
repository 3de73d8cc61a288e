local h = require("spec.support.helpers")

local NOTO = "/usr/share/fonts/truetype/noto/Noto"
local FONTS = { NOTO .. "Sans-Regular.ttf", NOTO .. "NaskhArabic-Regular.ttf", NOTO .. "NastaliqUrdu-Regular.ttf" }
for _, path in ipairs(h.exists("../shared/samples/README.md") and h.list("../shared/samples/fonts") or {}) do
  FONTS[#FONTS + 1] = path
end

local ARGUMENTS = { cached_shaping_test = FONTS }

-- CMakeLists.txt does not build these there.
local NOT_ON_WINDOWS = { validator_test = "it forks", threaded_renderers_test = "it links EGL" }

describe("the C test", function()
  for _, path in ipairs(h.list("spec/c", "_test%.c$")) do
    local name = path:match("([%w_]+)%.c$")
    local declare = NOT_ON_WINDOWS[name] and h.except_on_windows(it, NOT_ON_WINDOWS[name]) or it
    declare(name, function()
      local words = { h.program("spec/c/" .. name), table.unpack(ARGUMENTS[name] or {}) }
      assert.same({ "", 0 }, { h.run(words, { env = { LUNETTE_VALIDATE = not h.is_windows and "1" } }) })
    end)
  end

  if h.is_windows then
    it("desktop_windows", function() assert.same({ "", 0 }, { h.run { h.program("spec/c/desktop_windows") } }) end)
  end
end)
