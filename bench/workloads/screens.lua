-- What the workloads share. They are ordinary mods on the public API.
local ui = require("lunette")

local screens = {}

---@param slot integer from 0
---@param frame integer from 0; -1 before the first
---@return integer
function screens.count(slot, frame)
  return (slot * 37 + (frame + 1) * 101) % 10000
end

---@class bench.Record
---@field icon integer[] its rectangle in the atlas
---@field count integer
---@field new? boolean

---@param icon integer
---@return integer[]
function screens.icon(icon)
  return { icon % 8 * 32, icon // 8 * 32, 32, 32 }
end

---@param size integer
---@return bench.Record[]
function screens.records(size)
  local records = {}
  for i = 0, size - 1 do
    records[i + 1] = { icon = screens.icon(i % 64), count = screens.count(i, -1) }
  end
  return records
end

ui.theme {
  styles = {
    slot = {
      width = 40,
      height = 40,
      background = "#303040",
      border_width = 1,
      border_color = "#808090",
      radius = 4,
      justify = "center",
      align = "center",
      styles = { hover = { background = "#6060a0" } },
    },
    count = { position = "absolute", right = 1, bottom = 0 },
  },
}

---@return table
function screens.inventory_box()
  local box = { width = "100%", height = "100%", direction = "row", wrap = true, gap = 2, align_content = "start" }
  box.font_size, box.color = 14, "#fff"
  return box
end

screens.SLOT = {
  type = "view",
  style = "slot",
  { type = "image", src = "icons.png", source = { source = "icon" } },
  { type = "text", style = "count", text = { source = "count" } },
}

---@param records any
---@param template any
---@return any
function screens.inventory_list(records, template)
  local box = screens.inventory_box()
  box.source, box.template = records, template
  return ui.list(box)
end

---@param records bench.Record[]
---@param labels? any[] receives each slot's label
---@return any
function screens.inventory(records, labels)
  local row = screens.inventory_box()
  for i, record in ipairs(records) do
    local label = ui.text { style = "count", text = record.count }
    row[i] = ui.view { style = "slot", ui.image { src = "icons.png", source = record.icon }, label }
    if labels then
      labels[i] = label
    end
  end
  return ui.row(row)
end

---Makes it the 800x1000 pane at the origin.
---@param properties table
---@return table
function screens.pane(properties)
  properties.position, properties.left, properties.top = "absolute", 0, 0
  properties.width, properties.height, properties.scrollbar_width = 800, 1000, 0
  properties.font_size, properties.color = 14, "#fff"
  return properties
end

---@param size integer
---@return string[][]
function screens.ledger_rows(size)
  local rows = {}
  for i = 0, size - 1 do
    rows[i + 1] = { tostring(i + 1), ("Item %05d"):format(i), i * 37 % 10000 .. " gold" }
  end
  return rows
end

---@param rows string[][]
---@return any
function screens.ledger(rows)
  return ui.virtual_list(screens.pane {
    source = rows,
    item_height = 24,
    template = {
      type = "row",
      align = "center",
      { type = "text", width = 100, text = { source = "1" } },
      { type = "text", width = 500, text = { source = "2" } },
      { type = "text", width = 200, text = { source = "3" } },
    },
  })
end

---10,000 flex nodes, ten to a parent.
---@return any[] nodes from index 0
function screens.tree()
  local nodes = {}
  for k = 0, 9999 do
    if k == 0 then
      nodes[k] = ui.row { width = 1920, height = 1080, padding = 1, position = "absolute", left = 0, top = 0 }
    elseif k < 1000 then
      local even_depth = k > 10 and k <= 110
      nodes[k] = ui.view { direction = even_depth and "row" or "column", padding = 1, grow = 1, shrink = 0 }
    else
      nodes[k] = ui.view { height = 4 + k % 3, min_width = 4, grow = 1, shrink = 0 }
    end
    if k > 0 then
      nodes[(k - 1) // 10]:add(nodes[k])
    end
  end
  return nodes
end

---Shows the view, and calls `each_frame` from the driver's first timed frame on.
---@param view any
---@param each_frame? fun(frame: integer)
function screens.show(view, each_frame)
  local frame = -2
  ui.push(ui.menu {
    view = function()
      return view
    end,
    on_update = each_frame and function()
      frame = frame + 1
      if frame >= 0 then
        each_frame(frame)
      end
    end,
  })
end

---A cycle is two frames: one builds and shows a screen, and the next frees it.
---@param build fun(): any
function screens.cycle(build)
  local holder = ui.view { width = "100%", height = "100%" }
  local shown
  screens.show(holder, function(frame)
    if frame % 2 == 0 then
      shown = holder:add(build())
    else
      shown:destroy()
    end
  end)
end

return screens
