local h = require("spec.support.helpers")

describe("the adapter", function()
  for _, name in ipairs { "glfw", "sdl2", "sdl3" } do
    local program = h.program(("spec/c/adapters/%s_adapter_test"):format(name))
    if os.getenv("DISPLAY") and h.exists(program) then
      it("for " .. name .. " passes on input, and tells the game what is left", function()
        assert.same({ "", 0 }, { h.run({ program }, { env = { SDL_VIDEODRIVER = "x11" } }) })
      end)
    elseif h.is_windows then
      local reason = name == "glfw" and "its stand-ins need a shared GLFW" or "SDL is not cross-built"
      h.except_on_windows(it, reason)("for " .. name)
    else
      pending("for " .. name .. ", which needs that library and a display", function() end)
    end
  end
end)

-- Declares a test that runs a program which opens a window.
local function it_runs(name, description, why_not_on_windows)
  local program = h.program("spec/c/adapters/" .. name)
  local can_run = os.getenv("DISPLAY") and h.exists(program)
  local declare = h.except_on_windows(can_run and it or pending, why_not_on_windows)
  declare(description, function() assert.same({ "", 0 }, { h.run { program } }) end)
end

describe("the manual's game on GLFW", function()
  it_runs("manual_glfw_test", "gets the keys that the UI leaves, and splits its window", "it is not cross-built")
end)

describe("a screenshot with OpenGL", function()
  local description = "is taken while the game's own context is current, and leaves that so"
  it_runs("game_context_test", description, "it is about the contexts of GLX and EGL")
end)

local can_install = os.getenv("DISPLAY") and h.exists(h.build .. "/liblunette.so") and not h.is_sanitized
local describe_installed = can_install and describe or function() end

describe_installed("an installed adapter", function()
  local GAME = h.quote(h.root .. "/spec/c/adapters/game")
  local folder

  local function try(command)
    return h.shell(("cd %s && export SDL_VIDEODRIVER=x11 && %s"):format(h.quote(folder.path), command))
  end
  local function run(command)
    local output, status = try(command)
    assert(status == 0, command .. "\n" .. output)
    return output
  end

  setup(function()
    folder = h.folder()
    run(("cmake --install %s --prefix prefix"):format(h.quote(h.build)))
  end)
  teardown(function() folder:remove() end)

  it("is compiled by find_package against the game's own library", function()
    local adapters = { "glfw", "sdl2", h.exists("build/sdl3/lib/libSDL3.so") and "sdl3" or nil }
    local configure = "cmake -G Ninja -S %s -B game -DCMAKE_PREFIX_PATH=$PWD/prefix -DSDL3_ROOT=%s '-DADAPTERS=%s'"
    run(configure:format(GAME, h.quote(h.root .. "/build/sdl3"), table.concat(adapters, ";")))
    run("cmake --build game")
    for _, name in ipairs(adapters) do
      assert.equal("123x45\n", run(("game/%s_game"):format(name)))
    end
  end)

  it("says so when the game lacks that library", function()
    local configure = "cmake -G Ninja -S %s -B lacking -DCMAKE_PREFIX_PATH=$PWD/prefix -DADAPTERS=sdl2 %s"
    local output, status = try(configure:format(GAME, "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON"))
    h.contains(output, "The component sdl2 needs that library")
    assert.equal(1, status)
  end)

  it("links by pkg-config", function()
    for _, name in ipairs { "glfw", "sdl2" } do
      local flags = "$(PKG_CONFIG_PATH=$(echo prefix/lib*/pkgconfig) pkg-config --cflags --libs lunette-%s)"
      run(("cc -std=c99 -DWITH_%s %s/game.c -o by_pkg_config %s"):format(name, GAME, flags:format(name)))
      assert.equal("123x45\n", run("LD_LIBRARY_PATH=prefix/lib ./by_pkg_config"))
    end
  end)
end)
