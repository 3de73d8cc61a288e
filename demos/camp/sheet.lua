-- A character sheet that is generated from a model, beside its talents and a journal that is too long to build.
local ui = require("lunette")
local hero = require("hero")
local talents = require("talents")
local widgets = require("widgets")

local WEATHER = { "Clear.", "Snow since noon, and the mule will not be reasoned with.", "Wind.", "Wolves, far off." }

---@return ui.View
local function journal()
  local function weather(night)
    return WEATHER[night * 7 % 11 % #WEATHER + 1]
  end
  return ui.virtual_list {
    name = "journal",
    style = "well",
    focusable = true,
    count = 1000000,
    grow = 1,
    basis = 0,
    padding = 12,
    gap = 6,
    font_size = 14,
    template = {
      type = "row",
      gap = 10,
      { type = "text", width = 112, shrink = 0, color = "$muted", text = { format = "Night {{}}" } },
      { type = "text", text = weather },
    },
  }
end

---@param ida any
---@param card table
---@return boolean
local function knows(ida, card)
  for _, title in ipairs(ida.talents) do
    if title == card.title then
      return true
    end
  end
  return false
end

---@param ida any
---@param card table
---@return ui.View
local function talent(ida, card)
  local gains = {}
  for index, gain in ipairs(card) do
    gains[index] = ("+%d %s"):format(gain.amount, gain.stat)
  end
  local function is_locked()
    return card.after and not knows(ida, card.after)
  end
  local function learn()
    if not knows(ida, card) then
      ida.gold = ida.gold - card.cost
      table.insert(ida.talents, card.title)
      for _, gain in ipairs(card) do
        ida.character[gain.stat].bonus = ida.character[gain.stat].bonus + gain.amount
      end
    end
  end
  return ui.button {
    name = card.title,
    justify = "start",
    text_align = "start",
    padding = 12,
    gap = 12,
    on_click = learn,
    disabled = function()
      return not knows(ida, card) and (is_locked() or ida.gold < card.cost)
    end,
    widgets.icon(card.icon, 48),
    ui.column {
      grow = 1,
      gap = 3,
      ui.text { text = card.title, weight = "bold" },
      ui.text {
        color = "$muted",
        font_size = 14,
        text = function()
          return is_locked() and "After " .. card.after.title or table.concat(gains, ", ")
        end,
      },
    },
    ui.text {
      text = function()
        return knows(ida, card) and "Learned" or card.cost .. " gold"
      end,
      color = function()
        return knows(ida, card) and "$success" or "$accent"
      end,
    },
  }
end

return ui.menu {
  name = "sheet",
  sample_args = { hero = hero.new() },
  view = function(self)
    local ida = self.args.hero
    local character = ida.character
    local function cards()
      return ui.list {
        source = talents,
        gap = 8,
        template = function(_, index)
          return talent(ida, talents[index:get()])
        end,
      }
    end
    local drink = ui.button {
      text = "Drink a tonic",
      disabled = function()
        return character.belt[2].doses == 0
      end,
      on_click = function()
        local tonic = character.belt[2]
        tonic.doses, tonic.sealed = tonic.doses - 1, false
        hero.heal(character, 15)
      end,
    }
    local right = ui.tabs { width = 360, { text = "Talents", view = cards }, { text = "Journal", view = journal } }
    return widgets.dialog(self, {
      title = ui.bind(ida, "name"),
      width = 880,
      aside = widgets.purse(ida),
      footer = { drink },
      ui.row { gap = 32, ui.form(character, { grow = 1 }), right },
    })
  end,
}
