local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a menu of items", function()
  local f = h.fixture { width = 900, height = 700 }

  local function items(pattern)
    local list = {}
    for mark in pattern:gmatch(".") do
      list[#list + 1] = { name = "item" .. #list + 1, text = "Item " .. #list + 1, disabled = mark == "x" }
    end
    return list
  end
  local function open(definition)
    definition.items = definition.items or {}
    local menu = ui.push(definition)
    f.screen:step()
    return menu
  end
  -- The index after each key, which the focus must agree with.
  local function walk(menu, keys)
    local path = {}
    for key in keys:gmatch("%S+") do
      f.screen:press(key)
      path[#path + 1] = menu.index
      assert.equal("item" .. menu.index, f.screen:focused().name)
    end
    return table.concat(path, " ")
  end

  it("starts at the first enabled item, wraps, and skips the disabled", function()
    local menu = open { items = items("x..x.") }
    assert.equal(2, menu.index)
    assert.equal("3 5 2 5 5 5", walk(menu, "down down pad_down up left right"))
  end)

  it("moves the focus after the collector has run", function()
    local menu = open { items = items("...") }
    collectgarbage()
    assert.equal("2 3", walk(menu, "down down"))
  end)

  it("goes across when horizontal, and stops at the ends on request", function()
    local menu = open { items = items("..."), arrange = "horizontal", wrap = false }
    assert.equal("1 2 3 3 3", walk(menu, "left right right right down"))
    assert.equal(select(2, f.screen:find("item1"):rect()), (select(2, f.screen:find("item3"):rect())))
  end)

  it("moves in a grid with a short last row", function()
    local menu = open { items = items("....x..."), arrange = "grid", columns = 3 }
    assert.equal("3 6 8 7 8 2 8 2 3 6", walk(menu, "left down down right right down up up right up"))
  end)

  it("takes keys with no items, or none enabled, and can still be cancelled", function()
    for _, pattern in ipairs { "", "xx" } do
      local menu = open { items = items(pattern), on_item_select = error }
      h.press(f.screen, "down up enter left")
      assert.is_nil(menu.index)
      f.screen:press("escape")
      assert.equal(0, ui.depth())
    end
  end)

  it("calls the item hooks in order", function()
    local log, note = h.log()
    local function hook(word)
      return note(function(_, item) return word .. " " .. item.text end)
    end
    open {
      items = { { text = "A", on_select = hook("own") }, { text = "B" } },
      on_item_create = hook("create"),
      on_item_activate = hook("activate"),
      on_item_deactivate = hook("deactivate"),
      on_item_select = hook("select"),
    }
    h.press(f.screen, "enter down")
    assert.equal("create A,create B,activate A,own A,select A,deactivate A,activate B", table.concat(log, ","))
  end)

  it("lets the first on_activate use self.root, before on_load", function()
    local log, note = h.log()
    open {
      items = { "A", "B" },
      view = function(_, list) return ui.row { list, ui.text { name = "hint" } } end,
      on_item_activate = function(self, item) self.root:find("hint").text = "About " .. item end,
      on_load = note(function(self) return self.root:find("hint").text end),
    }
    assert.same({ "About A" }, log)
  end)

  it("still shows its active item while it is paused", function()
    local menu = open { items = items("...") }
    local function shade(number)
      local x, y = menu.root:find("item" .. number):rect()
      return { f.screen:pixel(x // 1 + 10, y // 1 + 10) }
    end
    f.screen:press("down")
    f.screen:advance(0.5)
    local usual, active = shade(1), shade(2)
    assert.are_not.same(usual, active)
    open { items = { "Other" }, view = function(_, list) return ui.view { position = "absolute", left = 0, list } end }
    f.screen:advance(0.5)
    assert.same({ usual, active, usual }, { shade(1), shade(2), shade(3) })
  end)

  it("is refused with neither a view nor items", function()
    h.raises(function() ui.push { title = "Empty" } end, "items_spec.lua:", "a menu needs a `view` or `items`")
  end)

  it("follows the pointer and a finger, but not onto a disabled item", function()
    local chosen
    local menu = open { items = items("..x"), on_item_select = function(_, item) chosen = item.name end }
    f.screen:click(f.screen:find("item3"))
    assert.same({ 1 }, { menu.index, chosen })
    f.screen:move(f.screen:find("item2"):to_canvas(20, 10))
    assert.equal(2, menu.index)
    f.screen:touch(1, "begin", f.screen:find("item1"):to_canvas(20, 10))
    f.screen:touch(1, "end", f.screen:find("item1"):to_canvas(20, 10))
    assert.same({ 1, "item1" }, { menu.index, chosen })
  end)

  it("keeps to its item while an observable list changes", function()
    local list = ui.observable(items("...."))
    local menu = open { items = list }
    h.press(f.screen, "down down")
    table.remove(list, 1)
    f.screen:step()
    assert.same({ 2, "item3" }, { menu.index, f.screen:focused().name })
    table.remove(menu.items, 2)
    f.screen:step()
    assert.same({ 2, "item4" }, { menu.index, f.screen:focused().name })
    list[2].disabled, list[1].text = true, "Renamed"
    f.screen:step()
    assert.same({ 1, "Renamed" }, { menu.index, f.screen:focused().text })
    menu.items = {}
    f.screen:step()
    table.insert(menu.items, { name = "late", text = "Late" })
    f.screen:step()
    assert.same({ 1, "late" }, { menu.index, f.screen:focused().name })
  end)

  it("gives each push its own copy of plain items, and takes strings", function()
    local definition = ui.menu { items = { "One", "Two" } }
    table.remove(open(definition).items)
    assert.equal("One Two", h.texts(open(definition).root))
  end)

  it("lets a script move it, and override its movement", function()
    local menu = open {
      items = items("...."),
      on_move = function(_, direction, index)
        if direction == "right" then
          return 4
        elseif index == 2 then
          return false
        end
      end,
    }
    assert.equal("4 3 2 2", walk(menu, "right up up up"))
    menu.index = 1
    f.screen:step()
    assert.equal("item1", f.screen:focused().name)
  end)

  it("closes itself after a selection, though that opened another", function()
    local log, note = h.log()
    open { name = "root", on_resume = note(function(_, result) return result end) }
    local function deeper() ui.push { view = function() return ui.view {} end, name = "deeper" } end
    open { close_on_select = "self", items = { { name = "go", text = "Go", on_select = deeper } } }
    f.screen:press("enter")
    assert.same({ 2, "deeper" }, { ui.depth(), ui.top().name })
    f.screen:press("escape")
    assert.same({ "go" }, log)
  end)

  it("closes all its ancestors without waking them, but not what it opened", function()
    local log, note = h.log()
    open { on_resume = note("resume"), on_close = note("root") }
    open { on_resume = note("resume"), on_close = note("parent") }
    local function scene() ui.push { view = function() return ui.view {} end, name = "scene" } end
    open { close_on_select = "all", on_close = note("own"), items = { { text = "Go", on_select = scene } } }
    f.screen:press("enter")
    assert.same({ { "own", "parent", "root" }, 1, "scene" }, { log, ui.depth(), ui.top().name })
  end)

  it("scrolls when it is taller than the screen", function()
    local menu = open { title = "Long", items = items(("."):rep(40)) }
    assert.equal("40", walk(menu, "up"))
    local _, top, _, height = f.screen:focused():rect()
    assert.is_true(top > 0 and top + height <= 700)
  end)

  it("can be put inside a view of the script's own", function()
    local menu = open {
      items = items(".."),
      view = function(_, list) return ui.row { list, ui.button { name = "aside", text = "Aside" } } end,
    }
    h.press(f.screen, "down right")
    assert.same({ 2, "aside" }, { menu.index, f.screen:focused().name })
  end)

  it("names what is wrong with a definition", function()
    h.raises(function() ui.menu { items = {}, arrange = "gird" } end, "items_spec.lua:", "did you mean 'grid'")
    h.raises(function() ui.menu { items = {}, arrange = "grid" } end, "columns")
    h.raises(function() ui.menu { items = {}, close_on_select = true } end, "close_on_select")
    h.raises(function() ui.menu { items = {}, on_item_selct = print } end, "did you mean 'on_item_select'")
  end)

  it("is collected once closed, though its items use it", function()
    local weak = setmetatable({}, { __mode = "v" })
    weak.menu = open {
      items = function(self)
        return { { text = "Close", on_select = function() self:close() end } }
      end,
    }
    f.screen:press("enter")
    for _ = 1, 4 do
      collectgarbage()
    end
    assert.is_nil(weak.menu)
  end)
end)
