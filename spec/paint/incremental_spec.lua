-- After any edits, a tree must have the layout and picture of the same tree built from scratch,
-- and redrawing the damage must give what redrawing everything does.
local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")
local png = require("tools.art.png")

local SEEDS, EDITS = tonumber(os.getenv("LUNETTE_SEEDS") or "6"), 120
-- Effects take a software device much longer to draw.
local EDITS_WITH_EFFECTS = os.getenv("LUNETTE_SEEDS") and EDITS or 25
local WIDTH, HEIGHT = 240, 180

local LENGTHS = { 10, 25.5, 60, 140, "30%", "50% - 8", "100%" }
local ALIGNMENTS = { "start", "end", "center", "stretch", "space_between" }
local COLORS = { "#f008", "#0f0", "#48fc", "$accent" }
local ANY = {
  width = LENGTHS, height = LENGTHS, min_width = LENGTHS, max_width = LENGTHS, max_height = LENGTHS, basis = LENGTHS,
  left = { -10, 7.3, "40%" }, top = { -10, 12, "40%" }, right = { 5 }, bottom = { 5 }, anchor = { "center" },
  position = { "absolute" }, aspect_ratio = { 0.5, 2 }, aspect_fit = { "contain" }, grow = { 1, 2 }, shrink = { 0 },
  direction = { "row", "row_reverse", "column" }, wrap = { true }, justify = ALIGNMENTS, align = ALIGNMENTS,
  align_self = ALIGNMENTS, gap = { 3 }, padding = { 2, { 1, 9 } }, margin = { 4, "auto" }, safe_area = { true },
  layout = { "grid" }, columns = { 2, { 30, "auto", "1fr" } }, column_span = { 2 }, row = { 1 }, visible = { false },
  z = { -1, 1 }, background = { "#0f0", "#48fc", { "#f00", "#00f8" } }, border_width = { 1, 3 }, border_color = COLORS,
  radius = { 6, 30 }, shadow = { { x = 4, blur = 6, color = "#fff8" } }, opacity = { 0, 0.5 }, layer = { true },
  clip = { true }, rotate = { 20, 90 }, scale = { 0.5, 1.5 }, translate_x = { -300, 13.5 }, translate_y = { 20 },
  font_size = { 9, 22 }, color = COLORS, text_align = { "center", "end" }, src = { "tile.png" }, disabled = { true },
  mode = { "sliced", "tiled" }, fit = { "none", "cover" }, slice = { 2 }, line_break = { "none" },
  styles = { { disabled = { background = "#888", padding = 5 } } },
}
-- Every other seed has these too.
local EFFECTS = {
  blur = { 1.5, 6 }, backdrop_blur = { 2, 7 }, saturation = { 0 }, brightness = { 1.5 }, rotate_y = { 40, 150 },
  perspective = { 200 }, blend = { "add", "multiply", "screen" }, mask = { "tile.png", { "#000", "#0000" } },
  border_width = { { 1, 5, 0, 9 } }, radius = { "50%" }, translate_x = { "30%" }, clip = { true },
  shadow = { { { blur = 4, inset = true }, { y = 5, color = "#f00" } } },
  background = { { "#f00", "#00f", type = "conic" } },
}
-- And every third has panes of glass inside and over each other.
local GLASS = { backdrop_blur = { 2, 7 }, margin = { -12 } }
local has_effects, has_glass
local OWN = {
  text = { text = { "", 7, 123456789, "a few words that wrap", "two\nlines", "שלום 12" } },
  button = { text = { "OK", "A longer caption" } },
  edit = { text = { "", "typed words" } },
  scroll = { scroll_y = { 0, 15, 90, 1000 }, scroll_x = { 20 } },
  line = { points = { { 0, 0, 30, 40, 70, 10 } }, thickness = { 4 } },
}
local KINDS = { "view", "view", "row", "grid", "scroll", "text", "text", "image", "button", "edit", "line" }

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end
-- A text refuses these, so it only keeps their value as `data`.
local ARRANGING = { layout = 1, direction = 1, wrap = 1, justify = 1, align = 1, gap = 1, columns = 1 }
local ANY_NAMES = sorted_keys(ANY)

local function pick_setting(random, kind)
  local choices = OWN[kind] and random(2) == 1 and OWN[kind] or ANY
  choices = has_effects and random(3) == 1 and EFFECTS or choices
  choices = has_glass and random(4) == 1 and GLASS or choices
  local name = random(choices == ANY and ANY_NAMES or sorted_keys(choices))
  if kind == "text" and ARRANGING[name] then
    return "data", random(choices[name])
  end
  return name, random(choices[name])
end

local function holds_children(node)
  return node.kind ~= "text" and node.kind ~= "edit" and node.kind ~= "button"
end

