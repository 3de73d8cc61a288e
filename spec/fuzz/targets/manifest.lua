-- mod.json, in a folder of mods that need each other.
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")

local KEYS = mutate.words("id version dependencies optional_dependencies name core late mine depends")
local STRINGS =
  mutate.words([[core late mine host >= <= < > = ^ ~ * , . v -beta + 1.2 1.2.3.4.5 : / \\ \u0000]], { " " })

for id, manifest in pairs { core = '{"version":"1.2.3"}', late = '{"optional_dependencies":["mine"]}', mine = "{}" } do
  scene.write("mods/" .. id .. "/mod.json", manifest)
  scene.write("mods/" .. id .. "/init.lua", "")
end

return {
  runs = 200,
  seeds = {
    [[{"id":"mine","version":"1.0.0-beta","name":"Mine","dependencies":["core ^1.1"]}]],
    [[{"version":2,"dependencies":{"core":">= 1.2, < 2"},"optional_dependencies":{"maps":"~3.1"}}]],
  },
  mutate = mutate.json(KEYS, STRINGS, { '["core","late"]', '{"core":"= 1.2"}' }),
  run = function(input)
    scene.write("mods/mine/mod.json", input)
    return scene.play(input, function(screen, try)
      local mods = assert(screen:load_mods(scene.folder .. "/mods"))
      assert(#mods > 0, "one mod.json kept every mod from loading")
      try(mods[1].reload, mods[1])
    end)
  end,
}
