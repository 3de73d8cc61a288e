-- Run this with `lunette run .`, then change it and save: the window follows. F12 opens the inspector.
local ui = require("lunette")

local main = ui.menu {
  name = "main",
  state = { gold = 25 },
  view = function(self)
    return ui.column {
      style = "panel",
      width = 360,
      ui.text { text = ui.tr("title"), style = "heading" },
      ui.text { name = "gold", text = ui.tr("gold", { count = ui.bind(self.state, "gold") }), color = "$muted" },
      ui.button {
        name = "rest",
        text = ui.tr("rest"),
        style = "primary",
        disabled = function()
          return self.state.gold < 10
        end,
        on_click = function()
          self.state.gold = self.state.gold - 10
        end,
      },
      ui.button {
        name = "leave",
        text = ui.tr("leave"),
        on_click = function()
          self:close()
        end,
      },
    }
  end,
}

ui.push(main)
