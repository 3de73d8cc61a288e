local h = require("spec.support.helpers")
local png = require("tools.art.png")

describe("a view that shows another mod's image", function()
  local f = h.fixture { width = 100, height = 100, quiet = true }

  local function write_art(side, script)
    f.folder:write("art/icon.png", png.encode(side, side, function() return 0xff0000ff end))
    f.folder:write("art/init.lua", script or "")
  end
  local function load(id) return assert(f.screen:load_mod(f.folder.path .. "/" .. id)) end
  local function show(src)
    local sheet = '{ "meta": { "image": "art:icon.png" }, "frames": { "a": { "frame": { "w": 4, "h": 4 } } } }'
    local script = [[local ui = require("lunette")
      ui.overlay { view = function() return ui.view { align = "start", ui.image { name = "icon", src = %q } } end }]]
    f.folder:write("hud/sheet.json", sheet)
    f.folder:write("hud/init.lua", script:format(src))
    load("hud")
  end
  local function width()
    f.screen:step()
    return (select(3, f.screen:find("icon"):rect()))
  end

  it("follows a reload of that mod, but not one that fails, nor its unloading", function()
    write_art(4)
    local art = load("art")
    show("art:icon.png")
    assert.equal(4, width())
    write_art(8)
    assert(art:reload())
    assert.equal(8, width())
    write_art(12, "error('broken')")
    assert.is_falsy(art:reload())
    assert.equal(8, width())
    art:unload()
    assert.equal(8, width())
  end)

  it("follows it through an atlas of its own", function()
    write_art(4)
    local art = load("art")
    show("sheet.json#a")
    assert.equal(4, width())
    write_art(2)
    assert(art:reload())
    assert.equal(32, width())
    assert.matches("lies outside", table.concat(f.screen:errors(), "\n"))
  end)

  it("gets the image of a mod that loads later", function()
    show("art:icon.png")
    assert.matches("cannot load", table.concat(f.screen:errors(), "\n"))
    write_art(4)
    load("art")
    assert.equal(4, width())
  end)
end)
