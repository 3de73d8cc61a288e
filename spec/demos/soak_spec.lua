local ui = require("lunette")
local h = require("spec.support.helpers")

local FRAMES, ROUNDS = tonumber(os.getenv("LUNETTE_SOAK_FRAMES")) or 4000, 10
local WIDTH, HEIGHT, FRAMES_A_PICTURE, DEEPEST = 320, 180, 40, 8
local MENUS, LANGUAGES =
  { "title", "road", "inventory", "sheet", "saves", "options" }, { "en", "ru", "ar", "ja", "hi" }

-- Caches come and go, and the second play is not the first to the letter.
local MOST_GROWTH = {
  heap_bytes = 64 << 10,
  lua_bytes = 32 << 10,
  device_bytes = 1 << 20,
  views = 0,
  bindings = 0,
}

describe("the demos", function()
  local f = h.fixture { width = WIDTH, height = HEIGHT, design = { 1280, 720 } }

  -- A reload hides what a Lua state leaks, so this copy of the camp is never reloaded.
  local function load_veteran()
    f.folder:copy("demos/camp", "veteran")
    f.folder:write(
      "veteran/init.lua",
      h.read("demos/camp/init.lua")
        .. [[
      ui.on("weigh", function() collectgarbage() collectgarbage() ui.host.weighs(collectgarbage("count") * 1024) end)]]
    )
    assert(f.screen:load_mod(f.folder.path .. "/veteran", { id = "veteran", trusted = true }))
  end

  local function open(id, menu)
    ui.push(id .. ":title")
    ui.push(id .. ":" .. menu, { hero = require("lunette.inspection").state_of(id .. ":title").hero })
  end

  -- Pools keep their greatest size, so they are given it at the start.
  local function fill_pools()
    local crowd = ui.view {}
    for _ = 1, 10000 do
      crowd:add(ui.view {})
    end
    crowd:destroy()
    for _ = 1, DEEPEST do
      open("camp", "sheet")
      open("veteran", "inventory")
      f.screen:step()
    end
    ui.close_all()
  end

  local function play(seed, mods)
    local random = h.random(seed)
    local act = h.monkey(f.screen, random, WIDTH, HEIGHT)
    local function push() open(random { "camp", "veteran" }, random(MENUS)) end
    local upsets = {
      push,
      push,
      ui.pop,
      ui.close_all,
      function() ui.push("languages:languages") end,
      function() f.screen:set_language(random(LANGUAGES)) end,
      function() assert(random(mods):reload()) end,
    }
    for frame = 1, FRAMES // ROUNDS do
      if ui.depth() > DEEPEST then
        ui.close_all()
      elseif ui.depth() == 0 then
        push()
      elseif random(50) == 1 then
        random(upsets)()
      end
      act()
      f.screen:step()
      if frame % FRAMES_A_PICTURE == 0 then
        f.screen:draw()
      end
    end
  end

  local function weigh()
    local lua_bytes
    f.screen:host("weighs", function(bytes) lua_bytes = math.floor(bytes) end)
    f.screen:window_focus(false)
    ui.close_all()
    for _ = 1, 10 do
      f.screen:step(2)
    end
    f.screen:emit("weigh")
    f.screen:window_focus(true)
    f.screen:cues()
    f.screen:spoken()
    local stats = f.screen:stats()
    stats.lua_bytes = lua_bytes
    return stats
  end

  it("take random input, menus, reloads and languages, and then no more memory for the same again", function()
    local mods, weights, lines = {}, {}, {}
    for i, name in ipairs { "camp", "peddler", "languages" } do
      local granted = { time_limit = 60, permissions = { "theme", "preferences" } }
      mods[i] = assert(f.screen:load_mod("demos/" .. name, granted))
    end
    load_veteran()
    fill_pools()
    for round = 1, ROUNDS do
      play((round - 1) % (ROUNDS // 2) + 1, mods)
      local now = weigh()
      weights[round] = now
      lines[round] = ("heap %d, Lua %d, device %d"):format(now.heap_bytes, now.lua_bytes, now.device_bytes)
    end
    local report = table.concat(lines, "\n")
    if os.getenv("LUNETTE_SOAK_FRAMES") then
      print(report)
    end
    for name, most in pairs(MOST_GROWTH) do
      local before = 0
      for round = 1, ROUNDS // 2 do
        before = math.max(before, weights[round][name])
      end
      assert(
        math.min(weights[ROUNDS - 1][name], weights[ROUNDS][name]) - before <= most,
        name .. " has grown:\n" .. report
      )
    end
    assert.is_true(weights[ROUNDS].device_bytes > 0)
  end)
end)
