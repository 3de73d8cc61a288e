local ui = require("lunette")
local h = require("spec.support.helpers")

describe("themes", function()
  local f = h.fixture { width = 300, height = 200 }

  local function luminance(token)
    local color, sum = ui.view({ background = "$" .. token }).background, 0
    for index, weight in ipairs { 0.2126, 0.7152, 0.0722 } do
      local channel = tonumber(color:sub(2 * index, 2 * index + 1), 16) / 255
      sum = sum + weight * (channel <= 0.04045 and channel / 12.92 or ((channel + 0.055) / 1.055) ^ 2.4)
    end
    return sum + 0.05
  end
  local function check(inks, papers, least)
    for ink in inks:gmatch("%S+") do
      for paper in papers:gmatch("%S+") do
        local ratio = luminance(ink) / luminance(paper)
        assert(
          math.max(ratio, 1 / ratio) >= least,
          ("%s on %s is %.2f"):format(ink, paper, math.max(ratio, 1 / ratio))
        )
      end
    end
  end

  for _, name in ipairs { "dark", "light" } do
    it("has the contrast that WCAG asks for in " .. name, function()
      ui.theme(name)
      check("text muted accent danger success", "background surface sunken raised raised_hover raised_pressed", 4.5)
      check("text muted", "row_hover row_selected", 4.5)
      check("on_accent", "accent accent_hover accent_pressed", 4.5)
      check("outline", "surface sunken", 3)
    end)
  end

  it("switch live, and go back when the mod that switched unloads", function()
    local button = f.screen:mount(ui.button { text = "A" })
    local dark = button.background
    local mod = assert(f.screen:load_mod(f.folder:write("mod.lua", 'require("lunette").theme("light")')))
    h.has_pixel(f.screen, 8, 18, { 0xe6, 0xea, 0xf4 })
    mod:unload()
    assert.equal(dark, button.background)
    h.raises(function() ui.theme("lihgt") end, "did you mean 'light'")
  end)

  it("reach the views that lost a name when it comes back, and those of a kind that had no style", function()
    for _, theme in ipairs { "{ styles = { own = { gap = 7 } } }", "{ own = 7 }" } do
      local path = f.folder:write("kit.lua", 'require("lunette").theme ' .. theme)
      local kit = assert(f.screen:load_mod(path))
      local row = f.screen:mount(ui.row(theme:find("styles") and { style = "own" } or { gap = "$own" }))
      kit:unload()
      assert.equal(0, row.gap)
      f.screen:errors()
      kit = assert(f.screen:load_mod(path))
      assert.equal(7, row.gap)
      row:destroy()
      kit:unload()
    end
    local grid = f.screen:mount(ui.grid {})
    ui.theme { styles = { grid = { gap = 3 } } }
    assert.equal(3, grid.gap)
  end)

  it("add to a style that the same mod has given", function()
    ui.theme { styles = { own = { gap = 3, width = 5, styles = { disabled = { radius = 2, opacity = 0.25 } } } } }
    ui.theme { styles = { own = { width = 9, styles = { disabled = { opacity = 0.5 }, hover = { gap = 1 } } } } }
    local view = f.screen:mount(ui.view { style = "own", disabled = true })
    assert.same({ 3, 9, 2, 0.5 }, { view.gap, view.width, view.radius, view.opacity })
  end)

  it("put a mod's changes on top again when it makes more", function()
    ui.theme { space = 5 }
    local row = f.screen:mount(ui.row { gap = "$space" })
    assert(f.screen:load_mod(f.folder:write("kit.lua", 'require("lunette").theme { space = 6 }')))
    assert.equal(6, row.gap)
    ui.theme { unheard_of = 1 }
    assert.equal(5, row.gap)
  end)

  it("name the cause of a mistake in a file", function()
    local function load(text) ui.theme(f.folder:write("theme.json", text)) end
    h.raises(function() load('{\n// mine\n"radius": 2 }') end, "theme.json:2:1:", "JSON has no comments")
    h.raises(function() load('{ "radius": 2,\r\n}') end, "theme.json:2:1:", "no comma after the last item")
    h.raises(function() load('{ "styles": { "a": { "PADDING": 2 } } }') end, "did you mean 'padding'")
    load('{ "roomy": "wide" }')
    h.raises(function() ui.view { gap = "$roomy" } end, '$roomy: expected a number, got "wide"')
  end)

  it("leave a screen as it would be built under them, and lay out nothing for a change of colours", function()
    local function build()
      local moving = ui.column { style = "card", ui.text("Ida"), ui.button("Go"), ui.edit { text = "ab" } }
      moving:animate { to = { translate_x = 9 }, duration = 1, delay = 1000 }
      return ui.row { gap = "$space", moving, ui.text { "a ", ui.span { "b", style = "card" } }, ui.checkbox {} }
    end
    ui.theme { space = 4, styles = { card = { padding = 2, outline = 1 } } }
    local live = f.screen:mount(build())
    for step, change in ipairs {
      "light",
      { space = 20 },
      { styles = { card = { padding = 9, font_size = 22, background = { "#f00", "#00f" }, outline = 2 } } },
      { styles = { card = { disabled = true, z = 1, opacity = 0.5, styles = { disabled = { padding = 1 } } } } },
      { styles = { card = { position = "absolute", left = 50, rotate = 10, color = "#0f0" } } },
      { styles = { card = {}, button = { max_lines = 1, width = 20, overflow = "ellipsis" } } },
    } do
      ui.theme(change)
      f.screen:step()
      assert.is_true(step > 1 or f.screen:stats().layouts == 0)
      local picture = f.screen:pixels()
      live.translate_y = 1000
      local fresh = f.screen:mount(build())
      assert.is_true(picture == f.screen:pixels(), step)
      fresh:destroy()
      live.translate_y = 0
      f.screen:step()
    end
  end)

  it("come from a file, which can give every control nine-slice art", function()
    local view = f.screen:mount(
      ui.view { width = 300, height = 200, background = "#f00", border_width = 30, border_color = "#0f0" }
    )
    f.screen:save(f.folder.path .. "/skin.png")
    view:destroy()
    local skin =
      '{ "src": "skin.png", "mode": "sliced", "slice": 40, "image_scale": 0.1, "radius": 0, "border_width": 0 }'
    local styles = ('"button": $, "entry_box": $, "control_row": $'):gsub("%$", skin)
    ui.theme(f.folder:write("skin.json", '\u{feff}{ "styles": { ' .. styles .. " } }\r\n"):match("[^/]*$"))
    local controls = { ui.button("A"), ui.edit {}, ui.dropdown {}, ui.checkbox {}, ui.stepper {} }
    f.screen:mount(ui.column { width = 300, controls })
    for _, control in ipairs(controls) do
      h.has_pixel(f.screen, 200, select(2, control:rect()) + 1, { 0, 255, 0 })
      h.has_pixel(f.screen, 200, select(2, control:rect()) + 12, { 255, 0, 0 })
    end
    f.folder:write("bad.json", '{ "accent": }')
    h.raises(function() ui.theme("bad.json") end, "bad.json:1:")
  end)

  it("keep the rest of a stock style that is first used after one of its tokens was spoilt", function()
    ui.theme { surface = true }
    local panel = ui.view { style = "panel" }
    assert.equal(14, panel.radius)
    assert.matches("the theme does not suit background", table.concat(f.screen:errors()))
  end)
end)
