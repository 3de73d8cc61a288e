local ui = require("lunette")

ui.push(ui.menu {
  name = "main",
  view = function()
    return ui.column {
      style = "panel",
      width = 360,
      ui.text { text = "Hello", style = "heading" },
    }
  end,
})
