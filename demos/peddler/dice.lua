local ui = require("lunette")

local PIPS = { "5", "19", "159", "1379", "13579", "134679" } -- the cells of a 3x3 grid

local settings = ui.settings("dice", function(s)
  s.title("Peddler")
  s.slider("stake", { label = "Stake", min = 1, max = 20, default = 5, step = 1 })
end)

local winnings = ui.state(0)

---@param owner string
---@param face ui.State
---@return ui.View
local function die(owner, face)
  local grid = ui.grid { name = owner, columns = 3, rows = 3, width = 84, height = 84, padding = 10, gap = 8 }
  grid.radius, grid.background = 14, "#f4ecd8"
  for cell = 1, 9 do
    local function color()
      return PIPS[face:get()]:find(tostring(cell)) and "#2a2118"
    end
    grid:add(ui.view { radius = 8, background = color })
  end
  return ui.column { align = "center", gap = 14, grid, ui.text { text = owner, color = "$muted" } }
end

---@param self ui.Menu
local function throw(self)
  local state, stake = self.state, math.floor(settings.stake:get())
  state.yours, state.his = math.random(6), math.random(6)
  local gain = state.yours > state.his and stake or state.yours < state.his and -stake or 0
  state.verdict = gain > 0 and "He pays, and looks hurt." or gain < 0 and "He is very sorry for you." or "A draw."
  winnings:set(winnings:get() + gain)
  ui.import("camp").earn(gain)
  for _, owner in ipairs { "You", "The peddler" } do
    self.root:find(owner):animate { from = { rotate = -270, scale = 0.4 }, rotate = 0, scale = 1, spring = true }
  end
end

local menu = ui.menu {
  name = "dice",
  state = { yours = 5, his = 3, verdict = "“The higher throw takes the stake.”" },
  items = {
    {
      name = "throw",
      style = "primary",
      text = function()
        return ("Stake %d of your %d gold"):format(math.floor(settings.stake:get()), ui.import("camp").gold())
      end,
      disabled = function()
        return ui.import("camp").gold() < settings.stake:get()
      end,
      on_select = throw,
    },
    { text = "Walk away", close_on_select = "self" },
  },
  view = function(self, list)
    local dice = { die("You", ui.bind(self.state, "yours")), die("The peddler", ui.bind(self.state, "his")) }
    return ui.view {
      style = "scrim",
      ui.column {
        style = "menu_panel",
        width = 420,
        gap = 22,
        ui.text { text = "Dice", style = "menu_title" },
        ui.row { justify = "space_evenly", dice },
        ui.text { text = ui.bind(self.state, "verdict"), italic = true, text_align = "center" },
        list,
      },
    }
  end,
}

return { menu = menu, winnings = winnings }
