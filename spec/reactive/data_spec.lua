local ui = require("lunette")
local h = require("spec.support.helpers")

describe("ui.data", function()
  local f = h.fixture()

  local function run(source, id)
    return f.screen:load_mod(f.folder:write((id or "mod") .. ".lua", 'local ui = require("lunette")\n' .. source))
  end
  local function refuses(source)
    local mod, message = run(source, "rogue")
    assert.is_nil(mod)
    h.contains(message, "rogue.lua:2:", "read-only")
  end

  it("reaches bindings that were made before the path existed, and through replaced parents", function()
    local label = f.screen:mount(ui.text { text = ui.bind("player.stats.hp") })
    assert.equal("", label.text)
    f.screen:set("player.stats.hp", 10 / 2)
    assert.equal("5", label.text)
    f.screen:set("player", { stats = { hp = 7 } })
    assert.same({ "7", { stats = { hp = 7 } } }, { label.text, f.screen:get("player") })
    h.raises(function() f.screen:set("player.stats.hp.max", 1) end, "expected a table on the path, got 7")
  end)

  it("is read-only to a sandboxed mod, by every way of writing", function()
    f.screen:set("player", { gold = 5, bag = { { id = 2 }, { id = 1 } } })
    for _, source in ipairs {
      "ui.data.cheat = true",
      "ui.data.player.bag[1].id = 9",
      "ui.bind('player.gold'):set(9)",
      "table.insert(ui.data.player.bag, {})",
      "ui.remove(ui.data.player.bag)",
      "ui.sort(ui.data.player.bag, 'id')",
      "ui.assign(ui.data.player, {})",
      "ui.data.mods.rogue.mine = ui.data.player; ui.data.mods.rogue.mine.gold = 9",
      "ui.data.mods.other = {}",
      "ui.list { source = ui.data.player.bag, key = 'id', "
        .. "template = function(item) keep = item return ui.view {} end }; keep.id = 9",
    } do
      refuses(source)
    end
    assert(run("ui.push(ui.menu { view = function() return ui.edit { text = ui.bind('player.gold') } end })"))
    f.screen:type("9")
    h.reported(f.screen, "mod.lua:2:", "read-only")
    assert.same({ gold = 5, bag = { { id = 2 }, { id = 1 } } }, f.screen:get("player"))
  end)

  it("opens what the host allows, whatever is put there later, and nothing else", function()
    f.screen:set("settings.audio", { volume = 1 })
    f.screen:allow_writes("settings.audio")
    f.screen:allow_writes("player.name")
    assert(run("ui.data.settings.audio.volume = 2", "first"))
    f.screen:set("settings", { audio = { levels = { 1 } }, video = {} })
    f.screen:set("player", { name = "Ida", bag = {} })
    assert(run("ui.insert(ui.data.settings.audio.levels, 2); ui.data.player.name = 'Mira'", "second"))
    assert.same({ { 1, 2 }, "Mira" }, { f.screen:get("settings.audio.levels"), f.screen:get("player.name") })
    refuses("ui.data.settings.video.mode = 1")
    refuses("ui.data.player.bag = {}")
    refuses("ui.data.settings.audio = ui.data.player.bag; ui.insert(ui.data.settings.audio, 1)")
  end)

  it("gives each mod a table that others can read, that a reload keeps and an unload removes", function()
    local mod = assert(run("local mine = ui.data.mods.mod; mine.loads = (mine.loads or 0) + 1; mine.list = { {} }"))
    assert(mod:reload())
    assert(run("assert(ui.data.mods.mod.loads == 2)", "reader"))
    refuses("ui.data.mods.mod.list[1].x = 1")
    mod:unload()
    assert.is_nil(f.screen:get("mods.mod"))
  end)

  it("takes back the writes of a load that fails", function()
    f.screen:set("shared", { list = { 1, 2 }, count = 1 })
    f.screen:allow_writes("shared")
    assert.is_nil(
      run(
        "local s = ui.data.shared; s.count, s.new = nil, 1; ui.remove(s.list, 1); ui.data.mods.mod.x = 1; error('late')"
      )
    )
    assert.same({ shared = { list = { 1, 2 }, count = 1 }, mods = {} }, f.screen:get(""))
  end)
end)

describe("splicing an observable list", function()
  local f = h.fixture()

  it("gives what table.* gives, and wakes every reader whose item changed", function()
    for seed = 1, 10 do
      local random, plain, list, seen = h.random(seed), {}, ui.observable {}, {}
      for _ = 1, seed % 3 * 4 do
        local position = random(12)
        ui.effect(function() seen[position] = list[position] or false end)
      end
      local length = ui.computed(function() return #list end)
      for _ = 1, 300 do
        local at, value, choice = random(#plain + 1), random(50), random(20)
        if choice <= 11 then
          at = choice <= 4 and at or choice <= 7 and 1 or #plain + 1
          table.insert(plain, at, value)
          random { ui.insert, table.insert }(list, at, value)
        elseif choice <= 18 then
          at = choice <= 14 and at or 1
          assert.equal(table.remove(plain, at), (random { ui.remove, table.remove }(list, at)))
        elseif choice == 19 then
          table.sort(plain)
          ui.sort(list)
        else
          plain = table.move(plain, random(3), #plain, 1, { value })
          ui.assign(list, plain)
        end
        assert.same({ plain, #plain }, { { table.unpack(list) }, length:get() })
        if random(3) == 1 then
          f.screen:step()
          for position, shown in pairs(seen) do
            assert.equal(plain[position] or false, shown)
          end
        end
      end
    end
  end)

  it("refuses a bad position or a cycle, and leaves the list whole when a comparison fails", function()
    local list = ui.observable { 3, "two", 1 }
    h.raises(function() ui.insert(list, 5, 0) end, "data_spec.lua:", "out of bounds")
    h.raises(function() ui.insert(list, list) end, "cycle")
    h.raises(function() ui.assign(list, { 0, { list } }) end, "cycle")
    h.raises(function() ui.sort(list) end, "attempt to compare")
    h.raises(function() ui.insert({}, 1) end, "observable expected")
    assert.same({ 3, "two", 1 }, { table.unpack(list) })
    assert.is_nil(ui.remove(ui.observable {}))
  end)

  it("assigns a record's keys too", function()
    local record = ui.observable { a = 1, b = 2 }
    ui.assign(record, { b = 3, c = 4 })
    assert.same({ nil, 3, 4 }, { record.a, record.b, record.c })
  end)
end)
