-- A step is two frames, of which the driver times the second. All 1,000 rows are kept.
local ui = require("lunette")
local screens = require("screens")

local items, order, seed = ui.observable {}, {}, 1
for i = 0, 999 do
  ui.insert(items, { label = ("Item %05d"):format(i) })
  order[i + 1] = items[i + 1]
end

local list = ui.list {
  source = items,
  template = { type = "text", height = 24, padding = { 4, 0 }, text = { source = "label" } },
}
screens.show(ui.scroll(screens.pane { list }), function(frame)
  if frame % 2 == 1 then
    ui.assign(items, order)
    return
  end
  for k = 999, 1, -1 do
    seed = (seed * 1103515245 + 12345) % (1 << 31)
    local other = (seed >> 16) % (k + 1)
    order[k + 1], order[other + 1] = order[other + 1], order[k + 1]
  end
end)
