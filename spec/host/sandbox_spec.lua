local h = require("spec.support.helpers")

describe("the sandbox", function()
  local f = h.fixture { quiet = true }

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
    local escaped = bytecode:gsub(".", function(byte) return "\\" .. byte:byte() end)
    h.contains(failure(("assert(load('%s', 'x', 'b'))"):format(escaped)), "binary chunk")
    h.contains(failure("setmetatable({}, { __gc = print })"), "mod/init.lua:1:", "__gc")
  end)

  it("collects the garbage of mods that are alike in different frames", function()
    local text = [[local ui = require("lunette")
      local kept, frame, last_size = {}, 0, 0
      for n = 1, 10000 do kept[n] = { n } end
      ui.on("frame", function()
        frame = frame + 1
        for n = 1, 200 do kept[n] = { n } end
        local size = collectgarbage("count")
        if size < last_size and frame < 1000 then
          ui.emit("swept", frame)
          frame = 1000
        end
        last_size = size
      end)]]
    local frames = {}
    require("lunette").on("swept", function(frame) frames[#frames + 1] = frame end)
    for i = 1, 4 do
      assert(f.screen:load_mod(f.folder:write(("copy%d/init.lua"):format(i), text)))
    end
    for _ = 1, 150 do
      f.screen:step()
    end
    assert.equal(4, #frames)
    for i = 2, #frames do
      assert.is_true(frames[i] > frames[i - 1])
    end
  end)

  it("keeps paths inside the mod's folder", function()
    local secret = f.folder:write("secret.lua", "return 1")
    f.folder:write("mod/init.lua", "")
    f.folder:link("mod/link.lua", "secret.lua")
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

  it("keeps every call that takes a path inside the mod's folder", function()
    local ui = "local ui = require('lunette') "
    local pixel = require("tools.art.png").encode(1, 1, function() return 255 end)
    local targets = {
      ["secret.png"] = pixel,
      ["secret.json"] = '{ "type": "text", "text": "secret" }',
      ["secret.ttf"] = h.read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
    }
    f.folder:write("mod/init.lua", "")
    f.folder:link("mod/door", ".")
    for name, content in pairs(targets) do
      f.folder:write(name, content)
      f.folder:link("mod/link_" .. name, name)
    end
    for _, way in ipairs { "../", "..\\", "a/../../", f.folder.path .. "/", "link_", "door/", "DOOR\\", "mod:../" } do
      local frames = '{ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } }, "meta": { "image": %q } }'
      f.folder:write("mod/atlas.json", frames:format(way .. "secret.png"))
      for _, call in ipairs {
        "ui.image(way .. 'secret.png')",
        "ui.image(way .. 'secret.json#a')",
        "ui.image('atlas.json#a')",
        "ui.load_view(way .. 'secret.json')",
        "ui.font('mine', { way .. 'secret.ttf' })",
        "ui.push { view = function() return ui.text { text = 'a', font = way .. 'secret.ttf' } end }",
      } do
        local text = ("%s local way = %q %s"):format(ui, way, call)
        local said = (failure(text) or "") .. table.concat(f.screen:errors())
        -- An atlas's image with an absolute path is looked for beside the atlas.
        local is_looked_for = way == "mod:../" or way == f.folder.path .. "/" and call:find("atlas")
        h.contains(said, is_looked_for and "no such file" or "outside the mod's folder")
      end
    end
    assert.is_nil(failure(ui .. "ui.image 'link_secret.png' ui.load_view '../secret.json'", { trusted = true }))
  end)

  it("keeps its saves inside its own part of the storage", function()
    local screen = require("lunette.testing").screen { storage = f.folder.path .. "/saves" }
    finally(function() screen:close() end)
    assert(screen:load_mod(f.folder:write(
      "mod.lua",
      [[local ui = require("lunette")
      local note = ui.model("Note", { ui.field.integer("n") }) {}
      for _, name in ipairs { "../out", "..\\out", "/out", ".." } do assert(ui.save(name, note)) end]]
    )))
    local files = h.files(f.folder.path .. "/saves")
    assert.equal(4, #files)
    for _, file in ipairs(files) do
      assert.equal("mod", file:match("^(.*)/"))
    end
  end)

  describe("stops a runaway, names its mod, and goes on:", function()
    local runaways = require("pl.tablex").union(require("spec.support.runaways"), require("spec.support.api_runaways"))
    for name, text in pairs(runaways) do
      it(name, function()
        local ui, clicks = require("lunette"), 0
        local own =
          f.screen:mount(ui.button { text = "Own", top = 100, on_click = function() clicks = clicks + 1 end })
        local source = ([[local ui = require("lunette")
          ui.effect(function() if ui.data.go then %s end end)]]):format(text)
        local mod = assert(
          f.screen:load_mod(
            f.folder:write("hostile/init.lua", source),
            { time_limit = 0.03, core_limit = 64 << 20, view_limit = 20000 }
          )
        )
        f.screen:set("go", true)
        f.screen:advance(0.1)
        h.contains(table.concat(f.screen:errors()), "hostile")
        ui.close_all()
        f.screen:click(own)
        assert.equal(1, clicks)
        mod:unload()
        f.screen:errors()
        assert.equal(2, f.screen:stats().views)
      end)
    end
  end)

  it(
    "says where a script was when its time ran out",
    function()
      h.contains(
        failure("local a\nwhile true do end", { time_limit = 0.02 }),
        "mod/init.lua:2:",
        "20 ms",
        "was stopped"
      )
    end
  )

  it("names the mod, even in an error that blames another", function()
    h.contains(failure("load('error(1)', '@game/init.lua')()"), "mod")
    h.contains(failure("error('game/init.lua:1: not me', 0)"), "mod")
  end)

  it("halts a mod that runs away in every frame, until it is reloaded", function()
    local text = "require('lunette').push { items = {}, on_update = function() %s end }"
    local mod = assert(
      f.screen:load_mod(f.folder:write("mod/init.lua", text:format("while true do end")), { time_limit = 0.01 })
    )
    f.screen:advance(1)
    local errors = f.screen:errors()
    assert.equal(0, f.screen:stats().menus)
    h.contains(errors[1], "was stopped")
    h.contains(errors[#errors], "mod: the mod ran out of time 5 times", "halted")
    f.folder:write("mod/init.lua", text:format(""))
    assert(mod:reload())
    assert.equal(1, f.screen:stats().menus)
  end)

  it("caps its memory", function()
    local greedy = "local all = {} for i = 1, 1e9 do all[i] = {} end"
    h.contains(failure(greedy, { memory_limit = 1 << 20, time_limit = 60 }), "mod", "out of memory")
  end)

  it("caps its decoded images, and counts only those in use", function()
    local png = require("tools.art.png").encode(128, 128, function() return 255 end)
    for i = 1, 3 do
      f.folder:write(("mod/%d.png"):format(i), png)
    end
    local options = { texture_limit = 150000 }
    assert.is_nil(
      failure("local image = require('lunette').image {} for i = 1, 3 do image.src = i .. '.png' end", options)
    )
    assert.same({}, f.screen:errors())
    assert.is_nil(failure("for i = 1, 3 do require('lunette').image(i .. '.png') end", options))
    h.reported(f.screen, "3.png", "'mod'", "images may take at most")
  end)

  it("caps its fonts, which leaves room for those of others", function()
    f.folder:write("mod/a.ttf", h.read("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"))
    local register = "for i = %d, %d do require('lunette').font('F', { { 'a.ttf', weight = 1 + i / 4 } }) end"
    h.contains(failure(register:format(1, 2000), { time_limit = 10 }), "mod/init.lua:1:", "at most 128 faces")
    assert.is_nil(failure(register:format(2001, 2010), { time_limit = 10 }))
  end)

  it("caps its views, also those that a list makes for it", function()
    local options = { view_limit = 100 }
    assert.is_nil(failure("for i = 1, 1000 do require('lunette').view {}:destroy() end", options))
    h.contains(failure("for i = 1, 101 do require('lunette').view {} end", options), "mod/init.lua:1:", "100 views")
    assert(
      f.screen:load_mod(
        f.folder:write(
          "lister.lua",
          [[local ui = require("lunette")
      ui.push { view = function() return ui.list { source = ui.bind("rows"), template = { type = "view" } } end }]]
        ),
        options
      )
    )
    f.screen:set("rows", { ("x"):rep(200):byte(1, -1) })
    f.screen:step()
    h.contains(f.screen:errors()[1], "'lister'", "100 views")
    assert.equal(100, f.screen:stats().views)
  end)

  it("caps what else it makes the core hold, and leaves room for the other mods", function()
    local options = { core_limit = 2 << 20, time_limit = 60 }
    local text = [[local ui = require("lunette") local hoard = ui.observable {}
      ui.effect(function() if ui.data.go then for i = 1, 1e9 do ui.insert(hoard, ("x"):rep(1000) .. i) end end end)]]
    assert(f.screen:load_mod(f.folder:write("hoarder.lua", text), options))
    assert(
      f.screen:load_mod(
        f.folder:write(
          "modest.lua",
          [[local ui = require("lunette")
      ui.push { items = {},
        on_update = function() ui.view { data = ("y"):rep(100000) .. os.clock() }:destroy() end }]]
        ),
        options
      )
    )
    f.screen:set("go", true)
    f.screen:advance(1)
    h.reported(f.screen, "hoarder", "at most 2 MB")
  end)

  it("caps its saves, counting those of an earlier game", function()
    local text = [[local ui = require("lunette")
      local note = ui.model("Note", { ui.field.string("text") }) { text = ("x"):rep(40000) }
      assert(ui.save("%s", note)) assert(ui.save("%s", note))]]
    local function play(first, second)
      local screen = require("lunette.testing").screen { storage = f.folder.path .. "/saves" }
      local _, message =
        screen:load_mod(f.folder:write("mod.lua", text:format(first, second)), { storage_limit = 100000 })
      screen:close()
      return message
    end
    assert.is_nil(play("a", "b"))
    assert.is_nil(play("b", "a"))
    h.contains(play("c", "c"), "mod.lua:3:", "saves may take at most")
    assert.is_false(h.exists(f.folder.path .. "/saves/mod/c.json"))
  end)

  -- The sandbox has functions of its own in the place of these.
  it("has string and table functions that agree with Lua's", function()
    local text = h.read("spec/support/library_trials.lua")
    local expected = assert(load(text))()
    assert(
      f.screen:load_mod(
        f.folder:write(
          "trials.lua",
          ("require('lunette').data.mods.trials.results = (function() %s end)()"):format(text)
        ),
        { time_limit = 60 }
      )
    )
    local actual = f.screen:get("mods.trials.results")
    assert.is_true(#expected > 10000)
    for i, line in ipairs(expected) do
      assert.equal(line, actual[i])
    end
  end)
end)
