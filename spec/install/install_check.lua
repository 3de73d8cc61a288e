-- Lunette as games get it. tools/test runs this once, after the specs of the release build, which it installs.
local h = require("spec.support.helpers")

local GAME = h.quote(h.root .. "/spec/install")
local TWICE = "42 gold\n42 gold\n"

local folder

local function try(command)
  local environment = "export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig XDG_DATA_HOME=$PWD/saves"
  return h.shell(("cd %s && %s && %s"):format(h.quote(folder.path), environment, command))
end

local function run(command)
  local output, status = try(command)
  assert(status == 0, command .. "\n" .. output:sub(-4000))
  return output
end

local function fails(command, ...)
  local output, status = try(command)
  h.contains(output, ...)
  assert.equal(1, status)
end

local function configure(source, name, options)
  return ("cmake -G Ninja -S %s -B %s -DCMAKE_BUILD_TYPE=None -DCMAKE_PREFIX_PATH=$PWD/prefix %s"):format(
    source, name, options or "")
end

local function build(source, name, options) run(configure(source, name, options) .. " && cmake --build " .. name) end
local function flags(modules) return ("$(pkg-config --cflags --libs %s)"):format(modules) end
local function play(program) return run("LD_LIBRARY_PATH=prefix/lib " .. program) end
local function plays(program) assert.equal("42 gold\n", play(program)) end

local function links_own(build_folder, target, library)
  local link = run(("ninja -C %s -t commands %s | tail -n 1"):format(build_folder, target))
  h.contains(link, "own_" .. library .. ".so")
  assert.is_nil(link:find("/lib" .. library .. ".", 1, true) or link:find("-l" .. library, 1, true), link)
end

