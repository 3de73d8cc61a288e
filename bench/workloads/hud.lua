-- The variant `progress` has the stock control for each bar.
local ui = require("lunette")
local screens = require("screens")

---@param left number
---@param top number
---@param view any
---@return any
local function at(left, top, view)
  view.position, view.left, view.top = "absolute", left, top
  return view
end

local root = ui.view { width = "100%", height = "100%", font_size = 14, color = "#fff" }
local is_stock = ui.data.variant == "progress"
local bars, labels = {}, {}
for i = 0, 39 do
  local track
  if is_stock then
    bars[i] = ui.state(0)
    track = ui.progress { width = 192, height = 12, max = 5000, value = bars[i] }
  else
    bars[i] = ui.view { height = 12, background = "#30c040" }
    track = ui.view { width = 192, height = 12, background = "#101010", bars[i] }
  end
  labels[i] = ui.text()
  local unit = ui.view {
    width = 200,
    height = 80,
    background = "#303040",
    at(4, 4, ui.text(("Player %02d"):format(i))),
    at(4, 20, track),
    at(4, 32, labels[i]),
  }
  for b = 0, 3 do
    local icon = ui.image { src = "icons.png", source = screens.icon((i * 4 + b) % 64), width = 24, height = 24 }
    unit:add(at(4 + b * 26, 52, icon))
  end
  root:add(at(i % 8 * 204, i // 8 * 84, unit))
end

screens.show(root, function(frame)
  for i = 0, 39 do
    local hp = 1 + (i * 131 + (frame + 1) * 17) % 5000
    if is_stock then
      bars[i]:set(hp)
    else
      bars[i].width = 192 * hp / 5000
    end
    labels[i].text = hp .. " / 5000"
  end
end)
