-- Lunette's demo. Change anything here and save: the window follows, and keeps its place.
local ui = require("lunette")
local inventory = require("inventory")
local options = require("options")
local sheet = require("sheet")

local title = ui.menu {
  name = "title",
  cancelable = false,

  -- This survives a reload, and the other menus work on it too.
  state = {
    hero = { name = "Ida", gold = 25, nights = 0, bag = inventory.starting_bag },
    character = sheet.character,
    settings = { music = 70, effects = 90, hints = true, accent = "Amber" },
  },

  on_create = function(self)
    ui.effect(function()
      options.apply_accent(self.state.settings.accent)
    end)
  end,

  view = function(self)
    local hero, settings = self.state.hero, self.state.settings
    return ui.image {
      src = "art/night.png",
      fit = "cover",
      filter = "nearest",
      width = "100%",
      height = "100%",
      ui.column {
        width = 640,
        grow = 1,
        justify = "center",
        align = "start",
        padding = { 0, 0, 0, 96 },
        background = { "#070912e6", { "#070912a0", 0.55 }, "#07091200", angle = 90 },
        ui.text { text = "EMBERFALL", font_size = 60, weight = "bold", color = "$accent" },
        ui.text {
          name = "greeting",
          font_size = 18,
          color = "$muted",
          text = function()
            return ("%s, night %d on the pass. %d gold."):format(hero.name, hero.nights + 1, hero.gold)
          end,
        },
        ui.column {
          width = 300,
          gap = 10,
          margin = { 36, 0, 0, 0 },
          font_size = 19,
          ui.button {
            name = "rest",
            text = "Rest (10 gold)",
            style = "primary",
            disabled = function()
              return hero.gold < 10
            end,
            on_click = function()
              hero.gold, hero.nights = hero.gold - 10, hero.nights + 1
            end,
          },
          ui.button {
            text = "Inventory",
            on_click = function()
              ui.push(inventory.menu, { hero = hero })
            end,
          },
          ui.button {
            text = "Options",
            on_click = function()
              ui.push(options.menu, { hero = hero, settings = settings })
            end,
          },
          ui.button {
            text = "Character",
            on_click = function()
              ui.push(sheet.menu, { name = hero.name, character = self.state.character })
            end,
          },
          ui.button {
            text = "Quit",
            on_click = function()
              self:close()
            end,
          },
        },
      },
      ui.text {
        name = "hints",
        text = "Arrows  move      Enter  choose      Esc  back",
        visible = ui.bind(settings, "hints"),
        position = "absolute",
        left = 96,
        bottom = 32,
        font_size = 14,
        color = "$muted",
      },
    }
  end,
}

ui.push(title)
