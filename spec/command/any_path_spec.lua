local files = require("lunette.files")
local h = require("spec.support.helpers")

describe("the command's stand-ins for Lua's library", function()
  local lua, folder, path

  after_each(function()
    assert(lua.os.remove(path))
    assert(lua.os.remove(folder))
  end)

  local f = h.fixture()

  before_each(function()
    lua = { io = { lines = io.lines }, os = {}, package = { searchers = { false } }, loadfile = loadfile }
    dofile("tools/command/scripts/any_path.lua")(lua)
    folder = ("%s/Zoé 剣 %s"):format(f.folder.path, ("x"):rep(240))
    path = folder .. "/épée.lua"
    files.make_folders_for(path)
    local file <close> = assert(lua.io.open(path, "wb"))
    file:write("\u{FEFF}#!lua\nreturn value or debug.getinfo(1).currentline\n")
  end)

  it("load a script from a long path beyond ASCII", function()
    assert.equal(2, lua.dofile(path))
    assert.equal(7, lua.loadfile(path, "t", { value = 7 })())
    h.contains(select(2, lua.loadfile(folder .. "/none.lua")), "cannot open", "剣", "No such file")
    lua.package.path = folder .. "/?/init.lua;" .. folder .. "/?.lua"
    local loader, found = lua.package.searchers[2]("épée")
    assert.same({ 2, path }, { loader(), found })
    assert.is_nil(lua.package.searchers[2]("none"))
  end)

  it("append, read lines, and rename over a file", function()
    local other = folder .. "/other"
    for _, line in ipairs { "one\n", "two\n" } do
      local file <close> = assert(lua.io.open(other, "a"))
      file:write(line)
    end
    assert(lua.os.rename(other, path))
    local next_line, _, _, file = lua.io.lines(path)
    assert.same({ "one", "two" }, { next_line(), next_line(), next_line() })
    assert.equal("closed file", io.type(file))
    h.raises(function() lua.io.open(path, "rw") end, "invalid mode")
  end)
end)
