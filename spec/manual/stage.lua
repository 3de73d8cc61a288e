-- Runs an example of the manual as a reader would, and then its play.
local assert = require("luassert")
local h = require("spec.support.helpers")
local ui = require("lunette")

local stage = {}

local MARGIN = 20

stage.screen_options = { width = 640, height = 400, quiet = true }

stage.pages = { "README.md", table.unpack(h.list("docs", "%.md$")) }

function stage.examples(page) return require("tools.manual.examples")(h.read(page)) end

-- Gives the mod's folder.
function stage.write(folder, example)
  for _, files in ipairs { example.files, example.specs } do
    for _, file in ipairs(files) do
      folder:write("example/" .. file.name, file.text)
    end
  end
  folder:copy("docs/art", "example/art")
  return folder.path .. "/example"
end

-- A picture should show the menu, and not the empty screen around it.
local function shrink_to_fit(screen)
  local widest, tallest = 0, 0
  for _, layer in ipairs(screen:layers()) do
    local _, _, width, height = layer.root:rect()
    widest, tallest = math.max(widest, width), math.max(tallest, height)
  end
  local most = stage.screen_options
  local width = math.min(math.ceil(widest) + 2 * MARGIN, most.width)
  local height = math.min(math.ceil(tallest) + 2 * MARGIN, most.height)
  screen:resize(width, height)
end

function stage.play(fixture, example)
  local screen = fixture.screen
  local mod = assert(screen:load_mod(stage.write(fixture.folder, example)))
  screen:settle()
  shrink_to_fit(screen)
  local names = { screen = screen, ui = ui, assert = assert, mod = mod, folder = fixture.folder }
  assert(load(example.play or "", "=the play", "t", setmetatable(names, { __index = _G })))()
end

return stage
