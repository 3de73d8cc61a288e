local h = require("spec.support.helpers")

local BLACK, RED = { 0, 0, 0 }, { 255, 0, 0 }

describe("a mod's vector art", function()
  local f = h.fixture { quiet = true }

  local function load(id, views, options)
    local path = f.folder:write(id .. "/init.lua", ([[
      local ui = require("lunette")
      ui.overlay { view = function() return ui.row { align = "start", %s } end }]]):format(views))
    options.time_limit, options.frame_budget = 60, 60 -- no real time may decide these
    assert(f.screen:load_mod(path, options))
  end

  -- It covers its first pixels, and takes a quarter of a frame's share of the work to get there.
  local DEAR = ([[<svg width="500" height="500">%s</svg>]]):format(([[<path fill="red" d="M0 0H500V500H0z"/>]]):rep(36))

  local function dear_views(id)
    f.folder:write(id .. "/dear.svg", DEAR)
    local views = {}
    for index = 1, 12 do
      views[index] = ([[ui.view { width = 10, height = 10, clip = true,
        ui.image { src = "dear.svg", position = "absolute", width = %d } }]]):format(500 + index)
    end
    return table.concat(views, ",")
  end

  it("is spread over frames if a stranger has much of it", function()
    load("stranger", dear_views("stranger"), { role = "stranger" })
    local frames, bytes = 0, 0
    repeat
      local before = bytes
      f.screen:step()
      frames, bytes = frames + 1, f.screen:stats().texture_bytes
    until bytes == before
    assert.is_true(frames >= 3)
    for index = 1, 12 do
      h.has_pixel(f.screen, index * 10 - 5, 5, RED)
    end
    assert.same({}, f.screen:errors())
  end)

  it("is all drawn at once if it is the game's", function()
    load("game", dear_views("game"), { role = "game" })
    f.screen:step()
    local bytes = f.screen:stats().texture_bytes
    f.screen:step()
    assert.equal(bytes, f.screen:stats().texture_bytes)
    h.has_pixel(f.screen, 115, 5, RED)
  end)

  it("counts towards its texture_limit, once it is read", function()
    f.folder:write("small/many.svg", ([[<svg width="9" height="9">%s</svg>]]):format(('<circle r="9"/>'):rep(9000)))
    load("small", [[ui.image { src = "many.svg" }]], { texture_limit = 1 << 20 })
    h.reported(f.screen, "many.svg", "at most 1 MB")
  end)

  it("counts towards its core_limit, while it is on screen", function()
    f.folder:write("wide/red.svg", [[<svg width="9" height="9"><rect width="9" height="9" fill="red"/></svg>]])
    load("wide", [[ui.image { src = "red.svg", position = "absolute", width = 2000 }]], { core_limit = 8 << 20 })
    h.has_pixel(f.screen, 5, 5, BLACK)
    h.reported(f.screen, "'wide'", "at most 8 MB")
  end)

  it("no longer counts once it has scrolled out of sight", function()
    f.folder:write("album/red.svg", [[<svg width="9" height="9"><rect width="9" height="9" fill="red"/></svg>]])
    local album = [[(function()
      local pages = {}
      for i = 1, 12 do pages[i] = ui.image { src = "red.svg", width = 600, height = 600 } end
      return ui.scroll { name = "album", position = "absolute", left = 0, top = 0, height = 20, pages }
    end)()]]
    load("album", album, { core_limit = 8 << 20 })
    for page = 0, 11 do
      f.screen:need("album").scroll_y = page * 600
      f.screen:settle()
      assert.has_pixel(f.screen, 5, 5, "#f00")
    end
  end)
end)
