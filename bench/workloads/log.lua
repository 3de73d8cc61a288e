-- A virtual log of 5,000 lines gains one and loses one. The variant `table` uses Lua's own functions for that.
local ui = require("lunette")
local screens = require("screens")

local KEPT = 5000

---@param n integer
---@return table
local function line(n)
  return { id = n, text = "The wolf bites you for " .. n * 37 % 200 }
end

local lines = ui.observable {}
for n = 1, KEPT do
  ui.insert(lines, line(n))
end

local lists = ui.data.variant == "table" and table or ui
local log = ui.virtual_list(screens.pane {
  source = lines,
  key = "id",
  item_height = 20,
  stick_to_end = true,
  template = { type = "text", text = { source = "text" } },
})
screens.show(log, function(frame)
  lists.remove(lines, 1)
  lists.insert(lines, line(KEPT + frame + 1))
end)
