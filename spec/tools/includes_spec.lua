local h = require("spec.support.helpers")

local MANUAL = [[
| Folder | Job |
|---|---|
| `core/base` | It comes before `core/view` |
| `core/text`, `core/view` | |
| `bindings/glfw`, `tools` | |

| Array | Holds |
|---|---|
| `core/other` | |
]]

h.except_on_windows(describe, "it is a part of tools/lint, which needs a shell")("the check of includes", function()
  local folder
  before_each(function()
    folder = h.folder()
    folder:write("docs/architecture.md", MANUAL)
    folder:write("core/base/a.h", "#include <lunette/types.h>\n")
    folder:write("core/text/a.h", '#include "base/a.h"\n')
    folder:write("core/view/a.h", '#include "text/a.h"\n#include <view/of_the_system.h>\n')
    folder:write("bindings/glfw/a.h", "#include <lunette/lunette.h>\n")
    folder:write("bindings/glfw/a.c", '#include "glfw/a.h"\n')
  end)
  after_each(function() folder:remove() end)

  local function check()
    return h.shell(('cd %s && lua5.4 "$OLDPWD/tools/includes.lua"'):format(h.quote(folder.path)))
  end
  local function refuses(path, text, ...)
    folder:write(path, text)
    local output, status = check()
    assert.equal(1, status)
    h.contains(output, ...)
  end

  it("passes folders that follow the table", function() assert.same({ "", 0 }, { check() }) end)

  it("refuses an include of a later folder, however it is written", function()
    refuses("core/base/b.c", '\n#include "view/a.h"\n', "core/base/b.c:2:", "core/view comes after it")
    refuses("core/text/b.c", "# include <view/a.h>\n", "core/text/b.c:1:")
    refuses("core/base/c.c", '#include "../view/a.h"\n', "core/base/c.c:1:")
    refuses("core/view/b.c", '#include "glfw/a.h"\n', "core/view/b.c:1:")
  end)

  it("holds the window to the public headers", function()
    refuses("bindings/glfw/b.c", '#include "base/a.h"\n', "bindings/glfw/b.c:1:", "only the public headers")
  end)

  it("refuses a table that is stale", function()
    refuses("core/other/a.h", "", "lacks core/other")
    refuses("docs/architecture.md", MANUAL:gsub("`tools`", "`core/gone`"), "core/gone, which does not exist")
  end)
end)
