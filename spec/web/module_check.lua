-- The core as WebAssembly: what it fetches, and that no script can hang or break it.
local game = require("spec.web.support.game")
local h = require("spec.support.helpers")

local TOO_DEEP = "call each other too deeply"

describe("the module", function()
  local f = game()

  describe("fetches", function()
    -- It prints the text's width whenever that changes.
    local function showing(text, language)
      return ([[
        ui.set_language(%q)
        ui.overlay { view = function()
          local function report(event) print(("%%.0f"):format(event.width)) end
          return ui.row { ui.text { %q, font_size = 100, on_resize = report } }
        end }
      ]]):format(language or "en", text)
    end

    it("nothing for the scripts of the built-in font, nor for their common languages", function()
      f.play(showing("Größe Размер", "ru") .. [[print(ui.compare("я", "Ё"))]])
      assert.equal("1", f.printed()[1])
      assert.same({}, f.fetched())
    end)

    it("only the part of a font that a text needs, in the language's forms, and lays the text out anew", function()
      f.play(showing("直角", "zh"))
      f.await("200")
      assert.same({ "fonts/cjk-zh-Hans-Regular.otf", "fonts/index.txt" }, f.fetched())
    end)

    it("an emoji in colour", function()
      f.play(showing("🟥"))
      f.browser:wait("return lines.length === 2")
      local red, green = table.unpack(f.color_at(60, 60))
      assert.is_true(red > 200 and green < 100)
      assert.same({ "fonts/emoji-1f7c0.ttf", "fonts/index.txt" }, f.fetched())
    end)

    it("the next best font when one cannot be had", function()
      f.browser:devtools("Network.enable")
      f.browser:devtools("Network.setBlockedURLs", { urls = { "*cjk-ja*" } })
      finally(function() f.browser:devtools("Network.setBlockedURLs", { urls = {} }) end)
      f.play(showing("直角", "ja"))
      h.contains(f.await("cannot fetch"), "lunette-data/fonts/cjk-ja-Regular.otf")
      f.browser:wait("return lines.includes('200')")
      f.browser:errors()
    end)

    it("a language's rules before it first sorts or breaks by them", function()
      f.play([[
        ui.set_language("lt")
        print(ui.compare("y", "k")) -- Lithuanian has y right after i
        ui.set_language("zh")
        print(ui.compare("啊", "中")) -- by their sounds, a and zhong
        ui.set_language("en")
        print(ui.compare("y", "k"), ui.compare("啊", "中"))
      ]])
      assert.same({ "-1", "-1", "1\t1" }, f.printed())
      h.contains(table.concat(f.fetched(), " "), "coll/lt.res", "coll/zh.res")
    end)
  end)

  describe("stops", function()
    -- Each script runs when a key is pressed. Another key then shows that the module still works.
    local SCRIPTS = {
      ["an endless loop"] = { "while true do pcall(function() while true do end end) end", "was stopped" },
      ["a table that is its own __call"] = { "local t = {} setmetatable(t, { __call = t })()", "__call" },
      ["a script that takes all memory"] = { "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e6 + i) end", "mod" },
      ["recursion through pcall"] = { "local function f() error(select(2, pcall(f)), 0) end f()", TOO_DEEP },
      ["recursion through gsub"] = { "local function f() string.gsub('a', 'a', f) end f()", TOO_DEEP },
      ["recursion through a metamethod"] = {
        "print(setmetatable({}, { __index = function(t, k) return t[k + 1] + 1 end })[1])",
        TOO_DEEP,
      },
      ["recursion through coroutines"] = { "local function f() coroutine.wrap(f)() end f()", TOO_DEEP },
      ["recursion through computed values and coroutines in turn"] = {
        [[
          local link = setmetatable({}, {})
          local function descend() return link[180] end
          local function begin() return ui.computed(function() return coroutine.wrap(descend)() end):get() end
          getmetatable(link).__index = function(_, left) return left > 0 and link[left - 1] or begin() end
          begin()
        ]],
        TOO_DEEP,
      },
      ["a tree of views that is too deep"] = {
        [[
          local view = ui.view {}
          for _ = 1, 300 do view = ui.view { view } end
          ui.push(ui.menu { view = function() return view end })
        ]],
        "256 deep",
      },
    }

    for name, script in pairs(SCRIPTS) do
      it(name, function()
        f.play(([[
          ui.action("break", { keys = { "b" }, on_press = function() %s end })
          ui.action("check", { keys = { "c" }, on_press = function() print("still here") end })
        ]]):format(script[1]))
        f.browser:press("b")
        h.contains(f.await("error: "), script[2])
        f.browser:press("c")
        f.await("still here")
      end)
    end
  end)

  it("takes no position in a string for a smaller one", function()
    f.play([[print(("abc"):find("a", (1 << 32) + 1), ("abc"):match(".", (1 << 32) + 2))]])
    assert.same({ "nil\tnil" }, f.printed())
  end)
end)
