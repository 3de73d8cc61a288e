local ui = require("lunette")
local h = require("spec.support.helpers")

describe("on_resize", function()
  local f = h.fixture()
  local sizes, note
  before_each(function()
    local handler
    sizes, handler = h.log()
    note = handler(function(event) return ("%gx%g"):format(event.width, event.height) end)
  end)

  it("hears the first size and each new one, but no move and no child's", function()
    local child = ui.view { height = 5, on_resize = function() end }
    local view = f.screen:mount(ui.view { width = "50%", height = 20, on_resize = note, child })
    view.left, child.height = 7, 9
    f.screen:step()
    f.screen:resize(300, 200)
    assert.same({ "100x20", "150x20" }, sizes)
  end)

  it("tells a late listener the present size", function()
    local view = f.screen:mount(ui.view { width = 30, height = 20 })
    local connection = view:on("resize", note)
    f.screen:step()
    connection:disconnect()
    view.width = 40
    f.screen:step()
    assert.same({ "30x20" }, sizes)
  end)

  it("waits while the view is hidden", function()
    local box = f.screen:mount(ui.view { visible = false, width = 30, ui.view { height = 20, on_resize = note } })
    assert.same({}, sizes)
    box.visible = true
    f.screen:step()
    assert.same({ "30x20" }, sizes)
  end)

  it("reaches each of many rows that are alike", function()
    local function row() return ui.row { ui.view { width = 8, height = 4, on_resize = note } } end
    f.screen:mount(ui.list { count = 5, template = row })
    assert.equal(5, #sizes)
  end)

  it("shows what the handler does in the same frame, and lets it destroy views", function()
    local follower, doomed = ui.view { height = 5 }, ui.view { height = 5 }
    doomed.on_resize = function() doomed:destroy() end
    local leader = ui.view { width = 60, height = 5, on_resize = function(event) follower.width = event.width / 2 end }
    f.screen:mount(ui.view { doomed, leader, follower })
    h.has_rect(follower, 0, 5, 30, 5)
  end)

  it("lets the frame end when each size asks for another", function()
    local view = ui.view { width = 1, on_resize = function(event) event.view.width = math.min(event.width + 1, 30) end }
    f.screen:mount(view)
    assert.is_true(view.width < 30)
    f.screen:advance(0.1)
    assert.equal(30, view.width)
  end)
end)
