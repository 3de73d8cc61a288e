local ui = require("lunette")
local widgets = require("widgets")

local SLOTS = 15

---@type table<string, { name: string, price: integer, story: string }>
local ITEMS = {
  sword = { name = "Ferryman's Sword", price = 40, story = "Notched from cutting ropes, and little else." },
  shield = { name = "Pass Warden's Shield", price = 32, story = "It has been a roof more often than a wall." },
  bow = { name = "Ash Bow", price = 28, story = "Pulls a little to the left, as its maker did." },
  health = { name = "Red Tonic", price = 6, story = "Closes wounds. Tastes of pennies." },
  mana = { name = "Glacier Water", price = 8, story = "Clears the head, whether you like it or not." },
  bread = { name = "Trail Bread", price = 1, story = "Keeps for a month, and is as good then as now." },
  lantern = { name = "Storm Lantern", price = 12, story = "Has never gone out while anyone was watching." },
  key = { name = "Tollhouse Key", price = 5, story = "The tollhouse burned down years ago." },
  scroll = { name = "Sealed Letter", price = 3, story = "For someone on the far side of the mountains." },
  gem = { name = "Dusk Amethyst", price = 55, story = "Warm to the touch just after sunset." },
  herb = { name = "Feverleaf", price = 2, story = "Grows wherever a camp fire has been." },
  ring = { name = "Moonstone Ring", price = 45, story = "Engraved with a name that is not yours." },
}

local inventory = { starting_bag = {} }
local counts = { health = 3, mana = 2, bread = 6, herb = 12 }
for id in ("sword shield bow lantern ring health mana bread herb gem key scroll"):gmatch("%S+") do
  table.insert(inventory.starting_bag, { id = id, count = counts[id] or 1 })
end

---@param stack fun(): any gives a stack of the bag, or nil
---@param size number
---@return any
local function icon(stack, size)
  return ui.image {
    width = size,
    height = size,
    filter = "nearest",
    src = function()
      return stack() and "art/items.json#" .. stack().id
    end,
  }
end

---@param self any the menu
---@param index integer
---@return any
local function slot(self, index)
  local function stack()
    return self.args.hero.bag[index]
  end
  return ui.button {
    name = "slot" .. index,
    height = 84,
    padding = 0,
    background = function()
      return self.state.chosen == index and "$raised_hover" or "$sunken"
    end,
    styles = { hover = { background = "$raised" } },
    on_focus = function()
      self.state.chosen = index
    end,
    on_key = function(event)
      -- Going there by arrows would choose each slot on the way.
      if event.key == "enter" then
        self.root:find("sell"):focus()
        event:stop()
      end
    end,
    icon(stack, 64),
    ui.text {
      position = "absolute",
      right = 6,
      bottom = 3,
      font_size = 14,
      weight = "bold",
      text = function()
        return stack() and stack().count > 1 and stack().count
      end,
    },
  }
end

---@param self any the menu
---@return any
local function details(self)
  local hero = self.args.hero
  local function stack()
    return hero.bag[self.state.chosen]
  end
  ---@return fun(): string
  local function about(describe, if_empty)
    return function()
      return stack() and describe(ITEMS[stack().id]) or if_empty
    end
  end
  local function sell()
    hero.gold = hero.gold + ITEMS[stack().id].price
    stack().count = stack().count - 1
    if stack().count == 0 then
      table.remove(hero.bag, self.state.chosen)
    end
  end
  return ui.column {
    width = 260,
    gap = 8,
    text_align = "center",
    ui.view { align = "center", icon(stack, 112) },
    ui.text {
      name = "item",
      weight = "bold",
      font_size = 18,
      text = about(function(item)
        return item.name
      end, "Empty"),
    },
    ui.text { grow = 1, color = "$muted", line_height = 1.35, text = about(function(item)
      return item.story
    end, "") },
    ui.button {
      name = "sell",
      style = "primary",
      text = about(function(item)
        return ("Sell for %d gold"):format(item.price)
      end, "Nothing to sell"),
      disabled = function()
        return not stack()
      end,
      on_click = sell,
    },
  }
end

inventory.menu = ui.menu {
  name = "inventory",
  state = { chosen = 1 },
  view = function(self)
    local grid = ui.list {
      count = SLOTS,
      columns = { 84, 84, 84, 84, 84 },
      gap = 8,
      template = function(index)
        return slot(self, index)
      end,
    }
    local gold = ui.text { name = "gold", font_size = 18, weight = "bold", color = "$accent" }
    gold.text = function()
      return self.args.hero.gold .. " gold"
    end
    local body = ui.row { justify = "space_between", grid, details(self) }
    return widgets.dialog(self, { title = "Inventory", width = 810, aside = gold, body })
  end,
}

return inventory
