local mutate = require("spec.fuzz.mutate")
local properties = require("spec.fuzz.properties")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local KEYS =
  mutate.words("styles style hover focus pressed disabled button text edit card panel accent radius space raised")
local STRINGS = mutate.words("$space $accent $radius $card card button panel", properties.strings)

return {
  runs = 200,
  seeds = {
    [[{"accent":"#83c3ff","space":4,"radius":"$space","styles":{"button":{"radius":2},
      "card":{"padding":"$space","style":"panel","styles":{"hover":{"background":["$accent","#000"]}}}}}]],
    [[{"space":[1,2],"styles":{"card":{"gap":"$space"},"text":{"shadow":{"color":"$accent"}},
      "button":{"src":"items.png","mode":"sliced","slice":6,"styles":{"focus":{"tint":"#bbb"}}}}}]],
  },
  mutate = properties.mutator(mutate.json(KEYS, STRINGS, properties.values)),
  run = function(input)
    scene.write("theme.json", input)
    return scene.play(input, function(screen, try)
      screen:mount(ui.column { ui.button("Go"), ui.text("Words"), ui.edit("a"), style = "panel" })
      try(ui.theme, "theme.json")
      local card = try(ui.view, { style = "card", margin = "$space", ui.text("In a card") })
      if card then
        screen:mount(card)
      end
      scene.touch(screen)
      try(ui.theme, "light")
      screen:step()
    end)
  end,
}
