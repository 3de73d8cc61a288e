local ui = require("lunette")
local h = require("spec.support.helpers")

describe("an event of a script's own name", function()
  local f = h.fixture()

  it("goes up from its view with its value, to those who listen to that name", function()
    local log, note = h.log()
    local inner = ui.view { name = "inner" }
    local outer = f.screen:mount(ui.column { name = "outer", disabled = true, ui.row { inner } })
    local function heard(event)
      return ("%s %s %s %s"):format(event.type, event.target.name, event.view.name, event.value[1])
    end
    inner:on("picked", note(heard))
    outer:on("picked", note(heard))
    outer:on("dropped", note("wrong"))
    assert.is_false(inner:emit("picked", { 7 }))
    outer:emit("picked", { 8 })
    inner:emit("unheard")
    assert.same({ "picked inner inner 7", "picked inner outer 7", "picked outer outer 8" }, log)
  end)

  it("can be stopped, disconnected, and heard together with others", function()
    local log, note = h.log()
    local button = ui.button("Buy")
    local outer = f.screen:mount(ui.column { button })
    outer:on({ "bought", "click", "sold" }, note(function(event) return event.type end))
    local stopper = button:on("bought", function(event) event:stop() end)
    assert.is_true(button:emit("bought"))
    stopper:disconnect()
    button:emit("bought")
    button:emit("sold")
    f.screen:click(button)
    assert.same({ "bought", "sold", "click" }, log)
  end)

  it("survives a listener that destroys its view, and one that sends it again for ever", function()
    local inner = ui.view {}
    local outer = f.screen:mount(ui.column { inner })
    inner:on("done", function() outer:destroy() end)
    outer:on("done", error)
    inner:emit("done")
    local view = f.screen:mount(ui.view {})
    view:on("again", function() view:emit("again") end)
    view:emit("again")
    assert.is_true(#f.screen:errors() >= 1)
  end)

  it("refuses a stock event, and a name that looks like a slip for one", function()
    local view = ui.view {}
    h.raises(function() view:emit("click") end, "named_events_spec.lua:", "only the UI sends that event")
    h.raises(function() view:emit("sold", 1, 2) end, "an event has one value")
    h.raises(function() view:on({ "sold", "sold" }, print) end, "names an event twice")
    h.raises(function() view:on("on_sold", print) end, "unknown property 'on_sold'")
    local slips = { clik = "click", Click = "click", pointerdown = "pointer_down", mousedown = "pointer_down" }
    for name, meant in pairs(slips) do
      h.raises(function() view:on(name, print) end, "did you mean 'on_" .. meant .. "'")
    end
    for name in ("drop close next open select picked done"):gmatch("%S+") do
      view:on(name, function(event) event:stop() end)
      assert.is_true(view:emit(name))
    end
  end)

  it("does not pass between a stranger and the game's menu", function()
    assert(f.screen:load_mod(f.folder:write(
      "game.lua",
      [[
      local ui = require("lunette")
      ui.push(ui.menu { name = "shop", view = function()
        local function buy(event) event.view:emit("bought", {}) end
        local root = ui.column { ui.button { text = "Buy", on_click = buy } }
        root:on("bought", function() ui.data.mods.game.count = (ui.data.mods.game.count or 0) + 1 end)
        return root
      end })]]
    )))
    assert(f.screen:load_mod(f.folder:write(
      "other.lua",
      [[
      local ui = require("lunette")
      ui.extend("game:shop", function(root)
        local own, data = root:add(ui.text("Mine")), ui.data.mods.other
        own:on("bought", function() data.heard_own = true end)
        root:on("bought", function() data.heard_games = true end)
        own:emit("bought")
        data.may_send = pcall(root.emit, root, "bought")
      end)]]
    )))
    f.screen:click(f.screen:find { text = "Buy" })
    assert.same({ heard_own = true, may_send = false }, f.screen:get("mods.other"))
    assert.equal(1, f.screen:get("mods.game.count"))
  end)
end)
