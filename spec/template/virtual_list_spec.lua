local ui = require("lunette")
local h = require("spec.support.helpers")

describe("ui.virtual_list", function()
  local f = h.fixture { width = 400, height = 400 }

  local function numbered(height_of)
    return function(n) return ui.view { data = n, name = "row" .. n, height = height_of(n) } end
  end
  local function uniform() return 20 end
  local function uneven(n) return 10 + n * 7 % 50 end
  local function top_of(list, n) return (select(2, list:find("row" .. n):rect())) end

  -- Its rows are consecutive, touch, cover the view, and are few.
  local function check_filled(list, first, last)
    local rows, _, top, _, height = list:children(), list:rect()
    local _, y = rows[1]:rect()
    assert.is_true(rows[1].data == first and y <= top or y < top, "room at the top")
    for i, row in ipairs(rows) do
      local _, row_y, _, row_height = row:rect()
      assert.equal(rows[1].data + i - 1, row.data)
      assert.near(y, row_y, 0.01)
      assert.is_true(i < 2 or i > #rows - 1 or (y + row_height >= top and y <= top + height), "a row is out of sight")
      y = y + row_height
    end
    assert.is_true(y >= top + height or (rows[#rows].data == last and rows[1].data == first), "room at the bottom")
  end

  for name, options in pairs { fixed = { item_height = 100 }, measured = {} } do
    it("places a million " .. name .. " rows to the pixel", function()
      options.count, options.height, options.width = 1000000, 300, 100
      options.template = numbered(function() return 100 end)
      local list = f.screen:mount(ui.virtual_list(options))
      assert.equal(4, #list:children())
      list.scroll_y = 99000001
      f.screen:step()
      assert.same({ 99000001, -1 }, { list.scroll_y, top_of(list, 990001) })
      f.screen:wheel(50, 50, 1)
      assert.equal(-49, top_of(list, 990001))
      list.scroll_y = math.huge
      f.screen:step()
      assert.same({ 99999700, 200 }, { list.scroll_y, top_of(list, 1000000) })
      assert.is_true(f.screen:stats().views < 10)
    end)
  end

  it("reads a plain array of a million items in place", function()
    local items = {}
    for i = 1, 1000000 do
      items[i] = i
    end
    local before = f.screen:stats().heap_bytes
    local list = f.screen:mount(ui.virtual_list { source = items, height = 100, template = numbered(uniform) })
    list:scroll_to(777777)
    assert.equal(0, top_of(list, 777777))
    assert.is_true(f.screen:stats().heap_bytes - before < 200000)
  end)

  it("scrolls to an index among rows of varying height, even before its first frame", function()
    local list = ui.virtual_list { count = 100000, height = 200, width = 50, template = numbered(uneven) }
    list:scroll_to(5000)
    f.screen:mount(list)
    assert.equal(0, top_of(list, 5000))
    for place, share in pairs { start = 0, center = 0.5, ["end"] = 1 } do
      list:scroll_to(70003, place)
      f.screen:step()
      assert.near((200 - uneven(70003)) * share, top_of(list, 70003), 0.01)
      check_filled(list, 1, 100000)
    end
    list:scroll_to(123, "nearest")
    list:scroll_to(124, "nearest")
    assert.equal(0, top_of(list, 123))
    list:scroll_to(1e7)
    assert.equal(200 - uneven(100000), top_of(list, 100000))
    h.raises(function() list:scroll_to(0) end, "1 or more")
    h.raises(function() ui.scroll({}):scroll_to(1) end, "only a virtual list")
  end)

  it("moves what is in sight by just the distance scrolled, up through rows that it has never measured", function()
    local list = f.screen:mount(ui.virtual_list { count = 500, height = 200, width = 50, template = numbered(uneven) })
    list:scroll_to(60)
    while list.scroll_y > 100 do
      local row = list:children()[2].data
      local before = top_of(list, row)
      f.screen:wheel(10, 10, -1)
      assert.near(before + 48, top_of(list, row), 0.01)
    end
  end)

  it("is filled after any scrolling, resizing or change of its items", function()
    for seed = 1, 6 do
      local random, sizes = h.random(seed), ui.observable {}
      local count = ui.state(300)
      local list =
        f.screen:mount(ui.virtual_list {
          count = count,
          height = 150,
          width = 50,
          template = numbered(function(n)
            return function() return sizes[n] or uneven(n) end
          end),
        })
      local changes = {
        function() list.scroll_y = list.scroll_y + random(400) - 200 end,
        function() list.scroll_y = random(12000) end,
        function() list:scroll_to(random(300), random { "start", "center", "end", "nearest" }) end,
        function() list.height = 20 + random(300) end,
        function() count:set(random { 1, 3, 40, 300 }) end,
        function() sizes[random(list:children()).data] = random(200) end,
      }
      for _ = 1, 150 do
        random(changes)()
        f.screen:step()
        check_filled(list, 1, count:get())
        f.screen:step()
        assert.equal(0, f.screen:stats().layouts)
      end
      list:destroy()
    end
  end)

  it("is a grid by a count of columns or by the width of an item, and can run sideways", function()
    local cell = numbered(function() end)
    local grid = f.screen:mount(
      ui.virtual_list {
        count = 1000,
        width = 100,
        height = 100,
        gap = 5,
        padding = 0,
        item_width = 30,
        item_height = 20,
        template = cell,
      }
    )
    h.has_rect(grid:find("row5"), 35, 25, 30, 20)
    grid:scroll_to(301)
    grid.width = 70
    f.screen:step()
    h.has_rect(grid:find("row302"), 35, 0, 30, 20)
    assert.is_true(#grid:children() <= 14)
    local four = f.screen:mount(
      ui.virtual_list { count = 9, width = 120, padding = 10, columns = 4, template = numbered(uniform) }
    )
    h.has_rect(four:find("row9"), 10, 50, 25, 20)
    h.has_rect(four, 0, 0, 120, 80)
    local strip = f.screen:mount(
      ui.virtual_list {
        count = 1000,
        direction = "row",
        width = 100,
        height = 30,
        template = function(n) return ui.view { name = "row" .. n, width = 40 } end,
      }
    )
    strip.scroll_x = 4010
    f.screen:step()
    h.has_rect(strip:find("row102"), 30, 0, 40, 30)
  end)

  it("takes the room that its neighbours leave", function()
    local header, list = ui.view { height = 40 }, ui.virtual_list { count = 1000000, template = numbered(uniform) }
    f.screen:mount(ui.column { width = 100, height = 200, header, list })
    assert.near(40, select(4, header:rect()), 0.1)
    assert.near(160, select(4, list:rect()), 0.1)
  end)

  local function fields(items)
    return f.screen:mount(
      ui.virtual_list {
        source = items,
        key = "id",
        width = 200,
        height = 200,
        item_height = 40,
        template = function(item) return ui.edit { name = "row" .. item.id } end,
      }
    )
  end
  local function some_records()
    local items = ui.observable {}
    for i = 1, 500 do
      items[i] = { id = i }
    end
    return items
  end

  it("keeps the focused row, and its text, out of sight and through a sort", function()
    local items = some_records()
    local list = fields(items)
    local field = list:find("row2")
    f.screen:click(field)
    f.screen:type("kept")
    list:scroll_to(300)
    ui.sort(items, function(a, b) return a.id > b.id end)
    f.screen:step()
    assert.same({ 0, "kept", true }, { top_of(list, 201), field.text, f.screen:focused() == field })
    list:scroll_to(499)
    assert.equal(field, list:find("row2"))
    assert.equal(120, top_of(list, 2))
    ui.remove(items, 499)
    f.screen:step()
    assert.is_false(field:alive())
  end)

  it("stays on the same rows when items come and go above them", function()
    local items = some_records()
    local list = fields(items)
    list:scroll_to(100)
    for id = 1001, 1200 do
      ui.insert(items, 1, { id = id })
    end
    f.screen:step()
    assert.equal(0, top_of(list, 100))
    ui.remove(items, 1)
    ui.insert(items, { id = 2000 })
    f.screen:step()
    assert.equal(0, top_of(list, 100))
  end)

  it("lets the arrows walk through rows that do not exist yet", function()
    local list =
      f.screen:mount(ui.virtual_list { count = 100, height = 150, template = function(n) return ui.button(n) end })
    list:children()[1]:focus()
    for _ = 1, 30 do
      f.screen:press("down")
    end
    assert.equal("31", f.screen:focused().text)
  end)

  it("sticks to its end until it is scrolled away", function()
    local count = ui.state(100)
    local list = f.screen:mount(
      ui.virtual_list { count = count, height = 100, width = 50, stick_to_end = true, template = numbered(uneven) }
    )
    count:set(103)
    f.screen:step()
    assert.equal(100 - uneven(103), top_of(list, 103))
    f.screen:wheel(5, 5, -1)
    count:set(110)
    f.screen:step()
    assert.equal(148 - uneven(103), top_of(list, 103))
  end)

  it("builds only the rows that come into sight", function()
    local builds = 0
    local list = f.screen:mount(ui.virtual_list {
      count = 10000,
      height = 400,
      item_height = 20,
      width = 100,
      template = function(n)
        builds = builds + 1
        return ui.text(n)
      end,
    })
    list.scroll_y = 1005
    f.screen:step()
    builds = 0
    list.scroll_y = 1010
    f.screen:step()
    assert.same({ 0, 0 }, { builds, f.screen:stats().layouts })
    list.scroll_y = 1045
    f.screen:step()
    assert.equal(2, builds)
    assert.is_true(h.ink(f.screen, 0, 380, 40, 15) > 10)
  end)

  it("keeps its place, focus and typed text through a reload", function()
    local mod = assert(f.screen:load_mod(f.folder:write(
      "rows.lua",
      [[
      local ui = require("lunette")
      ui.push(ui.menu { view = function()
        return ui.virtual_list { name = "rows", count = 9000, height = 200, width = 200,
          template = function(n) return ui.edit { name = "row" .. n, height = 40 + n % 3 * 10 } end }
      end })]]
    )))
    f.screen:find("rows"):scroll_to(4000)
    f.screen:click(f.screen:find("row4001"))
    f.screen:type("abc")
    local before = top_of(f.screen:find("rows"), 4001)
    assert(mod:reload())
    assert.same(
      { "row4001", "abc", before },
      { f.screen:focused().name, f.screen:focused().text, top_of(f.screen:find("rows"), 4001) }
    )
  end)
end)
