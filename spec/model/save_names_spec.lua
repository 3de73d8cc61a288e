local ui = require("lunette")
local files = require("lunette.files")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")

local AWKWARD = { "ida", "Ida", "IDA", "ida.", "ida ", "con", "CON", "nul.txt", "com1", "lpt\u{B9}", "aux .a", "a~1" }
for _, name in ipairs { "é", "É", "e\u{301}", "剣", "k", "\u{212A}", "\xff", "\xfe", ("A"):rep(229) .. "b" } do
  table.insert(AWKWARD, name)
end
table.insert(AWKWARD, ("A"):rep(230))
table.insert(AWKWARD, ("剣"):rep(76))

describe("the names of saves", function()
  local f = h.fixture()
  local Count

  local function restart()
    f.screen:close()
    f.screen = testing.screen { storage = f.folder.path .. "/saves" }
    Count = ui.model("Count", { ui.field.integer("n") })
  end
  before_each(restart)

  local function restored(name)
    local count = Count()
    local found, problem = ui.restore(name, count)
    assert(found ~= nil, problem)
    return found and count.n
  end

  local function listed(folder)
    local names = {}
    for _, name in ipairs(assert(files.list(f.folder.path .. "/saves/" .. folder))) do
      names[#names + 1] = not name:find("^%.") and name or nil
    end
    table.sort(names)
    return names
  end

  local function given(path, n)
    path = f.folder.path .. "/saves/" .. path
    files.make_folders_for(path)
    local file <close> = assert(files.open(path, "wb"))
    file:write(('{ "$format": 1, "$type": "Count", "n": %s }'):format(n))
  end

  -- Runs a mod that adds to its own save, and gives what that held before.
  local function add_as(id, amount)
    f.folder:write("mod/mod.json", ('{ "id": "%s" }'):format(id))
    f.folder:write("mod/init.lua", ([[
      local ui = require("lunette")
      local count = ui.model("Count", { ui.field.integer("n") })()
      assert(ui.restore("count", count) ~= nil)
      ui.overlay { view = function() return ui.text { name = "before", text = tostring(count.n) } end }
      assert(ui.save("count", ui.model_of(count) { n = count.n + %d }))]]):format(amount))
    assert(f.screen:load_mod(f.folder.path .. "/mod"))
    local before = tonumber(f.screen:find("before").text)
    restart()
    return before
  end

  -- Whatever this disk allows, each must do on Windows and macOS.
  local function assert_portable(names)
    local seen = {}
    for _, name in ipairs(names) do
      local folded = name:lower():gsub("[\x80-\xff]", "")
      local base = name:lower():match("^[^.]*"):gsub(" +$", "")
      assert(not seen[folded] and utf8.len(name) and #name <= 250 and not name:find("[. ]$"), name)
      assert(not (" con prn aux nul com1 lpt\u{B9} "):find(" " .. base .. " ", 1, true), name)
      seen[folded] = true
    end
  end

  it("are kept apart, on any disk", function()
    for index, name in ipairs(AWKWARD) do
      assert.is_false(restored(name), name)
      assert(ui.save(name, Count { n = index }))
    end
    restart()
    for index, name in ipairs(AWKWARD) do
      assert.equal(index, restored(name), name)
    end
    assert.equal(#AWKWARD, #listed("spec"))
    assert_portable(listed("spec"))
  end)

  it("are on players' disks, and so never change", function()
    for _, name in ipairs { "slot 1", "Ida", "con.a", "a:b" } do
      assert(ui.save(name, Count()))
    end
    assert.same(
      { "Ida%-4186f819c970abf3.json", "_con.a%-64ae8a8e18f2cefa.json", "a%3Ab.json", "slot 1.json" },
      listed("spec")
    )
  end)

  it("keep mods apart whose ids Windows would confuse", function()
    local ids = { "quest", "Quest", "quest.", "con", "quest~1", "Quête" }
    for index, id in ipairs(ids) do
      assert.equal(0, add_as(id, index), id)
    end
    for index, id in ipairs(ids) do
      assert.equal(index, add_as(id, 0), id)
    end
    assert_portable(listed(""))
  end)

  it("give a damaged save a copy that can be asked for by its name", function()
    given("spec/Ida.json", '"many"')
    assert(ui.save("Ida", Count { n = 2 }))
    h.reported(f.screen, "Ida.damaged-1")
    h.contains(select(2, ui.restore("Ida.damaged-1", Count())), "many")
    assert_portable(listed("spec"))
  end)

  describe("of version 0.1", function()
    local OLD = { Ida = "Ida.json", con = "con.json", ["Zoé?"] = "Zoé%3F.json", ["a."] = "a..json" }

    it("are read where they are, and renamed when they are written", function()
      for name, file in pairs(OLD) do
        given("spec/" .. file, #name)
      end
      local before = listed("spec")
      for name in pairs(OLD) do
        assert.equal(#name, restored(name))
      end
      assert.same(before, listed("spec"))
      for name in pairs(OLD) do
        assert(ui.save(name, Count { n = 10 + #name }))
      end
      restart()
      for name in pairs(OLD) do
        assert.equal(10 + #name, restored(name))
      end
      assert.equal(#before, #listed("spec"))
      assert_portable(listed("spec"))
    end)

    it("are not taken for a save that differs in case, nor replaced by it", function()
      given("spec/Ida.json", 1)
      assert.same({ false, false }, { restored("ida"), restored("IDA") })
      assert(ui.save("ida", Count { n = 2 }) and ui.save("IDA", Count { n = 3 }))
      assert.same({ 1, 2, 3 }, { restored("Ida"), restored("ida"), restored("IDA") })
      assert(ui.save("Ida", Count { n = 4 }))
      assert.same({ 4, 2, 3 }, { restored("Ida"), restored("ida"), restored("IDA") })
    end)

    it("are left alone if that version has written them again", function()
      assert(ui.save("Ida", Count { n = 1 }))
      given("spec/Ida.json", 2)
      assert.equal(1, restored("Ida"))
      assert(ui.save("Ida", Count { n = 3 }))
      h.contains(h.read(f.folder.path .. "/saves/spec/Ida.json"), '"n": 2')
    end)

    it("are found in the folder of a mod with capitals, by that mod alone", function()
      given("Quest/count.json", 7)
      assert.same({ 0, 7 }, { add_as("quest", 100), add_as("Quest", 1) })
      assert.same({ 100, 8 }, { add_as("quest", 0), add_as("Quest", 0) })
    end)
  end)

  it("include one that waited while its file was held open", function()
    given("spec/hero.json", 1)
    given("spec/hero.next", 2)
    assert.equal(2, restored("hero"))
    assert.same({ "hero.json" }, listed("spec"))
    given("spec/hero.next", 3)
    assert(ui.save("hero", Count { n = 4 }))
    assert.equal(4, restored("hero"))
  end)

  it("are not missing when a file blocks the way to them", function()
    for _, blocked in ipairs { "saves", "saves/spec" } do
      local path = f.folder:write(blocked, "")
      for _, name in ipairs { "hero", "Hero" } do
        local found, problem = ui.restore(name, Count())
        assert.is_nil(found)
        h.contains(problem, "Not a directory")
        assert.is_nil(ui.save(name, Count()))
      end
      assert(files.remove(path))
    end
  end)
end)
