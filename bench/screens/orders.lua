-- A ui.radial_menu of eight orders in Spanish. The mouse goes round it once a second.
local ui = require("lunette")
local common = require("common")

local ORDERS = { "¡Atacad!", "Esperad", "Seguidme", "Explorad", "¡Retirada!", "Descansad", "Curad", "Señal" }

common.play {
  language = "es",
  open = function() return ui.radial_menu { title = "Órdenes", items = ORDERS } end,
  step = function(frame)
    local angle = frame / 60 * 2 * math.pi
    common.input("move", ui.metrics.width / 2 + 130 * math.sin(angle), ui.metrics.height / 2 - 130 * math.cos(angle))
  end,
}
