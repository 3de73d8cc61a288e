local ui = require("lunette")

ui.push(ui.menu {
  name = "camp",
  state = { gold = 25 },
  view = function(self)
    return ui.column { padding = 24, gap = 8, width = 320, background = "$surface",
      ui.text { name = "gold", text = function() return self.state.gold .. " gold" end },
      ui.button { name = "rest", text = "Rest (10 gold)",
        disabled = function() return self.state.gold < 10 end,
        on_click = function() self.state.gold = self.state.gold - 10 end },
      ui.button { text = "Leave", on_click = function() self:close() end },
    }
  end,
})
