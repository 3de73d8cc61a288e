-- Lunette, with the data and the functions that the real game gives through the C API.
local ui = require("lunette")

local battle = ui.observable {
  goal = 40,
  score = { wardens = 23, raiders = 14 },
  mana = 72,
  spell = 1,
  spells = { { name = "Smite", cost = 30, damage = 45 }, { name = "Mend", cost = 20, damage = -40 } },
}

local host = {}

---@param index integer
function host.choose_spell(index)
  battle.spell = index
end

function host.restart()
  battle.score.wardens = 0
  battle.score.raiders = 0
end

function host.quit()
  ui.toast("The real game would end here.")
end

---@param path string
---@return ui.State
local function bind(path)
  return ui.bind(battle, path)
end

return setmetatable({ data = battle, host = host, bind = bind }, { __index = ui })
