local mutate = require("spec.fuzz.mutate")
local properties = require("spec.fuzz.properties")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local KEYS = mutate.words([[type children params binds slot bind source target convert format tr template otherwise view
  when keyed key count item_height item_width value options min max step pages title action text name on_click]])
local STRINGS = mutate.words(
  [[view row column grid text span image button edit scroll line list virtual_list show checkbox
  radio_group dropdown tabs slider stepper progress window prompt key_field view.json slot.json player player.bag
  player.name label id # {{}} {{name}} title.text]],
  properties.strings
)
local VALUES = mutate.words(
  [[{"bind":"player.name"} {"source":"label"} {"bind":"player.bag"} {"type":"view.json"} {"tr":"label"}
  {"type":"text","text":"a"} [{"type":"edit"}] {"type":"list","count":2,"template":"slot.json"}]],
  properties.values
)

scene.write("slot.json", '{ "type": "text", "text": { "source": "label" } }')

return {
  runs = 300,
  seeds = {
    [[{"type":"column","gap":8,"children":[{"type":"text","text":{"bind":"player","format":"{{name}}!"}},
      {"type":"list","source":{"bind":"player.bag"},"key":"id","template":"slot.json"}]}]],
    [[{"type":"row","params":{"label":"Item","rare":"no"},
      "children":[{"type":"edit","name":"title"},{"type":"view","slot":true}],
      "binds":[{"source":"label","target":"title.text"},{"source":"rare","target":"color","convert":{"no":"#fff"}}]}]],
    [[{"type":"grid","columns":2,"children":[{"type":"slider","min":0,"max":9},{"type":"dropdown","options":["a","b"]},
      {"type":"show","when":{"bind":"player.name"},"view":{"type":"image","src":"items.png"},
      "otherwise":{"type":"text"}},
      {"type":"virtual_list","height":50,"count":99,"template":{"type":"button","text":{"source":"#"}}}]}]],
  },
  mutate = properties.mutator(mutate.json(KEYS, STRINGS, VALUES)),
  run = function(input)
    scene.write("view.json", input)
    return scene.play(input, function(screen, try)
      screen:set("player", { name = "Ida", bag = { { id = 1, label = "Rope" }, { id = 2, label = "Map" } } })
      local view = try(ui.load_view, "view.json")
      if view then
        screen:mount(view)
        scene.touch(screen)
        screen:set("player", { bag = { { id = 2, label = 5 } } })
      end
    end)
  end,
}
