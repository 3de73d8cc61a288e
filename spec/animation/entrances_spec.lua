local ui = require("lunette")
local h = require("spec.support.helpers")

local FADE = { opacity = 0, duration = 1, easing = "linear" }

local function numbers(count)
  local list = {}
  for i = 1, count do
    list[i] = i
  end
  return list
end

local function row(number)
  return ui.view { name = "n" .. number, width = 90, height = 50, shrink = 0, enter = FADE }
end

describe("the entrances of a virtual list's rows", function()
  local f = h.fixture()

  local function mount(props)
    props.height, props.template = 200, props.template or row
    return f.screen:mount(ui.virtual_list(props))
  end
  local function count_entering(list)
    local count = 0
    for _, child in ipairs(list:children()) do
      count = count + ((child:children()[1] or child).opacity < 1 and 1 or 0)
    end
    return count
  end

  it("are each a turn apart when it appears, wherever it starts", function()
    for _, first in ipairs { 1, 500 } do
      local list = ui.virtual_list { count = 2000, height = 200, stagger = 0.1, template = row }
      list:scroll_to(first)
      f.screen:mount(list)
      f.screen:step(0.5)
      for number = first, first + 2 do
        assert.near(0.1, list:find("n" .. number).opacity - list:find("n" .. number + 1).opacity, 1e-3)
      end
      list:destroy()
    end
  end)

  for what, template in pairs {
    ["an `enter`"] = row,
    ["only a turn"] = function() return ui.view { height = 50 } end,
    ["an `enter` inside"] = function(number) return ui.view { row(number) } end,
  } do
    it("do not play as it scrolls, for rows with " .. what, function()
      local list = mount { count = 2000, columns = 2, stagger = 0.05, template = template }
      assert.is_true(count_entering(list) > 0)
      f.screen:settle()
      for _, scroll in ipairs {
        function() list:scroll_to(1000) end,
        function() list.scroll_y = 300 end,
        function() f.screen:wheel(50, 50, 3) end,
      } do
        scroll()
        f.screen:step()
        assert.equal(0, count_entering(list))
      end
    end)
  end

  it("play for a new item, and for what appears in a row, after it has scrolled", function()
    local items, is_open = ui.observable(numbers(100)), ui.state(false)
    local list = mount {
      source = items,
      template = function(number)
        return ui.view { name = "row" .. number, height = 50, enter = FADE, ui.show { when = is_open, view = function()
          return row(number)
        end } }
      end,
    }
    list:scroll_to(50)
    f.screen:settle()
    is_open:set(true)
    f.screen:step()
    assert.is_true(list:find("n51").opacity < 0.1)
    ui.insert(items, 52, 777)
    f.screen:step()
    assert.is_true(list:find("row777").opacity < 0.1)
  end)
end)

describe("stagger in a long list", function()
  local f = h.fixture()
  local function list() return ui.list { count = 200, stagger = 0.1, shrink = 0, template = row } end

  for where, holder in pairs { ["a scroll view"] = ui.scroll, ["the screen"] = ui.view } do
    it("gives no turn to rows that are beyond " .. where, function()
      local root = f.screen:mount(holder { height = 200, list() })
      f.screen:step(0.6)
      assert.near(0.3, root:find("n1").opacity - root:find("n4").opacity, 1e-3)
      f.screen:step(1)
      assert.equal(1, root:find("n200").opacity)
    end)
  end

  it("starts with the first in sight", function()
    local root = f.screen:mount(ui.scroll { height = 200, stick_to_end = true, list() })
    f.screen:step(0.5)
    assert.near(0.5, root:find("n197").opacity, 0.03)
    assert.near(0.2, root:find("n200").opacity, 0.03)
  end)
end)

describe("a mistake in an entrance or an exit", function()
  local f = h.fixture()
  local function here() return "entrances_spec.lua:" .. debug.getinfo(2, "l").currentline .. ": " end

  it("is reported at the line that gave it", function()
    local view, place = ui.view { enter = { easing = "out_back" } }, here()
    f.screen:mount(view)
    h.reported(f.screen, place .. "enter: easing: unknown easing 'out_back'; did you mean 'back'?")
    view.name, view.exit, place = "card", { opactiy = 0 }, here()
    view:dismiss()
    h.reported(f.screen, place .. "view 'card': exit: unknown property 'opactiy'")
  end)

  it("is reported at its data template", function()
    local count = ui.state(0)
    local list, place = ui.list { count = count, template = { type = "view", enter = { scale = "big" } } }, here()
    f.screen:mount(list)
    count:set(1)
    f.screen:step()
    h.reported(f.screen, place .. "enter: scale:")
  end)
end)
