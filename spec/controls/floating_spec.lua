local ui = require("lunette")
local h = require("spec.support.helpers")

local function edges(view)
  local x, y, width, height = view:rect()
  return { left = x, top = y, right = x + width, bottom = y + height }
end

local function overlap(a, b) return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom end

local function numbers(count)
  local list = {}
  for index = 1, count do
    list[index] = index
  end
  return list
end

describe("what floats beside a view", function()
  local f = h.fixture { width = 640, height = 480 }

  local function open(...)
    local root = ui.view { width = "100%", height = "100%", align = "start", ... }
    ui.push { view = function() return root end }
    f.screen:step()
    return ...
  end
  local function at(x, y, props)
    props.position, props.left, props.top = "absolute", x, y
    return props
  end
  local function hover(target) f.screen:move(f.screen:center(target)) end
  local function shows(text) return f.screen:find { text = text } ~= nil end
  local function popup_box() return ui.top().root:children()[1] end
  local function tip_box(text) return f.screen:need(text):parent() end

  it("opens a dropdown at the foot above it, so that a double click keeps its value", function()
    local dropdown = open(ui.dropdown(at(40, 430, { width = 200, value = "A", options = { "A", "B", "C", "D", "E" } })))
    f.screen:click(dropdown)
    assert.equal(426, edges(popup_box()).bottom)
    f.screen:advance(0.12)
    f.screen:click(dropdown)
    assert.same({ "A", 1 }, { dropdown.value, ui.depth() })
  end)

  it("stays in the safe area and off its view, wherever that is and however much it holds", function()
    f.screen:configure { safe_area = { 20, 30, 40, 50 } }
    local random = h.random(17)
    local function check(box, view)
      local own = edges(box)
      assert.is_true(own.left >= 50 and own.top >= 20 and own.right <= 610.01 and own.bottom <= 440.01)
      assert.is_true(own.right - own.left >= 30 and own.bottom - own.top >= 30)
      assert.is_false(overlap(own, edges(view)))
    end
    for _ = 1, 40 do
      local text = ("word "):rep(random { 1, 20, 400 })
      local view = ui.dropdown(at(random(500), random(420), { width = 130, options = numbers(random(30)) }))
      open(ui.tooltip(view, { text = text, delay = 0, side = random { "left", "right", "top", "bottom" } }))
      hover(view)
      check(tip_box(text), view)
      f.screen:click(view)
      check(popup_box(), view)
      ui.close_all()
      f.screen:leave()
    end
  end)

  it("scrolls to the value when no side has room, and moves when the screen shrinks", function()
    local dropdown = open(ui.dropdown(at(40, 220, { options = numbers(50), value = 40 })))
    f.screen:click(dropdown)
    local box, row = edges(popup_box()), edges(f.screen:focused())
    assert.is_true(row.top >= box.top and row.bottom <= box.bottom)
    f.screen:resize(640, 300)
    f.screen:step()
    assert.equal(216, edges(popup_box()).bottom)
  end)

  describe("a long dropdown", function()
    local dropdown
    local function assert_focus_shows(text)
      assert.equal(text, f.screen:focused().text)
      local box, row = edges(popup_box()), edges(f.screen:focused())
      assert.is_true(row.top >= box.top and row.bottom <= box.bottom)
    end
    before_each(function()
      dropdown = open(ui.dropdown(at(40, 20, { width = 200, options = numbers(1000), value = 500 })))
      f.screen:click(dropdown)
    end)

    it("opens at its value, with views for the options in sight", function()
      assert_focus_shows("500")
      assert.is_true(#popup_box():children() < 30)
    end)

    it("is walked with the arrows, and round its ends", function()
      for _ = 1, 30 do
        f.screen:action("down")
      end
      assert_focus_shows("530")
      ui.top().index = 1000
      f.screen:step()
      assert_focus_shows("1000")
      f.screen:action("down")
      assert_focus_shows("1")
      f.screen:action("confirm")
      assert.same({ 1, 1 }, { dropdown.value, ui.depth() })
    end)

    it("stays where it is scrolled to, and gives the option that is clicked there", function()
      popup_box():scroll_to(900)
      f.screen:advance(0.2)
      f.screen:click("903")
      assert.equal(903, dropdown.value)
    end)
  end)

  it("covers a view only if that leaves no room at all", function()
    local map = open(ui.tooltip(ui.view { width = "100%", height = "100%" }, { text = "Sea", delay = 0 }))
    hover(map)
    assert.is_true(edges(tip_box("Sea")).bottom - edges(tip_box("Sea")).top > 20)
  end)

  it("goes with its mod, and leaves nothing behind after a reload", function()
    local path = f.folder:write(
      "m.lua",
      [[local ui = require("lunette")
      local function view(_, list) return ui.tooltip(ui.view { list }, { text = "Tip", delay = 0 }) end
      ui.push { name = "m", items = { { text = "More", items = { "Leaf" } } }, view = view }]]
    )
    f.screen:step()
    local views = f.screen:stats().views
    local mod = assert(f.screen:load_mod(path, { time_limit = 60 }))
    hover("More")
    assert.is_true(shows("Tip"))
    f.screen:advance(0.3)
    assert.is_true(shows("Leaf"))
    assert(mod:reload())
    assert.same({ 1, false }, { ui.depth(), shows("Leaf") })
    f.screen:press("right")
    mod:unload()
    f.screen:step()
    assert.same({ 0, views }, { ui.depth(), f.screen:stats().views })
  end)

  it("can be a script's own, which leaves the focus alone, follows its content and ends with the view", function()
    local edit = open(ui.edit(at(100, 400, { width = 200 })))
    local content = ui.view { width = 80, height = 20 }
    local box = ui.float(edit, { view = function() return content end, align = "end", gap = 2 }).root
    assert.same({ 300, edges(edit).bottom + 2 }, { edges(box).right, edges(box).top })
    content.height = 100
    f.screen:step()
    assert.equal(398, edges(box).bottom)
    assert.has_focus(f.screen, edit)
    h.raises(function() ui.float(edit, { view = print, align = "centre" }) end, "floating_spec.lua:", "'center'")
    edit:destroy()
    f.screen:step()
    assert.is_false(box:alive())
  end)

  describe("a tooltip", function()
    it("takes a delay, a side and a width", function()
      local tip = { text = "Hemp", delay = 1, side = "left", width = 340 }
      local button = open(ui.tooltip(ui.button(at(400, 200, { text = "Rope" })), tip))
      hover(button)
      f.screen:advance(0.9)
      assert.is_false(shows("Hemp"))
      f.screen:advance(0.2)
      assert.same({ 56, 396 }, { edges(tip_box("Hemp")).left, edges(tip_box("Hemp")).right })
    end)

    it("follows the pointer", function()
      open(ui.tooltip(ui.view { width = 400, height = 300 }, { text = "Sea", delay = 0, follow = true }))
      f.screen:move(50, 50)
      f.screen:move(150, 90)
      assert.same({ 150, 112 }, { edges(tip_box("Sea")).left, edges(tip_box("Sea")).top })
    end)

    it("opens at once after its neighbour's, but not after a pause", function()
      open(ui.tooltip(ui.button("A"), "First"), ui.tooltip(ui.button("B"), "Second"))
      hover("A")
      f.screen:advance(0.6)
      hover("B")
      assert.same({ false, true }, { shows("First"), shows("Second") })
      f.screen:move(600, 400)
      f.screen:advance(0.5)
      hover("A")
      assert.is_false(shows("First"))
    end)

    it("shows for the focus only while keys or a pad are in use", function()
      open(ui.tooltip(ui.button("Resume"), "Back"), ui.button("Load"))
      hover("Load")
      f.screen:advance(2)
      assert.is_false(shows("Back"))
      h.press(f.screen, "down up")
      f.screen:advance(0.6)
      assert.is_true(shows("Back"))
      f.screen:move(600, 400)
      assert.is_false(shows("Back"))
    end)

    it("gives way to one inside its view, and comes back", function()
      open(ui.tooltip(ui.view { padding = 50, ui.tooltip(ui.button("Gem"), "Inner") }, "Outer"))
      hover("Gem")
      f.screen:advance(0.6)
      assert.same({ true, false }, { shows("Inner"), shows("Outer") })
      f.screen:move(5, 5)
      assert.same({ false, true }, { shows("Inner"), shows("Outer") })
    end)

    it("is scrolled by the wheel over its view when it is too tall", function()
      local text = ("line\n"):rep(60)
      local button = open(ui.tooltip(ui.button("Book"), { text = text, delay = 0 }))
      hover(button)
      local x, y = f.screen:center(button)
      f.screen:wheel(x, y, 2)
      assert.equal(96, tip_box(text).scroll_y)
    end)

    it("makes no view and no binding until it is pointed at, and leaves none", function()
      f.screen:move(600, 400)
      local button = open(ui.button("Rope"))
      local function counts()
        f.screen:step()
        return { f.screen:stats().views, f.screen:stats().bindings }
      end
      local before = counts()
      ui.context_menu(ui.tooltip(button, "Hemp"), { "Cut" })
      assert.same(before, counts())
      hover(button)
      f.screen:advance(0.6)
      assert.is_true(shows("Hemp"))
      f.screen:move(600, 400)
      assert.same(before, counts())
    end)
  end)

  describe("an item", function()
    local log, note
    local function leaf(text) return { text = text, value = text:lower(), on_select = note(text) } end
    local function tree()
      log, note = h.log()
      return {
        { text = "Give", items = { leaf("Ida"), leaf("Bo"), { text = "Pets", items = { leaf("Cat") } } } },
        leaf("Drink"),
        { separator = true },
        { text = "Sell", items = function() return { leaf("One") } end },
      }
    end
    local function popup(x)
      open()
      local menu = ui.popup { items = tree(), x = x or 50, y = 50 }
      f.screen:step()
      return menu
    end
    local function rest_on(text)
      hover(text)
      f.screen:advance(0.2)
    end

    it("that is a separator is passed over", function()
      popup()
      h.press(f.screen, "down down")
      assert.has_focus(f.screen, "Sell")
    end)

    it("shows a tick that follows `checked`", function()
      local is_on = ui.state(false)
      ui.push { items = { { text = "Hints", checked = is_on, on_select = function() is_on:set(true) end } } }
      f.screen:step()
      local row = f.screen:focused()
      assert.same({ false, 0 }, { row.value, row:children()[1].opacity })
      f.screen:press("enter")
      assert.same({ true, 1 }, { row.value, row:children()[1].opacity })
    end)

    it("opens its submenu by keys and pad, whose choice is the menu's result", function()
      local menu, result = popup(), nil
      ui.task(function() result = ui.await(menu) end)
      h.press(f.screen, "right down left")
      assert.has_focus(f.screen, "Give")
      h.press(f.screen, "pad_a pad_up pad_right pad_b")
      assert.has_focus(f.screen, "Pets")
      h.press(f.screen, "enter enter")
      assert.same({ { "Cat" }, "cat", 1 }, { log, result, ui.depth() })
    end)

    it("opens it on the side with room", function()
      popup(600)
      local parent = edges(popup_box())
      f.screen:press("right")
      assert.is_true(edges(popup_box()).right <= parent.left)
    end)

    it("opens it under a resting mouse, and keeps it while the mouse heads there", function()
      popup()
      rest_on("Give")
      local drink = edges(f.screen:need("Drink"))
      f.screen:move(drink.right - 10, drink.top + 4)
      f.screen:advance(0.1)
      assert.is_true(shows("Ida"))
      hover("Bo")
      f.screen:advance(1)
      f.screen:click("Bo")
      assert.same({ { "Bo" }, 1 }, { log, ui.depth() })
    end)

    it("closes it when the mouse stays on another item, or goes straight to one", function()
      popup()
      rest_on("Give")
      local drink = edges(f.screen:need("Drink"))
      f.screen:move(drink.right - 10, drink.top + 4)
      f.screen:advance(0.4)
      assert.has_focus(f.screen, "Drink")
      rest_on("Give")
      rest_on("Pets")
      rest_on("Sell")
      assert.same({ false, false, true }, { shows("Ida"), shows("Cat"), shows("One") })
      f.screen:click(600, 400)
      assert.equal(1, ui.depth())
    end)

    it("takes taps in every menu that is open", function()
      popup()
      for _, text in ipairs { "Give", "Pets", "Sell", "Drink" } do
        local x, y = f.screen:center(text)
        f.screen:touch(1, "begin", x, y)
        f.screen:touch(1, "end", x, y)
      end
      assert.same({ { "Drink" }, 1 }, { log, ui.depth() })
    end)

    it("in a submenu has the hooks of its menu, which stays open and takes the submenu along when it goes", function()
      local heard
      local menu = ui.push {
        items = tree(),
        on_item_select = function(self, item)
          ui.after(0.1, function() heard = { self, item.text } end)
        end,
      }
      h.press(f.screen, "right enter")
      f.screen:advance(0.2)
      assert.is_true(heard[1] == menu and heard[2] == "Ida" and ui.top() == menu)
      f.screen:press("right")
      menu:close()
      f.screen:step()
      assert.equal(0, ui.depth())
    end)

    it("survives any input", function()
      local view = ui.tooltip(ui.button { text = "Potion", width = 640, height = 400 }, { text = "Red", delay = 0 })
      local root = ui.view { ui.context_menu(view, tree()) }
      ui.push { cancelable = false, view = function() return root end }
      local act = h.monkey(f.screen, h.random(3), 300, 200)
      for _ = 1, 1500 do
        act()
      end
      assert.same({}, f.screen:errors())
      assert.is_true(#log > 0)
    end)
  end)
end)
