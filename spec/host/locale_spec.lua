local h = require("spec.support.helpers")

local MOD = [[local ui = require("lunette")
ui.theme("theme.json")
local settings = ui.settings("sound", function(s) s.slider("volume", { max = 1, default = 1 }) end)
ui.push { view = function() return ui.column { name = "root", opacity = "$half", width = 1 / 2 .. "%",
  ui.load_view("card.json"), ui.image { name = "icon", src = "atlas.json#a", align_self = "start", shrink = 0 },
  ui.text { name = "said", text = tostring(1 / 2) .. (" %.1f "):format(1 / 2) .. tonumber("0.5") },
  ui.slider { name = "volume", max = 1, step = 0.5, width = 100, value = settings.volume } } end }]]

local SPEC = [[it("plays", function()
  local locale = assert(os.setlocale(os.getenv("HOSTS_LOCALE")))
  local screen = require("lunette.testing").screen { storage = "saves", width = 400 }
  assert(screen:load_mod("mod"))
  if locale ~= "C" then
    screen:find("volume"):focus()
    screen:press("left")
  end
  local function width(name) return (select(3, screen:find(name):rect())) end
  assert.same({ 1 / 2, 2, 1 / 2, 4, "0.5 0.5 0.5", 1 / 2 }, { screen:find("root").opacity, width("root"),
    screen:find("card").opacity, width("icon"), screen:find("said").text, screen:find("volume").value })
  screen:close()
  assert.same({ locale, locale == "C" and "0.5" or "0,5" }, { os.setlocale(), tostring(1 / 2) })
end)]]

describe("where the host's locale has a decimal comma", function()
  local f = h.fixture()

  it("a mod's files, its Lua and its saves have dots, and the host keeps its comma", function()
    f.folder:write("mod/init.lua", MOD)
    f.folder:write("mod/theme.json", '{ "half": 0.5 }')
    f.folder:write("mod/card.json", '{ "type": "view", "name": "card", "opacity": 0.5 }')
    f.folder:write("mod/a.png", require("tools.art.png").encode(2, 2, function() return 255 end))
    f.folder:write(
      "mod/atlas.json",
      [[{ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 2, "h": 2 } } },
      "meta": { "image": "a.png", "scale": "0.5" } }]]
    )
    f.folder:write("a_spec.lua", SPEC)
    local german, env = f.folder:locale("de_DE")
    local function play(locale)
      env.HOSTS_LOCALE = locale
      h.contains(f.folder:lunette("test a_spec.lua", env), "1 passed, 0 failed")
    end
    play(german)
    h.contains(h.read(f.folder.path .. "/saves/mod/settings-sound.json"), "0.5")
    play("C")
  end)
end)
