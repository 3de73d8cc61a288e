-- The HUD: the score, the map, mana and spells.
local ui = require("lunette")

---@param side "wardens"|"raiders"
---@param title string
---@return ui.View
local function score(side, title)
  local is_left = side == "wardens"
  return ui.column {
    width = 170,
    gap = 4,
    ui.row {
      direction = is_left and "row" or "row_reverse",
      justify = "space_between",
      align = "end",
      ui.text { text = title, style = "caption", margin = { 0, 0, 2, 0 } },
      ui.text { text = ui.bind("score." .. side), font_size = 20, weight = "bold", color = "$" .. side },
    },
    ui.view {
      height = 6,
      radius = 3,
      background = "#ffffff1f",
      align = is_left and "end" or "start",
      ui.view {
        height = 6,
        radius = 3,
        background = "$" .. side,
        transition = 0.3,
        width = function()
          return 170 * math.min(ui.data.score[side] / ui.data.goal, 1)
        end,
      },
    },
  }
end

-- The map is the game's texture, and the dots are a view that it has written in C.
---@return ui.View
local function minimap()
  return ui.view {
    style = "plaque",
    padding = 5,
    ui.view { src = "host:map", radius = 6, ui.create("host:blips", { width = 200, value = ui.bind("units") }) },
  }
end

-- The game's shader draws this.
---@return ui.View
local function orb()
  return ui.column {
    name = "mana",
    width = 92,
    height = 92,
    radius = 46,
    border_width = 3,
    border_color = "#c9a458",
    background = "#0b1020",
    shadow = { y = 3, blur = 10, color = "#0008" },
    justify = "center",
    align = "center",
    pipeline = "orb",
    parameters = function()
      return ui.data.mana / 100
    end,
    ui.text { text = ui.bind("mana"), font_size = 24, weight = "bold", outline = { width = 2, color = "#0b1020" } },
  }
end

---@param index integer
---@param spell { name: string, cost: integer }
---@return ui.View
local function spell_button(index, spell)
  local function choose()
    ui.host.choose_spell(index)
  end
  ui.action("spell_" .. index, { keys = tostring(index), label = spell.name, on_press = choose })
  return ui.button {
    name = spell.name,
    style = "plaque",
    direction = "column",
    width = 112,
    padding = { 8, 12 },
    gap = 2,
    border_width = 2,
    focusable = false,
    cursor = "hand",
    on_click = choose,
    border_color = function()
      return ui.data.spell == index and "$accent" or "#ffffff24"
    end,
    ui.text { text = ("%d  %s"):format(index, spell.name), weight = "bold" },
    ui.text {
      text = spell.cost .. " mana",
      font_size = 12,
      color = function()
        return ui.data.mana >= spell.cost and "$mana" or "$danger"
      end,
    },
  }
end

local HELP = "Click to cast  ·  Q and E turn  ·  Esc pauses"

ui.overlay {
  name = "hud",
  view = function()
    local spells =
      ui.row { position = "absolute", left = "50%", bottom = 16, anchor = { 0.5, 1 }, gap = 14, align = "center" }
    for index, spell in ipairs(ui.data.spells) do
      spells:add(spell_button(index, spell))
    end
    spells:add(orb(), 2)
    return ui.view {
      width = "100%",
      height = "100%",
      ui.row {
        style = "plaque",
        position = "absolute",
        left = 16,
        top = 16,
        padding = { 8, 16, 14, 16 },
        gap = 14,
        score("wardens", "WARDENS"),
        score("raiders", "RAIDERS"),
      },
      ui.column { name = "corner", position = "absolute", right = 16, top = 16, gap = 6, align = "end", minimap() },
      ui.text {
        text = HELP,
        position = "absolute",
        left = 18,
        bottom = 16,
        font_size = 13,
        color = "#dcecf6",
        hit_test = "none",
      },
      spells,
    }
  end,
}
