-- A frame costs what changed. These are counts; times are for the benchmarks.
local ui = require("lunette")
local h = require("spec.support.helpers")

describe("on a screen of 3,000 views", function()
  local f, slots = h.fixture { width = 1920, height = 1080 }, nil

  before_each(function()
    assert(f.screen:load_mod("bench/workloads/idle.lua", { trusted = true }))
    slots = ui.top().root:children()
  end)

  local function cost_of(change)
    change()
    f.screen:step()
    return f.screen:stats()
  end

  it("everything is one draw call, and an idle frame does and submits nothing", function()
    assert.same({ 3001, 1 }, { f.screen:stats().views, f.screen:stats().draws })
    local stats = cost_of(function() end)
    assert.same({ 0, 0, 0 }, { stats.layouts, stats.bytes, stats.allocations })
    assert.is_true(f.screen:draw() <= 8)
    f.screen:step()
    assert.same({ 0, 0 }, { f.screen:draw() })
  end)

  it("a label lays out itself alone, and uploads under 1 KB even when it grows", function()
    local uploaded
    for _, text in ipairs { 4321, 7, 12345678, 4321 } do
      local stats = cost_of(function() slots[500]:children()[2].text = text end)
      assert.is_true(stats.layouts <= 2 and stats.bytes > 0 and stats.bytes < 1024, stats.bytes)
      uploaded = select(2, f.screen:draw())
    end
    assert.is_true(uploaded < 1024, "once its glyphs are in the atlas")
  end)

  it("hover lays out nothing and allocates nothing", function()
    f.screen:move(20, 20)
    f.screen:move(62, 20)
    f.screen:move(104, 20)
    local stats = f.screen:stats()
    assert.same({ 0, 128, 0 }, { stats.layouts, stats.bytes, stats.allocations })
    h.has_pixel(f.screen, 86, 20, { 0x60, 0x60, 0xa0 })
    h.has_pixel(f.screen, 44, 20, { 0x30, 0x30, 0x40 })
  end)

  it("moving or fading all of it changes one record", function()
    for name, value in pairs { translate_x = 10, opacity = 0.5, scale = 0.9 } do
      local stats = cost_of(function() ui.top().root[name] = value end)
      assert.same({ 0, 32 }, { stats.layouts, stats.bytes })
    end
  end)

  it("a tooltip comes and goes without disturbing the rest", function()
    local tip = ui.text { text = "Rope", position = "absolute", background = "#000" }
    assert.is_true(cost_of(function() slots[1]:add(tip) end).bytes < 1024)
    local stats = cost_of(function() tip:destroy() end)
    assert.is_true(stats.layouts == 0 and stats.bytes < 256)
  end)
end)

describe("in a scroll view of 10,000 rows", function()
  local f = h.fixture()

  it("only the visible rows have quads, and scrolling lays out nothing", function()
    local pane = ui.scroll { width = 200, height = 200 }
    for i = 1, 10000 do
      pane:add(ui.text { text = "Row " .. i, height = 20 })
    end
    f.screen:mount(pane)
    assert.is_true(f.screen:stats().bytes < 8192)
    pane.scroll_y = 100000
    f.screen:step()
    assert.is_true(f.screen:stats().layouts == 0 and f.screen:stats().bytes < 8192)
    assert.is_true(h.ink(f.screen, 0, 180, 100, 20) > 50)
  end)
end)
