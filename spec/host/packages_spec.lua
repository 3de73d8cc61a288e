-- Mods as they are handed round: with a mod.json, in zips, and by the folder.
local ui = require("lunette")
local h = require("spec.support.helpers")
local png = require("tools.art.png")

describe("mods", function()
  local f = h.fixture()

  local function write(name, manifest, text)
    if manifest then
      f.folder:write(("mods/%s/mod.json"):format(name), manifest)
    end
    f.folder:write(("mods/%s/init.lua"):format(name), "local ui = require('lunette') " .. (text or ""))
    return f.folder.path .. "/mods/" .. name
  end
  local function load_all(options)
    local ids, mods = {}, {}
    for index, mod in ipairs(assert(f.screen:load_mods(f.folder.path .. "/mods", options))) do
      ids[index], mods[mod.id] = mod.id, mod
    end
    return table.concat(ids, " "), mods
  end
  local function zip(name, from, inner) return f.folder:zip(name, from, inner) end
  local function failure(path)
    local mod, message = f.screen:load_mod(path)
    assert.is_nil(mod)
    return message
  end

  it("take their id and version from mod.json, however it was saved", function()
    local mod = assert(
      f.screen:load_mod(write("Cool Mod (1)", '\xef\xbb\xbf{\r\n"id": "cool", "version": "1.2", "author": "?"}'))
    )
    assert.same({ "cool", "1.2" }, { mod.id, mod.version })
  end)

  it("are told what is wrong with their mod.json", function()
    for manifest, part in pairs {
      ['{ "id": "a",\n }'] = "mod.json:2:",
      ['{ "verison": "1" }'] = "did you mean 'version'",
      ['{ "version": "new" }'] = "1.2.0",
      ['{ "id": "a:b" }'] = "colon",
      ['{ "id": ".lunette" }'] = "leading dot",
      ['{ "id": "mine " }'] = "outer space",
      ['{ "id": "host" }'] = "stands for the game",
      ['{ "dependencies": "core" }'] = "a list of ids",
      ['{ "dependencies": ["core >> 1"] }'] = "expected versions",
      ['{ "dependencies": ["core"] }'] = "needs the mod 'core'",
      ["[1]"] = "expected an object",
    } do
      h.contains(failure(write("a", manifest)), part)
    end
  end)

  it("are named by their file if their id is taken", function()
    f.folder:write("single.lua", "")
    assert(f.screen:load_mod(f.folder.path .. "/single.lua"))
    h.contains(failure(f.folder.path .. "/single.lua"), "/single.lua': a mod with the id 'single' is loaded already")
  end)

  it("ask for versions of each other", function()
    assert(f.screen:load_mod(write("core", '{ "version": "1.4.2" }')))
    for versions, fits in pairs {
      ["1.4"] = true,
      ["1.10"] = false,
      [">= 1.2, < 2"] = true,
      ["< 1.4.2"] = false,
      ["= 1.4"] = true,
      ["= 1.3"] = false,
      ["^1.1"] = true,
      ["^0.9"] = false,
      ["~1.4.1"] = true,
      ["~1.3"] = false,
      ["*"] = true,
    } do
      local mod, message = f.screen:load_mod(write("user", ('{ "dependencies": { "core": %q } }'):format(versions)))
      assert.equal(fits, mod ~= nil, versions)
      if mod then
        mod:unload()
      else
        h.contains(message, "which has 1.4.2")
      end
    end
  end)

  it("load after what they need, and one that fails takes only those that need it", function()
    write("a", '{ "dependencies": ["z"], "optional_dependencies": ["m", "absent"] }')
    write("b", '{ "dependencies": ["broken"] }')
    write("broken", nil, "error('boom')")
    write("m", '{ "dependencies": ["z"] }')
    write("p", '{ "dependencies": ["q"] }')
    write("q", '{ "dependencies": ["p"] }')
    zip("mods/packed.zip", write("../source", '{ "id": "z" }'))
    f.folder:write("mods/single.lua", "")
    f.folder:write("mods/notes.txt", "")
    assert.equal("single z m a", (load_all()))
    h.contains(table.concat(f.screen:errors(), "\n"), "boom", "'b' needs the mod 'broken'", "form a cycle")
  end)

  it("are zips, also of their folder, with paths written on Windows", function()
    local source = write(
      "art",
      nil,
      [[ui.push { view = function()
      return ui.image { src = require("Parts.Names"), width = 200, height = 200 } end }]]
    )
    f.folder:write("mods/art/parts/names.lua", [[return "Icons\\GREEN.png"]])
    f.folder:write("mods/art/icons/green.PNG", png.encode(2, 2, function() return 0x00ff00ff end))
    for _, path in ipairs { source, zip("flat.zip", source), zip("nested.ZIP", source, "art") } do
      local mod = assert(f.screen:load_mod(path))
      h.has_pixel(f.screen, 100, 100, { 0, 255, 0 })
      mod:unload()
    end
  end)

  it("are refused if their zip is damaged, lies about a size, or leads outside", function()
    local source = write("a", nil, "--" .. ("padding "):rep(1000))
    local whole = h.read(zip("a.zip", source))
    h.contains(failure(f.folder:write("cut.zip", whole:sub(1, #whole // 2))), "cut.zip")
    local size = string.pack("<I4", #h.read(source .. "/init.lua"))
    local lying, count = whole:gsub(size:gsub("%p", "%%%0"), string.pack("<I4", 10))
    assert.equal(2, count)
    h.contains(failure(f.folder:write("lying.zip", lying)), "init.lua")
    local entries = { { "init.lua", "require('lunette').load_view('../secret.lua')" }, { "../secret.lua", "return 1" } }
    h.contains(failure(f.folder:write("out.zip", h.zip(entries))), "outside")
  end)

  it("keep their names apart", function()
    local text = [[ui.template("card", { type = "text", text = ID })
      ui.menu { name = "main", view = function() return ui.create("card") end }
      ui.action("go", { keys = ID, on_press = function() ui.push("main") end })]]
    write("a", nil, "ID = 'a' " .. text)
    write("b", nil, "ID = 'b' " .. text)
    load_all()
    for _, id in ipairs { "a", "b" } do
      f.screen:press(id)
      assert.same({ id, id }, { ui.top().root.text, ui.create(id .. ":card").text })
      ui.pop()
    end
  end)

  describe("that publish", function()
    local LIBRARY = [[local gold = ui.state(5) secret = 1
      ui.publish { currency = "gold", rates = { 2, 3 }, gold = function() return gold:get() end }
      ui.publish { spend = function(order, done)
        if order.price > gold:get() then return nil, "too dear" end
        gold:set(gold:get() - order.price) done(secret) return true
      end }]]

    it("offer values and functions, which run in their own state and are followed by bindings", function()
      write("bank", nil, LIBRARY)
      write(
        "shop",
        '{ "dependencies": ["bank"] }',
        [[local bank = ui.import("bank")
        assert(bank.rates[2] == 3 and ui.import("absent") == nil)
        assert(not pcall(function() bank.currency = "mine" end) and not pcall(ui.insert, bank.rates, 1))
        assert(select(2, bank.spend({ price = 9 })) == "too dear")
        ui.push { view = function() return ui.button { name = "buy",
          text = function() return bank.gold() .. " " .. bank.currency end,
          on_click = function() bank.spend({ price = 2 }, function(theirs)
            assert(theirs == 1 and not secret) end) end } end }]]
      )
      load_all()
      f.screen:click(f.screen:find("buy"))
      assert.equal("3 gold", f.screen:find("buy").text)
    end)

    it("have their dependents reloaded after them, and leave nothing behind", function()
      write("bank", nil, LIBRARY)
      write("shop", '{ "dependencies": ["bank"] }', "ui.publish { sells_for = ui.import('bank').currency }")
      local _, mods = load_all()
      local spend = ui.import("bank").spend
      write("bank", nil, "ui.publish { currency = 'gems' }")
      assert(mods.bank:reload())
      assert.equal("gems", ui.import("shop").sells_for)
      assert.is_nil(ui.import("bank").spend)
      h.raises(spend, "has been unloaded")
      write("bank", nil, "ui.publish { currency = 'lead' } error('boom')")
      assert.is_nil((mods.bank:reload()))
      assert.equal("gems", ui.import("bank").currency)
      mods.bank:unload()
      assert.is_nil(ui.import("bank"))
    end)
  end)

  it("call what the host has registered for them", function()
    f.screen:host("double", function(list) return { list[1] * 2 } end)
    f.screen:host("cheat", function() return "done" end, { "a" })
    write("a", nil, "assert(ui.host.double { 4 }[1] == 8 and ui.host.cheat() == 'done')")
    write("b", nil, "ui.host.cheat()")
    assert.equal("a", (load_all()))
    h.reported(f.screen, "b/init.lua:1:", "cheat")
  end)

  it("skip a listener on a view that another has destroyed, and are told who did", function()
    ui.push { name = "main", view = function() return ui.column { ui.button { name = "shared", text = "Go" } } end }
    local shared = f.screen:find("shared")
    f.screen:host("button", function() return shared end)
    write("a", nil, "ui.host.button():on('click', function(event) event.view:destroy() end)")
    write(
      "b",
      nil,
      [[local kept = ui.host.button()
      kept:on("click", function() error("it was called") end)
      ui.on("later", function() assert(not kept:alive()) kept.text = "x" end)]]
    )
    load_all { role = "game" }
    f.screen:click(shared)
    f.screen:emit("later")
    h.reported(f.screen, "b/init.lua:3:", "'shared' was destroyed by 'a'")
  end)
end)
