local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local KEYS =
  mutate.words([[frames frame filename x y w h rotated spriteSourceSize sourceSize duration meta image scale textures
  frameTags name from to direction repeat slices keys bounds center animations
  related_multi_packs scale9Borders borders top left a b]])
local STRINGS = mutate.words("a b a.png reverse pingpong pingpong_reverse items.png items.json atlas.json ../ 2 0.001")
local VALUES = mutate.words([[{"x":0,"y":0,"w":16,"h":16} {"x":-4,"y":9,"w":8192,"h":1} {"w":3,"h":900} ["a","b"] ]])

return {
  runs = 300,
  seeds = {
    [[{"frames":{"a.png":{"frame":{"x":0,"y":0,"w":16,"h":12},"rotated":true,"spriteSourceSize":{"x":2,"y":1},
      "sourceSize":{"w":20,"h":20},"scale9Borders":{"x":2,"y":2,"w":4,"h":4}}},"animations":{"b":["a","a.png"]},
      "meta":{"image":"items.png","scale":"2","related_multi_packs":["items.json"]}}]],
    [[{"frames":[{"filename":"0","frame":{"x":0,"y":0,"w":16,"h":16},"duration":20},
      {"frame":{"x":16,"y":0,"w":9,"h":9}}],
      "meta":{"image":"items.png","frameTags":[{"name":"a","from":0,"to":1,"direction":"pingpong","repeat":"3"}],
      "slices":[{"name":"b","keys":[{"frame":0,"bounds":{"x":1,"y":1,"w":9,"h":9},
      "center":{"x":2,"y":2,"w":3,"h":3}}]}]}}]],
    [[{"textures":[{"image":"items.png","scale":1,"frames":[{"filename":"a","frame":{"x":0,"y":0,"w":8,"h":8}},
      {"filename":"b","frame":{"x":184,"y":8,"w":8,"h":8},"borders":{"top":1,"left":2}}]}]}]],
  },
  mutate = mutate.json(KEYS, STRINGS, VALUES),
  run = function(input)
    scene.write("atlas.json", input)
    return scene.play(input, function(screen)
      local row = ui.row { wrap = true }
      for _, src in ipairs { "atlas.json", "atlas.json#a", "atlas.json#b" } do
        row:add(ui.image { src = src })
        row:add(ui.image { src = src, width = 3, height = 3 })
        row:add(ui.image { src = src, width = 60, height = 40, mode = "sliced" })
        row:add(ui.image { src = src, width = 60, height = 40, mode = "tiled", fill = "radial", amount = 0.3 })
      end
      screen:mount(row)
      screen:step(0.13)
      screen:step(1000)
    end)
  end,
}
