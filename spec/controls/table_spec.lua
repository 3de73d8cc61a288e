local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a table", function()
  local f = h.fixture { width = 602, height = 400 }
  local lots, view, changes, activated

  local function open(props, count)
    lots, changes, activated = ui.observable {}, 0, {}
    for id = 1, count or 6 do
      lots[id] = { id = id, name = "Lot " .. id, price = id * 3 % 7, seller = { name = "S" .. id % 2 } }
    end
    local all = {
      source = lots,
      key = "id",
      width = "100%",
      height = "100%",
      columns = {
        { field = "name", title = "Item" },
        "seller.name",
        { field = "price", title = "Price", width = 100 },
      },
      on_change = function() changes = changes + 1 end,
      on_activate = function(lot) activated[#activated + 1] = lot.id end,
    }
    for name, value in pairs(props or {}) do
      all[name] = value
    end
    view = ui.table(all)
    ui.push { view = function() return view end }
    f.screen:step()
  end

  local function rows() return view:find_all("rows")[1] end
  local function order() return (h.texts(rows()):gsub("Lot (%d+) %S+ %d+", "%1")) end
  local function head(title) return f.screen:need(title):parent() end
  local function widths()
    local all = {}
    for index, cell in ipairs(rows():children()[1]:children()) do
      all[index] = math.floor(select(3, cell:rect()) + 0.5)
    end
    return all
  end
  local function click(what, button)
    f.screen:advance(0.5)
    f.screen:click(what, button)
  end
  local function tap(what)
    local x, y = f.screen:center(what)
    f.screen:advance(0.5)
    f.screen:touch(1, "begin", x, y)
    f.screen:touch(1, "end", x, y)
  end
  local function drag_grip(title, distance)
    local x, y = f.screen:center(table.remove(head(title):children()))
    f.screen:drag({ x, y }, { x + distance, y })
  end

  it("builds only the rows in sight, and follows its source", function()
    open({}, 2000)
    assert.is_true(#rows():children() < 15)
    local row = rows():children()[2]
    lots[2].price = 99
    table.remove(lots, 1)
    f.screen:step()
    assert.equal(row, rows():children()[1])
    assert.equal("Lot 2 S0 99", h.texts(row))
  end)

  it("sorts by a click on a head, and the other way by the next", function()
    local sort = ui.state()
    open { sort = sort }
    click("Price")
    assert.equal("5 3 1 6 4 2", order())
    click("Price")
    assert.equal("2 4 6 1 3 5", order())
    assert.same({ column = "price", descending = true }, sort:get())
    lots[5].price = 50
    f.screen:step()
    assert.equal("5 2 4 6 1 3", order())
    sort:set("seller.name")
    f.screen:step()
    assert.equal("2 4 6 1 3 5", order())
    assert.equal(1, lots[1].id)
  end)

  it("keeps the focused row in sight when a script sorts it", function()
    local sort = ui.state()
    open({ sort = sort }, 200)
    click("Lot 2")
    f.screen:press("down")
    sort:set { column = "name", descending = true }
    f.screen:settle()
    assert.shows(f.screen:focused(), "Lot 3")
    local _, y = f.screen:center(f.screen:focused())
    assert.is_true(rows().scroll_y > 0 and y > 0 and y < 400)
  end)

  it("sorts and searches messages as the text that they show", function()
    f.folder:write("locale/en.json", '{ "a": "Zither", "b": "Axe" }')
    f.folder:write("locale/de.json", '{ "a": "Axt", "b": "Zither" }')
    local query = ui.state("")
    local source = { { name = ui.tr("a"), n = 1 }, { name = ui.tr("b"), n = 2 } }
    local filter = { search = query, by = "name" }
    open { source = source, key = "n", columns = { "name", "n" }, sort = "name", filter = filter }
    assert.equal("Axe 2 Zither 1", h.texts(rows()))
    f.screen:set_language("de")
    query:set("zi")
    f.screen:step()
    assert.equal("Zither 2", h.texts(rows()))
  end)

  it("filters, goes back to its start, and says when nothing is left", function()
    local query = ui.state("")
    local filter = { function(lot) return lot.id % 2 == 0 end, { search = query, by = "name" } }
    open({ filter = filter, placeholder = "Nothing" }, 400)
    rows().scroll_y = 900
    query:set("1")
    f.screen:step()
    assert.matches("^10 12 14 16 18 100", order())
    assert.is_not.shows(f.screen, "Nothing")
    query:set("x")
    f.screen:step()
    assert.shows(f.screen, "Nothing")
  end)

  it("fills cells from formats and from templates of each kind", function()
    ui.template("tag", { type = "text", text = { format = "#{{id}}" } })
    open({
      columns = {
        { field = "price", format = function(price, lot) return price .. "/" .. lot.id end },
        { format = function(lot) return lot.name:upper() end },
        { template = function(_, index) return ui.text(index) end },
        { template = { type = "text", text = { source = "price" } } },
        { template = "tag" },
      },
    }, 1)
    lots[1].price = 8
    f.screen:step()
    assert.equal("8/1 LOT 1 1 8 #1", h.texts(rows()))
  end)

  it("can be written in a view file", function()
    f.screen:set("lots", { { name = "Rope" }, { name = "Axe" } })
    local columns = '[{ "field": "name", "title": { "tr": "item" } }]'
    local json = '{ "type": "table", "width": 200, "sort": "name", "source": { "bind": "lots" }, "columns": %s }'
    f.folder:write("locale/en.json", '{ "item": "Item" }')
    f.folder:write("lots.json", json:format(columns))
    assert.equal("Item Axe Rope", h.texts(f.screen:mount(ui.load_view("lots.json", {})), "text"))
  end)

  for _, direction in ipairs { "ltr", "rtl" } do
    it("resizes a column by its grip, " .. direction, function()
      local sign, saved = direction == "rtl" and -1 or 1, ui.state()
      open { layout_direction = direction, widths = saved }
      assert.same({ 250, 250, 100 }, widths())
      drag_grip("Item", 40 * sign)
      assert.same({ 290, 210, 100 }, widths())
      drag_grip("seller.name", -30 * sign)
      assert.same({ 290, 180, 130 }, widths())
      drag_grip("Item", 290 * sign)
      assert.same({ 456, 96, 48 }, widths())
      assert.equal("1 2 3 4 5 6", order())
      ui.pop()
      open { widths = saved }
      assert.same({ 456, 96, 48 }, widths())
    end)
  end

  it("is sorted and resized by a finger, also while it scrolls sideways", function()
    local item = { field = "name", title = "Item", width = 200 }
    open { columns = { item, { field = "price", title = "Price", width = 500 } } }
    tap("Price")
    assert.matches("^Lot 5 1 Lot 3 2", h.texts(rows()))
    local x, y = f.screen:center(table.remove(head("Item"):children()))
    for _, touch in ipairs { { "begin", x }, { "move", x - 30 }, { "move", x - 60 }, { "end", x - 60 } } do
      f.screen:touch(1, touch[1], touch[2], y)
    end
    assert.same({ 140, 500 }, widths())
    assert.equal(0, view:children()[1].scroll_x)
  end)

  it("lets columns of fixed widths grow into the spare room", function()
    open { columns = { { field = "name", title = "Item", width = 100 }, { field = "id", title = "Id", width = 100 } } }
    drag_grip("Item", 50)
    drag_grip("Id", -20)
    assert.same({ 150, 80 }, widths())
  end)

  it("has a width of its own, and takes the height that its siblings leave", function()
    local source = {}
    for number = 1, 100 do
      source[number] = number
    end
    local title, lots_table = ui.view { height = 50 }, ui.table { source = source, columns = { { format = tostring } } }
    f.screen:mount(ui.column { height = 300, title, lots_table })
    assert.near(50, select(4, title:rect()), 0.1)
    assert.equal(162, (select(3, lots_table:rect())))
  end)

  it("keeps a column with a share at its least width", function()
    open { columns = { { field = "name", width = "9fr" }, { field = "id", title = "Id", min_width = 200 } } }
    assert.same({ 400, 200 }, widths())
    assert.equal(200, (select(3, head("Id"):rect())))
  end)

  it("passes over damaged widths, and scrolls sideways when it is too narrow", function()
    open { width = 150, widths = { name = "wide", price = -4 } }
    assert.same({ 96, 96, 100 }, widths())
    f.screen:wheel(300, 100, 5)
    assert.equal(144, view:children()[1].scroll_x)
  end)

  it("is sorted, resized and selected with a pad alone", function()
    open({}, 200)
    h.press(f.screen, "pad_down pad_down")
    assert.equal(2, view.value)
    h.press(f.screen, "pad_a pad_r2 pad_r2 pad_x")
    assert.same({ 2 }, activated)
    assert.is_true(view.value > 15)
    assert.has_focus(f.screen, head("Item"))
    h.press(f.screen, "pad_x pad_right pad_right pad_b pad_right pad_right pad_a")
    assert.same({ 274, 226, 100 }, widths())
    assert.matches("^7 14 21", order())
    assert.equal(1, ui.depth())
  end)

  it("has a single selection that follows clicks and keys, but not Tab or Ctrl", function()
    open()
    click("Lot 2")
    h.press(f.screen, "down ctrl+down")
    assert.equal(3, view.value)
    assert.is_true(rows():children()[3].selected)
    assert.is_false(rows():children()[4].selected)
    h.press(f.screen, "tab shift+tab")
    assert.same({ 3, 2 }, { view.value, changes })
    h.press(f.screen, "end enter")
    click("Lot 1")
    f.screen:click("Lot 1")
    assert.same({ 6, 1 }, activated)
  end)

  it("scrolls to the row that a script selects", function()
    local chosen = ui.state(150)
    open({ value = chosen }, 300)
    assert.shows(f.screen, "Lot 150")
    chosen:set(290)
    f.screen:step()
    assert.is_true(f.screen:need("Lot 290"):parent().selected)
    assert.equal(0, changes)
  end)

  it("selects the items themselves if it has no key", function()
    local source = { { name = "Rope" }, { name = "Axe" } }
    open { source = source, key = false, columns = { "name" }, sort = "name" }
    click("Rope")
    assert.equal(source[1], view.value)
    assert.is_true(rows():children()[2].selected)
    ui.pop()
    open { key = false, selection = "multiple" }
    click("Lot 2")
    collectgarbage()
    click("Lot 3", "ctrl+left")
    assert.same({ 2, 3 }, { view.value[1].id, view.value[2].id })
    assert.is_true(rows():children()[2].selected)
  end)

  it("has a multiple selection by Ctrl and Shift, which outlasts a sort", function()
    local model = ui.observable { chosen = {} }
    open { selection = "multiple", value = ui.bind(model, "chosen") }
    local function chosen() return table.concat(model.chosen, " ") end
    click("Lot 2")
    click("Lot 4", "shift+left")
    assert.equal("2 3 4", chosen())
    click("Lot 3", "ctrl+left")
    click("Lot 4", "right")
    assert.equal("2 4", chosen())
    click("Price")
    click("Lot 6", "shift+left")
    assert.equal("3 1 6", chosen())
    h.press(f.screen, "down shift+down")
    assert.equal("4 2", chosen())
    h.press(f.screen, "ctrl+home space")
    assert.equal("4 2 5", chosen())
    h.press(f.screen, "ctrl+a")
    assert.equal(6, #model.chosen)
    assert.same({}, activated)
  end)

  it("adds and removes by a tap or a pad's A, and scrolls under a finger", function()
    open({ selection = "multiple" }, 100)
    tap("Lot 1")
    tap("Lot 3")
    tap("Lot 1")
    h.press(f.screen, "pad_down pad_a")
    assert.same({ 3, 2 }, view.value)
    f.screen:touch(1, "begin", 100, 300)
    f.screen:touch(1, "move", 100, 200)
    assert.equal(100, rows().scroll_y)
  end)

  it("leaves a control in a cell its own input", function()
    local function mark(lot) return ui.checkbox { name = "mark" .. lot.id, value = ui.bind(lot, "marked") } end
    open { columns = { "name", { template = mark } } }
    click("mark2")
    assert.is_true(lots[2].marked)
    f.screen:press("enter")
    assert.same({ false, 0, {} }, { lots[2].marked, changes, activated })
  end)

  it("may be destroyed by its own handlers", function()
    open { on_change = function() view:destroy() end }
    h.press(f.screen, "ctrl+down enter")
    assert.is_false(view:alive())
  end)

  it("refuses what is wrong, at the script's line", function()
    local function refuses(props, ...)
      h.raises(function() ui.table(props) end, "table_spec.lua:", ...)
    end
    refuses({}, "needs a list of 1 to 64 `columns`")
    refuses({ columns = { { feild = "a" } } }, "column 1", "did you mean 'field'")
    refuses({ columns = { { title = "A" } } }, "it needs a `field`")
    refuses({ columns = { { field = "a", width = "50%" } } }, "width: expected a number or a share")
    refuses({ columns = { { field = "a", align = "right" } } }, "align")
    refuses({ columns = { "a" }, sort = "b" }, "no column named 'b' sorts")
    refuses({ columns = { "a" }, selection = "multi" }, "selection")
  end)

  it("stands up to random input", function()
    open({ selection = "multiple" }, 60)
    ui.top().cancelable = false
    local random = h.random(3)
    local monkey = h.monkey(f.screen, random, 602, 400)
    for step = 1, 400 do
      monkey()
      lots[random(#lots)].price = random(9)
      if step % 10 == 0 then
        table.remove(lots, random(#lots))
      end
    end
    assert.is_true(changes > 5)
  end)
end)
