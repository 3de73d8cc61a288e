-- Lunette's demo. Change anything here and save: the window follows, and keeps its place. F12 inspects it.
local ui = require("lunette")
local hero = require("hero")
local inventory = require("inventory")
local options = require("options")
local road = require("road")
local saves = require("saves")
local sheet = require("sheet")

-- The other demos add themselves to this.
local more = ui.menu {
  name = "more",
  items = { { text = "Back", close_on_select = "self" } },
  on_load = function(self)
    ui.after(0, function()
      self.index = 1 -- by now the others are in front of Back
    end)
  end,
  view = function(_, list)
    local title = ui.text { text = "More demos", style = "menu_title" }
    return ui.view { style = "scrim", ui.column { style = "menu_panel", title, list } }
  end,
}

---@param self ui.Menu
---@return ui.Item[]
local function title_items(self)
  local ida = self.state.hero
  local function opening(text, menu)
    return {
      text = text,
      on_select = function()
        ui.push(menu, { hero = ida })
      end,
    }
  end
  local rest = {
    name = "rest",
    text = "Rest (10 gold)",
    disabled = function()
      return ida.gold < 10
    end,
    on_select = function()
      ida.gold, ida.night = ida.gold - 10, ida.night + 1
      hero.heal(ida.character, 20)
    end,
  }
  return {
    opening("Take the road", road),
    rest,
    opening("Inventory", inventory.menu),
    opening("Character", sheet),
    opening("Saves", saves),
    opening("Options", options.menu),
    opening("More demos", more),
    { text = "Quit", close_on_select = "self" },
  }
end

local title = ui.menu {
  name = "title",
  cancelable = false,
  state = { hero = hero.new() }, -- this survives a reload
  items = title_items,
  item_style = {
    justify = "start",
    padding = { 7, 16 },
    background = "#0000",
    transition = { "background", "translate_x", duration = 0.1 },
    styles = {
      hover = { background = "#0000" },
      focus = { background = "$accent_wash", color = "$accent", translate_x = 6 },
    },
  },

  on_create = function(self)
    local ida = self.state.hero
    -- What other mods may do to this one's hero.
    ui.publish {
      gold = function()
        return ida.gold
      end,
      earn = function(amount)
        ida.gold = ida.gold + amount
      end,
      sort_bag = function()
        inventory.sort(ida.bag)
      end,
    }
  end,

  view = function(self, list)
    local ida = self.state.hero
    local function greeting()
      return ("%s, night %d on the pass. %d gold."):format(ida.name, ida.night, ida.gold)
    end
    list.gap = 2
    return ui.view {
      style = "backdrop",
      ui.column {
        width = 640,
        grow = 1,
        justify = "center",
        align = "start",
        padding = { 0, 0, 24, 96 },
        background = { "#070912e6", { "#070912a0", 0.55 }, "#07091200", angle = 90 },
        ui.text { text = "EMBERFALL", font_size = 60, weight = "bold", color = "$accent" },
        ui.text { name = "greeting", text = greeting, font_size = 18, color = "$muted" },
        ui.view { width = 320, margin = { 28, 0, 0, -18 }, font_size = 20, list },
      },
      ui.row {
        name = "hints",
        visible = options.settings.hints,
        position = "absolute",
        left = 96,
        bottom = 28,
        gap = 20,
        ui.prompt { action = "confirm", text = "Choose" },
        ui.prompt { action = "cancel", text = "Back" },
      },
    }
  end,
}

ui.push(title)
