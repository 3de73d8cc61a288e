local h = require("spec.support.helpers")

describe("a short seeded run finds no fault in the target", function()
  for target in (h.is_sanitized and h.shell("ls spec/fuzz/targets") or ""):gmatch("(%a+)%.lua") do
    it(target, function()
      local folder = h.build .. "/spec/fuzz/" .. target
      local output, status =
        h.shell(("%s/spec/fuzz/fuzz_driver %s %s"):format(h.quote(h.build), target, h.quote(folder)))
      assert(status == 0, ("%s\nThe input is in %s/input"):format(output, folder))
      -- Inputs that were all taken, or all refused, would have tried little.
      assert.matches("^[1-9]%d+ taken, [1-9]%d* refused\n$", output)
    end)
  end
end)
