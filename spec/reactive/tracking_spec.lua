-- What docs/reactivity.md says that a binding tracks.
local ui = require("lunette")
local h = require("spec.support.helpers")

describe("an effect", function()
  local f = h.fixture()

  -- Each makes its subject, and gives a function that reads it and one that changes it.
  local function reruns(prepare)
    local read, change = prepare()
    f.screen:step()
    local runs = 0
    ui.effect(function()
      read()
      runs = runs + 1
    end)
    change()
    f.screen:step()
    f.screen:step()
    return runs > 1
  end

  local function box() return f.screen:mount(ui.view { width = 10, height = 10 }) end
  local function open() ui.push(ui.menu { view = function() return ui.button "One" end }) end

  for name, prepare in pairs {
    ["a view's property"] = function()
      local view = box()
      return function() return view.width end, function() view.width = 20 end
    end,
    ["a view's rectangle"] = function()
      local view = box()
      return function() return view:rect() end, function() view.height = 20 end
    end,
    ["the length of an observable"] = function()
      local list = ui.observable {}
      return function() return #list end, function() list[1] = true end
    end,
    ["the keys of an observable"] = function()
      local record = ui.observable {}
      return function() return (pairs(record))(record) end, function() record.key = true end
    end,
    ["the top menu"] = function() return ui.top, open end,
    ["the depth of the stack"] = function() return ui.depth, open end,
    ["the focus"] = function() return ui.focused, open end,
    ["the language"] = function() return ui.language, function() ui.set_language("de") end end,
    ["an action's keys"] = function()
      ui.action("jump", { keys = "j" })
      return function() return ui.keys("jump") end, function() ui.rebind("jump", "k") end
    end,
    ["the device"] = function()
      f.screen:move(1, 1)
      return function() return ui.input.device end, function() f.screen:press("pad_a") end
    end,
  } do
    it("follows " .. name, function() assert.is_true(reruns(prepare)) end)
  end

  for name, prepare in pairs {
    ["a field of the plain table in a state"] = function()
      local state = ui.state { gold = 1 }
      return function() return state:get().gold end, function() state:get().gold = 2 end
    end,
    ["a view's children"] = function()
      local view = box()
      return function() return view:children() end, function() view:add(ui.view {}) end
    end,
    ["a search for a view"] = function()
      local view = box()
      return function() return view:find("late") end, function() view:add(ui.view { name = "late" }) end
    end,
  } do
    it("does not follow " .. name, function() assert.is_false(reruns(prepare)) end)
  end
end)
