local ui = require("lunette")
local h = require("spec.support.helpers")

local function records(ids)
  local list = {}
  for id in ids:gmatch("%S+") do
    list[#list + 1] = { id = id, label = id:lower() }
  end
  return list
end

local function label_row(item) return ui.text { text = ui.bind(item, "label") } end

describe("ui.list", function()
  local f = h.fixture { width = 300, height = 400 }

  it("keeps a row's views, focus and typed text through removal and reversal (case 2)", function()
    local items, made, ended, runs = ui.observable(records("A B C D")), {}, {}, {}
    local list = f.screen:mount(ui.list {
      source = items,
      key = "id",
      template = function(item, index)
        local id = item.id
        made[#made + 1] = id
        ui.cleanup(function() ended[#ended + 1] = id end)
        local function caption()
          runs[id] = (runs[id] or 0) + 1
          return index:get() .. item.label
        end
        return ui.row { ui.text { text = caption }, ui.edit { name = id } }
      end,
    })
    local field, removed = list:find("C"), items[2]
    f.screen:click(field)
    f.screen:type("hello")
    ui.remove(items, 2)
    removed.label = "gone"
    f.screen:step()
    assert.same({ "B" }, ended)
    ui.sort(items, function(a, b) return a.id > b.id end)
    f.screen:step()
    assert.same({ { "A", "B", "C", "D" }, { "B" } }, { made, ended })
    assert.equal("1d 2c 3a", h.texts(list, "text"))
    assert.same({ "hello", true }, { field.text, f.screen:focused() == field })
    assert.is_true(select(2, list:find("D"):rect()) < select(2, field:rect()))
    ui.assign(items, {})
    f.screen:step()
    assert.same({ 0, 4, 1 }, { #list:children(), #ended, runs.B })
    assert.is_nil(f.screen:focused())
  end)

  for name, template in pairs {
    ["a function"] = label_row,
    ["data"] = { type = "text", text = { source = "label" } },
    ["data with a function"] = { type = "text", text = function(item) return item.label end },
  } do
    it("updates a row from a new record with its key, with " .. name .. " as the template", function()
      f.screen:set("bag", records("A B"))
      local list = f.screen:mount(ui.list { source = ui.bind("bag"), key = "id", template = template })
      local rows, old = list:children(), ui.data.bag[1]
      f.screen:set("bag", { { id = "B", label = "two" }, { id = "A", label = "one" } })
      assert.equal("two one", h.texts(list))
      assert.same({ rows[2], rows[1] }, list:children())
      assert.equal("a", old.label)
      old.label = "stale"
      f.screen:set("bag.2.label", "uno")
      assert.equal("two uno", h.texts(list))
    end)

    it("follows a state that holds a plain array, with " .. name .. " as the template", function()
      local array = records("A B")
      local source = ui.state(array)
      local list = f.screen:mount(ui.list { source = source, template = template })
      local first = list:children()[1]
      array[1].label, array[3] = "changed", { label = "c" }
      source:set(array)
      f.screen:step()
      assert.equal("changed b c", h.texts(list))
      assert.equal(first, list:children()[1])
    end)
  end

  it("rebuilds a row only if its template took a value that the new record changes", function()
    local items = ui.observable(records("A B"))
    local list =
      f.screen:mount(ui.list { source = items, key = "id", template = function(item) return ui.text(item.label) end })
    local rows = list:children()
    ui.assign(items, { { id = "A", label = "a", extra = 1 }, { id = "B", label = "new" } })
    f.screen:step()
    assert.equal("a new", h.texts(list))
    assert.same({ true, false }, { rows[1]:alive(), rows[2]:alive() })
  end)

  it("gives an item that stands for its record", function()
    local items, other, got = ui.observable(records("A")), ui.observable {}, nil
    ui.list {
      source = items,
      key = "id",
      template = function(item)
        got = item
        return ui.view {}
      end,
    }
    assert.is_true(got == items[1] and items[1] == got)
    got.label = "written"
    ui.insert(other, got)
    assert.is_true(rawequal(other[1], items[1]))
    local keys = {}
    for key, value in pairs(got) do
      keys[key] = value
    end
    assert.same({ id = "A", label = "written" }, keys)
  end)

  it("writes what is typed back to the item", function()
    for _, source in ipairs { ui.observable(records("A")), records("A") } do
      local list = f.screen:mount(ui.list {
        source = source,
        key = "id",
        template = { type = "row", { type = "edit", name = "field" }, { type = "text", name = "echo" } },
        binds = { { source = "label", target = "field.text" }, { source = "label", target = "echo.text" } },
      })
      list:find("field"):focus()
      f.screen:type("x")
      assert.same({ "ax", "ax" }, { source[1].label, list:find("echo").text })
      list:destroy()
    end
  end)

  it("takes an inline array, repeated values, an empty one, nil, a computed value and a count", function()
    local text = { type = "text", text = { format = "<{{}}>" } }
    assert.equal("<a> <a> <b>", h.texts(ui.list { source = { "a", "a", "b" }, template = text }))
    assert.equal("", h.texts(ui.list { source = {}, template = text }))
    assert.equal("none", h.texts(ui.list { template = text, otherwise = function() return ui.text("none") end }))
    local size = ui.state(2)
    local counted = ui.list { count = size, template = text }
    local evens = ui.list { template = text, source = ui.computed(function() return { size:get() * 2 } end) }
    size:set(3)
    f.screen:step()
    assert.same({ "<1> <2> <3>", "<6>" }, { h.texts(counted), h.texts(evens) })
    evens.source = { "assigned" }
    f.screen:step()
    assert.equal("<assigned>", h.texts(evens))
  end)

  it("lays its rows out as any container does", function()
    local cell = { type = "view", height = 10, min_width = 20 }
    local grid = f.screen:mount(ui.list { count = 5, columns = { 30, 30 }, gap = 2, template = cell })
    h.has_rect(grid:children()[4], 32, 12, 30, 10)
    local wrapped = f.screen:mount(ui.list { count = 5, direction = "row", wrap = true, width = 50, template = cell })
    h.has_rect(wrapped:children()[4], 20, 10, 20, 10)
  end)

  it("reports a duplicate key, a missing key and a source that is no list, and loses no row", function()
    local list = ui.list { source = ui.observable(records("A B A")), key = "id", template = label_row }
    h.reported(f.screen, "list_spec.lua:", "duplicate key 'A'", "items 1 and 3")
    assert.equal("a b a", h.texts(list))
    ui.list { source = records("A"), key = "uid", template = label_row }
    h.reported(f.screen, "item 1 of the list has no key")
    for _, source in ipairs { 5, "abc", { name = "Ida" }, ui.observable { name = "Ida" }, ui.state(true) } do
      assert.same({}, ui.list({ source = source, template = label_row }):children())
      h.reported(f.screen, "list_spec.lua:", "source: expected a list")
    end
    ui.list { count = 1e9, template = label_row }
    h.reported(f.screen, "the limit is 1048576")
    h.raises(function() ui.list { sorce = {}, template = label_row } end, "list_spec.lua:", "did you mean 'source'")
    h.raises(function() ui.list { source = {} } end, "template: expected a function")
  end)

  it("reports a template that fails once, and builds the other rows", function()
    local list = ui.list { count = 5, template = function(n) return n % 2 == 1 and ui.text(n) or error("even") end }
    h.reported(f.screen, "list_spec.lua:", "even")
    assert.equal("1 3 5", h.texts(list))
  end)

  it("survives templates and cleanups that empty the source or destroy the list", function()
    local before = f.screen:stats()
    for _, make in ipairs { ui.list, ui.virtual_list } do
      for victim = 1, 4 do
        local items, list = ui.observable {}, nil
        list = f.screen:mount(make {
          source = items,
          height = 100,
          template = function(n)
            if n == 2 and victim <= 2 then
              local _ = victim == 1 and list:destroy() or ui.assign(items, {})
            end
            ui.cleanup(function() return victim == 3 and list:destroy() or victim == 4 and ui.assign(items, {}) end)
            return ui.text(n)
          end,
        })
        ui.assign(items, { 1, 2, 3 })
        f.screen:step()
        ui.assign(items, { 3 })
        f.screen:step()
        assert.equal(victim % 2 == 0, list:alive())
        list:destroy()
      end
    end
    f.screen:step()
    assert.same({ before.views, before.bindings }, { f.screen:stats().views, f.screen:stats().bindings })
  end)

  it("does no work for a row that did not change", function()
    local items, converts = ui.observable {}, 0
    for i = 1, 1000 do
      items[i] = { id = i, count = i }
    end
    local function convert(count)
      converts = converts + 1
      return count
    end
    local row = {
      type = "view",
      height = 20,
      { type = "text", position = "absolute", text = { source = "count", convert = convert } },
    }
    local list = ui.list { source = items, key = "id", template = row }
    f.screen:mount(ui.scroll { width = 200, height = 200, list })
    converts = 0
    items[3].count = 7
    f.screen:step()
    assert.is_true(converts == 1 and f.screen:stats().layouts <= 2 and f.screen:stats().bytes < 1024)
    ui.sort(items, function(a, b) return a.id > b.id end)
    ui.remove(items, 500)
    f.screen:step()
    assert.is_true(converts == 1 and f.screen:stats().layouts < 10, f.screen:stats().layouts)
  end)

  it("agrees with a rebuilt list under random edits", function()
    local shapes = {
      {
        key = "id",
        template = function(item, index)
          return ui.text { data = item.id, text = function() return index:get() .. ":" .. item.label end }
        end,
      },
      {
        key = "id",
        template = {
          type = "text",
          data = { source = "id" },
          text = { source = "#", convert = function(n, item) return n .. ":" .. item.label end },
        },
      },
      {
        template = {
          type = "text",
          data = { source = "id" },
          text = function(item, index) return index:get() .. ":" .. item.label end,
        },
      },
    }
    for seed = 1, 12 do
      local random, shape, count = h.random(seed), shapes[seed % 3 + 1], 0
      local holder = ui.observable { items = {} }
      local function make()
        return ui.list { source = ui.bind(holder, "items"), key = shape.key, template = shape.template }
      end
      local function fresh()
        count = count + 1
        return { id = count, label = "n" .. random(99) }
      end
      local edits = {
        function(items) ui.insert(items, random(#items + 1), fresh()) end,
        function(items) table.insert(items, random(#items + 1), fresh()) end,
        function(items) ui.insert(items, fresh()) end,
        function(items) ui.remove(items, random(#items + 1), random(2)) end,
        function(items) table.remove(items, random(#items + 1)) end,
        function(items) ui.sort(items, "label") end,
        function(items) return #items > 0 and ui.insert(items, 1, ui.remove(items, random(#items))) end,
        function(items) (items[random(#items + 1)] or {}).label = "e" .. random(99) end,
        function(items)
          local copy = {}
          for _, item in ipairs(items) do
            table.insert(copy, random(#copy + 1), shape.key and { id = item.id, label = "r" .. random(9) } or item)
          end
          holder.items = copy
        end,
      }
      local list, views = f.screen:mount(make()), {}
      for _ = 1, 60 do
        for _ = 1, random(3) do
          random(edits)(holder.items)
        end
        f.screen:step()
        local rebuilt = f.screen:mount(make())
        assert.equal(h.texts(rebuilt), h.texts(list), "seed " .. seed)
        assert.equal(#holder.items, #list:children())
        for i, row in ipairs(list:children()) do
          assert.same({ rebuilt:children()[i]:rect() }, { row:rect() })
          assert.equal(views[row.data] or row, row)
          views[row.data] = row
        end
        rebuilt:destroy()
      end
      list:destroy()
    end
  end)
end)
