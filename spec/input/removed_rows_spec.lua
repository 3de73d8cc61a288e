local ui = require("lunette")
local h = require("spec.support.helpers")

local function button(item) return ui.button { text = item.name, exit = item.exit } end

local LISTS = {
  list = function(source) return ui.list { source = source, key = "id", template = button } end,
  ["virtual list"] = function(source)
    return ui.virtual_list { source = source, key = "id", template = button, height = 300 }
  end,
  table = function(source)
    return ui.table { source = source, key = "id", columns = { { field = "name", sort = false } }, height = 300 }
  end,
  tree = function(source) return ui.tree { source = source, key = "id", height = 300, width = 200 } end,
}

describe("the focus of a row that goes", function()
  local f = h.fixture { width = 500, height = 500 }
  local items

  before_each(function()
    items = ui.observable {}
    for id = 1, 6 do
      items[id] = { id = id, name = "n" .. id }
    end
  end)

  local function open(list)
    ui.push { view = function() return ui.column { ui.button "first", list(items), ui.button "last" } end }
    f.screen:settle()
  end
  local function focused()
    f.screen:settle()
    local view = f.screen:focused()
    return view and (view.text or h.texts(view))
  end
  local function remove_third() ui.remove(items, 3) end

  for kind, list in pairs(LISTS) do
    describe("from a " .. kind, function()
      before_each(function()
        open(list)
        f.screen:click("n3")
      end)

      it("passes to the row that takes its place, and Down skips none", function()
        remove_third()
        assert.equal("n4", focused())
        f.screen:press("down")
        assert.equal("n5", focused())
      end)

      it("passes to the next that stays when others go too", function()
        for _, index in ipairs { 4, 3, 1 } do
          ui.remove(items, index)
        end
        assert.equal("n5", focused())
      end)

      it("passes to a row that replaces it", function()
        items[3] = { id = 9, name = "new" }
        assert.equal("new", focused())
      end)

      it("passes to the last row, and then to the control after the list", function()
        for index = 6, 3, -1 do
          ui.remove(items, index)
        end
        assert.equal("n2", focused())
        ui.remove(items, 1)
        ui.remove(items, 1)
        assert.equal("last", focused())
      end)

      it("passes on while a dialog is open, as it closes, and after it", function()
        ui.dialog { text = "Kick?", buttons = { "Yes" } }
        f.screen:settle()
        remove_third()
        assert.equal("Yes", focused())
        f.screen:press("enter")
        assert.equal("n4", focused())

        ui.radial_menu { items = { "Kick" }, on_close = remove_third }
        f.screen:settle()
        f.screen:press("1")
        assert.equal("n5", focused())

        ui.task(function()
          ui.await(ui.dialog { text = "Kick?", buttons = { "Yes" } })
          remove_third()
        end)
        f.screen:settle()
        f.screen:press("enter")
        assert.equal("n6", focused())
      end)

      it("gives way to a script's request", function()
        remove_third()
        f.screen:need("first"):focus()
        assert.equal("first", focused())
      end)
    end)
  end

  it("passes on at once from a row that plays its exit", function()
    items[3].exit = { opacity = 0, duration = 1 }
    open(LISTS.list)
    f.screen:click("n3")
    remove_third()
    f.screen:step()
    assert.equal("n4", f.screen:focused().text)
  end)

  it("passes on deep in a virtual list, and stays in sight", function()
    for id = 7, 300 do
      items[id] = { id = id, name = "n" .. id }
    end
    open(LISTS.table)
    f.screen:click("n3")
    h.press(f.screen, "end up up")
    ui.remove(items, 298)
    ui.remove(items, 1)
    assert.equal("n299", focused())
    assert.shows(f.screen, "n299")
  end)

  it("passes on for each player who has a cursor", function()
    ui.push { cursors = "each", view = function() return LISTS.list(items) end }
    f.screen:player(2):press("pad_down")
    f.screen:need("n2"):focus(1)
    f.screen:need("n5"):focus(2)
    ui.remove(items, 5)
    ui.remove(items, 2)
    f.screen:settle()
    assert.same({ "n3", "n6" }, { ui.focused(1).text, ui.focused(2).text })
  end)

  it("keeps to its column, and passes over a disabled row", function()
    local function row(item)
      return ui.row { disabled = item.id == 2, button(item), ui.button("drop " .. item.name) }
    end
    open(function() return ui.list { source = items, key = "id", template = row } end)
    f.screen:click("drop n1")
    ui.remove(items, 1)
    assert.equal("drop n3", focused())
  end)

  it("stays in an overlay only for a player on keys, and is never taken there", function()
    ui.overlay { view = function() return LISTS.list(items) end }
    f.screen:step()
    f.screen:need("n2"):focus()
    f.screen:press("down")
    remove_third()
    assert.equal("n4", focused())

    f.screen:press("escape")
    remove_third()
    assert.is_nil(focused())

    f.screen:click("n1")
    f.screen:need("n5"):focus()
    assert.equal("n5", focused())
    remove_third()
    assert.is_nil(focused())
  end)
end)
