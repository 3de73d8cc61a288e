-- The HUDs of four players in Korean. Health, ammunition and cooldowns change, and each holds an action.
local ui = require("lunette")
local common = require("common")

local NAMES = { "민준", "서연", "도윤", "하은" }
local now = ui.state(0.0)
local fighters = ui.observable {}
for player = 1, 4 do
  fighters[player] = { name = NAMES[player], health = 100, shield = 50, rounds = 30 }
end
ui.action("revive", { keys = { "e", "pad_x" }, hold = 1, context = "always", on_press = function() end })

local function skill(k)
  local function left()
    return (k - now:get()) % (k + 2)
  end
  return ui.view { width = 44, height = 44, justify = "center", align = "center",
    ui.image { src = "icons.png", source = common.icon(k), position = "absolute", width = 44, height = 44,
      fill = "radial", amount = function() return 1 - left() / (k + 2) end },
    ui.text { outline = 1, text = function() return ("%.1f"):format(left()) end },
  }
end

local function hud(player)
  local fighter = fighters[player]
  local function area(part)
    return function() return (select(part, ui.player_area(player))) end
  end
  return ui.column { position = "absolute", left = area(1), top = area(2), width = area(3), height = area(4),
    padding = 16, gap = 6,
    ui.text { text = ui.bind(fighter, "name"), weight = 700 },
    ui.progress { value = ui.bind(fighter, "health"), max = 100, width = 240 },
    ui.progress { value = ui.bind(fighter, "shield"), max = 50, width = 240 },
    ui.text(function() return "탄약 " .. fighter.rounds .. " / 30" end),
    ui.row { gap = 4, skill(1), skill(2), skill(3), skill(4) },
    ui.prompt { action = "revive", text = "되살리기", player = player },
    ui.progress { value = function() return ui.hold_progress("revive", player) end, width = 160 },
  }
end

local function view()
  return ui.view { width = "100%", height = "100%", hud(1), hud(2), hud(3), hud(4) }
end

common.play {
  language = "ko",
  font = "Noto Sans CJK KR",
  open = function() return ui.overlay { view = view } end,
  step = function(frame)
    now:set(frame / 60)
    for player, fighter in ipairs(fighters) do
      fighter.health, fighter.shield, fighter.rounds = (frame + player * 9) % 101, frame % 51, frame // 6 % 31
      if frame % 50 == 0 or frame % 50 == 45 then
        common.input(frame % 50 == 0 and "hold" or "release", "split_screen:revive", player)
      end
    end
  end,
}
