-- A ui.color_picker in French. The mouse drags its knob, and a cloak takes the colour.
local ui = require("lunette")
local common = require("common")

local SWATCHES = { "#e5484d", "#f5a524", "#30a46c", "#3f8ae0", "#8e4ec6", "#ffffff", "#11141f" }
local dye = ui.state("#3f8ae0")

local function view()
  return ui.row { style = "panel", gap = 24,
    ui.color_picker { value = dye, alpha = true, swatches = SWATCHES },
    ui.column { gap = 12,
      ui.text { text = "Teinture de la cape", style = "heading" },
      ui.image { src = "icons.png", source = common.icon(5), width = 192, height = 192, color = dye },
    },
  }
end

common.play {
  language = "fr",
  open = function() return ui.push { view = view } end,
  step = function(frame, menu)
    local left, top = menu.root:children()[1]:rect()
    common.input(frame == 0 and "down" or "move", left + 20 + frame * 3 % 200, top + 10 + frame * 7 % 120)
  end,
}
