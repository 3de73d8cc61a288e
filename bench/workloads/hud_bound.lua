local ui = require("lunette")
local screens = require("screens")

local units, records = ui.observable {}, {}
for i = 0, 39 do
  ---@type table<string, any>
  local unit = { name = ("Player %02d"):format(i), left = i % 8 * 204, top = i // 8 * 84, hp = 1, bar = 0 }
  for b = 0, 3 do
    unit["buff" .. b] = screens.icon((i * 4 + b) % 64)
  end
  ui.insert(units, unit)
  records[i] = units[i + 1]
end

---@param left any
---@param top any
---@param node table
---@return table
local function at(left, top, node)
  node.position, node.left, node.top = "absolute", left, top
  return node
end

local bar = { type = "view", height = 12, background = "#30c040", width = { source = "bar" } }
local frame_template = at({ source = "left" }, { source = "top" }, {
  type = "view",
  width = 200,
  height = 80,
  background = "#303040",
  at(4, 4, { type = "text", text = { source = "name" } }),
  at(4, 20, { type = "view", width = 192, height = 12, background = "#101010", bar }),
  at(4, 32, { type = "text", text = { format = "{{hp}} / 5000" } }),
})
for b = 0, 3 do
  local icon = { type = "image", src = "icons.png", source = { source = "buff" .. b }, width = 24, height = 24 }
  table.insert(frame_template, at(4 + b * 26, 52, icon))
end

local list = ui.list { source = units, template = frame_template, width = "100%", height = "100%" }
list.font_size, list.color = 14, "#fff"
screens.show(list, function(frame)
  for i = 0, 39 do
    local unit, hp = records[i], 1 + (i * 131 + (frame + 1) * 17) % 5000
    unit.hp, unit.bar = hp, 192 * hp / 5000
  end
end)
