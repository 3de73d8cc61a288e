-- What the hero can do on the road. Each has an action, whose keys the player can change.
local ui = require("lunette")

---@class camp.Skill
---@field action string
---@field label string
---@field icon string
---@field cooldown number
---@field keys string[]
---@field harm? integer
---@field heal? integer

---@type camp.Skill[]
local skills = {
  { action = "strike", label = "Strike", icon = "sword", cooldown = 1.5, harm = 7, keys = { "1", "pad_x" } },
  { action = "shoot", label = "Loose an arrow", icon = "bow", cooldown = 4, harm = 16, keys = { "2", "pad_y" } },
  { action = "flare", label = "Lantern flare", icon = "lantern", cooldown = 9, harm = 30, keys = { "3", "pad_l1" } },
  { action = "chew", label = "Chew feverleaf", icon = "herb", cooldown = 6, heal = 8, keys = { "4", "pad_r1" } },
  { action = "drink", label = "Drink a tonic", icon = "health", cooldown = 14, heal = 25, keys = { "5", "pad_r2" } },
}

for _, skill in ipairs(skills) do
  ui.action(skill.action, { label = skill.label, keys = skill.keys })
end

return skills
