local h = require("spec.support.helpers")

describe("the host game's UI", function()
  local f = h.fixture { width = 1280, height = 720 }

  -- The texture and the view type are the game's, so its HUD is left to the spec below.
  it("has nameplates that follow their units, and numbers that freeze on pause", function()
    local field = "require('lunette').theme { wardens = '#00f', raiders = '#f00' } "
      .. h.read("demos/host_game/ui/game/field.lua")
    f.screen:set("units", { { name = "Ida", side = "wardens", health = 0.5, screen_x = 100, screen_y = 200 } })
    assert(f.screen:load_mod(f.folder:write("field.lua", field)))
    f.screen:set("units.1.screen_x", 300)
    h.has_pixel(f.screen, 290, 197, { 0, 0, 255 })
    f.screen:emit("hit", { unit = 1, damage = 12 })
    f.screen:advance(0.2)
    local number = f.screen:find { text = "12" }
    local risen = number.translate_y
    f.screen:game_speed(0)
    f.screen:advance(2)
    assert.is_true(risen < 0 and number.translate_y == risen)
    f.screen:game_speed(1)
    f.screen:advance(1)
    assert.is_false(number:alive())
  end)

  it("has a pause screen with grey medals and a card that turns over, which computes no effect at rest", function()
    f.folder:copy("demos/host_game/ui/game", "game")
    f.folder:write("game/init.lua", [[local ui = require("lunette")
      ui.theme("theme.json") require("menus") ui.push("pause")]])
    local spells = { { name = "Smite", cost = 30, damage = 45 }, { name = "Mend", cost = 20, damage = -40 } }
    local score = { wardens = 12, raiders = 7 }
    for path, value in pairs { goal = 40, score = score, mana = 50, spell = 1, spells = spells } do
      f.screen:set(path, value)
    end
    local chosen
    f.screen:host("choose_spell", function(index) chosen = index end)
    assert(f.screen:load_mod(f.folder.path .. "/game"))
    f.screen:settle()
    assert.shows(f.screen, "3 of 6")
    local function is_grey(name)
      local x, y = f.screen:center(f.screen:need(name):children()[1])
      local red, _, blue = f.screen:pixel(x // 1 - 20, y // 1)
      return red == blue
    end
    assert.same({ false, true }, { is_grey("flame"), is_grey("banner") })
    assert.is_true(f.screen:draw(true) < 30)
    h.press(f.screen, "right enter")
    f.screen:move(f.screen:center("spell")) -- which must not cut the turn short
    f.screen:settle()
    assert.equal(2, chosen)
    assert.near(-22, f.screen:need("card").rotate_y, 0.1)
  end)
end)

local describe_with_display = require("spec.support.window").describe_with_display
describe_with_display("the host game", function()
  local w = require("spec.support.window").fixture("Wardens")

  -- It exits with 1 after any message of the validation layer, or any error of a script.
  it("plays through resizing, a click on its board, its mods and a new device", function()
    w.start("LUNETTE_VALIDATE=1 " .. h.quote(h.build .. "/host_game"))
    w.xdotool("windowsize WINDOW 640 360")
    w.wait_for_color(275, 46, 0x3a2718) -- the order that is not chosen
    w.xdotool("mousemove --window WINDOW 275 46 click 1")
    w.wait_for_log("Order: Hold")
    w.wait_for_color(275, 46, 0xf2c45e)
    w.xdotool("mousemove --window WINDOW 400 200 click 1 mousemove --window WINDOW 5 200 key Escape Down")
    for size = 1, 12 do
      w.xdotool(("windowsize WINDOW %d %d sleep 0.05"):format(size * 53, size * 30))
    end
    w.xdotool("windowunmap --sync WINDOW windowmap --sync WINDOW windowfocus WINDOW key F9")
    w.wait_for_log("The device has been made again.")
    w.xdotool("key Return")
    w.wait_for_log("The potion gives")
    w.xdotool("key Escape Up Return")
    w.wait_for_exit()
    h.contains(w.log(), "status 0")
  end)
end)
