-- The UI of Night Ferry. Save this file while the game runs, and the window follows.
local ui = require("lunette")
local scenery = require("scenery")

local ferry = ui.state("Marigold")

ui.overlay { view = function()
  return ui.view { width = "100%", height = "100%", hit_test = "none",
    scenery(),
    ui.column { position = "absolute", right = 28, bottom = 22, align = "end",
      ui.text { font_size = 26, weight = "bold", text = function()
        return ("%.1f miles"):format(ui.data.miles or 0)
      end },
      ui.text { color = "$muted", text = function()
        return ("Aboard the %s"):format(ferry:get())
      end },
    },
  }
end }

ui.push(ui.menu { name = "harbour", view = function(self)
  local function sail()
    print(("The %s sets sail."):format(ferry:get()))
    self:close()
  end
  return ui.row { width = "100%", height = "100%", padding = 56, align = "center",
    ui.column { style = "panel", width = 330, background = "#10152be0",
      ui.text { text = "Night Ferry", font_size = 36, weight = "bold" },
      ui.text { text = "Name your boat. Escape or Start brings you back to the harbour.", color = "$muted" },
      ui.edit { text = ferry, max_length = 20, margin = { 8, 0 }, on_submit = sail },
      ui.button { text = "Set sail", style = "primary", on_click = sail },
      ui.button { text = "Quit", on_click = function()
        ui.host.quit()
      end },
    },
  }
end })
