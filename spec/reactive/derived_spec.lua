local ui = require("lunette")
local h = require("spec.support.helpers")

describe("sorted and filtered lists", function()
  local f = h.fixture()

  local function column(list, field)
    local values = {}
    for i, item in ipairs(list) do
      values[i] = field and item[field] or item
    end
    return table.concat(values, " ")
  end

  local function wares()
    return ui.observable {
      { id = 1, name = "Zither", price = 5 },
      { id = 2, name = "Épée", price = 9 },
      { id = 3, name = "axe 10", price = 5 },
      { id = 4, name = "axe 9" },
    }
  end

  it("sort by a field, several, a key or a comparison, with ties in the source's order and nil last", function()
    local list = wares()
    assert.equal("4 3 2 1", column(ui.sorted(list, "name"), "id"))
    assert.equal("1 3 2 4", column(ui.sorted(list, "price"), "id"))
    assert.equal("2 1 3 4", column(ui.sorted(list, { by = "price", descending = true }), "id"))
    assert.equal("2 3 1 4", column(ui.sorted(list, { { by = "price", descending = true }, "name" }), "id"))
    assert.equal("4 3 2 1", column(ui.sorted(list, function(ware) return -ware.id end), "id"))
    assert.equal("4 3 2 1", column(ui.sorted(list, function(a, b) return a.id > b.id end), "id"))
    assert.equal("axe Épée Zither", column(ui.sorted({ "Zither", "axe", "Épée" }, ui.compare)))
    assert.equal("-1 2.5 10 a", column(ui.sorted { 10, "a", 2.5, -1 }))
    assert.equal("1 2 3 4", column(ui.sorted(list, ui.state()), "id"))
  end)

  it("follow the language", function()
    local names = ui.sorted { "Zebra", "Äpfel", "Birne" }
    local found = ui.filtered(names, { search = "apf" })
    f.screen:set_language("de")
    assert.same({ "Äpfel Birne Zebra", "Äpfel" }, { column(names), column(found) })
    f.screen:set_language("sv")
    assert.same({ "Birne Zebra Äpfel", "" }, { column(names), column(found) })
  end)

  it("sort long lists of text as ui.compare does, in languages with letters of several characters", function()
    local random = h.random(3)
    local pieces = { "a", "A", "aa", "å", "c", "ch", "h", "z", "ß", "ss", "e\u{301}", "é", "9", "10", "007",
      " ", "-", "Я", "ё", "剑", "斧", "ก", "เ", "😀", "\u{20000}", "\255" }
    for _, language in ipairs { "en", "cs", "da", "ru", "zh", "th" } do
      f.screen:set_language(language)
      local names = {}
      for i = 1, 400 do
        names[i] = random(pieces) .. random(pieces) .. (random(2) == 1 and random(pieces) or "")
      end
      for _, sign in ipairs { 1, -1 } do
        local sorted = ui.sorted(names, { descending = sign < 0 })
        assert.equal(#names, #sorted)
        for i = 2, #sorted do
          assert(sign * ui.compare(sorted[i - 1], sorted[i]) <= 0, language .. ": " .. sorted[i])
        end
      end
    end
  end)

  it("compare numbers in text as ICU does", function()
    local random = h.random(5)
    local pieces = { "a", "Я", " ", "0", "1", "9", "10", "007", "٣", "²", "\u{301}", "\255", "Lot number " }
    local function text() return random(pieces) .. random(pieces) end
    for _ = 1, 3000 do
      local start = text()
      local a, b = start .. text(), start .. text()
      -- The language ignores this character, but it leaves the two with no start in common.
      assert.equal(ui.compare("\u{200B}" .. a, b), ui.compare(a, b), a .. " " .. b)
    end
  end)

  it("search for every word in any of the fields, without case or accents", function()
    local query = ui.state("")
    local found = ui.filtered(wares(), { search = query, by = { "name", "price" } })
    for text, ids in pairs { [""] = "1 2 3 4", EPE = "2", ["9"] = "2 4", [" 5  axe "] = "3", ["%"] = "" } do
      query:set(text)
      assert.equal(ids, column(found, "id"))
    end
  end)

  it("call a function only for the items that changed, and wake nobody if nothing moves", function()
    local list, keys, tests, runs = wares(), 0, 0, 0
    local step = ui.state(0)
    local least = ui.computed(function() return step:get() // 10 end)
    local sorted = ui.sorted(list, function(ware)
      keys = keys + 1
      return ware.price
    end)
    local shown = ui.filtered(sorted, function(ware)
      tests = tests + 1
      return ware.id > least:get()
    end)
    ui.effect(function() runs = runs + #column(shown, "id") * 0 + 1 end)
    list[2].price = 8
    step:set(1)
    f.screen:step()
    assert.same({ 5, 4, 1 }, { keys, tests, runs })
    list[2].price = 1
    ui.insert(list, { id = 5, price = 2 })
    ui.sort(list, function(a, b) return a.id > b.id end)
    f.screen:step()
    assert.same({ 7, 5, 2, "2 5 3 1 4" }, { keys, tests, runs, column(shown, "id") })
  end)

  it("keep the rows of a list, and show a write at once to a computed value", function()
    local list = wares()
    local sorted = ui.sorted(list, "price")
    local first = ui.computed(function() return sorted[1].name end)
    local view = f.screen:mount(ui.list { source = sorted, template = { type = "text", text = { source = "id" } } })
    local row = view:children()[3]
    assert.equal("Zither", first:get())
    list[2].price = 0
    assert.equal("Épée", first:get())
    f.screen:step()
    assert.same({ "2 1 3 4", row }, { h.texts(view), view:children()[1] })
  end)

  it("follow a path in ui.data, and reread a plain list that is set again", function()
    local sorted = ui.sorted(ui.bind("scores"))
    assert.equal(0, #sorted)
    f.screen:set("scores", { 3, 1, 2 })
    assert.equal("1 2 3", column(sorted))
    local plain = { { n = 1 }, { n = 2 } }
    local state = ui.state(plain)
    local large = ui.filtered(ui.sorted(state, "n"), function(each) return each.n > 1 end)
    assert.equal(plain[2], large[1])
    plain[2].n, plain[1].n = 4, 3
    state:set(plain)
    assert.equal("3 4", column(large, "n"))
  end)

  it("follow a comparison that reads more of two items than of one", function()
    local list = ui.observable { { id = 1, n = 1 }, { id = 2, n = 2 }, { id = 3, n = 3 } }
    local sorted = ui.sorted(list, function(a, b) return a ~= b and a.n < b.n end)
    for step, ids in ipairs { "2 3 1", "3 1 2", "1 2 3" } do
      list[step].n = 10 + step
      assert.equal(ids, column(sorted, "id"))
    end
  end)

  it("refuse wrong arguments and writes", function()
    local list = wares()
    h.raises(function() ui.sorted(5) end, "derived_spec.lua:", "the source: expected a list, got 5")
    h.raises(function() ui.sorted(list, 5) end, "the order: expected the name of a field")
    h.raises(function() ui.sorted(list, { by = "id", decending = true }) end, "decending", "descending")
    h.raises(function() ui.sorted(list, { "id", function(a, b) return a < b end }) end, "the whole order")
    h.raises(function() ui.sorted(list, "id", true) end, "one argument")
    h.raises(function() ui.filtered(list) end, "the filter: expected a function")
    h.raises(function() ui.insert(ui.sorted(list, "id"), {}) end, "read-only: change its source")
  end)

  it("report the first failure of a function, show the other items, and recover", function()
    local list = wares()
    list[1].price = nil
    local cheap = ui.filtered(list, function(ware) return ware.price < 9 end)
    h.reported(f.screen, "derived_spec.lua:", "attempt to compare nil with number")
    assert.equal("3", column(cheap, "id"))
    list[4].price = 1
    assert.equal("3 4", column(cheap, "id"))

    local sorted = ui.sorted(list, function(a, b) return a.price < b.price end)
    h.reported(f.screen, "attempt to compare")
    assert.equal(4, #sorted)
    list[1].price = 7
    assert.equal("4 3 1 2", column(sorted, "id"))

    ui.sorted(list)
    h.reported(f.screen, "ui.sorted: expected a number, a string or a boolean to sort by, got a table")
  end)

  it("end with their owner, even from inside their own function, and keep what they held", function()
    local list, owner = ui.observable { 2, 1 }, ui.view {}
    local sorted = owner:own(function()
      return ui.sorted(list, function(n)
        if n == 0 then
          owner:destroy()
        end
        return n
      end)
    end)
    ui.insert(list, 0)
    f.screen:step()
    ui.insert(list, 5)
    assert.equal("1 2", column(sorted))
  end)

  it("report one that reads itself, and one whose function keeps changing its source", function()
    local list = ui.observable { 1 }
    local own
    own = ui.filtered(list, function() return not own or #own > 0 end)
    ui.insert(list, 2)
    f.screen:step()
    h.contains(f.screen:errors()[1], "depends on itself")
    local growing = ui.observable { 1 }
    ui.filtered(growing, function(n) ui.insert(growing, n + 1) end)
    f.screen:step()
    h.contains(f.screen:errors()[1], "cycle")
  end)

  it("do not blame memory when a mod's time runs out in them", function()
    local path = f.folder:write("mod.lua", [[local ui, items = require("lunette"), {}
      for i = 1, 3000 do items[i] = "item " .. i end
      local source = ui.observable(items)
      while true do
        ui.filtered(source, { search = "item" })
      end]])
    local _, message = f.screen:load_mod(path, { time_limit = 0.01 })
    h.contains(message, "was stopped")
    assert.is_nil(table.concat(f.screen:errors()):find("memory"))
  end)

  it("stop a sandboxed mod's function that never returns", function()
    local path = f.folder:write("slow.lua", [[
      local ui = require("lunette")
      ui.filtered({ 1, 2, 3, 4, 5, 6, 7, 8 }, function(n) while n do end end)]])
    local _, message = f.screen:load_mod(path, { time_limit = 0.01 })
    h.contains(table.concat(f.screen:errors(), "\n") .. (message or ""), "was stopped")
  end)

  describe("equal a plain sort and filter after random changes", function()
    local NAMES = { "axe", "Axe", "Épée", "epee 2", "epee 10", "Меч", "меч", "rope", "" }

    local function by_keys(a, b)
      if a.price ~= b.price then
        return a.price > b.price and -1 or 1
      end
      return ui.compare(a.name, b.name)
    end

    local orders = {
      { "price", function(a, b) return a.price - b.price end },
      { { by = "name", descending = true }, function(a, b) return ui.compare(b.name, a.name) end },
      { { { by = "price", descending = true }, function(lot) return lot.name end }, by_keys },
      { by_keys, by_keys },
      { {}, function() return 0 end },
    }

    local function plain_sort(items, compare)
      local ranked = {}
      for i, item in ipairs(items) do
        ranked[i] = { id = item.id, price = item.price, name = item.name, rank = i }
      end
      table.sort(ranked, function(a, b)
        local order = compare(a, b)
        return order < 0 or order == 0 and a.rank < b.rank
      end)
      return ranked
    end

    local function plain_filter(items, test)
      local kept = {}
      for _, item in ipairs(items) do
        kept[#kept + 1] = test(item) and item or nil
      end
      return kept
    end

    for seed, size in ipairs { 0, 6, 50, 700 } do
      it("from " .. size .. " items", function()
        local random, made = h.random(seed), 0
        local function lot()
          made = made + 1
          return { id = made, price = random(20), name = random(NAMES) }
        end
        local lots, chosen, limit, query = ui.observable {}, ui.state(orders[1]), ui.state(15), ui.state("")
        for _ = 1, size do
          ui.insert(lots, lot())
        end
        local function order() return chosen:get()[1] end
        local function is_cheap(each) return each.price <= limit:get() end
        local function is_found(each) return ui.fold(each.name):find(ui.fold(query:get()), 1, true) end
        local sorted = ui.sorted(lots, order)
        local sorted_first = ui.filtered(ui.filtered(sorted, is_cheap), { search = query, by = "name" })
        local filtered_first = ui.sorted(ui.filtered(ui.filtered(lots, is_found), is_cheap), order)
        local spot = 1
        local changes = {
          function() ui.insert(lots, random(#lots + 1), lot()) end,
          function() ui.insert(lots, math.min(spot, #lots + 1), lot()) end,
          function() lots[#lots + 1] = lot() end,
          function() limit:set(random(20)) end,
          function() query:set(random { "", "", "e", "epee", "МЕЧ" }) end,
          function() chosen:set(random(orders)) end,
          function(at) lots[at].price = random(20) end,
          function(at) lots[at].name = random(NAMES) end,
          function(at) lots[at] = lot() end,
          function(at) ui.insert(lots, lots[at]) end,
          function(at) ui.remove(lots, at, random(3)) end,
          function(at) ui.insert(lots, random(#lots), (ui.remove(lots, at))) end,
          function() lots[#lots] = nil end,
          function() ui.sort(lots, random { "id", "price" }) end,
        }
        for step = 1, size > 100 and 25 or 100 do
          local only = random(3) == 1 and random(#changes)
          spot = random(#lots + 1)
          for _ = 1, random { 1, 1, 1, 3, 10, 40, 80 } do
            local which = #lots == 0 and 1 or only or random(#changes)
            changes[which](random(#lots + 1) % math.max(#lots, 1) + 1)
          end
          local expected = plain_sort(lots, chosen:get()[2])
          assert.equal(column(expected, "id"), column(sorted, "id"), step)
          expected = column(plain_filter(plain_filter(expected, is_cheap), is_found), "id")
          assert.equal(expected, column(sorted_first, "id"), step)
          if random(3) > 1 then
            assert.equal(expected, column(filtered_first, "id"), step)
            f.screen:step()
          end
        end
      end)
    end
  end)
end)
