-- The UI of Koi Pond. This is Lua 5.4, in Lunette's sandbox.
local ui = require("lunette")

ui.theme {
  accent = "#ff9d6b", accent_hover = "#ffb48c", accent_pressed = "#e8854f", accent_wash = "#ff9d6b22",
  raised = "#1a454d", raised_hover = "#235862", raised_pressed = "#143a41", sunken = "#06191e",
  border = "#2b5f68", outline = "#5d949c", muted = "#a6c9c9",
}

local name = ui.state("Koi Pond")
local count = ui.state(7)
ui.effect(function() ui.emit("stock", count:get()) end)

ui.overlay { view = function()
  return ui.column { position = "absolute", right = 24, bottom = 20, padding = { 10, 18 }, radius = 12,
    align = "end", background = "#06191eb0",
    ui.text { font_size = 22, weight = "bold", text = function()
      return ("%d eaten"):format(ui.data.eaten or 0)
    end },
    ui.text { color = "$muted", text = function() return name:get() end },
  }
end }

ui.push(ui.menu { name = "gate", view = function(self)
  local function enter()
    print(("%s has %d koi."):format(name:get(), count:get()))
    self:close()
  end
  return ui.row { width = "100%", height = "100%", padding = 56, align = "center",
    ui.column { style = "panel", width = 330, background = "#08232ae8",
      ui.text { text = "Koi Pond", font_size = 36, weight = "bold" },
      ui.text { text = "Click the water to feed the fish. Escape or Start opens this menu.", color = "$muted" },
      ui.edit { text = name, max_length = 24, margin = { 8, 0, 0, 0 }, on_submit = enter },
      ui.slider { value = count, min = 1, max = 20, step = 1, format = function(n) return ("%d koi"):format(n) end },
      ui.button { text = "Feed the fish", style = "primary", on_click = enter },
      ui.button { text = "Leave", on_click = function() ui.emit("leave") end },
    },
  }
end })
