-- A ui.autocomplete with the names of 2,000 players in Polish. The player types or erases a letter in each frame.
local ui = require("lunette")
local common = require("common")

local FIRST = { "Łucja", "Michał", "Małgorzata", "Paweł", "Żaneta", "Marek", "Józef" }
local LAST = { "Wilk", "Żuraw", "Mały", "Śmiała", "z Północy" }
local TYPED = { "m", "a", "ł", " ", "w" }
local names = {}
for i = 1, 2000 do
  names[i] = common.pick(FIRST, i) .. " " .. common.pick(LAST, i) .. " " .. i
end

local function view()
  return ui.column { style = "panel", width = 420,
    ui.text { text = "Szepnij do gracza", style = "heading" },
    ui.autocomplete { suggestions = names, placeholder = "Imię" },
  }
end

common.play {
  language = "pl",
  open = function() return ui.push { view = view } end,
  step = function(frame) common.input(frame // #TYPED % 2 == 0 and "text" or "erase", common.pick(TYPED, frame)) end,
}
