-- Adds a feed of news under the HUD's map, and lets other mods write to it.
local ui = require("lunette")

local MOST_LINES = 4

local lines, count = ui.observable {}, 0

---@param text string
---@param color string
local function announce(text, color)
  count = count + 1
  ui.insert(lines, { id = count, text = text, color = color })
  if #lines > MOST_LINES then
    ui.remove(lines, 1)
  end
end

ui.publish { announce = announce }

ui.on("hit", function(hit)
  local unit = ui.data.units[hit.unit]
  if hit.fell then
    announce(unit.name .. (hit.is_spell and " is struck down" or " falls"), "$" .. unit.side)
  end
end)

ui.on("battle_started", function()
  ui.assign(lines, {})
end)

ui.extend("game:hud", function(root)
  root:find("corner"):add(ui.list {
    name = "news",
    source = lines,
    key = "id",
    gap = 4,
    align = "end",
    hit_test = "none",
    template = function(line)
      return ui.text {
        text = line.text,
        color = line.color,
        font_size = 13,
        padding = { 4, 10 },
        radius = 6,
        background = "$glass",
        enter = { opacity = 0, translate_x = 16 },
      }
    end,
  })
end)
