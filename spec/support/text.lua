-- Looks at what a screen has drawn of a text.
local h = require("spec.support.helpers")

local text = {}

text.SAMPLES = h.exists("../shared/samples/README.md") and h.root .. "/../shared/samples/fonts/"

-- The file of an installed font, or nil.
function text.installed(name)
  for _, folder in ipairs { "truetype/dejavu", "truetype/noto", "opentype/noto" } do
    local path = ("/usr/share/fonts/%s/%s"):format(folder, name)
    if h.exists(path) then
      return path
    end
  end
end

-- `it`, or `pending` where something that the test reads is absent.
function text.given(present)
  local busted = require("busted")
  return present and busted.it or busted.pending
end

-- The box around the pixels that pass the test, by default those that are not black, and their count.
function text.ink(screen, test)
  local pixels, width = screen:pixels(), screen.options.width
  local black = ("\0\0\0\255"):rep(width)
  local box = { count = 0, left = math.huge, top = math.huge, right = -1, bottom = -1 }
  for row = 0, #pixels // (4 * width) - 1 do
    local line = pixels:sub(row * width * 4 + 1, (row + 1) * width * 4)
    for x = 0, line == black and -1 or width - 1 do
      local r, g, b = line:byte(4 * x + 1, 4 * x + 3)
      if r + g + b > 0 and (not test or test(r, g, b)) then
        box.count, box.bottom = box.count + 1, row + 1
        box.left, box.right, box.top = math.min(box.left, x), math.max(box.right, x + 1), math.min(box.top, row)
      end
    end
  end
  return box
end

function text.red(r, g, b) return r > 128 and g < 60 and b < 60 end
function text.green(r, g, b) return g > 128 and r < 60 and b < 60 end

-- Functions that show a view for a moment, on the fixture's screen.
function text.probes(fixture)
  local function shown(read)
    return function(view, ...)
      view = type(view) == "userdata" and view or require("lunette").text(view)
      fixture.screen:mount(view)
      local results = table.pack(read(view, ...))
      view:destroy()
      return table.unpack(results, 1, results.n)
    end
  end
  local size_of = shown(function(view) return select(3, view:rect()) end)
  local picture_of = shown(function() return fixture.screen:pixels() end)
  local ink_of = shown(function(_, test) return text.ink(fixture.screen, test) end)
  local function look_alike(a, b) return picture_of(a) == picture_of(b) end
  return size_of, ink_of, look_alike, picture_of
end

return text
