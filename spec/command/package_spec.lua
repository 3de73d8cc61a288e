local h = require("spec.support.helpers")

local describe_release = h.is_sanitized and function() end or h.except_on_windows(describe, "they are Debian's")

describe_release("the packages", function()
  local f = h.fixture()

  local function run(command)
    local output, status =
      h.shell(("cd %s && export XDG_DATA_HOME=$PWD && %s"):format(h.quote(f.folder.path), command))
    assert.equal(0, status, output)
    return output
  end

  it("hold a command and a module that work outside the checkout", function()
    run(("cpack --config %s -B ."):format(h.quote(h.build .. "/CPackConfig.cmake")))
    h.contains(run("dpkg-deb --field *.deb Depends"), "liblua5.4", "libharfbuzz", "libvulkan1", "libzip", "lua-busted")
    run("dpkg-deb --extract *.deb deb && mkdir tar && tar -xf *.tar.gz -C tar --strip-components 1")
    assert.equal(run("cd deb/usr && find . ! -type d | sort"), run("cd tar && find . ! -type d | sort"))
    assert.equal(h.read("LICENSE"), run("cat deb/usr/share/doc/lunette/copyright"))
    assert.equal(h.read("LICENSE"), run("cat tar/share/doc/lunette/LICENSE"))
    local lunette = h.quote(f.folder.path .. "/deb/usr/bin/lunette")
    run(lunette .. " new first")
    h.contains(run("cd first && " .. lunette .. " test"), "2 passed, 0 failed")
    h.contains(run(lunette .. " check first"), "No problems")
    run(lunette .. " shot first -o first.png --size 64x64")
    local busted = 'cd first && lua5.4 "$(command -v busted)" --cpath="../deb/usr/lib/lua/5.4/?.so"'
    h.contains(run(busted), "2 successes / 0 failures")
  end)
end)
