local h = require("spec.support.helpers")

describe("the library that a game links", function()
  local function run(command)
    local output, status = h.shell(command)
    assert.equal(0, status, output)
    return output
  end
  local function symbols(library)
    local names = {}
    for name in run("nm --defined-only -j " .. h.quote(library)):gmatch("%f[%w_]lun_[%w_]+%f[\n]") do
      names[name] = true
    end
    return names
  end
  local game, testing = h.build .. "/liblunette.a", h.build .. "/liblunette_testing.a"

  local it_with_archives = h.except_on_windows(it, "a game has only the DLL")

  it_with_archives("has no symbol of lunette.testing", function()
    local in_game, in_testing = symbols(game), symbols(testing)
    assert.is_true(in_game.lun_create)
    assert.is_true(in_testing.lun_preload_lua and in_testing.lun_open_screens)
    assert.is_nil(in_game.lun_preload_lua or in_game.lun_open_screens or in_game.lun_testing_files)
  end)

  it_with_archives("has no script of lunette.testing", function()
    local function is_embedded(library, script) return library:find(h.read(script), 1, true) ~= nil end
    local in_game, in_testing = h.read(game), h.read(testing)
    assert.is_true(is_embedded(in_game, "lua/lunette/schema.lua"))
    for script in run("ls lua/lunette/testing.lua lua/lunette/spec_runner.lua lua/lunette/testing/*"):gmatch("%S+") do
      assert.is_true(is_embedded(in_testing, script), script)
      assert.is_false(is_embedded(in_game, script), script)
    end
  end)

  it("offers none of it to a mod", function()
    local folder, screen = h.folder(), require("lunette.testing").screen {}
    finally(function()
      screen:close()
      folder:remove()
    end)
    local path = folder:write("mod.lua", 'require("lunette.testing.assertions")')
    h.contains(select(2, screen:load_mod(path, { trusted = true })), "lunette.testing.assertions")
  end)
end)
