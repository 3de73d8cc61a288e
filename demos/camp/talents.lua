-- The cards of the character sheet, in a small language of their own.
local ui = require("lunette")

---@param key string
---@param types string
---@param is_required? boolean
---@return ui.Attribute
local function once(key, types, is_required)
  return {
    required = is_required,
    unique = true,
    arguments = { { key, types } },
    action = function(card, value)
      card[key] = value
    end,
  }
end

local Card = ui.schema("Card", {
  title = once("title", "string", true),
  icon = once("icon", "string", true),
  cost = once("cost", "integer", true),
  after = once("after", "table"),
  raises = {
    arguments = { { "stat", { "might", "wits" } }, { "amount", "integer" } },
    action = function(card, stat, amount)
      table.insert(card, { stat = stat, amount = amount })
    end,
  },
})

local Deck = ui.schema("Deck", { card = { block = Card, binder = Card, action = table.insert } })

---@type { title: string, icon: string, cost: integer, after?: table, [integer]: { stat: string, amount: integer } }[]
return (
  Deck:build(function(deck)
    deck
      .card(function(card)
        card.title("Firm Grip")
        card.icon("sword")
        card.cost(5)
        card.raises("might", 2)
      end)
      :as("grip")
    deck.card(function(card)
      card.title("Night Eyes")
      card.icon("lantern")
      card.cost(10)
      card.raises("wits", 2)
    end)
    deck.card(function(card)
      card.title("Warden's Stand")
      card.icon("shield")
      card.cost(20)
      card.raises("might", 3)
      card.raises("wits", 1)
      card.after(ui.lazy(function(cards)
        return cards.grip
      end))
    end)
  end)
)
