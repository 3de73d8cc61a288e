local h = require("spec.support.helpers")

describe("the check of portability", function()
  local f = h.fixture()

  -- Gives what it prints, and whether it passes.
  local function check(name, source)
    local printed, passed = {}, nil
    local globals = setmetatable({
      print = function(line) printed[#printed + 1] = line end,
      os = { exit = function(ok) passed = ok end },
    }, { __index = _G })
    assert(loadfile("tools/portability.lua", "t", globals))(f.folder:write(name, source))
    return table.concat(printed, "\n"), passed
  end

  it("refuses extensions, POSIX and narrow paths, with the line", function()
    for word, line in pairs {
      __builtin_ctz = "int a = __builtin_ctz(b);",
      __attribute__ = [[char a = '"', *b = "\""; __attribute__((cold)) void f(void);]],
      ["<unistd.h>"] = "#include <unistd.h>",
      strdup = "char *a = strdup(b);",
      fopen = 'FILE *a = fopen("//", "r");',
    } do
      local printed, passed = check("a.c", "/* one\n two */\n" .. line .. "\n")
      h.contains(printed, "a.c:3: " .. word .. " ")
      assert.is_false(passed)
    end
  end)

  it("passes those words in comments, strings and members, and in their own files", function()
    assert.same({ "", true }, { check("a.c", '// fopen(\nf("strdup"); list->remove(1); lun_remove(remove);\n') })
    assert.same({ "", true }, { check("os_posix.c", "#include <unistd.h>\nssize_t a = remove(b);\n") })
    assert.same({ "", true }, { check("base/compiler.h", "#define COLD __attribute__((cold))\n") })
  end)
end)
