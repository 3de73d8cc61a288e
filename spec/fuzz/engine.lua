-- What libfuzzer.c and driver.c call. A target is a table with:
--   seeds   inputs that Lunette takes without complaint
--   mutate  a function from an input to a similar one, by math.random
--   run     a function that tries an input, raises an error at a fault, and returns whether Lunette took it
--   runs    how many inputs the short run tries
local scene = require("spec.fuzz.scene")

local LONGEST_INPUT = 4096

local engine = {}
local target

function engine.open(name, folder)
  scene.use_folder(folder)
  target = require("spec.fuzz.targets." .. name)
end

function engine.write_seeds()
  for number, seed in ipairs(target.seeds) do
    scene.write("corpus/seed-" .. number, seed)
  end
end

function engine.run(input) return target.run(input) end

function engine.mutate(input, seed)
  math.randomseed(seed)
  return target.mutate(input)
end

-- The input of a fault is left in the folder.
function engine.run_seeded()
  local function run(input)
    scene.write("input", input)
    return target.run(input)
  end
  for _, seed in ipairs(target.seeds) do
    assert(run(seed), "a seed was refused")
  end
  -- Each seed drifts, by the changes that are taken.
  local taken, latest = 0, { table.unpack(target.seeds) }
  for number = 1, target.runs do
    local which = number % #latest + 1
    local input = engine.mutate(latest[which], number):sub(1, LONGEST_INPUT)
    if run(input) then
      taken, latest[which] = taken + 1, input
    end
  end
  return ("%d taken, %d refused"):format(taken, target.runs - taken)
end

return engine
