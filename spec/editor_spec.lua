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
  local types = ""
  for _, file in ipairs(require("tools.reference.api_files")) do
    types = types .. h.read(file.path)
  end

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

  it("offers a view file only keys that its types take", function()
    local tried = 0
    for _, rule in ipairs(require("dkjson").decode(h.read("assets/editor/view.schema.json")).allOf) do
      local kind, own = rule["if"].properties.type.const, rule["then"].propertyNames.anyOf
      for _, key in ipairs(own and own[2].enum or {}) do
        local screen = require("lunette.testing").screen {}
        local ok, message = pcall(ui.create, kind, { [key] = false })
        assert.is_true(ok or not (message:find("unknown property") or message:find("no such property")), message)
        screen:close(function() screen:errors() end)
        tried = tried + 1
      end
    end
    assert.is_true(tried > 30)
  end)

  it("declares every method of a view, and no other", function()
    local methods = h.read("bindings/lua/methods.c"):match("lun_view_methods%[%] = (.-);")
    assert.same(names(methods, '{"([%w_]+)"', {}), names(types, "\nfunction View:([%w_]+)", {}))
  end)
end)
