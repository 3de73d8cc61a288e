local ui = require("lunette")
local h = require("spec.support.helpers")

-- Each box of a pile adds 1 to the red, so a pixel tells how many were drawn.
local PRELUDE = [[local ui = require("lunette")
  local function box(props)
    props.position, props.left, props.top = "absolute", props.left or 0, props.top or 0
    return props
  end
  local function sheet(width, height)
    return box { width = width or 1920, height = height or 1080, background = "#010000", blend = "add" }
  end
  local function pile(props, count, width, height)
    for i = 1, count do props[i] = ui.view(sheet(width, height)) end
    return ui.view(box(props))
  end
  local function show(view) ui.overlay { name = "hud", view = view } end
]]

local TOO_MUCH = "the views of a stranger may cover the screen at most 128 times over"

describe("the pixels that a stranger covers", function()
  local f = h.fixture { width = 16, height = 16 }

  local function load(id, script, role)
    local options = { role = role or "stranger", frame_budget = 60, time_limit = 60 }
    local mod = assert(f.screen:load_mod(f.folder:write(id .. ".lua", PRELUDE .. script), options))
    f.screen:step()
    return mod
  end
  local function drawn() return (f.screen:pixel(1, 1)) end
  local function blames(id) h.reported(f.screen, TOO_MUCH, ("the mod '%s' are not drawn"):format(id)) end

  it("are limited, with one message that names it", function()
    load("rude", "show(function() return pile({}, 3000) end)")
    f.screen:step()
    assert.equal(128, drawn())
    blames("rude")
  end)

  it("leave room for other strangers", function()
    load("rude", "show(function() return pile({}, 200) end)")
    blames("rude")
    load("polite", "show(function() return pile({}, 20) end)")
    assert.equal(128 + 20, drawn())
  end)

  it("have no limit if the mod is the game's", function()
    load("game", "show(function() return pile({}, 250) end)", "game")
    assert.equal(250, drawn())
  end)

  it("are limited for all strangers together, until one goes", function()
    local first = load("a", "show(function() return pile({ left = 8 }, 120) end)")
    load("b", "show(function() return pile({ left = 8 }, 120) end)")
    load("c", "show(function() return pile({ left = 8 }, 120) end)")
    load("d", "show(function() return pile({}, 100) end)")
    assert.equal(24, drawn())
    h.reported(f.screen, "of all strangers may cover the screen at most 384 times", "'d'")
    first:unload()
    f.screen:step()
    f.screen:step()
    assert.equal(100, drawn())
  end)

  it("may be many small ones, or a huge one", function()
    load("busy", [[show(function() return ui.view {
      pile({}, 3, 50000, 50000), pile({ left = 8 }, 1000, 256, 256), pile({ scale = 0.1 }, 240, 2000, 2000) } end)]])
    assert.equal(3 + 240, drawn())
  end)

  it("are drawn again when there is room", function()
    ui.data.side = 1920
    load("rude", [[show(function() return pile({}, 200, ui.bind("side")) end)]])
    blames("rude")
    ui.data.side = 100
    f.screen:step()
    assert.equal(200, drawn())
  end)

  for way, script in pairs {
    ["a scale that comes later"] = [[show(function()
      return pile({ pivot = { 0, 0 }, scale = function() return ui.data.is_late and 100 or 1 end }, 200, 40, 40)
    end)]],
    ["an animated scale"] = [[show(function()
      local view = pile({ pivot = { 0, 0 } }, 200, 40, 40)
      ui.after(0.1, function() view:animate { scale = 100, duration = 100 } end)
      return view
    end)]],
    ["many slight scales"] = [[show(function()
      local view = pile({}, 200, 40, 40)
      for _ = 1, 30 do
        view = ui.view(box { pivot = { 0, 0 }, scale = function() return ui.data.is_late and 1.15 or 1 end, view })
      end
      return view
    end)]],
    ["shadows"] = [[show(function()
      local all = pile({}, 200, 8, 8)
      for _, view in ipairs(all:children()) do
        view.left, view.background, view.shadow = 8, nil, { spread = 900, color = "#010000" }
      end
      return all
    end)]],
    ["a mask"] = [[show(function() return pile({ width = 16, height = 16, mask = { "#000", "#000" } }, 200) end)]],
    ["the game's templates"] = [[show(function()
      local all = ui.view(box {})
      for _ = 1, 200 do all:add(ui.create("game:pane", sheet())) end
      return all
    end)]],
    ["the game's overlay"] = [[ui.extend("game:hud", function(root)
      for _ = 1, 200 do root:add(ui.create("game:pane", sheet())) end
    end)]],
  } do
    it("count with " .. way, function()
      load("game", [[ui.template("pane", { type = "view" }) show(function() return ui.view(box {}) end)]], "game")
      load("rude", script)
      ui.data.is_late = true
      f.screen:step(0.2)
      f.screen:step(0.2)
      assert.is_true(drawn() >= 120 and drawn() <= 128)
      blames("rude")
    end)
  end

  it("hide a layer, a surface and glass that come past the limit", function()
    load("rude", [[show(function()
      local all = pile({}, 128)
      local effects = { { layer = true }, { blur = 1 }, { backdrop_blur = 2 }, { backdrop_blur = 2, rotate_y = 9 } }
      for _, effect in ipairs(effects) do
        effect.width, effect.height, effect.background = 16, 16, "#fff"
        effect[1] = ui.view { height = 9, background = "#fff" }
        all:add(ui.view(box(effect)))
      end
      return all
    end)]])
    assert.equal(128, drawn())
    blames("rude")
  end)
end)
