-- A bag whose things can be dragged about, by pointer, keys or pad, and sold.
local ui = require("lunette")
local hero = require("hero")
local items = require("items")
local widgets = require("widgets")

local inventory = {}

---@param slot any
---@return ui.View?
local function card(slot)
  local item = items[slot.id]
  return ui.column {
    gap = 4,
    padding = 4,
    ui.text { text = item and item.name or "An empty pocket", weight = "bold" },
    item and ui.text { text = item.story, color = "$muted", italic = true },
    item and ui.text { text = ("Worth %d gold"):format(item.price), color = "$accent" },
  }
end

---@param ida any
---@param slot any
local function sell(ida, slot)
  if slot.id then
    ida.gold, slot.count = ida.gold + items[slot.id].price, slot.count - 1
    slot.id = slot.count > 0 and slot.id or nil
  end
end

---@param a any
---@param b any
local function swap(a, b)
  a.id, a.count, b.id, b.count = b.id, b.count, a.id, a.count
end

---@param ida any
---@param slot any
---@param index ui.State
---@return ui.View
local function pocket(ida, slot, index)
  local function id()
    return slot.id
  end
  local view = ui.button {
    name = function()
      return "slot" .. index:get()
    end,
    height = 84,
    padding = 0,
    background = "$sunken",
    spoken_label = function()
      return slot.id and items[slot.id].name or "Empty"
    end,
    widgets.icon(id, 64),
    ui.text {
      position = "absolute",
      right = 6,
      bottom = 3,
      font_size = 14,
      weight = "bold",
      text = function()
        return slot.count > 1 and slot.count
      end,
    },
  }
  ui.tooltip(view, {
    view = function()
      return card(slot)
    end,
  })
  ui.context_menu(view, function()
    local function sell_one()
      sell(ida, slot)
    end
    return { { text = "Sell one", disabled = not slot.id, on_select = sell_one } }
  end)
  ui.draggable(view, {
    data = function()
      return slot.id and slot
    end,
    preview = function()
      return widgets.icon(id, 64)
    end,
  })
  return ui.drop_zone(view, {
    on_drop = function(event)
      swap(slot, event.data)
    end,
  })
end

---@param ida any
---@return ui.View
local function stall(ida)
  local view = ui.button {
    name = "stall",
    width = 220,
    direction = "column",
    background = "$sunken",
    border_color = "$border",
    widgets.icon("gem", 80),
    ui.text { text = "The trader", weight = "bold", font_size = 18 },
    ui.text { text = "Drop anything here to sell one of it.", color = "$muted", line_height = 1.35 },
  }
  return ui.drop_zone(view, {
    on_drop = function(event)
      sell(ida, event.data)
    end,
  })
end

---The dearest first.
---@param bag any
function inventory.sort(bag)
  ui.sort(bag, function(a, b)
    return (a.id and items[a.id].price or 0) > (b.id and items[b.id].price or 0)
  end)
end

inventory.menu = ui.menu {
  name = "inventory",
  sample_args = { hero = hero.new() },
  view = function(self)
    local ida = self.args.hero
    local grid = ui.list {
      source = ui.bind(ida, "bag"),
      columns = { 84, 84, 84, 84, 84 },
      gap = 8,
      template = function(slot, index)
        return pocket(ida, slot, index)
      end,
    }
    return widgets.dialog(self, {
      title = "Inventory",
      width = 750,
      aside = widgets.purse(ida),
      footer = { ui.prompt { action = "confirm", text = "Pick up" }, ui.prompt { action = "menu", text = "More" } },
      ui.row { justify = "space_between", grid, stall(ida) },
    })
  end,
}

return inventory
