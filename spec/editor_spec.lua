local ui = require("lunette")
local h = require("spec.support.helpers")

describe("editor support", function()
  h.fixture()

  it("is what the property table gives; run tools/generate if not", function()
    for path, text in pairs(require("tools.reference.files")) do
      assert(h.read(path) == text, path .. " is stale")
    end
  end)

  local function names(text, pattern, found)
    for name in text:gmatch(pattern) do
      found[name] = true
    end
    return found
  end
  local types = h.read("assets/editor/lunette.lua")

  it("declares every member of the module, and no other", function()
    local actual = { data = true, metrics = true, input = true }
    for list in h.read("bindings/lua/builtin.c"):gmatch('%.lua", "( [^"]* )"}') do
      names(list, "%S+", actual)
    end
    for name in pairs(ui) do
      actual[name] = true
    end
    local declared = names(types:match("@class lunette\n(.-)local ui"), "@field (%S+)", {})
    assert.same(actual, names(types, "\nui%.([%w_]+) =", names(types, "\nfunction ui%.([%w_]+)", declared)))
  end)

  it("declares every method of a view, and no other", function()
    local methods = h.read("bindings/lua/methods.c"):match("lun_view_methods%[%] = (.-);")
    assert.same(names(methods, '{"([%w_]+)"', {}), names(types, "\nfunction View:([%w_]+)", {}))
  end)
end)
