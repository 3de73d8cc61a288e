-- The war board. It is an instance of its own, which is drawn into a texture and stands in the world.
local ui = require("lunette")

local ORDERS = { { "Hold", "Fewer losses" }, { "Charge", "Harder blows" } }

---@param index integer
---@return ui.View
local function order_button(index)
  local function when_chosen(chosen, otherwise)
    return function()
      return ui.data.order == index and chosen or otherwise
    end
  end
  return ui.button {
    name = ORDERS[index][1],
    direction = "column",
    grow = 1,
    basis = 0,
    radius = 14,
    border_width = 4,
    focusable = false,
    cursor = "hand",
    background = when_chosen("#f2c45e", "#3a2718"),
    border_color = when_chosen("#fff0c2", "#7a5836"),
    color = when_chosen("#2a1806", "#ecd9b4"),
    styles = { hover = { border_color = "#fff" } },
    on_click = function()
      print("Order: " .. ORDERS[index][1])
      ui.host.give_order(index)
    end,
    ui.text { text = ORDERS[index][1], font_size = 42, weight = "bold" },
    ui.text { text = ORDERS[index][2], font_size = 24 },
  }
end

ui.overlay {
  name = "board",
  view = function()
    return ui.column {
      width = "100%",
      height = "100%",
      padding = { 12, 18, 18, 18 },
      gap = 12,
      background = { "#5d4028", "#48301c" },
      border_width = 8,
      border_color = "#2c1c0f",
      ui.text {
        text = "ORDERS",
        font_size = 34,
        weight = "bold",
        letter_spacing = 6,
        color = "#f6e3b8",
        text_align = "center",
      },
      ui.row { grow = 1, gap = 16, order_button(1), order_button(2) },
    }
  end,
}
