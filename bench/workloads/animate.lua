-- The variants change the easing, or what is animated.
local ui = require("lunette")
local screens = require("screens")

local SLIDE = { opacity = 1, translate_x = 30, translate_y = 10 }
local MOTIONS = {
  linear = { to = SLIDE, easing = "linear" },
  eased = { to = SLIDE },
  spring = { to = SLIDE, spring = true },
  colour = { to = { background = "#ff8040" } },
  scale = { to = { scale = 1.5 } },
  turn = { to = { rotate = 90 } },
}

local motion = MOTIONS[ui.data.variant or "linear"]
local root = ui.view { width = "100%", height = "100%" }
for i = 0, 499 do
  local box = { position = "absolute", left = i % 25 * 72, top = i // 25 * 50, width = 32, height = 32 }
  box.background, box.opacity = "#4080ff", 0.2
  root:add(ui.view(box)):animate {
    to = motion.to,
    duration = not motion.spring and 0.5 + i % 10 * 0.1 or nil,
    easing = motion.easing,
    spring = motion.spring,
    loops = math.huge,
    alternate = true,
  }
end
screens.show(root)
