local h = require("spec.support.helpers")

describe("the sandbox", function()
  local f = h.fixture()

  local function failure(text, options)
    local mod, message = f.screen:load_mod(f.folder:write("mod/init.lua", text), options)
    if mod then
      mod:unload()
    end
    return message
  end

  it("leaves out what reaches beyond the mod, unless the host trusts it", function()
    local names = "io debug package dofile loadfile os.execute os.getenv os.exit string.dump coroutine.close"
    for name in names:gmatch("%S+") do
      assert.is_nil(failure(("assert(%s == nil)"):format(name)))
      assert.is_nil(failure(("assert(%s ~= nil)"):format(name), { trusted = true }))
    end
    for _, name in ipairs { "io", "debug", "package", "lfs", "lunette.testing" } do
      h.contains(failure(("require(%q)"):format(name)), "not found")
    end
    assert.is_nil(failure("assert(require('os').execute == nil and load('return os.execute')() == nil)"))
  end)

  it("refuses bytecode and finalisers", function()
    local bytecode = string.dump(function() end)
    h.contains(failure(bytecode), "binary chunk")
    h.contains(failure(("assert(load(%q, 'x', 'b'))"):format(bytecode)), "binary chunk")
    h.contains(failure("setmetatable({}, { __gc = print })"), "mod/init.lua:1:", "__gc")
  end)

  it("keeps paths inside the mod's folder", function()
    local secret = f.folder:write("secret.lua", "return 1")
    f.folder:write("mod/init.lua", "")
    assert(require("lfs").link(secret, f.folder.path .. "/mod/link.lua", true))
    h.contains(failure("require('link')"), "not found")
    for _, path in ipairs { "../secret.lua", "..\\secret.lua", secret, "link.lua" } do
      assert.is_nil(failure(("require('lunette').image(%q)"):format(path)))
      h.reported(f.screen, "outside the mod's folder")
    end
  end)

  it("hides another mod's views and state", function()
    local ui = require("lunette")
    ui.push { name = "theirs", state = { secret = 1 }, view = function() return ui.view {} end }
    assert.is_nil(failure([[local top = require('lunette').top()
      assert(top.name == 'theirs' and not top.root and not top.state)]]))
  end)

  it("stops a runaway script, even one that catches the error", function()
    local spin = "function() while true do end end"
    for _, text in ipairs {
      "while true do end",
      ("while true do pcall(%s) end"):format(spin),
      ("xpcall(%s, %s)  while true do end"):format(spin, spin),
      ("while true do coroutine.resume(coroutine.create(%s)) end"):format(spin),
      ([[coroutine.wrap(function()
        local x <close> = setmetatable({}, { __close = %s }) while true do end
      end)()]]):format(spin),
      "while true do (''):rep(1 << 60) end",
      "local big = ('x'):rep(1 << 20) while true do big:upper() end",
    } do
      h.contains(failure(text, { time_limit = 0.02 }), "mod", "was stopped")
    end
  end)

  it("caps its memory", function()
    local hoard = "local all = {} for i = 1, 1e9 do all[i] = {} end"
    h.contains(failure(hoard, { memory_limit = 1 << 20, time_limit = 60 }), "mod", "out of memory")
  end)
end)
