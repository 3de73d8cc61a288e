-- A bag and a chest of 60 slots each in Chinese. The mouse drags things from one to the other.
local ui = require("lunette")
local common = require("common")

local NAMES = { "铁剑", "生命药水", "皮靴", "火把", "龙鳞" }
local slots = ui.observable {}
for i = 1, 120 do
  slots[i] = { id = i, thing = i % 3 > 0 and { icon = i, name = common.pick(NAMES, i), count = i % 20 + 1 } or nil }
end
local views = {}

local function picture(thing)
  return ui.view {
    ui.image { src = "icons.png", source = common.icon(thing.icon), width = 48, height = 48 },
    ui.text { text = "×" .. thing.count, position = "absolute", right = 0, bottom = 0, font_size = 12 },
  }
end

local function slot_view(slot)
  local view = ui.view { width = 56, height = 56, padding = 4, radius = 4, background = "#303040",
    styles = { hover = { background = "#50506a" } },
    ui.show { when = ui.bind(slot, "thing"), keyed = true, view = picture },
  }
  views[slot.id] = view
  ui.tooltip(view, function() return slot.thing and slot.thing.name end)
  ui.draggable(view, {
    data = function() return slot.thing and slot.id end,
    preview = function() return picture(slot.thing) end,
  })
  return ui.drop_zone(view, {
    accepts = function(from) return from ~= slot.id end,
    on_drop = function(event) slot.thing, slots[event.data].thing = slots[event.data].thing, slot.thing end,
  })
end

local function container(title, first)
  local cells = {}
  for i = 1, 60 do
    cells[i] = slot_view(slots[first + i])
  end
  return ui.column { style = "panel", ui.text { text = title, style = "heading" },
    ui.grid { columns = 10, gap = 4, cells } }
end

local function view()
  return ui.row { gap = 24, container("背包", 0), container("仓库", 60) }
end

common.play {
  language = "zh-Hans",
  font = "Noto Sans CJK SC",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    local from_x, from_y = common.middle(views[frame // 20 * 3 % 60 + 1])
    local to_x, to_y = common.middle(views[frame // 20 * 3 % 60 + 62])
    local share = math.min(frame % 20 / 18, 1)
    local deed = frame % 20 == 0 and "down" or frame % 20 == 19 and "up" or "move"
    common.input(deed, from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share)
  end,
}