describe("a game, with an installed Lunette that has been moved,", function()
  setup(function()
    folder = h.folder()
    run(("cmake --install %s --prefix first && mv first prefix"):format(h.quote(h.build)))
  end)
  teardown(function() folder:remove() end)

  it("builds in C and C++ by find_package, against each library", function()
    build(GAME, "found")
    for _, name in ipairs { "c_host", "cpp_host", "static_host", "shared_host", "specs" } do
      assert.equal("42 gold\n", run("found/" .. name))
    end
    assert.equal(TWICE, run("found/shared_lua"))
    h.contains(run("readelf -d found/shared_host"), "liblunette.so")
    assert.is_nil(run("readelf -d found/static_host"):find("liblu"))
    assert.is_nil(h.read(folder.path .. "/found/build.ninja"):lower():find("libglfw", 1, true))
    assert.is_nil(h.read(folder.path .. "/found/build.ninja"):find("libzip", 1, true))
  end)

  it("needs no other package for the shared library", function()
    folder:write("lean/CMakeLists.txt", ([[
      cmake_minimum_required(VERSION 3.22)
      project(game C)
      find_package(lunette REQUIRED COMPONENTS shared)
      add_executable(host %s/spec/install/host.c)
      target_link_libraries(host lunette::shared)
    ]]):format(h.root))
    build("lean", "lean_build", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
    plays("lean_build/host")
  end)

  for _, compiler in ipairs { "gcc -std=c99", "clang -std=c99", "g++ -std=c++11 -x c++" } do
    it("links each library by pkg-config with " .. compiler, function()
      run(("%s -c %s/host.c -Iprefix/include"):format(compiler, GAME))
      for _, module in ipairs { "lunette-static", "lunette-shared", "lunette-game-lua", "lunette-testing" } do
        run(("%s host.o -o host %s"):format(compiler:match("%S+"), flags(module)))
        plays("./host")
      end
    end)
  end

  it("gets machine code, and no compiler's bytecode", function()
    local sections = run("readelf -SW prefix/lib/*.a")
    h.contains(sections, "liblunette.a", "liblunette_game_lua.a", " .text ")
    assert.is_nil(sections:find(".gnu.lto_", 1, true))
  end)

  it("sees all of the public API, and no other name", function()
    for _, listing in ipairs { "-D prefix/lib/liblunette.so", "-g prefix/lib/liblunette.a" } do
      local names = "\n" .. run("nm --defined-only --format=just-symbols " .. listing)
      for name in run("cat $(ls prefix/include/lunette/*.h | grep -vE '/(glfw|sdl|testing).h')")
        :gmatch("\nLUN_API [^(]-([%w_]+)%(") do
        local count
        names, count = names:gsub("\n" .. name .. "\n", "\n")
        assert(count == 1, name .. " is declared, but not there")
      end
      assert.equal("\n", names)
    end
  end)

  for module, lua in pairs {
    luajit = { name = "LuaJIT", library = "libluajit-5.1" },
    ["lua5.1"] = { name = "Lua 5.1", library = "liblua5.1" },
    ["lua5.3"] = { name = "Lua 5.3", library = "liblua5.3" },
  } do
    describe("and its own " .. lua.name .. ",", function()
      setup(function() run(("cc -c %s/own_lua.c -Iprefix/include $(pkg-config --cflags %s)"):format(GAME, module)) end)

      it("runs whichever is static or shared, and whichever is linked first", function()
        for _, kind in ipairs { ".a", ".so" } do
          for _, lunette in ipairs { flags("lunette-static"), flags("lunette-shared") } do
            local own = "-l:" .. lua.library .. kind
            for _, order in ipairs { own .. " " .. lunette, lunette .. " " .. own } do
              -- A game that loads C modules exports its Lua, which could take the place of a library's.
              run(("cc own_lua.o -o own_lua -rdynamic %s -lm -ldl"):format(order))
              assert.equal(("Lua 5.4 calls %s\n"):format(lua.name), play("./own_lua"), order)
            end
          end
        end
      end)

      it("is told that it cannot share that Lua", function()
        run(("cc own_lua.o -o own_lua -l:%s.so %s"):format(lua.library, flags("lunette-game-lua")))
        fails("./own_lua", "the game's Lua, which is not 5.4", "lunette::static")
      end)

      it("is told so when it builds Lunette on that Lua", function()
        local compile = "cd %s && cc -fsyntax-only -Wfatal-errors -Iinclude -Icore -Ibindings bindings/lua/sandbox.c"
          .. " $(pkg-config --cflags %s harfbuzz)"
        fails(compile:format(h.quote(h.root), module), "Lunette needs Lua 5.4.4 or a later 5.4")
      end)
    end)
  end

  it("shares its Lua 5.4 with lunette-game-lua, and is sent there by the other libraries", function()
    local function share(modules)
      run(("cc %s/shared_lua.c -o shared_lua %s"):format(GAME, flags(modules)))
      return play("./shared_lua")
    end
    assert.equal(TWICE, share("lunette-game-lua"))
    for _, module in ipairs { "lunette-static", "lunette-shared" } do
      assert.matches(
        "^unsupported: lun_open_lua .*lunette::game_lua.*\nunsupported: prepared: `prepare` .*lunette::game_lua",
        share(module .. " lua5.4"))
    end
  end)

  it("links its own FreeType, HarfBuzz and Lua in place of the system's", function()
    run(configure(GAME, "own", "-DOWN_TEXT=ON -DOWN_LUA=ON") .. " && ninja -C own shared_lua")
    for _, library in ipairs { "freetype", "harfbuzz", "lua5.4" } do
      links_own("own", "shared_lua", library)
    end
    assert.equal(TWICE, run("own/shared_lua"))
  end)

  it("is told the least versions of FreeType and HarfBuzz", function()
    folder:write("old/freetype2.pc", "Name: FreeType\nDescription: 2.9.1\nVersion: 22.1.16\n")
    folder:write("old/harfbuzz.pc", "Name: HarfBuzz\nDescription:\nVersion: 3.4.0\n")
    fails("PKG_CONFIG_PATH=$PWD/old " .. configure(GAME, "too_old"), "23.0.17", "4.0.0")

    folder:write("old/ft2build.h", "#define FT_FREETYPE_H <hb.h>\n#define FREETYPE_MAJOR 2\n#define FREETYPE_MINOR 9\n")
    folder:write("old/hb.h", "#define HB_VERSION_ATLEAST(major, minor, micro) (major <= 3)\n")
    local compile = "cc -fsyntax-only -fno-diagnostics-show-caret -Iold " .. h.quote(h.root .. "/core/text/versions.c")
    fails(compile, "FreeType 2.10 or later", "HarfBuzz 4.0 or later")
  end)

  describe("follows the page on hosting", function()
    setup(function()
      folder:write("ui/game/init.lua", [[
        local ui = require("lunette")
        ui.overlay { view = function()
          return ui.view { position = "absolute", left = 0, top = 0, width = ui.bind("player.health"), height = 8,
            background = "#f00" }
        end }
        ui.menu { name = "pause", view = function(self)
          return ui.button { text = "Heal", on_click = function()
            assert(ui.host.heal() == 100)
            self:close()
          end }
        end }
      ]])
      folder:write("mods/dot/init.lua", [[
        local ui = require("lunette")
        ui.overlay { view = function()
          return ui.view { position = "absolute", right = 0, bottom = 0, width = 8, height = 8, background = "#0f0" }
        end }
      ]])
    end)

    for version, page in pairs { today = "docs/hosting.md", ["0.1.0"] = "spec/install/hosting-0.1.0.txt" } do
      it("of " .. version, function()
        folder:write("manual/hud.c", (h.read(page):match("```c\n(.-)```")))
        local game = h.quote(h.build .. "/spec/c/libmanual_game.a")
        run(("cc -std=c99 -Wall -Werror manual/hud.c %s -o hud %s -lvulkan"):format(game, flags("lunette")))
        assert.equal("", run("./hud"))
      end)
    end

    it("from Python, as the page on the C API does", function()
      folder:write("shot.py", (h.read("docs/c-api.md"):match("```python\n(.-)```")))
      assert.equal("", play("python3 shot.py"))
      local width, height = (">I4I4"):unpack(h.read(folder.path .. "/shot.png"), 17)
      assert.same({ 640, 360 }, { width, height })
    end)

    it("of 0.1.0, in its lines for CMake and for a window", function()
      folder:write("old_game/window.c", [[
        #include <lunette/window.h>
        int main(void) { return lun_window_open(NULL, "Game", NULL) != NULL || lun_create(NULL, NULL) == NULL; }
      ]])
      folder:write("old_game/CMakeLists.txt", ([[
        cmake_minimum_required(VERSION 3.22)
        project(game C)
        find_package(lunette)
        add_executable(host %s/spec/install/host.c)
        target_link_libraries(host lunette::lunette)
        find_package(lunette COMPONENTS window)
        add_executable(window window.c)
        target_link_libraries(window lunette::window)
      ]]):format(h.root))
      build("old_game", "old_build")
      plays("old_build/host")
      run("old_build/window")
      run(("cc old_game/window.c -o window %s && ./window"):format(flags("lunette-window")))
    end)
  end)
end)

-- This is the only other build of the library, so these share it.
describe("a game that takes Lunette by FetchContent, with its own FreeType and HarfBuzz,", function()
  local function is_free_of_races(command)
    assert.equal("", run("TSAN_OPTIONS=suppressions=checkout/spec/install/races.supp " .. command))
  end

  setup(function()
    folder = h.folder()
    run(("mkdir checkout && tar -C %s --exclude=./build --exclude=./.git -c . | tar -C checkout -x"):format(
      h.quote(h.root)))
    run("cd checkout && git init -qb main && git add ."
      .. " && git -c user.name=test -c user.email=test@invalid commit -qm All")
    build(GAME, "game", "-DREPOSITORY=file://$PWD/checkout -DOWN_TEXT=ON -DLUNETTE_OPENGL=ON"
      .. " -DCMAKE_C_FLAGS=-fsanitize=thread -DCMAKE_CXX_FLAGS=-fsanitize=thread")
  end)
  teardown(function() folder:remove() end)

  it("links those, and no GLFW", function()
    for _, name in ipairs { "c_host", "cpp_host", "specs" } do
      plays("game/" .. name)
    end
    assert.equal(TWICE, run("game/shared_lua"))
    links_own("game", "c_host", "freetype")
    links_own("game", "c_host", "harfbuzz")
    assert.is_nil(h.read(folder.path .. "/game/build.ninja"):lower():find("libglfw", 1, true))
  end)

  it("runs instances on two threads, under ThreadSanitizer", function()
    is_free_of_races("game/threads checkout/demos/camp checkout/demos/languages checkout/demos/controls")
  end)

  it("reads frames on a render thread, and draws them with Vulkan and OpenGL, under ThreadSanitizer", function()
    is_free_of_races("game/render_thread")
    -- Mesa's own threads meet through atomic instructions, which ThreadSanitizer cannot see, so it gets none.
    is_free_of_races("LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true game/threaded_renderers")
  end)

  -- No file is compiled differently for these two, so they only link.
  it("can install it with no window, and with the shared library as the usual one", function()
    run("cmake game -DLUNETTE_INSTALL=ON -DBUILD_SHARED_LIBS=ON -DCMAKE_INSTALL_LIBDIR=lib && ninja -C game")
    run("cmake --install game --prefix prefix")
    run(("cc -fsanitize=thread %s/host.c -o host %s"):format(GAME, flags("lunette")))
    h.contains(run("readelf -d host"), "liblunette.so")
    plays("./host")
  end)

  it("can give it its own Lua too", function()
    run("cmake game -DOWN_LUA=ON -DBUILD_SHARED_LIBS=ON && ninja -C game c_host shared_lua")
    links_own("game", "c_host", "lua5.4")
    h.contains(run("readelf -d game/c_host"), "liblunette_game_lua.so")
    plays("game/c_host")
    assert.equal(TWICE, run("game/shared_lua"))
  end)
end)
