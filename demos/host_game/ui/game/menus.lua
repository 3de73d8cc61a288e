-- The game opens these by name, and stands still while either is open.
local ui = require("lunette")

---@param heading any
---@param list ui.View
---@param note any
---@return ui.View
local function panel(heading, list, note)
  return ui.view {
    style = "scrim",
    background = "#07091080",
    enter = { opacity = 0, duration = 0.15 },
    ui.column {
      name = "panel",
      style = "menu_panel",
      ui.text { text = heading, style = "menu_title" },
      ui.text { text = note, color = "$muted", text_align = "center", margin = { -8, 0, 0, 0 } },
      list,
    },
  }
end

---@return string
local function standing()
  return ("%d to %d, of %d"):format(ui.data.score.wardens, ui.data.score.raiders, ui.data.goal)
end

local RESTART = {
  text = "New battle",
  on_select = function()
    ui.host.restart()
  end,
}
local QUIT = {
  text = "Quit",
  on_select = function()
    ui.host.quit()
  end,
}

ui.menu {
  name = "pause",
  close_on_select = "self",
  items = { { text = "Resume" }, RESTART, QUIT },
  view = function(_, list)
    return panel("Paused", list, standing)
  end,
}

ui.menu {
  name = "result",
  cancelable = false,
  close_on_select = "self",
  items = { RESTART, QUIT },
  view = function(_, list)
    return panel(
      ui.data.score.wardens >= ui.data.goal and "The island holds" or "The island has fallen",
      list,
      standing
    )
  end,
}
