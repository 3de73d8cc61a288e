-- A map of 120 towns and their roads in Swedish. The mouse pans it, while 20 caravans travel.
local ui = require("lunette")
local common = require("common")

local TOWNS = { "Älvsjö", "Björkö", "Åkerby", "Räveberg", "Högsäter" }
local days = ui.state(0.0)

local function place(i)
  return i % 15 * 170 + i * 37 % 60, i // 15 * 170 + i * 53 % 60
end

local function road(i)
  return ui.line { position = "absolute", left = 0, top = 0, thickness = 3, color = "#776",
    points = { { place(i) }, { place(i + 15) } } }
end

local function town(i)
  local x, y = place(i)
  local marker = ui.column { position = "absolute", left = x, top = y, anchor = "center", align = "center",
    ui.image { src = "icons.png", source = common.icon(i) },
    ui.text { text = common.pick(TOWNS, i), outline = 1 },
  }
  ui.tooltip(marker, "Invånare: " .. i * 91)
  return ui.context_menu(marker, { "Res hit", { text = "Sätt märke", items = { "Rött", "Grönt" } } })
end

local function caravan(i)
  local from_x, from_y = place(i)
  local to_x, to_y = place(i + 15)
  return ui.view { position = "absolute", width = 12, height = 12, radius = 6, anchor = "center", background = "#fc4",
    left = function() return from_x + (to_x - from_x) * (days:get() % 1) end,
    top = function() return from_y + (to_y - from_y) * (days:get() % 1) end,
  }
end

local function view()
  local world = ui.view { position = "absolute", left = 0, top = 0 }
  for i = 0, 104 do
    world:add(road(i))
  end
  for i = 0, 119 do
    world:add(town(i))
  end
  for i = 0, 19 do
    world:add(caravan(i * 5))
  end
  return ui.view { width = "100%", height = "100%", clip = true, background = "#1c2a20", world,
    on_drag = function(event)
      world.translate_x, world.translate_y = world.translate_x + event.dx, world.translate_y + event.dy
    end,
  }
end

common.play {
  language = "sv",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    days:set(frame / 300)
    local reach = math.abs(frame * 6 % 600 - 300)
    common.input(frame == 0 and "down" or "move", 620 + reach, 330 + reach)
  end,
}
