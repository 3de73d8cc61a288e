-- `all`, with each label a translated message or markup that follows a state.
local ui = require("lunette")
local screens = require("screens")

local LABELS = {
  tr = function(amount)
    return ui.text(ui.tr("coins", { count = amount }))
  end,
  markup = function(amount)
    return ui.markup("x<b>{{amount}}</b>", { amount = amount })
  end,
  arabic_markup = function(amount)
    return ui.markup("د<b>{{amount}}</b>", { amount = amount })
  end,
  markup_function = function(amount)
    return ui.markup(function()
      return "x<b>" .. amount:get() .. "</b>"
    end)
  end,
}

local amounts, row = {}, screens.inventory_box()
for i, record in ipairs(screens.records(1000)) do
  amounts[i] = ui.state(record.count)
  local label = LABELS[ui.data.variant](amounts[i])
  label.style = "count"
  row[i] = ui.view { style = "slot", ui.image { src = "icons.png", source = record.icon }, label }
end

local count = screens.count
screens.show(ui.row(row), function(frame)
  for slot = 0, 999 do
    amounts[slot + 1]:set(count(slot, frame))
  end
end)
