-- For tools/icons: lua5.4 tools/compare_icons.lua FOLDER SIDE. For line N of the folder's list.txt, it compares
-- Lunette's picture of N.svg with librsvg's N.png. A pair that differs is left side by side in N.pair.png.
local testing = require("lunette.testing")
local ui = require("lunette")

local folder, side = arg[1], assert(math.tointeger(tonumber(arg[2])))

-- Two rasterisers never shade an edge quite alike, but a shape that is wrong has pixels that are far off.
local MOST_MEAN_ERROR = 1 -- of 255, over the four premultiplied channels
local FAR_OFF, MOST_SHARE_FAR_OFF = 48, 0.001
local LEAST_SHARE_AGREEING = 0.95

---@param pixels string RGBA, with one picture in the upper half and one in the lower
---@return number mean_error
---@return number share_far_off
local function compare_halves(pixels)
  local half, sum, far_off = #pixels // 2, 0, 0
  for at = 1, half, 4 do
    local r, g, b, a = pixels:byte(at, at + 3)
    local other_r, other_g, other_b, other_a = pixels:byte(half + at, half + at + 3)
    if r ~= other_r or g ~= other_g or b ~= other_b or a ~= other_a then
      r, g, b, a = math.abs(r - other_r), math.abs(g - other_g), math.abs(b - other_b), math.abs(a - other_a)
      sum = sum + r + g + b + a
      far_off = far_off + (math.max(r, g, b, a) > FAR_OFF and 1 or 0)
    end
  end
  return sum / half, far_off / (half / 4)
end

local screen = testing.screen { width = side, height = 2 * side, folder = folder, transparent = true, quiet = true }
local ours, theirs = ui.image { color = "#000" }, ui.image { position = "absolute", top = side }
screen:mount(ui.view { align = "start", ours, theirs })

local count, agreeing, silently_wrong, total_error = 0, 0, 0, 0
for path in io.lines(folder .. "/list.txt") do
  count = count + 1
  ours.src, theirs.src = count .. ".svg", count .. ".png"
  ours.width, ours.height = select(3, theirs:rect())
  screen:step()
  local mean_error, share_far_off = compare_halves(screen:pixels())
  local report = table.concat(screen:errors(), "; ")
  total_error = total_error + mean_error
  if mean_error <= MOST_MEAN_ERROR and share_far_off <= MOST_SHARE_FAR_OFF then
    agreeing = agreeing + 1
  else
    silently_wrong = silently_wrong + (report == "" and 1 or 0)
    screen:save(("%s/%d.pair.png"):format(folder, count))
    print(("%d %s: mean error %.2f, %.2f%% far off. %s"):format(count, path, mean_error, 100 * share_far_off, report))
  end
end
screen:close()

print(("%d of %d icons agree with librsvg's pictures, and %d differ with no report. The mean error is %.3f/255.")
  :format(agreeing, count, silently_wrong, total_error / count))
os.exit(agreeing >= LEAST_SHARE_AGREEING * count)
