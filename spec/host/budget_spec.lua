local h = require("spec.support.helpers")

-- Mods spend simulated time. Their budget is far above the real time of a frame, so that this decides nothing.
describe("a mod's budget", function()
  local f = h.fixture { quiet = true }
  local BUDGET, FRAME = 0.05, 0.1

  local function load(id, text, role)
    f.screen:host("spend", function(seconds) f.screen:spend(seconds) end)
    local path = f.folder:write(id .. "/init.lua", 'local ui = require("lunette") local spend = ui.host.spend ' .. text)
    return assert(f.screen:load_mod(path, { role = role or "stranger", time_limit = 60, frame_budget = BUDGET }))
  end

  local function play(frames)
    for _ = 1, frames do
      f.screen:step(FRAME)
    end
  end

  for name, text in pairs {
    ["on_update"] = "ui.push { items = {}, on_update = function() spend(0.4) end }",
    ["an overlay"] = "ui.overlay { view = function() return ui.view {} end, on_update = function() spend(0.4) end }",
    ["a timer"] = "ui.every(0, function() spend(0.4) end)",
    ["a task"] = "ui.task(function() while true do ui.wait() spend(0.4) end end)",
    ["an effect"] = [[local n = ui.state(0) ui.every(0, function() n:set(n:get() + 1) end)
      ui.effect(function() n:get() spend(0.4) end)]],
  } do
    it("names, slows and halts a stranger that is slow in " .. name, function()
      local mod = load("bad", text)
      play(60)
      local errors = f.screen:errors()
      assert.equal(3, #errors)
      h.contains(errors[1], "bad: the mod takes", "budget of 50 ms", "will be slowed")
      h.contains(errors[2], "bad: ", "is slowed down")
      h.contains(errors[3], "bad: ", "is halted")
      assert.same({ true, 0 }, { f.screen:cost("bad").is_halted, f.screen:stats().menus })
      assert(mod:reload())
      assert.is_false(f.screen:cost("bad").is_halted)
    end)
  end

  it("gives a slowed mod one frame in four with all their time, and lets it recover", function()
    load("bad", [[local n = { update = 0, frame = 0, timer = 0, fixed = 0 }
      ui.push { items = {},
        on_update = function(_, dt) n.update = n.update + dt if not ui.data.calm then spend(0.1) end end,
        on_fixed_update = function() n.fixed = n.fixed + 1 end }
      ui.on("frame", function(frame) n.frame = n.frame + frame.dt end)
      ui.every(0, function() n.timer = n.timer + 1 end)
      ui.on("take", function() ui.data.mods.bad = n for key in pairs(n) do n[key] = 0 end end)]])
    play(60)
    assert.equal(2, #f.screen:errors())
    f.screen.native:emit("take")
    play(40)
    f.screen.native:emit("take")
    local counts = f.screen:get("mods.bad")
    assert.same({ 10, 10 }, { counts.timer, counts.fixed })
    assert.near(4, counts.update, 1e-6)
    assert.near(4, counts.frame, 1e-6)
    play(400)
    assert.is_true(f.screen:cost("bad").is_slowed)
    f.screen:set("calm", true)
    play(700)
    assert.same({ false, false }, { f.screen:cost("bad").is_slowed, f.screen:cost("bad").is_over_budget })
  end)

  it("stops making up fixed steps once the mod is named", function()
    load("bad", "ui.push { items = {}, on_fixed_update = function() spend(0.03) end }")
    play(100)
    h.reported(f.screen, "will be slowed")
    assert.near(0.035, f.screen:cost("bad").last_frame_seconds, 0.03)
  end)

  it("allows a slow load, a slow call now and then, and anything to the game's own", function()
    load("rare", "spend(30) ui.every(3, function() spend(1.5) end)")
    load("own", "ui.on('frame', function() spend(0.4) end)", "game")
    play(200)
    assert.same({}, f.screen:errors())
    assert.near(0.4, f.screen:cost("own").average_seconds, 0.04)
    local log = f.screen:log()
    assert.equal(1, #log)
    h.contains(log[1], "own: the mod takes", "is not slowed down, since it is the game's own")
  end)

  it("charges a listener with its own time, and a caller with that of what it calls", function()
    load("listener", "ui.on('x', function() spend(0.3) end) ui.data.mods.listener.work = function() spend(0.2) end")
    load("caller", "ui.on('frame', function() if ui.data.go then ui.emit('x') ui.data.mods.listener.work() end end)")
    f.screen:set("go", true)
    play(2)
    assert.near(0.3, f.screen:cost("listener").last_frame_seconds, 0.05)
    assert.near(0.2, f.screen:cost("caller").last_frame_seconds, 0.05)
  end)

  it("tells of a mod's views and memory, and of no time once it is idle", function()
    load("mod", "kept = ('x'):rep(1 << 20) for _ = 1, 7 do ui.view {} end ui.after(0, function() spend(0.01) end)")
    play(200)
    local cost = f.screen:cost("mod")
    assert.same({ 7, 0, 0 }, { cost.views, cost.last_frame_seconds, cost.average_seconds })
    assert.is_true(cost.lua_bytes > 1 << 20 and cost.core_bytes > 0)
  end)
end)
