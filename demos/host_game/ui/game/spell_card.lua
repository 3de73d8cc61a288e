-- The chosen spell, as a card that leans towards the pointer. Clicking it turns it over to the next spell.
local ui = require("lunette")

local WIDTH, HEIGHT = 216, 330
local REST = { rotate_x = 6, rotate_y = -22 }
local MOST_LEAN = 16

local LORE = {
  Smite = { art = "art/smite.svg", text = "Lightning strikes each raider near it for %d." },
  Mend = { art = "art/mend.svg", text = "Each warden near it regains %d health." },
}

---@param read fun(spell: table, lore: table): any
---@return fun(): any binding
local function of_spell(read)
  return function()
    local spell = ui.data.spells[ui.data.spell]
    return read(spell, LORE[spell.name])
  end
end

---@return ui.View
local function face()
  local art = of_spell(function(_, lore)
    return lore.art
  end)
  local name = of_spell(function(spell)
    return spell.name
  end)
  local text = of_spell(function(spell, lore)
    return lore.text:format(math.abs(spell.damage))
  end)
  local cost = of_spell(function(spell)
    return spell.cost
  end)
  return ui.column {
    style = "card_face",
    ui.image { src = art, height = 188, fit = "cover", mask = { "#000", { "#000", 0.82 }, "#0000" } },
    ui.column {
      padding = { 2, 16 },
      gap = 8,
      text_align = "center",
      ui.text { text = name, font_size = 24, weight = "bold", color = "#fff0c8" },
      ui.view { height = 1, background = { "#f2b84b00", "#f2b84b", "#f2b84b00", angle = 90 } },
      ui.text { text = text, style = "note", line_height = 1.4 },
    },
    ui.view { style = "card_gem", ui.text { text = cost, font_size = 16, weight = "bold" } },
    ui.view { style = "card_sheen" },
  }
end

---@return ui.View
return function()
  local card = ui.view {
    name = "card",
    style = "card",
    width = WIDTH,
    height = HEIGHT,
    perspective = 700,
    rotate_x = REST.rotate_x,
    rotate_y = REST.rotate_y,
    enter = { opacity = 0, rotate_y = -90, delay = 0.1, duration = 0.45, easing = "ease_out" },
    face(),
  }
  local is_turning = false
  ---@param angles { rotate_x: number, rotate_y: number }
  local function lean(angles)
    if not is_turning then
      card:animate { to = angles, spring = true }
    end
  end
  local function show_next_spell()
    is_turning = false
    ui.host.choose_spell(ui.data.spell % #ui.data.spells + 1)
    card:animate { from = { rotate_y = -90 }, to = REST, spring = true }
  end
  local function turn_over()
    is_turning = true
    card:animate { rotate_y = 90, duration = 0.12, easing = "ease_in", on_end = show_next_spell }
  end
  -- The button itself stays flat, so the card cannot lean out from under the pointer.
  return ui.button {
    name = "spell",
    style = "card_holder",
    spoken_label = "Change the spell",
    on_click = turn_over,
    on_pointer_move = function(event)
      local x, y = event.view:to_local(event.x, event.y)
      local across, down = 2 * x / WIDTH - 1, 2 * y / HEIGHT - 1
      lean { rotate_x = -MOST_LEAN * down, rotate_y = MOST_LEAN * across }
    end,
    on_leave = function()
      lean(REST)
    end,
    card,
    ui.text { "Change the spell", font_size = 13 },
  }
end
