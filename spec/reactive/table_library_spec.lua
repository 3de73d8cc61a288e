local ui = require("lunette")
local h = require("spec.support.helpers")

describe("the table library on an observable list", function()
  local f = h.fixture()

  -- Each call is made on a plain list and on an observable, which must agree in results, errors and contents.
  local COMPARE = [[
    local ui = require("lunette")
    math.randomseed(7)
    local function outcome(call, list, other, a, b, c)
      local results = table.pack(pcall(call, list, other, a, b, c))
      for i = 1, results.n do
        results[i] = results[i] == list and "list" or results[i] == other and "other" or tostring(results[i])
      end
      for i = 0, 12 do
        results[#results + 1] = tostring(list[i]) .. "/" .. tostring(other[i])
      end
      return table.concat(results, " ")
    end
    local calls = {
      function(list, _, a) return table.insert(list, a) end,
      function(list, _, a, b) return table.insert(list, a, b) end,
      function(list) return table.remove(list) end,
      function(list, _, a) return table.remove(list, a) end,
      function(list, _, a, b, c) return table.move(list, a, b, c) end,
      function(list, other, a, b, c) return table.move(list, a, b, c, other) end,
      function(list, _, a, b) return table.concat(table.move(list, a, b, 1, {}), ",", 1, 1) end,
      function(list) return table.concat(list, ",") end,
      function(list, _, a, b) return table.concat(list, ",", a, b) end,
      function(list) return table.unpack(list) end,
      function(list, _, a, b) return table.unpack(list, a, b) end,
      function(list) return table.sort(list) end,
      function(list) return table.sort(list, function(a, b) return a > b end) end,
    }
    for round = 1, 1500 do
      local list, other = {}, { 7, 8 }
      for i = 1, math.random(0, 5) do list[i] = math.random(50) end
      local call, a, b, c = calls[round % #calls + 1], math.random(0, 6), math.random(0, 6), math.random(0, 6)
      local got = outcome(call, ui.observable(list), ui.observable(other), a, b, c)
      local expected = outcome(call, list, other, a, b, c)
      assert(got == expected, ("call %d with %d %d %d:\n%s\n%s"):format(round % #calls + 1, a, b, c, got, expected))
    end

    local queue, runs = ui.observable { 1, 2, 3 }, 0
    ui.effect(function()
      runs = runs + 1
      ui.data.mods.lists.joined = table.concat(queue, " ")
    end)
    table.insert(queue, table.remove(queue, 1))
  ]]

  for _, trusted in ipairs { true, false } do
    it("does what it does to a plain one, in a " .. (trusted and "trusted" or "sandboxed") .. " mod", function()
      assert(f.screen:load_mod(f.folder:write("lists.lua", COMPARE), { trusted = trusted, time_limit = 30 }))
      f.screen:step()
      assert.equal("2 3 1", f.screen:get("mods.lists.joined"))
    end)
  end

  it("sorts by a field as Lua compares, or by the language if the order is a table", function()
    local list = ui.observable { { name = "b" }, { name = "É" }, { name = "a" }, { name = "Z" } }
    local function names() return list[1].name .. list[2].name .. list[3].name .. list[4].name end
    ui.sort(list, "name")
    assert.equal("ZabÉ", names())
    ui.sort(list, function(item) return item.name end)
    assert.equal("abÉZ", names())
    ui.sort(list, { by = "name", descending = true })
    assert.equal("ZÉba", names())
    list[2].name = 5
    h.raises(function() ui.sort(list, "name") end, "attempt to compare")
    assert.equal("Z5ba", names())
  end)

  it("sorts by a comparison, and keeps the order of equal items", function()
    for _, length in ipairs { 0, 1, 2, 3, 16, 17, 100 } do
      local list = ui.observable {}
      for id = 1, length do
        list[id] = { id = id, rank = id * 37 % 7 }
      end
      ui.sort(list, function(a, b) return a.rank > b.rank end)
      assert.equal(length, #list)
      for i = 2, length do
        local a, b = list[i - 1], list[i]
        assert(a.rank > b.rank or a.rank == b.rank and a.id < b.id)
      end
    end
  end)

  it("loses no item to a comparison that contradicts itself, and changes nothing if it fails", function()
    local list = ui.observable { ("abcdefghijklmnopqrstuvwxyz"):byte(1, -1) }
    local M, calls = ("m"):byte(), 0
    ui.sort(list, function(_, _)
      calls = calls + 1
      return calls % 3 ~= 0
    end)
    local shuffled = string.char(table.unpack(list))
    h.raises(function()
      ui.sort(list, function(a, b) return (a == M or b == M) and error("no m") or a < b end)
    end, "no m")
    assert.equal(shuffled, string.char(table.unpack(list)))
    ui.sort(list)
    assert.equal("abcdefghijklmnopqrstuvwxyz", string.char(table.unpack(list)))
  end)
end)
