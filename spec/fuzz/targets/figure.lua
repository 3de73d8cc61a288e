local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local PIECES = mutate.words("M m L l H h V v C c S s Q q T t A a Z z , - . e 0 1 7 .5 40 1e-9 1e-30 1e5 1e9 -1e9 360")
local CAPS, JOINS = { "butt", "round", "square" }, { "miter", "round", "bevel" }
local LARGEST = 1e9 - 1 -- one short of the limit, since a view box adds to these

-- The numbers of the input, over and over, so that the rest of the view varies with it.
local function numbers_in(input)
  local found, at = { 1 }, 0
  for digits in input:gmatch("%d+%.?%d*e?%-?%d*") do
    found[#found + 1] = math.min(tonumber(digits) or 0, LARGEST)
  end
  return function()
    at = at + 1
    return found[-at % #found + 1]
  end
end

return {
  runs = 300,
  seeds = {
    "M2 2h30a14 14 0 1 1-3 29q-5 3-6 0s1 2 3-4z",
    "m10,10 40,5-20,30zM20 15V25H30Z",
    "M0 0C90 90 0 90 90 0t3 3A9 4 30 0 0 5 5",
  },
  mutate = mutate.text(PIECES),
  run = function(input)
    local number = numbers_in(input)
    local function styled(props)
      props.position, props.on_click, props.background = "absolute", function() end, { "#f00", "#00f" }
      props.thickness, props.dash, props.dash_offset = number(), { number(), number() }, -number()
      props.cap, props.join, props.amount = CAPS[#input % 3 + 1], JOINS[#input // 3 % 3 + 1], number() / 4
      return props
    end
    return scene.play(input, function(screen, try)
      local path = try(ui.path, styled { d = input })
      if not path then
        return
      end
      assert(path.d == input, "the path reads back as another")
      local points = { number(), number(), number(), -number(), -number(), number() }
      screen:mount(ui.view {
        path,
        ui.path { d = input, view_box = { number(), 0, number() + 1e-9, number() + 1 }, width = 30, height = 20 },
        ui.path(styled { arc = { number(), -number() }, hole = number() / 9, width = number(), height = 40 }),
        ui.line(styled { points = points, smooth = true, area = #input % 2 == 0 and "below" or "inside" }),
      })
      screen:click(10, 10)
      try(path.animate, path, { d = input:gsub("2", "3"), duration = 1 })
      screen:step(0)
      screen:step(0.4)
    end)
  end,
}
