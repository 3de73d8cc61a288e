local h = require("spec.support.helpers")

describe("among mods", function()
  local f = h.fixture { quiet = true }

  -- No real time may decide these.
  local function load(id, text)
    local path = f.folder:write(id .. "/init.lua", 'local ui = require("lunette") ' .. text)
    return assert(f.screen:load_mod(path, { role = "stranger", time_limit = 60, frame_budget = 60 }))
  end

  local function count(lines, part)
    return #require("pl.tablex").filter(lines, function(line) return line:find(part, 1, true) end)
  end

  it("a flood of events is refused to its sender alone, and is not called a cycle", function()
    load("bad", [[ui.on("go", function() for i = 1, 30000 do ui.emit("x", i) end end)]])
    load("good", [[ui.on("go", function() ui.emit("ping") end) ui.on("ping", function() print("heard") end)]])
    f.screen:emit("go")
    f.screen:emit("go")
    assert.same({ "heard", "heard" }, f.screen:log())
    h.reported(f.screen, "bad/init.lua:1:", "20000 events", "the limit for 'bad'")
  end)

  it("a cycle of events names its mod, and drops nobody else's", function()
    load("bad", [[ui.on("x", function() ui.emit("x") end)]])
    load("good", [[local n = 0 ui.on("x", function() n = n + 1 if n == 15000 then ui.emit("y") end end)
      ui.on("y", function() print("heard") end)]])
    f.screen:emit("x")
    assert.same({ "heard" }, f.screen:log())
    h.reported(f.screen, "cycle", "'x' of 'bad'")
  end)

  for name, cycle in pairs {
    ["an effect that wakes itself"] = "ui.effect(function() if ui.data.go then own.n = own.n + 1 end end)",
    ["a long ring of effects"] = [[local ring = ui.observable {}
      ui.effect(function() if ui.data.go then ring[1] = (ring[40] or 0) + 1 end end)
      for i = 2, 40 do
        ui.effect(function() ring[i] = ring[i - 1] if ring[i] then own.n = ring[i] * 100 + i end end)
      end]],
  } do
    it(name .. " leaves the bindings of others up to date", function()
      load("good", [[local copy = ui.state(0)
        ui.effect(function() copy:set(ui.bind("mods.bad.n"):get() or 0) end)
        ui.overlay { view = function() return ui.text { name = "shown", text = copy } end }]])
      load("bad", "local own = ui.data.mods.bad own.n = 0 " .. cycle)
      f.screen:set("go", true)
      f.screen:step()
      h.reported(f.screen, "bad/init.lua:", "cycle")
      assert.is_true(f.screen:get("mods.bad.n") > 10)
      assert.equal(tostring(f.screen:get("mods.bad.n")), tostring(f.screen:find("shown").text))
    end)
  end

  it("an error that repeats is logged at once, then counted, and is new after a reload", function()
    local mod = load("bad", [[ui.on("frame", function() if ui.data.go then error("boom") end end)]])
    f.screen:set("go", true)
    f.screen:step()
    h.reported(f.screen, "boom")
    f.screen:advance(25)
    assert.same({}, f.screen:errors())
    local log = f.screen:log()
    assert.equal(2, #log)
    assert.near(600, tonumber(log[2]:match("^repeated (%d+) more times: .*bad/init.lua:1: boom$")), 1)
    assert(mod:reload())
    h.reported(f.screen, "boom")
  end)

  it("a flood of errors or prints is cut short, and leaves room for those of others", function()
    load("bad", [[local n = 0
      for _ = 1, 3000 do ui.on("go", function() n = n + 1 print("noise", n) error("good: bad " .. n, 0) end) end
      ui.on("later", function() print("sorry") end)]])
    load("good", [[ui.on("go", function() print("signal") error("real") end)]])
    f.screen:emit("go")
    local errors, log = f.screen:errors(), f.screen:log()
    assert.same({ 1000, 1, 1 }, { count(errors, "good: bad"), count(errors, "real"), count(errors, "bad: the mod") })
    assert.same({ 1000, 1, 1 }, { count(log, "noise"), count(log, "signal"), count(log, "too many lines") })
    f.screen:advance(9)
    f.screen:emit("later")
    assert.same({ "bad: 2000 of the mod's lines were left out", "sorry" }, f.screen:log())
  end)

  it("a stranger that runs away in a timer is halted, however many quiet frames lie between", function()
    local path = f.folder:write("bad.lua", "require('lunette').every(1, function() while true do end end)")
    assert(f.screen:load_mod(path, { role = "stranger", time_limit = 0.05, frame_budget = 60 }))
    f.screen:advance(6)
    local errors = f.screen:errors()
    h.contains(errors[#errors], "bad: the mod ran out of time 5 times, and is halted")
  end)

  it("a stranger that runs away in an extension is halted", function()
    local ui = require("lunette")
    local menu = ui.menu { name = "pause", view = function() return ui.view {} end }
    local path = f.folder:write("bad.lua", "require('lunette').extend('spec:pause', function() while true do end end)")
    assert(f.screen:load_mod(path, { role = "stranger", time_limit = 0.05, frame_budget = 60 }))
    for _ = 1, 6 do
      ui.push(menu):close()
      f.screen:advance(0.1)
    end
    local errors = f.screen:errors()
    h.contains(errors[#errors], "bad: the mod ran out of time 5 times, and is halted")
  end)

  it("strings are ordered by their bytes, whatever the host's language", function()
    f.folder:write("mod.lua", "assert('B' < 'a')")
    f.folder:write(
      "a_spec.lua",
      [[it("plays", function()
        assert(os.setlocale(os.getenv("HOSTS_LOCALE")))
        local screen = require("lunette.testing").screen {}
        assert(screen:load_mod("mod.lua"))
        assert("a" < "B")
        screen:close()
      end)]]
    )
    local locale, env = f.folder:locale("en_US")
    env.HOSTS_LOCALE = locale
    h.contains(f.folder:lunette("test a_spec.lua", env), "1 passed, 0 failed")
  end)
end)
