-- chromium.png is Chromium's picture of the cases of seed 1. With LUNETTE_CHROMIUM_SEED=N and `chromium` on the
-- path, this asks it for a picture of other cases instead, and leaves that in the build folder.
local ui = require("lunette")
local testing = require("lunette.testing")
local cases = require("spec.effects.cases")
local css = require("spec.effects.css")
local h = require("spec.support.helpers")
local png = require("tools.art.png")

local SEED = tonumber(os.getenv("LUNETTE_CHROMIUM_SEED") or "")
local list, WIDTH, HEIGHT = cases.generate(SEED or 1)

local function build(node)
  local definition = {}
  for key, value in pairs(node) do
    definition[key] = math.type(key) and build(value) or value
  end
  return ui.view(definition)
end

local function ask_chromium(folder)
  local picture = h.build .. "/chromium.png"
  local size = ("--window-size=%d,%d"):format(WIDTH, HEIGHT + 200) -- some of it goes to bars that are not shown
  local output, status = h.run {
    "chromium", "--headless", "--no-sandbox", "--hide-scrollbars", "--allow-file-access-from-files", size,
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--enable-gpu", "--ignore-gpu-blocklist",
    "--disable-background-networking", "--disable-component-update", "--no-first-run",
    "--user-data-dir=" .. folder.path .. "/profile", "--screenshot=" .. picture, folder:write("cases.html", css(list)),
  }
  assert(status == 0, output)
  return picture
end

-- Over the colour channels of one cell, in 255ths.
local function mean_error(expected, actual, box)
  local sum = 0
  for y = box.top, box.top + box.height - 1 do
    local first = 4 * (y * WIDTH + box.left) + 1
    local a = { expected:byte(first, first + 4 * box.width - 1) }
    local b = { actual:byte(first, first + 4 * box.width - 1) }
    for i = 1, #a do
      local difference = a[i] - b[i]
      sum = sum + (difference < 0 and -difference or difference)
    end
  end
  return sum / (3 * box.width * box.height)
end

describe("effects", function()
  local f = h.fixture { width = WIDTH, height = HEIGHT }

  it("look as the same CSS does in Chromium", function()
    f.folder:write("mask.png", png.encode(32, 32, cases.mask_pixel))
    f.folder:write("chromium.png", h.read(SEED and ask_chromium(f.folder) or "spec/effects/chromium.png"))
    local sheet = ui.view {}
    for _, case in ipairs(list) do
      sheet:add(build(case.tree))
    end
    f.screen:mount(sheet)
    local actual = f.screen:pixels()
    if SEED then
      f.screen:save(h.build .. "/lunette.png")
    end

    local reference = testing.screen { width = WIDTH, height = HEIGHT, folder = f.folder.path }
    finally(function() reference:close() end)
    reference:mount(ui.image { src = "chromium.png", source = { 0, 0, WIDTH, HEIGHT }, filter = "nearest" })
    reference:settle()
    local expected = reference:pixels()

    local failures, sum = {}, 0
    for _, case in ipairs(list) do
      local off = mean_error(expected, actual, case.tree)
      sum = sum + off
      failures[#failures + 1] = off >= 1 and ("%s is off by %.2f"):format(case.name, off) or nil
    end
    if SEED then
      print(("The mean error of %d cases is %.3f."):format(#list, sum / #list))
    end
    assert(#failures == 0, table.concat(failures, "\n"))
  end)
end)
