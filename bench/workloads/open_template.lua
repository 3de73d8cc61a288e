-- `open`, with each slot made by another kind of template.
local ui = require("lunette")
local screens = require("screens")

local function badge()
  return ui.text { text = "!", position = "absolute", left = 1, top = 0 }
end

local function ignore() end

local TEMPLATES = {
  plain = function(record)
    return ui.view { style = "slot",
      ui.image { src = "icons.png", source = record.icon },
      ui.text { style = "count", text = record.count },
    }
  end,
  button = function(record)
    return ui.button { style = "slot", on_click = ignore,
      ui.image { src = "icons.png", source = record.icon },
      ui.text { style = "count", text = record.count },
    }
  end,
  show = { type = "view", style = "slot",
    { type = "image", src = "icons.png", source = { source = "icon" } },
    { type = "text", style = "count", text = { source = "count" } },
    { type = "show", when = { source = "new" }, view = badge },
  },
}

local records, template = screens.records(1000), TEMPLATES[ui.data.variant]
for i, record in ipairs(records) do
  record.new = i % 7 == 0
end
screens.cycle(function()
  return screens.inventory_list(records, template)
end)
