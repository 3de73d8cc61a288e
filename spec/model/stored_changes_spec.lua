local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")

local KEYS = "saves/lunette%3Aplayer/keys"
local PAGE = [[
  local ui = require("lunette")
  local values = ui.settings("main", function(s)
    s.slider("volume", { default = 50 })
    s.toggle("hints", { default = true })
    s.text("nick")
    s.choice("corner", { "left", "right", "middle" })
  end)
  ui.action("a", { keys = "a" })
  ui.action("b", { keys = "b" })
  ui.on("set", function(name, value) values[name]:set(value) end)
  ui.on("rebind", ui.rebind)
  ui.on("show", function()
    local shown = { values.volume:get(), values.hints:get(), values.nick:get(), values.corner:get() }
    ui.data.mods.m = { shown = ("%s %s %s %s"):format(table.unpack(shown)), keys = ui.keys("a")[1] .. ui.keys("b")[1] }
  end)
]]

describe("what the player has stored", function()
  local f = h.fixture()

  local function read(name) return h.read(f.folder.path .. "/" .. name) end

  local function start(source)
    local screen = testing.screen { storage = f.folder.path .. "/saves", quiet = true }
    assert(screen:load_mod(f.folder:write("m.lua", source or PAGE)))
    return screen
  end

  local function send(screen, ...)
    screen:emit(...)
    screen:advance(0.3)
  end

  -- Closes the screen, and gives its settings and its keys.
  local function finish(screen)
    send(screen, "show")
    local shown, keys = screen:get("mods.m.shown"), screen:get("mods.m.keys")
    screen:close()
    return shown, keys
  end

  local function change_everything()
    local screen = start()
    for name, value in pairs { volume = 7, hints = false, nick = "Ida", corner = "middle" } do
      send(screen, "set", name, value)
    end
    screen:close()
  end

  for name, case in pairs {
    ["drops a choice"] = { ', "middle"', "", "corner", "7 false Ida left" },
    ["retypes a setting"] = { "s.toggle%b()", 's.slider("hints")', "hints", "7 0 Ida middle" },
    ["shortens a text"] = { '"nick"', '"nick", { max = 2 }', "nick", "7 false  middle" },
  } do
    it("loses one setting when an update " .. name .. ", and has it again once that is undone", function()
      change_everything()
      local screen = start((PAGE:gsub(case[1], case[2])))
      h.reported(screen, "settings-main.json", "Settings main." .. case[3])
      send(screen, "set", "volume", 8)
      send(screen, "set", "volume", 7)
      assert.equal(case[4], (finish(screen)))
      assert.equal("7 false Ida middle", (finish(start())))
    end)
  end

  it("is copied before a setting that could not be read is replaced", function()
    change_everything()
    local before, screen = read("saves/m/settings-main.json"), start((PAGE:gsub(', "middle"', "")))
    h.reported(screen, "unknown choice 'middle'")
    send(screen, "set", "corner", "right")
    screen:close()
    assert.equal(before, read("saves/m/settings-main.damaged-1.json"))
    assert.equal("7 false Ida right", (finish(start())))
  end)

  it("is copied before a page that is damaged or newer is replaced", function()
    for number, text in ipairs { '{"volume": 7', '{"$format": 2, "volume": 7}', '{"$version": 2, "volume": 7}' } do
      f.folder:write("saves/m/settings-main.json", text)
      local screen = start()
      h.reported(screen, "settings-main.json")
      send(screen, "set", "nick", "Ida")
      screen:close()
      assert.equal(text, read(("saves/m/settings-main.damaged-%d.json"):format(number)))
      assert.equal("50 true Ida left", (finish(start())))
    end
  end)

  it("keeps the changes of two games", function()
    local one, two = start(), start()
    send(one, "set", "volume", 7)
    send(one, "rebind", "a", "x")
    send(two, "set", "hints", false)
    send(two, "rebind", "b", "y")
    send(one, "set", "nick", "Ida")
    one:close()
    two:close()
    assert.same({ "7 false Ida left", "xy" }, { finish(start()) })
  end)

  it("keeps the changes of games that write at the same moment", function()
    local waits, GAMES, EACH = {}, 3, 40
    local options = { env = { XDG_DATA_HOME = f.folder.path, APPDATA = f.folder.path } }
    for game = 1, GAMES do
      local source = ([[
        local ui = require("lunette")
        for i = 1, %d do
          local name = "game%d_" .. i
          ui.action(name, { keys = "a" })
          ui.rebind(name, "x")
          ui.settings("main", function(s) s.toggle(name) end)[name]:set(true)
        end]]):format(EACH, game)
      local mod = f.folder:write(game .. "/m.lua", source)
      waits[game] = h.start({ h.program("lunette"), "shot", "--trusted", mod, "-o", mod .. ".png" }, options)
    end
    for _, wait in ipairs(waits) do
      wait()
    end
    assert.equal(GAMES * EACH, select(2, read("lunette/ui/lunette%3Aplayer/keys.json"):gsub('"x"', "")))
    assert.equal(GAMES * EACH, select(2, read("lunette/ui/m/settings-main.json"):gsub("true", "")))
  end)

  it("lets one game go back to an action's default keys after another has changed them", function()
    local one, two = start(), start()
    send(two, "rebind", "a", "x")
    send(two, "rebind", "b", "y")
    send(one, "rebind", "a")
    one:close()
    two:close()
    assert.equal("ay", select(2, finish(start())))
  end)

  it("has a copy of each file of keys that could not be read", function()
    local texts = { '{"$format":1,"keys":{"m:a":["z"],}}', "", '{"$format":1,"keys":{"m:a":["hyper+z"]}}' }
    for _, text in ipairs(texts) do
      f.folder:write(KEYS .. ".json", text)
      local screen = start()
      h.reported(screen, "keys.json")
      send(screen, "rebind", "a", "x")
      send(screen, "rebind", "b", "y")
      screen:close()
    end
    local copies = { read(KEYS .. ".damaged.json"), read(KEYS .. ".damaged-2.json"), read(KEYS .. ".damaged-3.json") }
    assert.same(texts, copies)
    assert.equal("xy", select(2, finish(start())))
  end)

  it("gets a key that could not be saved along with the next", function()
    local screen, obstacle = start(), f.folder:write("saves/lunette%3Aplayer", "")
    send(screen, "rebind", "a", "x")
    h.reported(screen, "keys cannot be saved")
    os.remove(obstacle)
    f.folder:write(KEYS .. ".json", '{"$format": 1, "keys": []}')
    send(screen, "rebind", "b", "y")
    screen:close()
    assert.equal("xy", select(2, finish(start())))
  end)

  it("never leaves menus without a key to confirm", function()
    f.folder:write(KEYS .. ".json", '{"$format": 1, "keys": {"confirm": []}}')
    local screen = start()
    h.reported(screen, "no key for 'confirm'")
    screen:use()
    assert.same({ "enter", "space", "pad_a" }, ui.keys("confirm"))
    screen:close()
  end)

  for how, update in pairs { removed = 'os.remove("game")', renamed = 'os.rename("game", "game.old")' } do
    local declare = h.except_on_windows(it, "a running program keeps the name that it was started by")
    declare("stays in its folder when an update has " .. how .. " the executable", function()
      local source = [[local ui = require("lunette") assert(%s) assert(ui.save("slot", ui.model("Slot", {})()))]]
      local mod = f.folder:write("update.lua", source:format(update))
      local script = "cd %s && cp %s game && XDG_DATA_HOME=$PWD/data ./game shot --trusted %s -o /dev/null"
      local output = h.shell(script:format(h.quote(f.folder.path), h.command, h.quote(mod)))
      assert(h.exists(f.folder.path .. "/data/game/ui/update/slot.json"), output)
    end)
  end
end)
