-- A save that has no model; and the same bytes as a file of the mod's.
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local KEYS = mutate.words([[$format $type $ $$ $1 $2 $01 $-0 $-7 $1x $$1 $99999999999999999999 a b \u0000]])
local change_json = mutate.json(KEYS, KEYS, { '{"$1":1,"$3":3}', "[1,null,3]" })
local change_text = mutate.text { "\xff\xfe", "\xfe\xff", "\r\n", "\0\xd8" }

local function is_same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b and math.type(a) == math.type(b)
  end
  for key, value in pairs(a) do
    if not is_same(value, b[key]) then
      return false
    end
  end
  return true
end

return {
  runs = 300,
  seeds = { '{"$format":1,"best":3,"seen":{"$1042":true,"$$x":0.5},"bag":[["a"],{}]}', '[{"a":"é"},2]' },
  mutate = function(text) return (math.random(8) == 1 and change_text or change_json)(text) end,
  run = function(input)
    scene.write("saves/spec/a.json", input)
    return scene.play(input, function(_, try)
      local text = try(ui.read, "saves/spec/a.json")
      assert(not text or utf8.len(text) and not text:find("\r"), "the text is not as documented")
      try(ui.read_json, "saves/spec/a.json")
      local data = try(ui.restore, "a")
      if data then
        assert(ui.save("b", data))
        local again = assert(ui.restore("b"))
        assert(is_same(data, again) and is_same(again, data), "a save changes when it is loaded")
      end
    end, { storage = scene.folder .. "/saves" })
  end,
}
