-- The notice over the screen while a saved file is broken. The watcher runs it as a mod of its own.
local ui = require("lunette")

---@param problem string
---@return any view
local function card(problem)
  local place, cause = problem:match("^(%S[^\n]-:%d+):%d*:? (.*)$")
  return ui.column {
    padding = { 12, 16 },
    gap = 4,
    radius = 8,
    background = "#2b1216f5",
    border_width = 1,
    border_color = "#ff7a7a",
    shadow = { y = 4, blur = 16, color = "#0008" },
    ui.text { text = place or "The mod could not be reloaded", weight = 700, color = "#ff9c9c" },
    ui.text { text = ((cause or problem):gsub("\t", "    ")), color = "#fff0f0" },
    ui.text { text = "The last good version is still running.", font_size = 13, color = "#c9a7ab" },
  }
end

ui.overlay {
  name = "notice",
  above = true,
  view = function()
    local notice = ui.column {
      name = "reload_notice",
      layout_direction = "ltr",
      position = "absolute",
      left = "50%",
      top = 12,
      anchor = { 0.5, 0 },
      width = "100% - 24",
      max_width = 760,
      gap = 8,
      font_size = 15,
      hit_test = "none",
    }
    for _, problem in ipairs(rawget(_G, "PROBLEMS")) do
      notice:add(card(problem))
    end
    return notice
  end,
}
