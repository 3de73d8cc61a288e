local ui = require("lunette")
local h = require("spec.support.helpers")
local png = require("tools.art.png")

describe("reloading", function()
  local f = h.fixture { width = 400, height = 400, watch = true, quiet = true }

  local function write(name, text) return f.folder:write("game/" .. name, text) end
  local function load(text)
    write("init.lua", "local ui = require('lunette') " .. text)
    return assert(f.screen:load_mod(f.folder.path .. "/game"))
  end
  local function run_until(done)
    for _ = 1, 1000 do
      if done() then
        return
      end
      require("system").sleep(0.005)
      f.screen:step()
    end
    error("the change never showed", 2)
  end
  local function square(color)
    return png.encode(2, 2, function() return color end)
  end
  local function font(name) return h.read("/usr/share/fonts/truetype/dejavu/" .. name .. ".ttf") end

  it("notices a new file of translations, and a new folder for them", function()
    load("ui.push { view = function() return ui.column { ui.text(ui.tr('hello')), ui.text(ui.tr('bye')) } end }")
    write("locale/first.csv", "key,en\nhello,Well met\n")
    run_until(function() return f.screen:find { text = "Well met" } end)
    write("locale/second.csv", "key,en\nbye,Farewell\n")
    run_until(function() return f.screen:find { text = "Farewell" } end)
    assert.shows(f.screen, "Well met")
  end)

  describe("follows a save, survives a broken one under a notice, and keeps the state:", function()
    for name, versions in pairs {
      ["word.lua"] = { "return 'one'", "return 'two'", "\nreturn = 1", "word.lua:2" },
      ["card.json"] = {
        '{ "type": "text", "text": "a" }',
        '{ "type": "text", "text": "b" }',
        '{\n"type" }',
        "card.json:2",
      },
      ["theme.json"] = { '{ "ink": "#f00" }', '{ "ink": "#0f0" }', '{\n\n"ink" }', "theme.json:3" },
      ["locale/en.json"] = { '{ "hello": "Hi" }', '{ "hello": "Ho" }', '{\n"hello" }', "en.json:2" },
      ["icon.png"] = { square(0xff0000ff), square(0x0000ffff), square(255):sub(1, 40), "icon.png" },
      ["face.ttf"] = { font("DejaVuSans"), font("DejaVuSans-Bold"), "no font", "face.ttf" },
    } do
      before_each(function() write(name, versions[1]) end)

      it(name, function()
        load([[ui.theme("theme.json") local word = require("word")
          ui.push { name = "main", state = { gold = 1 }, view = function() return ui.column { color = "$ink", top = 120,
            ui.text(word), ui.load_view("card.json"), ui.text(ui.tr("hello")),
            ui.text { text = "Face", font = "face.ttf" },
            ui.image { src = "icon.png", width = 9, height = 9 } } end }]])
        ui.top().state.gold = 7
        local first = f.screen:pixels()
        assert(os.rename(f.folder:write("saving", versions[2]), f.folder.path .. "/game/" .. name))
        run_until(function() return f.screen:pixels() ~= first end)
        local below_notice = 4 * 400 * 200
        local second = f.screen:pixels():sub(below_notice)

        write(name, versions[3])
        run_until(function() return f.screen:find("reload_notice") end)
        h.contains(h.texts(f.screen:find("reload_notice")), versions[4])
        h.contains(table.concat(f.screen:errors()), versions[4])
        assert.is_true(f.screen:pixels():sub(below_notice) == second)

        write(name, versions[1])
        run_until(function() return f.screen:pixels() == first end)
        assert.equal(7, ui.top().state.gold)
      end)
    end
  end)

  it("waits for the second of two writes, even if the first half is a whole script", function()
    local head, tail =
      "local word = 'two' ", "ui.push { name = 'main', state = { n = 0 }, view = function() return ui.text(word) end }"
    load("local word = 'one' " .. tail)
    ui.top().state.n = 7
    local tries = 0
    f.screen:host("tried", function() tries = tries + 1 end)
    local file <close> = assert(io.open(f.folder.path .. "/game/init.lua", "w"))
    file:write("local ui = require('lunette') ui.host.tried() ", head):flush()
    run_until(function() return tries > 0 end)
    file:write(tail):flush()
    run_until(function() return ui.top().root.text == "two" end)
    assert.equal(7, ui.top().state.n)
  end)

  it("closes the screen while a notice is up", function()
    load("")
    write("init.lua", "(")
    run_until(function() return f.screen:find("reload_notice") end)
    h.reported(f.screen, "init.lua:1")
  end)

  it("does not watch unless it is asked to", function()
    local quiet = require("lunette.testing").screen {}
    finally(function() quiet:close() end)
    assert(quiet:load_mod(write("init.lua", "")))
    load("")
    write("init.lua", "local changed")
    run_until(function()
      quiet:step()
      return f.screen:stats().reloads > 0
    end)
    assert.equal(0, quiet:stats().reloads)
  end)

  it("a hundred times leaves one of each thing that the mod adds", function()
    local calls = {}
    f.screen:host("note", function(what) calls[what] = (calls[what] or 0) + 1 end)
    f.screen:set("gold", 0)
    ui.push { name = "pause", view = function() return ui.column { name = "panel" } end }
    local script = [[local function note(what) return function() ui.host.note(what) end end
      ui.on("ping", note "listener")
      ui.after(1, note "timer")
      ui.effect(function() return ui.data.gold > 0 and ui.host.note("observer") end)
      ui.action("map", { keys = "m", on_press = note "hotkey" })
      ui.extend("spec:pause", function(root)
        root:add(ui.button { name = "ok", on_click = note "patch" })
          :animate { width = 90, duration = 1, on_end = note "tween" }
      end)]]
    local mod = load(script)
    local first = f.screen:stats()
    for count = 1, 100 do
      write("init.lua", count == 100 and "\n(" or "local ui = require('lunette') " .. script)
      local reloaded, message = mod:reload()
      assert(count < 100 and reloaded or message:find("game/init.lua:2:", 1, true))
    end
    local last = f.screen:stats()
    assert.same({ first.views, first.bindings }, { last.views, last.bindings })
    f.screen:emit("ping")
    f.screen:set("gold", 1)
    f.screen:press("m")
    f.screen:click("ok")
    for _ = 1, 3 do
      f.screen:step(0.5)
    end
    assert.same({ listener = 1, timer = 1, observer = 1, hotkey = 1, patch = 1, tween = 1 }, calls)
  end)

  it("lets a finaliser that runs as the old state closes reach nothing that has gone", function()
    write("init.lua", [[local ui = require("lunette")
      local view, state, list = ui.text("Hi"), ui.state(1), ui.observable { 1 }
      ui.push { name = "main", view = function() return ui.view {} end }
      KEPT = setmetatable({}, { __gc = function()
        local file <close> = io.open(FOLDER .. "/finalised", "a")
        for _, use in ipairs { function() view.text = "x" end, function() state:set(2) end,
          function() return list[1] end, function() return ui.view {} end } do
          file:write(tostring(pcall(use)), " ")
        end
      end })]] .. ("FOLDER = %q"):format(f.folder.path))
    assert(assert(f.screen:load_mod(f.folder.path .. "/game", { trusted = true })):reload())
    f.screen:close()
    assert.equal(("false "):rep(8), h.read(f.folder.path .. "/finalised"))
  end)

  it("keeps an overlay's state and what was typed in it", function()
    local mod = load([[ui.overlay { name = "chat", state = { sent = 0 }, view = function(self)
      return ui.column { width = 200, ui.text { name = "sent", text = ui.bind(self.state, "sent") },
        ui.edit { name = "line", on_submit = function() self.state.sent = self.state.sent + 1 end } } end }]])
    f.screen:click(f.screen:find("line"))
    f.screen:type("a")
    f.screen:press("enter")
    assert(mod:reload())
    f.screen:type("b")
    assert.same({ "1", "ab" }, { f.screen:find("sent").text, f.screen:find("line").text })
  end)

  it("keeps text, selection, focus and scrolling through all that rebuilds or moves them", function()
    write("locale/en.json", '{ "title": "Notes" }')
    write("locale/de.json", '{ "title": "Notizen" }')
    local mod = load([[ui.push { name = "main", view = function() return ui.column { width = "50%", height = "50%",
      ui.text(ui.tr("title")), ui.edit { name = "note", text = "" },
      ui.scroll { name = "log", grow = 1, basis = 0, ui.view { height = 400 } } } end }]])
    f.screen:find("log").scroll_y = 120
    f.screen:type("abc")
    h.press(f.screen, "left shift+left")
    for _, step in ipairs {
      function() f.screen:resize(500, 300) end,
      function()
        f.screen:resize(0, 0)
        f.screen:advance(100 / 60)
        f.screen:resize(400, 400)
      end,
      function() f.screen:configure { ui_scale = 1.5 } end,
      function() f.screen:set_language("de") end,
      function() ui.theme("light") end,
      function() assert(mod:reload()) end,
    } do
      step()
      f.screen:step()
      local note = f.screen:focused()
      assert.same({ "abc", { 2, 1 }, 120 }, { note.text, note.selection, f.screen:find("log").scroll_y })
    end
    f.screen:resize(400, 1200)
    assert.is_true(f.screen:find("log").scroll_y < 120)
    f.screen:focused().text = ""
    assert.equal("", f.screen:find("note").text)
  end)

  it(
    "leaves one of each listener, timer, observer, tween, hotkey and edit, and the counts, after 1,000 times",
    function()
      local text = [[local count, glow = ui.host.count, ui.state(0)
      ui.on("ping", function() count("listener") end)
      ui.every(1, function() count("timer") end)
      ui.effect(function() if ui.data.hp then count("observer") end end)
      ui.animate(glow, { value = 1, on_end = function() count("tween") end })
      ui.action("map", { keys = "m", on_press = function() count("hotkey") end })
      ui.extend("spec:pause", function(root)
        root:add(ui.button { text = "Mine", on_click = function() count("edit") end }) end)
      ui.overlay { name = "hud", view = function() return ui.text { text = glow } end }
      ui.publish { glow = glow }]]
      local calls = {}
      f.screen:host("count", function(what) calls[what] = (calls[what] or 0) + 1 end)
      ui.push { name = "pause", view = function() return ui.column { ui.button "Resume" } end }
      local mod = load(text)
      local function counts()
        local stats = f.screen:stats()
        return { stats.views, stats.bindings, stats.heap_bytes, stats.texture_bytes }
      end
      local first, settled = counts(), nil
      for i = 1, 1000 do
        if i == 500 then
          write("init.lua", "\n(")
          h.contains(select(2, mod:reload()), "game/init.lua:2:")
          write("init.lua", "local ui = require('lunette') " .. text)
        end
        assert(mod:reload())
        settled = i == 200 and counts() or settled
      end
      assert.same({ first[1], first[2] }, { table.unpack(counts(), 1, 2) })
      assert.same(settled, counts())
      f.screen:emit("ping")
      f.screen:set("hp", 1)
      f.screen:click(f.screen:find { text = "Mine" })
      ui.pop()
      f.screen:press("m")
      f.screen:advance(1)
      assert.same({ listener = 1, timer = 1, observer = 1, tween = 1, hotkey = 1, edit = 1 }, calls)
    end
  )
end)
