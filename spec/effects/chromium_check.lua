-- tools/chromium runs this. Each seed's sheet is one page for Chromium, and is drawn by each renderer.
local testing = require("lunette.testing")
local cases = require("spec.effects.cases")
local css = require("spec.effects.css")
local h = require("spec.support.helpers")
local sheet = require("spec.effects.sheet")

local RENDERERS = { "vulkan", "opengl", "opengl-es" }

local function ask_chromium(folder, list, width, height, density, picture)
  local size = ("--window-size=%d,%d"):format(width, height + 200) -- some of it goes to bars that are not shown
  local output, status = h.run {
    "chromium", "--headless", "--no-sandbox", "--hide-scrollbars", "--allow-file-access-from-files", size,
    "--force-device-scale-factor=" .. density,
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--enable-gpu", "--ignore-gpu-blocklist",
    "--disable-background-networking", "--disable-component-update", "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--user-data-dir=" .. folder.path .. "/profile", "--screenshot=" .. picture, folder:write("cases.html", css(list)),
  }
  assert(status == 0, output)
end

describe("effects look as the same CSS does in Chromium", function()
  for word in assert(os.getenv("LUNETTE_CHROMIUM_SEEDS")):gmatch("%d+") do
    it("with seed " .. word, function()
      local seed = math.tointeger(word)
      local density = seed % 4 == 0 and 2 or 1
      local list, width, height = cases.generate(seed)
      local folder = h.folder()
      local screen =
        testing.screen { width = width * density, height = height * density, density = density, folder = folder.path }
      finally(function()
        screen:close()
        folder:remove()
      end)
      cases.write_images(folder)
      local picture = ("%s/effects-%d-%%s.png"):format(h.build, seed)
      ask_chromium(folder, list, width, height, density, picture:format("chromium"))
      folder:write("chromium.png", h.read(picture:format("chromium")))
      local expected = sheet.read(folder, "chromium.png", width * density, height * density)

      sheet.mount(screen, list)
      local report = {}
      for _, renderer in ipairs(RENDERERS) do
        screen:use_renderer(renderer)
        screen:save(picture:format(renderer))
        local failures, mean, worst = sheet.compare(list, expected, screen:pixels(), width * density, density)
        print(("seed %d, %-9s mean error %.3f, worst %.2f, of %d cases"):format(seed, renderer, mean, worst, #list))
        report[#report + 1] = failures[1] and renderer .. ": " .. table.concat(failures, "\n  ")
      end
      assert(#report == 0, table.concat(report, "\n"))
    end)
  end
end)
