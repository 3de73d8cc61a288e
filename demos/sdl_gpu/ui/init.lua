-- Lanterns: a click changes a lantern and its neighbours. Light them all.
local ui = require("lunette")

local SIDE = 5
local RULES = "A touch changes a lantern and the four beside it. Light them all."
local CREAM, GOLD, MUTED = "#fff4d6", "#ffc46b", "#b9b3d9"

---@class Night
---@field number integer
---@field moves integer
---@field lit boolean[] row by row

---@param night Night
---@param index integer
local function toggle_around(night, index)
  local row, column = (index - 1) // SIDE, (index - 1) % SIDE
  for other = 1, SIDE * SIDE do
    local distance = math.abs((other - 1) // SIDE - row) + math.abs((other - 1) % SIDE - column)
    if distance <= 1 then
      night.lit[other] = not night.lit[other]
    end
  end
end

-- A night is made by playing backwards from its solution, so it has one. Each takes a move more than the last.
---@param night Night
---@param number integer
local function begin(night, number)
  night.number, night.moves = number, 0
  for index = 1, SIDE * SIDE do
    night.lit[index] = true
  end
  for move = 1, math.min(number + 1, 12) do
    toggle_around(night, (number * 19 + move * move * 3 + move * 9) % (SIDE * SIDE) + 1)
  end
end

---@param night Night
---@return integer
local function count_dark(night)
  local dark = 0
  for index = 1, SIDE * SIDE do
    dark = dark + (night.lit[index] and 0 or 1)
  end
  return dark
end

---@param text string
---@param on_click function
---@return ui.View
local function button(text, on_click)
  return ui.button {
    on_click = on_click,
    padding = { 10, 26 },
    radius = 22,
    border_width = 0,
    background = { "#ffd48a", "#f59a48" },
    ui.text { text = text, color = "#3a1c10", weight = "bold" },
  }
end

local won = ui.menu {
  name = "won",
  view = function(self)
    return ui.view {
      width = "100%",
      height = "100%",
      justify = "center",
      align = "center",
      background = "#0a0a2070",
      layer = true,
      enter = { opacity = 0, duration = 0.5 },
      ui.column {
        padding = { 32, 48 },
        gap = 14,
        align = "center",
        radius = 20,
        background = "#1b1738",
        border_width = 1,
        border_color = "#ffc46b66",
        shadow = { y = 12, blur = 48, color = "#000a" },
        ui.view { pipeline = "lantern", parameters = { 1, 0.4 }, width = 120, height = 120 },
        ui.text { text = "The valley is lit", font_size = 28, weight = "bold", color = CREAM },
        ui.text { text = ("It took you %d moves."):format(self.args.moves), color = MUTED, margin = { 0, 0, 8, 0 } },
        button("Next night", function()
          self:close()
        end),
      },
    }
  end,
}

---@param night Night
---@param index integer
local function play(night, index)
  toggle_around(night, index)
  night.moves = night.moves + 1
  if count_dark(night) > 0 then
    return
  end
  print(("Night %d is lit in %d moves."):format(night.number, night.moves))
  ui.task(function()
    ui.await(won, { moves = night.moves })
    begin(night, night.number + 1)
  end)
end

---@param night Night
---@param index integer
---@return ui.View
local function lantern(night, index)
  return ui.view {
    width = 112,
    height = 112,
    radius = 24,
    focusable = true,
    cursor = "hand",
    spoken_label = "Lantern " .. index,
    pipeline = "lantern",
    parameters = function()
      return { night.lit[index] and 1 or 0, index * 7 % 10 / 10 }
    end,
    transition = 0.25,
    styles = { hover = { scale = 1.1 }, focus = { scale = 1.1 } },
    on_click = function()
      play(night, index)
    end,
  }
end

---@param title string
---@param value fun(): integer
---@return ui.View
local function figure(title, value)
  return ui.column {
    ui.text { text = value, font_size = 34, weight = "bold", color = GOLD },
    ui.text { text = title, font_size = 13, letter_spacing = 2, color = MUTED },
  }
end

---@param night Night
---@return ui.View
local function panel(night)
  return ui.column {
    width = 320,
    gap = 22,
    align = "start",
    ui.text { text = "Lanterns", font_size = 56, weight = "bold", color = CREAM },
    ui.text { text = RULES, font_size = 18, color = MUTED },
    ui.row {
      gap = 40,
      margin = { 0, 0, 10, 0 },
      figure("NIGHT", function()
        return night.number
      end),
      figure("MOVES", function()
        return night.moves
      end),
      figure("DARK", function()
        return count_dark(night)
      end),
    },
    button("Start again", function()
      begin(night, night.number)
    end),
  }
end

ui.push {
  name = "lanterns",
  cancelable = false,
  state = { lit = {} },
  view = function(self)
    local night = self.state
    if not night.number then
      begin(night, 1)
    end
    local board = ui.grid { columns = SIDE, width = 112 * SIDE }
    for index = 1, SIDE * SIDE do
      board:add(lantern(night, index))
    end
    return ui.row {
      width = "100%",
      height = "100%",
      padding = { 0, 0, 60, 0 },
      gap = 80,
      justify = "center",
      align = "center",
      src = "host:night",
      fit = "cover",
      panel(night),
      board,
    }
  end,
}
