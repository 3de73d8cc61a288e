local h = require("spec.support.helpers")
local headers = require("spec.c.api.headers")

describe("the public API", function()
  local function run(name) return h.run { h.program("spec/c/api/" .. name) } end
  local it_with_clang = h.except_on_windows(it, "clang here is a Linux program")
  local it_with_forks = h.except_on_windows(it, "each call is made in a fork")

  it_with_forks("survives NULL and stale arguments in every function", function()
    local output, status = run("sweep_test")
    assert.equal(0, status, output)
    assert.is_true(tonumber(output:match("(%d+) calls, 0 broken")) > 300)
  end)

  it("survives a C++ exception from every kind of callback", function()
    assert.same({ "", 0 }, { run("exceptions_test") })
  end)

  it_with_clang("keeps every size, offset, constant and signature that is pinned", function()
    local today = {}
    for _, fact in ipairs(headers.binary_interface()) do today[fact] = true end
    local broken = {}
    for fact in io.lines("spec/c/api/pinned.txt") do
      if not today[fact] then broken[#broken + 1] = fact end
    end
    assert.same({}, broken, "these would break built programs; see \"Versions\" in docs/c-api.md")
  end)

  it_with_clang("leaves room in every struct that is not fixed", function()
    local count = 0
    for _, header in ipairs(headers.list()) do
      for before, name, body in ("\n\n" .. headers.read(header)):gmatch("(.-)typedef struct (lun_[%w_]+) (%b{})") do
        local is_fixed = before:match(".*\n\n(.*)"):find("The struct is fixed.", 1, true) ~= nil
        local has_room = body:find("\n  uint64_t reserved%[%d+%];[^\n]*\n}$") ~= nil
        assert.is_true(is_fixed ~= has_room, name)
        count = count + 1
      end
    end
    assert.equal(require("pl.tablex").size(headers.layouts()), count)
  end)

  it("needs nothing that another language cannot bind", function()
    local HAS_FUNCTION = { LUN_CHARACTER_KEY = true, LUN_PAD_HELD = true }
    for _, header in ipairs(headers.list()) do
      local code = headers.code(header)
      for _, pattern in ipairs { "%f[%w_]inline ", "union[%w_ ]*{", "%.%.%.", " : %d+;" } do
        assert.is_nil(code:match(pattern), header)
      end
      for macro in code:gmatch("#define ([%w_]+)%(") do assert.is_true(HAS_FUNCTION[macro], macro) end
    end
  end)

  for name, flags in pairs {
    ["C99"] = "-x c -std=c99",
    ["C++11"] = "-x c++ -std=c++11",
    ["C++ without exceptions"] = "-x c++ -fno-exceptions",
    ["MSVC's C, for a DLL"] = "-x c --target=x86_64-pc-windows-msvc -ffreestanding -DLUN_SHARED",
    ["MSVC's C++"] = "-x c++ --target=x86_64-pc-windows-msvc -ffreestanding -fexceptions -fcxx-exceptions",
  } do
    it_with_clang("compiles, each header alone, as " .. name, function()
      -- Only Vulkan's own headers are taken from the system's folder.
      local command = "clang -Iinclude -idirafter /usr/include -fsyntax-only -Wall -Wextra -pedantic "
      assert.same({ "", 0 }, { h.shell(command .. flags .. " include/lunette/*.h") })
    end)
  end
end)
