local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a stranger that fills the screen with the game's templates", function()
  local f = h.fixture { quiet = true }

  local GAME = [[local ui = require("lunette")
    ui.template("slot", { type = "view" })
    ui.template("card", function() return ui.view {} end)
    ui.template("bag", { type = "list", count = { source = "size" }, params = { size = 0 }, template = "slot" })
    ui.menu { name = "pause", view = function() return ui.list { count = 20, template = "slot" } end }]]

  for name, flood in pairs {
    ["one by one"] = "for _ = 1, 200 do pcall(function() root:add(ui.create('game:slot')) end) end",
    ["through a function"] = "for _ = 1, 200 do pcall(function() root:add(ui.create('game:card')) end) end",
    ["through a list"] = "root:add(ui.list { count = 200, template = 'game:slot' })",
    ["through a list that grows later"] = [[local count = ui.state(0)
      root:add(ui.list { count = count, template = 'game:slot' })
      ui.after(0.01, function() count:set(200) end)]],
    ["through a list of the game's"] = [[local size = ui.state(0)
      root:add(ui.create("game:bag", { size = size }))
      ui.after(0.01, function() size:set(200) end)]],
    ["through branches"] = "for _ = 1, 200 do root:add(ui.show { when = true, view = 'game:slot' }) end",
    ["through a virtual list"] = "root:add(ui.virtual_list { count = 200, item_height = 1, template = 'game:slot' })",
  } do
    it(name .. " leaves the game room for its menu", function()
      assert(f.screen:load_mod(f.folder:write("game.lua", GAME), { role = "game", view_limit = 100 }))
      local source = [[local ui = require("lunette")
        ui.overlay { view = function() local root = ui.view { height = 400 } %s return root end }]]
      assert(f.screen:load_mod(f.folder:write("flood.lua", source:format(flood)), { role = "stranger" }))
      f.screen:advance(0.1)
      assert.is_true(f.screen:stats().views > 40)
      f.screen:errors()
      local menu = ui.push("game:pause")
      f.screen:step()
      assert.equal(20, #menu.root:children())
      assert.same({}, f.screen:errors())
    end)
  end
end)