local function random_node(random, depth)
  local node = { kind = random(KINDS), props = { background = random(2) == 1 and random(COLORS) or nil } }
  for _ = 1, random(4) do
    local name, value = pick_setting(random, node.kind)
    node.props[name] = value
  end
  -- Now and then enough children for the parent to index them.
  local crowd = depth == 1 and random(6) == 1
  for i = 1, holds_children(node) and depth < 3 and (crowd and 70 or random(4) - 1) or 0 do
    node[i] = random_node(random, crowd and 3 or depth + 1)
    node[i].props.min_height = crowd and 8 or nil
  end
  return node
end

local function build(node, views)
  local definition = {}
  for name, value in pairs(node.props) do
    definition[name] = value
  end
  for i, child in ipairs(node) do
    definition[i] = build(child, views)
  end
  views[node] = ui[node.kind](definition)
  return views[node]
end

local function flatten(node, list)
  list[#list + 1] = node
  for i, child in ipairs(node) do
    child.parent, child.index = node, i
    flatten(child, list)
  end
  return list
end

local function is_within(node, ancestor)
  return node ~= nil and (node == ancestor or is_within(node.parent, ancestor))
end

local function edit(random, root, views)
  local nodes = flatten(root, {})
  local node, other, choice = random(nodes), random(nodes), random(12)
  if choice <= 2 and holds_children(node) then
    local child, index = random_node(random, 1), random(#node + 1)
    table.insert(node, index, child)
    views[node]:add(build(child, views), index)
  elseif choice == 3 and node ~= root then
    views[table.remove(node.parent, node.index)]:destroy()
  elseif choice == 4 and holds_children(other) and not is_within(other, node) then
    table.remove(node.parent, node.index)
    local index = random(#other + 1)
    table.insert(other, index, node)
    views[other]:add(views[node], index)
  elseif choice <= 6 and node ~= root and next(node.props) then
    local name = random(sorted_keys(node.props))
    node.props[name], views[node][name] = nil, nil
  elseif node ~= root then
    local name, value = pick_setting(random, node.kind)
    node.props[name], views[node][name] = value, value
  end
end

describe("an edited tree", function()
  local f = h.fixture { width = WIDTH, height = HEIGHT }

  local function same_picture(expected, actual, what)
    -- A layer is rounded to 8 bits at another offset, and the atlas is packed in another order.
    local distance, offset = h.difference(expected, actual)
    local x, y = offset // 4 % WIDTH, offset // 4 // WIDTH
    assert(distance <= 2, ("%s: off by %d at (%d, %d)"):format(what, distance, x, y))
  end

  local function compare(root, views, scratch, where)
    local fresh = {}
    for _, node in ipairs(flatten(root, {})) do
      if node.kind == "scroll" then
        node.props.scroll_x, node.props.scroll_y = views[node].scroll_x, views[node].scroll_y
      end
    end
    scratch:use()
    scratch:mount(build(root, fresh))
    f.screen:use()
    for node, view in pairs(fresh) do
      local expected, actual = { view:rect() }, { views[node]:rect() }
      for i = 1, 4 do
        assert.near(expected[i], actual[i], 1e-4, where) -- sums in another order round differently
      end
    end
    local patched = f.screen:pixels()
    same_picture(scratch:pixels(), patched, where .. ", from scratch")
    f.screen:draw(true)
    same_picture(f.screen:pixels(), patched, where .. ", full redraw")
    fresh[root]:destroy()
  end

  it("needs room for what it shows, however deep that grows", function()
    local leaf = ui.text("a")
    local root = leaf
    for _ = 1, 200 do
      root = ui.view { root }
    end
    f.screen:mount(root)
    local before = f.screen:stats().heap_bytes
    leaf.text = ("b"):rep(20)
    f.screen:step()
    assert.is_true(f.screen:stats().heap_bytes - before < 10000)
    assert.is_true(h.ink(f.screen, 100, 0, 40, 20) > 0)
  end)

  it("equals the same tree built from scratch", function()
    f.folder:write("tile.png", png.encode(8, 6, function(x, y) return x * 32 << 24 | y * 40 << 16 | 0x80ff end))
    local scratch = testing.screen { width = WIDTH, height = HEIGHT, folder = f.folder.path }
    finally(function() scratch:close() end)
    f.screen:use()
    for seed = 1, SEEDS do
      local random, views = h.random(seed), {}
      has_effects, has_glass = seed % 2 == 0, seed % 3 == 0
      local root = { kind = "row", props = { width = "100%", height = "100%", wrap = true } }
      for i = 1, 5 do
        root[i] = random_node(random, 1)
      end
      f.screen:mount(build(root, views))
      for step = 1, (has_effects or has_glass) and EDITS_WITH_EFFECTS or EDITS do
        for _ = 1, random(3) do
          edit(random, root, views)
        end
        if random(15) == 1 then
          local display = { density = random { 1, 1.5, 0.8 }, safe_area = { random(20), 0, 0, random(20) } }
          f.screen:configure(display)
          scratch:configure(display)
        end
        f.screen:step()
        if random(2) == 1 then
          compare(root, views, scratch, ("seed %d, step %d"):format(seed, step))
        end
      end
      views[root]:destroy()
    end
  end)
end)
