local h = require("spec.support.helpers")

local NOTO = "/usr/share/fonts/truetype/noto/Noto"
local FONTS = ("%sSans-Regular.ttf %sNaskhArabic-Regular.ttf %sNastaliqUrdu-Regular.ttf "):format(NOTO, NOTO, NOTO)

local ARGUMENTS = {
  cached_shaping_test = FONTS .. (h.exists("../shared/samples/README.md") and "../shared/samples/fonts/*" or ""),
}

describe("the C test", function()
  for name in h.shell("ls spec/c/*_test.c"):gmatch("([%w_]+)%.c\n") do
    it(name, function()
      local program = h.quote(h.build .. "/spec/c/" .. name)
      assert.same({ "", 0 }, { h.shell(("LUNETTE_VALIDATE=1 %s %s"):format(program, ARGUMENTS[name] or "")) })
    end)
  end
end)
