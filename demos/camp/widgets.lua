-- What the menus share. A widget is a function that returns a view.
local ui = require("lunette")

local widgets = {}

ui.theme {
  styles = {
    backdrop = { src = "art/night.png", fit = "cover", filter = "nearest", width = "100%", height = "100%" },
    well = { background = "$sunken", radius = "$radius" },
  },
}

---@param id string|fun(): string? of an item
---@param size number
---@return ui.View
function widgets.icon(id, size)
  local function src()
    local name = type(id) == "string" and id or id --[[@as function]]()
    return name and "art/items.json#" .. name
  end
  return ui.image { src = src, width = size, height = size, shrink = 0, filter = "nearest" }
end

---@param hero any
---@return ui.View
function widgets.purse(hero)
  local function text()
    return hero.gold .. " gold"
  end
  return ui.text { name = "gold", text = text, font_size = 18, weight = "bold", color = "$accent" }
end

---A panel in the middle of the screen, over a scrim, with a Back button.
---@param menu ui.Menu
---@param options { title: any, width: number, aside?: ui.View, footer?: ui.View[], [integer]: ui.View }
---@return ui.View
function widgets.dialog(menu, options)
  local function close()
    menu:close()
  end
  local fade = { opacity = 0, duration = 0.12 }
  return ui.view {
    style = "scrim",
    enter = fade,
    exit = fade,
    ui.column {
      style = "panel",
      width = options.width,
      padding = 28,
      gap = 18,
      enter = { translate_y = 14, duration = 0.16, easing = "ease_out" },
      ui.row { align = "center", ui.text { text = options.title, style = "heading", grow = 1 }, options.aside },
      ui.view { height = 1, background = "$border" },
      { table.unpack(options) },
      ui.row {
        align = "center",
        gap = 16,
        ui.row { name = "footer", grow = 1, align = "center", gap = 16, options.footer },
        ui.button { text = "Back", width = 128, on_click = close },
      },
    },
  }
end

return widgets
