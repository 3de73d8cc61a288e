local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")

describe("a shortcut", function()
  local SEEDS, STEPS = tonumber(os.getenv("LUNETTE_SEEDS") or "2"), 8
  local TEXTS = { 7, 12, 34, 56, 1234, "AV", "office", "a few words that wrap", "two\nlines", "é" }

  -- Rows that are mostly alike, as an inventory's are, since that is where shortcuts are taken.
  local function random_row(random)
    local function mostly(choices) return random(4) > 1 and choices[1] or random(choices) end
    local row = {
      label = ui.text { text = mostly { 11, 22, "a long name" }, margin = mostly { 0, 3 } },
      bar = ui.view { width = 10, height = 4, background = "#3c4" },
    }
    row.root = ui.row {
      width = mostly { 70, 45.5 },
      height = mostly { 24, false },
      align = "center",
      background = "#335",
      radius = mostly { 4, 0 },
      clip = mostly { false, true },
      font_size = mostly { 12, 16 },
      ui.image { src = "bench/workloads/icons.png", source = { 32 * random(3), 0, mostly { 16, 24 }, 16 } },
      row.label,
      row.bar,
      ui.show {
        when = mostly { false, true },
        view = { type = "view", width = 6, height = 6, background = "#f00", position = random { "absolute", false } },
      },
    }
    return row
  end

  local function change(random, pane, rows)
    local row = random(rows)
    random {
      function() row.label.text = random(TEXTS) end,
      function() row.root.visible = not row.root.visible end,
      function() row.root.rotate = random { 0, 20 } end,
      function() pane.width = random { 300, 230, 161.5 } end,
      function() pane.scroll_y = random(60) end,
      function() pane:add(row.root, random(#rows)) end,
      function()
        rows[#rows + 1] = random_row(random)
        pane:add(rows[#rows].root, random(#rows))
      end,
      function()
        local to = { opacity = 0.5, translate_x = random(8) * 8, translate_y = random(4) * 8 }
        row.root:animate { to = to, duration = 0.5, easing = "linear" }
      end,
      function()
        local color = random { "#0000", "#f80" }
        local to = random { { scale = random { 0, 0.5, 2 } }, { rotate = 64 }, { background = color } }
        row.root:animate { to = to, duration = 0.5, easing = random { "linear", "ease_out", "back" } }
      end,
      function() row.bar:animate { translate_x = 16, scale = 2, spring = true } end,
      function()
        for _, each in ipairs(rows) do
          each.label.text = 10 + random(89)
          each.bar.width = random(20)
        end
      end,
    }()
  end

  -- Gives the picture and the rectangles after each step, and which shortcuts were taken.
  local function play(without)
    local screen = testing.screen { width = 300, height = 160, without = without }
    local steps = {}
    for seed = 1, SEEDS do
      local random, rows = h.random(seed), {}
      local pane = ui.scroll { width = 300, height = 150, direction = "row", wrap = true, scroll_axis = "y", gap = 2 }
      for i = 1, 40 do
        rows[i] = random_row(random)
        pane:add(rows[i].root)
      end
      local template = { type = "line", points = { source = "points" }, padding = { source = "padding" } }
      local charts = { { points = { { 0, 0 }, { 30, 9 } }, padding = { 1, 2 } }, { points = { 0, 9, 20, 0 } } }
      pane:add(ui.list { source = charts, template = template }, 1)
      pane:add(ui.text(ui.fold("Épée")), 1)
      pane:add(ui.markup("{{n, number}}", { n = random(99999) / 8 }), 1)
      local count = ui.state(10)
      local note = pane:add(ui.markup("דף <b>{{count}}</b> of many words", { count = count }), 1)
      pane:add(ui.markup(function() return ("<i>%d</i> &lt; %d"):format(count:get() % 3, count:get() ^ 2 // 9) end), 1)
      screen:mount(pane)
      screen:settle()
      for step = 1, STEPS do
        count:set(10 + random(89))
        note.width = 90 + step // 2
        for _ = 1, random(4) do
          change(random, pane, rows)
        end
        screen:step(1 / 8)
        screen:step(1 / 8)
        local rects = {}
        for _, row in ipairs(rows) do
          rects[#rects + 1] = table.concat({ row.root:rect() }, " ")
          rects[#rects + 1] = table.concat({ row.label:rect() }, " ")
          rects[#rects + 1] = table.concat({ row.bar:rect() }, " ")
        end
        steps[#steps + 1] = { name = ("seed %d, step %d"):format(seed, step), rects = rects, picture = screen:pixels() }
      end
      pane:destroy()
    end
    local taken = screen:shortcuts()
    screen:close()
    return steps, taken
  end

  local names = {}
  local probe = testing.screen()
  for name in pairs(probe:shortcuts()) do
    names[#names + 1] = name
  end
  probe:close()
  table.sort(names)

  local expected, taken_by_default
  lazy_setup(function() expected, taken_by_default = play {} end)

  local function check(without)
    local steps, taken = play(without)
    for _, name in ipairs(without) do
      assert.is_true(taken_by_default[name], name .. " was never taken")
      assert.is_false(taken[name], name .. " was taken while it was off")
    end
    for i, step in ipairs(steps) do
      assert.same(expected[i].rects, step.rects, step.name)
      assert.equal(0, (h.difference(expected[i].picture, step.picture)), step.name)
    end
  end

  for _, name in ipairs(names) do
    it("changes nothing on random screens: " .. name, function() check { name } end)
  end

  it("changes nothing on random screens: all at once", function() check(names) end)

  it("must be known to be turned off", function()
    h.raises(function() testing.screen { without = { "glide" } } end, "there is no shortcut 'glide'")
  end)
end)

describe("what is copied or changed in place", function()
  local f = h.fixture { width = 400, height = 300 }

  local function picture_of(view)
    f.screen:mount(view)
    local picture = f.screen:pixels()
    view:destroy()
    return picture
  end

  it("lays out and paints rows as if no two had a style in common", function()
    f.folder:write("icons.png", h.read("bench/workloads/icons.png"))
    local function pick(choices) return choices[math.random(3) > 1 and 1 or math.random(#choices)] end
    local function build(seed, all_differ)
      math.randomseed(seed)
      local views = {}
      local function make(constructor, props)
        props.pivot = all_differ and { #views, 0 } or nil
        views[#views + 1] = constructor(props)
        return views[#views]
      end
      local rows = { width = 400, wrap = true, align = "start", gap = 2 }
      for i = 1, 24 do
        rows[i] = make(ui.row, {
          width = 90,
          height = pick { 40, false },
          align = "center",
          background = "#335",
          font_size = pick { 12, 16 },
          make(ui.image, { src = "icons.png", source = { 32 * (i % 3), 0, pick { 16, 24 }, 16 } }),
          make(ui.text, { text = pick { 12, 34, 567, "a long name" }, margin = pick { 0, 3 } }),
          make(ui.view, { grow = 1, background = "#700", make(ui.text, { text = pick { "x", "yy" } }) }),
          make(ui.text, { text = pick { 1, 22 }, position = pick { "absolute", "relative" }, right = 0 }),
        })
      end
      local root = f.screen:mount(ui.row(rows))
      -- What was copied must follow its own changes afterwards.
      for _ = 1, 6 do
        views[math.random(#views // 6) * 6 - pick { 4, 3, 1 }].text = pick { "WW", "i" }
      end
      f.screen:step()
      local rects = {}
      for i, view in ipairs(views) do
        rects[i] = { view:rect() }
      end
      local picture = f.screen:pixels()
      root:destroy()
      return rects, picture
    end
    for seed = 1, 6 do
      local rects, picture = build(seed, false)
      local expected_rects, expected_picture = build(seed, true)
      assert.same(expected_rects, rects)
      assert.is_true(picture == expected_picture, "seed " .. seed)
    end
  end)

  it("shows a counter as a new label would, and hands over only the glyphs that differ", function()
    for _, background in ipairs { false, "#335" } do
      local texts, expected = { 1234, 1284, 9071, "12 4", "1 24", "124 ", "1  23", "123 4", "1 234", 1234 }, {}
      for i, text in ipairs(texts) do
        expected[i] = picture_of(ui.text { text = text, background = background })
      end
      local label = f.screen:mount(ui.text { text = texts[1], background = background })
      for i = 2, #texts do
        label.text = texts[i]
        f.screen:step()
        assert.is_true(i > 2 or f.screen:stats().bytes == 64)
        assert.is_true(expected[i] == f.screen:pixels(), texts[i])
      end
      label:destroy()
    end
  end)

  it("shows a view that glides as one that was put there", function()
    local function scene(place)
      local groups = { width = 400, height = 300 }
      for group = 1, 3 do
        local boxes = { height = 90, clip = group == 2, translate_x = group * 7 }
        for i = 1, 12 do
          boxes[i] = ui.view { position = "absolute", left = i * 28, top = i, width = 20, height = 20, ui.text(i) }
          boxes[i].background, boxes[i].rotate = "#48f", i % 5 == 0 and 30 or 0
          place(boxes[i], i / 8)
        end
        groups[group] = ui.view(boxes)
      end
      return ui.column(groups)
    end
    local expected = {}
    for step = 1, 5 do
      expected[step] = picture_of(scene(function(box, duration)
        local share = 1 - math.abs(step / 8 / duration % 2 - 1)
        box.opacity, box.translate_x, box.translate_y = 1 - 0.75 * share, 45 * share, 81 * share
      end))
    end
    local tweens = {}
    f.screen:mount(scene(function(box, duration) tweens[box] = duration end))
    for box, duration in pairs(tweens) do
      local to = { opacity = 0.25, translate_x = 45, translate_y = 81 }
      box:animate { to = to, duration = duration, easing = "linear", loops = math.huge, alternate = true }
    end
    for step = 1, 5 do
      f.screen:step(1 / 8)
      assert.is_true(h.difference(expected[step], f.screen:pixels()) <= 1, step)
      assert.is_true(step == 1 or f.screen:stats().layouts == 0)
    end
  end)

  it("shows each kind of glide as the general path does, at every step", function()
    local MOTIONS = {
      { from = { scale = 0 }, scale = 1 },
      { scale = { -1, 3 } },
      { rotate = 256, opacity = 0.5 },
      { scale = 0.25, translate_x = 64, easing = "back" },
      { from = { background = "#0000" }, background = "#f80" },
      { background = "#08f8", translate_y = 32, easing = { 0.5, -1, 0.5, 2 } },
      { translate_x = 64, scale = 1.5, opacity = 0, spring = { damping = 6 } },
    }
    local function film(without)
      local screen, pictures = testing.screen { width = 400, height = 240, without = without }, {}
      local stage = screen:mount(ui.view { width = 400, height = 240 })
      for i, motion in ipairs(MOTIONS) do
        local options = { duration = not motion.spring and 1 or nil }
        for name, value in pairs(motion) do
          options[name] = value
        end
        stage:add(ui.view {
          position = "absolute", left = i * 44, top = i % 3 * 60 + 30, background = "#448", pivot = { i / 8, 0.5 },
          shadow = i % 2 == 0 and { blur = 4 } or nil, ui.text("No. " .. i),
        }):animate(options)
      end
      for step = 1, 9 do
        screen:step(1 / 8)
        pictures[step] = screen:pixels()
      end
      screen:close()
      return pictures
    end
    local glided, walked = film {}, film { "glides" }
    for step = 1, #glided do
      assert.is_true(h.difference(walked[step], glided[step]) <= 1, step)
    end
  end)

  it("brings in the lines of a long text that slides into sight", function()
    local lines = {}
    for i = 1, 400 do
      lines[i] = "Credit " .. i
    end
    local function credits() return ui.text { text = table.concat(lines, "\n"), position = "absolute", top = 0 } end
    local still = credits()
    still.translate_y = -4096
    local expected = picture_of(ui.view { width = 400, height = 300, still })
    local rolling = credits()
    f.screen:mount(ui.view { width = 400, height = 300, rolling })
    rolling:animate { translate_y = -8192, duration = 1, easing = "linear" }
    for _ = 1, 4 do
      f.screen:step(1 / 8)
    end
    assert.is_true(expected == f.screen:pixels())
  end)

  it("takes points from a plain list as from an observable one", function()
    local function outcome(points)
      local line = ui.line {}
      local ok, problem = pcall(function() line.points = points end)
      return ok and line.points or problem
    end
    for _, points in ipairs {
      { { 1, 2 }, { 3.5, -4 } }, { 1, 2, 3, 4 }, { 1, 2, 3 }, { { 1, 2, 3 } }, { { 1, "2" } }, { { 1, 2 }, 3 },
      { 1, { 2, 3 } }, { { 1e30, 0 } }, { { x = 1, y = 2 } }, {},
    } do
      assert.same(outcome(ui.observable(points)), outcome(points))
    end
  end)

  it("shows a view that was changed before it was mounted as one that was made so", function()
    f.folder:write("icons.png", h.read("bench/workloads/icons.png"))
    f.folder:write("other.jpg", h.read("spec/asset/halves.jpg"))
    local wanted = { src = "icons.png", source = { 32, 0, 32, 16 }, padding = 5, background = "#335", disabled = true }
    local expected = picture_of(ui.image(wanted))
    for _, src in ipairs { false, "icons.png", "other.jpg" } do
      local image = ui.image { src = src }
      for name, value in pairs(wanted) do
        image[name] = value
      end
      assert.is_true(expected == picture_of(image), src)
    end
  end)

  it("takes a list of numbers from a plain row as from an observable one", function()
    local function outcome(property, value, wrap)
      local template = { type = "view", [property] = { source = "value" } }
      local list = f.screen:mount(ui.list { source = wrap { { value = value } }, template = template })
      local shown = list:children()[1][property]
      list:destroy()
      return { shown, (table.concat(f.screen:errors()):gsub("^.-" .. property, "")) }
    end
    for _, property in ipairs { "padding", "margin", "width", "gap", "source", "pivot", "opacity", "columns" } do
      for _, value in ipairs {
        { 1 },
        { 1, 2.5 },
        { 1, 2, 3 },
        { 1, 2, 3, 4 },
        { 1, 2, 3, 4, 5 },
        { -1, 2 },
        { 1, "auto" },
      } do
        assert.same(outcome(property, value, ui.observable), outcome(property, value, function(rows) return rows end))
      end
    end
  end)

  it("lays out a list whose rows changed places as a new one", function()
    for _, box in ipairs { {}, { direction = "row", wrap = true, width = 70 }, { columns = { "auto", "auto" } } } do
      local function build(items)
        local list =
          { source = items, template = { type = "view", width = { source = "1" }, height = { source = "2" } } }
        for name, value in pairs(box) do
          list[name] = value
        end
        return f.screen:mount(ui.column { align = "start", ui.list(list), ui.text { name = "after", text = "x" } })
      end
      local function rects(root)
        local found = { { root:find("after"):rect() } }
        for i, row in ipairs(root:children()[1]:children()) do
          found[i + 1] = { row:rect() }
        end
        return found
      end
      local items, random = ui.observable {}, h.random(1)
      for i = 1, 40 do
        items[i] = { random(50), random(20) }
      end
      local root = build(items)
      for field = 1, 2 do
        ui.sort(items, function(a, b) return a[field] < b[field] end)
        f.screen:step()
        assert.same(rects(build(items)), rects(root))
      end
    end
  end)

  it("brings in all of a row that scrolls into sight", function()
    local function pane(offset)
      local rows = { width = 200, height = 100, scroll_y = offset }
      for i = 1, 12 do
        local cells = {}
        for k = 1, i % 3 * 4 + 2 do
          cells[k] = ui.text(("%d.%d"):format(i, k))
        end
        rows[i] = ui.column(cells)
      end
      return ui.scroll(rows)
    end
    local offsets, expected = { 30, 90, 160, 700, 650, 560, 0 }, {}
    for i, offset in ipairs(offsets) do
      expected[i] = picture_of(pane(offset))
    end
    local view = f.screen:mount(pane(0))
    for i, offset in ipairs(offsets) do
      view.scroll_y = offset
      f.screen:step()
      assert.is_true(expected[i] == f.screen:pixels(), offset)
    end
  end)
end)
