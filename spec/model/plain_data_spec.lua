local ui = require("lunette")
local h = require("spec.support.helpers")
local testing = require("lunette.testing")

describe("a mod's own files", function()
  local f = h.fixture { quiet = true }

  it("are read as text, however they were saved", function()
    local saved = { "Zoé\nEnd", "\u{FEFF}Zoé\r\nEnd", "Zoé\rEnd", "\xff\xfeZ\0o\0\xe9\0\r\0\n\0E\0n\0d\0" }
    for _, bytes in ipairs(saved) do
      f.folder:write("notes/a.txt", bytes)
      assert.same({ "Zoé\nEnd" }, { ui.read("notes/a.txt") })
    end
    f.folder:write("empty.txt", "")
    assert.equal("", ui.read("empty.txt"))
  end)

  it("are read as plain data", function()
    f.folder:write("a.json", '\u{FEFF}{ "items": [{ "id": 7, "cost": 1.5, "lost": null }], "7": true }')
    local data = ui.read_json("a.json")
    assert.same({ items = { { id = 7, cost = 1.5 } }, ["7"] = true }, data)
    assert.equal("table", type(data.items[1]))
  end)

  it("give nil and the cause", function()
    f.folder:write("latin.txt", "a\nZo\xe9")
    f.folder:write("bad.json", '{\n"a": 1, }')
    for cause, result in pairs {
      ["lost.txt: no such file"] = { ui.read("lost.txt") },
      ["latin.txt:2: the file is not UTF-8"] = { ui.read("latin.txt") },
      ["bad.json:2:"] = { ui.read_json("bad.json") },
    } do
      assert.is_nil(result[1])
      h.contains(result[2], cause)
    end
  end)

  it("are all that a sandboxed mod can read, in a folder or a zip", function()
    local script = [[local ui = require("lunette")
      ui.data.mods.%s.read = { ui.read("a.txt"), select(2, ui.read("../secret.txt")), (select(2, ui.read(%q))) }]]
    local secret = f.folder:write("secret.txt", "secret")
    f.folder:write("m/init.lua", script:format("m", secret))
    f.folder:write("m/a.txt", "mine")
    local zip = f.folder:write("z.zip", h.zip { { "init.lua", script:format("z", secret) }, { "a.txt", "mine" } })
    for id, path in pairs { m = f.folder.path .. "/m", z = zip } do
      assert(f.screen:load_mod(path))
      local read = ui.data.mods[id].read
      assert.equal("mine", read[1])
      h.contains(read[2], "outside the mod's folder")
      h.contains(read[3], "outside the mod's folder")
    end
  end)
end)

describe("plain data", function()
  local f = h.fixture { quiet = true }

  it("comes back from a save as it was, with its integer keys", function()
    local data = {
      best = math.maxinteger,
      share = 2.0,
      name = "Zoé\0",
      seen = { [1042] = true, [-1] = false, ["1042"] = "text", ["$1042"] = 1, ["$$"] = 2, [""] = 3 },
      mixed = { "a", nil, "c", n = 3 },
      rows = { { 1, 2 }, {} },
      ["$format"] = "mine",
      ["$type"] = "mine",
    }
    assert.is_false(ui.restore("a"))
    for _, each in ipairs { data, { 3, 2, 1 }, {} } do
      assert.is_true(ui.save("a", each))
      assert.same(each, ui.restore("a"))
    end
    assert(ui.save("a", data))
    assert.equal("float", math.type(ui.restore("a").share))
  end)

  it("fills a table, whose other names are defaults, and whose views follow", function()
    assert(ui.save("a", ui.observable { "x", bag = {}, gold = 5 }))
    local plain = { "a", "b", bag = { sword = 1 }, gold = 0, added = true }
    assert.is_true(ui.restore("a", plain))
    assert.same({ "x", bag = {}, gold = 5, added = true }, plain)
    local watched = ui.observable { "a", "b", gold = 0 }
    local text = f.screen:mount(ui.text(function() return watched.gold .. " " .. #watched end))
    assert.is_true(ui.restore("a", watched))
    f.screen:step()
    assert.equal("5 1", text.text)
    assert.is_false(ui.restore("none", plain))
  end)

  it("is refused with the path of what cannot be saved, and the old save stays", function()
    assert(ui.save("a", { kept = true }))
    local Hero = ui.model("Hero", { ui.field.integer("gold") })
    for cause, data in pairs {
      ["data.bag[2]: expected a value that JSON can hold"] = { bag = { 1, print } },
      ["data.n: expected a value"] = { n = 0 / 0 },
      ["data.by: expected a string or an integer as a key"] = { by = { [1.5] = 1 } },
      ["a key is not UTF-8"] = { ["\xff"] = 1 },
      ["data.hero: a model would come back"] = { hero = Hero {} },
    } do
      local is_saved, problem = ui.save("a", data)
      assert.is_nil(is_saved)
      h.contains(problem, cause)
    end
    assert.same({ kept = true }, ui.restore("a"))
  end)

  it("can be restored by a model, but keeps a copy of a model's save that it replaces", function()
    local hero = ui.model("Hero", { ui.field.integer("gold") }) {}
    assert(ui.save("a", { gold = 7 }))
    assert.is_true(ui.restore("a", hero))
    assert.equal(7, hero.gold)
    assert(ui.save("a", hero))
    h.contains(select(2, ui.restore("a")), "a.json: it is the save of a model")
    assert(ui.save("a", { gold = 1 }))
    hero.gold = 0
    assert.is_true(ui.restore("a.damaged-1", hero))
    assert.equal(7, hero.gold)
  end)

  it("keeps a copy of a damaged save that it has never read", function()
    f.folder:write("saves/spec/a.json", '{ "gold": 7')
    local screen = testing.screen { storage = f.folder.path .. "/saves", quiet = true }
    assert(ui.save("a", { gold = 1 }))
    h.reported(screen, "is kept as 'a.damaged-1'")
    assert.equal('{ "gold": 7', h.read(f.folder.path .. "/saves/spec/a.damaged-1.json"))
    screen:close()
  end)
end)
