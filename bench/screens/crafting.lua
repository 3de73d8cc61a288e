-- A search of 600 recipes in Greek, beside the chosen one. Frames type a letter or choose a recipe in turn.
local ui = require("lunette")
local common = require("common")

local THINGS = { "Ξίφος", "Ασπίδα", "Φίλτρο", "Δαχτυλίδι", "Μανδύας" }
local KINDS = { "της φωτιάς", "του πάγου", "των ανέμων", "της αυγής" }
local recipes = {}
for i = 1, 600 do
  recipes[i] = { id = i, name = common.pick(THINGS, i) .. " " .. common.pick(KINDS, i) .. " " .. i }
end
local query, chosen, amount = ui.state(""), ui.state(recipes[1]), ui.state(1)

local function entry(recipe)
  return ui.button { text = recipe.name, justify = "start", on_click = function() chosen:set(recipes[recipe.id]) end,
    ui.image { src = "icons.png", source = common.icon(recipe.id), width = 20, height = 20 },
  }
end

local function details(recipe)
  local function part(k)
    return ui.row { gap = 8, align = "center",
      ui.image { src = "icons.png", source = common.icon(recipe.id + k) },
      ui.text { text = common.pick(THINGS, recipe.id + k), grow = 1 },
      ui.text(function() return k * amount:get() .. " / 12" end),
    }
  end
  return ui.column { gap = 8, width = 360,
    ui.text { text = recipe.name, style = "heading" },
    ui.text "Σφυρηλατείται μόνο τη νύχτα, όταν το αμόνι έχει κρυώσει και κανείς δεν κοιτάζει.",
    part(1), part(2), part(3), part(4),
    ui.stepper { value = amount, min = 1, max = 99 },
    ui.button { text = "Κατασκευή", style = "primary", on_click = function() end },
  }
end

local function view()
  local found = ui.filtered(ui.sorted(recipes, "name"), { search = query, by = "name" })
  return ui.row { style = "panel", height = 800, gap = 16,
    ui.column { width = 380, gap = 8,
      ui.edit { text = query, placeholder = "Αναζήτηση", autofocus = true },
      ui.virtual_list { source = found, key = "id", gap = 2, grow = 1, basis = 0, template = entry },
    },
    ui.show { when = chosen, keyed = true, view = details },
  }
end

local LETTERS = { "φ", "ι", "λ" }
common.play {
  language = "el",
  font = "DejaVu Serif",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    if frame % 2 == 1 then
      chosen:set(recipes[frame % #recipes + 1])
    else
      common.input(frame // 6 % 2 == 0 and "text" or "erase", common.pick(LETTERS, frame // 2))
    end
  end,
}
