local ui = require("lunette")
local h = require("spec.support.helpers")
local failures = require("spec.support.layout_cases")
local png = require("tools.art.png")

local function box(width, props)
  props = props or {}
  props.width, props.height, props.shrink = width, 20, 0
  return ui.view(props)
end

describe("from right to left", function()
  local f = h.fixture { width = 400, height = 300 }
  before_each(function() f.screen:set_language("ar") end)

  local function mount(kind, props)
    props.width, props.height = props.width or 400, props.height or 100
    return f.screen:mount(ui[kind](props))
  end

  describe("the layout cases", function()
    -- Nil if it has an offset that stays as it is.
    local function mirror_image(node, root_width)
      if node.props.left or node.props.right then
        return nil
      end
      local image = { props = node.props, children = {} }
      if node.rect then
        local x, y, width, height = table.unpack(node.rect)
        image.rect = { root_width - x - width, y, width, height }
      end
      for i, child in ipairs(node.children) do
        image.children[i] = mirror_image(child, root_width)
        if not image.children[i] then
          return nil
        end
      end
      return image
    end

    local function with_logical_insets(node)
      local props = node.props
      props.inset_start, props.inset_end, props.left, props.right = props.left, props.right, nil, nil
      for _, child in ipairs(node.children) do
        with_logical_insets(child)
      end
    end

    local function check(path, tolerance, prepare)
      f.screen:resize(1280, 720)
      f.screen:set_language("en")
      local cases = {}
      for _, case in ipairs(dofile(path)) do
        prepare(case.tree)
        case.tree.props.layout_direction = "rtl"
        case.tree = mirror_image(case.tree, case.tree.rect[3])
        cases[#cases + 1] = case.tree and case
      end
      assert.same({}, failures(f.screen, cases, tolerance))
      return #cases
    end

    it("give their mirror images", function()
      assert.equal(1000, check("spec/layout/chromium_cases.lua", 0.1, with_logical_insets))
    end)

    local taffy = "../shared/layout/taffy_cases.lua"
    local it_if_present = h.exists(taffy) and it or pending
    it_if_present("of Taffy's do too", function() assert.equal(390, check(taffy, 1, function() end)) end)
  end)

  it("follows the language, and `layout_direction` below that", function()
    local first, fixed = box(30), box(30)
    local island = ui.row { width = 100, layout_direction = "ltr", margin = { 0, 0, 0, 5 }, fixed }
    local row = mount("row", { padding = { 0, 0, 0, 10 }, first, island })
    local seen = {}
    ui.effect(function() seen[#seen + 1] = first:is_mirrored() end)
    h.has_rect(first, 360, 0, 30, 20)
    h.has_rect(fixed, 255, 0, 30, 20)

    f.screen:set_language("de")
    f.screen:step()
    h.has_rect(first, 10, 0, 30, 20)
    h.has_rect(fixed, 45, 0, 30, 20)

    row.layout_direction = "rtl"
    f.screen:step()
    h.has_rect(first, 360, 0, 30, 20)
    assert.same({ true, false, true }, seen)
  end)

  it("goes by a language's script", function()
    local view = mount("view", {})
    local cases = { he = true, fa = true, ur = true, ["ar-EG"] = true, ["pa-Arab"] = true, pa = false, tr = false }
    for tag, expected in pairs(cases) do
      f.screen:set_language(tag)
      assert.equal(expected, view:is_mirrored(), tag)
    end
  end)

  it("gives a view that is moved the direction of its new parent", function()
    local child = box(30)
    local moved = ui.row { width = 100, child }
    mount("view", { moved })
    mount("view", { layout_direction = "ltr" }):add(moved)
    h.has_rect(child, 0, 0, 30, 20)
  end)

  it("does not copy the layout of a twin that runs the other way", function()
    local a, b = box(30), box(30)
    mount("view", { ui.row { width = 100, a }, ui.view { layout_direction = "ltr", ui.row { width = 100, b } } })
    h.has_rect(a, 370, 0, 30, 20)
    h.has_rect(b, 0, 20, 30, 20)
  end)

  it("leaves `left`, `right`, anchors and transforms as they are", function()
    local plate = box(30, { position = "absolute", left = 100, top = 50, anchor = { 0.25, 1 } })
    local corner = box(30, { position = "absolute", anchor = { 1, 0 } })
    local shifted = box(30, { right = 7 })
    local badge = box(30, { position = "absolute", inset_start = 100, top = 0, anchor = { 0.25, 0 } })
    mount("view", { plate, corner, shifted, badge })
    h.has_rect(plate, 92.5, 30, 30, 20)
    h.has_rect(corner, 370, 0, 30, 20)
    h.has_rect(shifted, 363, 0, 30, 20)
    h.has_rect(badge, 277.5, 0, 30, 20)
  end)

  it("keeps a view inside a safe area that is not symmetric", function()
    f.screen:configure { safe_area = { 0, 10, 0, 40 } }
    local badge = box(30, { position = "absolute", inset_start = 5, top = 0, safe_area = true })
    mount("view", { badge })
    h.has_rect(badge, 355, 0, 30, 20)
  end)

  it("starts any text on the right, inside the mirrored padding", function()
    mount("view", { ui.text { text = "Ida", padding = { 0, 0, 0, 50 } } })
    assert.equal(0, h.ink(f.screen, 0, 0, 300, 20) + h.ink(f.screen, 352, 0, 48, 20))
    assert.is_true(h.ink(f.screen, 300, 0, 50, 20) > 20)
  end)

  it("mirrors corners, fills, and the images and lines that ask for it", function()
    f.folder:write("two.png", png.encode(2, 1, function(x) return x == 0 and 0xff0000ff or 0x0000ffff end))
    local function image(props)
      props.src, props.filter = "two.png", "nearest"
      return box(40, props)
    end
    mount("view", {
      box(40, { background = "#fff", radius = { 20, 0, 0, 0 } }),
      image {},
      image { auto_mirror = true },
      image { fill = "horizontal", amount = 0.5 },
      ui.line { width = 40, height = 20, points = { { 0, 10 }, { 10, 10 } }, thickness = 4, auto_mirror = true },
    })
    h.has_pixel(f.screen, 361, 1, { 255, 255, 255 })
    h.has_pixel(f.screen, 398, 1, { 0, 0, 0 })
    h.has_pixel(f.screen, 365, 30, { 255, 0, 0 })
    h.has_pixel(f.screen, 365, 50, { 0, 0, 255 })
    h.has_pixel(f.screen, 365, 70, { 0, 0, 0 })
    h.has_pixel(f.screen, 395, 70, { 0, 0, 255 })
    assert.same({ 0, true }, { h.ink(f.screen, 360, 80, 20, 20), h.ink(f.screen, 390, 80, 10, 20) > 0 })
  end)

  it("mirrors the sides of a border, and corners in percentages", function()
    local child = box(10)
    mount("view", {
      box(40, { border_width = { 0, 0, 0, 6 }, border_color = "#f00", child }),
      box(40, { background = "#fff", radius = { "50%", 0, 0, 0 } }),
    })
    h.has_rect(child, 384, 0, 10, 20)
    h.has_pixel(f.screen, 397, 10, { 255, 0, 0 })
    h.has_pixel(f.screen, 362, 10, { 0, 0, 0 })
    h.has_pixel(f.screen, 361, 21, { 255, 255, 255 })
    h.has_pixel(f.screen, 398, 21, { 0, 0, 0 })
  end)

  for _, kind in ipairs { "scroll", "virtual_list" } do
    describe("a sideways " .. kind, function()
      local pane
      local function cell(i) return ui.button { name = "cell" .. i, width = 100, height = 50, shrink = 0 } end
      local function x_of(i) return (f.screen:find("cell" .. i):rect()) end
      before_each(function()
        local props = { direction = "row", width = 400, height = 100 }
        local source = {}
        for i = 1, 30 do
          source[i] = i
          props[i] = kind == "scroll" and cell(i) or nil
        end
        if kind == "virtual_list" then
          props.source, props.template = source, cell
        end
        ui.push(ui.menu { view = function()
          pane = ui[kind](props)
          return pane
        end })
        f.screen:step()
      end)

      it("starts on the right, and counts from there", function()
        assert.same({ 0, 300 }, { pane.scroll_x, x_of(1) })
        pane.scroll_x = math.huge
        f.screen:step()
        assert.same({ 2600, 0 }, { pane.scroll_x, x_of(30) })
      end)

      it("follows the wheel, a finger and its bar", function()
        f.screen:wheel(200, 150, 1)
        assert.same({ 48, 348 }, { pane.scroll_x, x_of(1) })
        f.screen:touch(1, "begin", 100, 170)
        f.screen:touch(1, "move", 120, 170)
        local before = pane.scroll_x
        f.screen:touch(1, "move", 150, 170)
        assert.equal(before + 30, pane.scroll_x)
        f.screen:touch(1, "cancel", 150, 170)
        f.screen:settle()
        f.screen:click(5, 195)
        assert.equal(2600, pane.scroll_x)
      end)

      it("follows the focus, which Left takes on", function()
        f.screen:find("cell1"):focus()
        h.press(f.screen, ("left "):rep(12))
        assert.has_focus(f.screen, "cell13")
        assert.equal(0, x_of(13))
        h.press(f.screen, "page_up")
        assert.equal(550, pane.scroll_x)
      end)
    end)
  end

  it("puts the bar of a scroll view on the left", function()
    local pane = mount("scroll", { scrollbar_color = "#fff", ui.view { height = 1000 } })
    h.has_pixel(f.screen, 5, 12, { 255, 255, 255 })
    f.screen:click(395, 95)
    assert.equal(0, pane.scroll_y)
    f.screen:click(5, 95)
    assert.equal(900, pane.scroll_y)
  end)

  it("has sliders and steppers that grow to the left", function()
    local slider, stepper = ui.slider { value = 50, step = 1, format = false }, ui.stepper { value = 5 }
    mount("column", { slider, stepper })
    slider:focus()
    h.press(f.screen, "left left right left")
    stepper:focus()
    h.press(f.screen, "left")
    assert.same({ 52, 6 }, { slider.value, stepper.value })
    local track = slider:children()[1]
    local x, y, width = track:rect()
    f.screen:click(x + width * 0.25, y)
    assert.equal(75, slider.value)
    assert.near(x + width * 0.25, (f.screen:center(track:children()[2])), 0.5)
  end)

  it("opens a submenu to the left, by Left", function()
    ui.popup { x = 390, y = 10, items = { { text = "More", items = { { text = "Inner" } } } } }
    f.screen:settle()
    h.press(f.screen, "right")
    assert.is_nil(f.screen:find { text = "Inner" })
    h.press(f.screen, "left")
    f.screen:settle()
    assert.is_true(f.screen:center("Inner") < f.screen:center("More"))
    h.press(f.screen, "right")
    f.screen:settle()
    assert.is_nil(f.screen:find { text = "Inner" })
  end)

  it("lines a floating box up with the right edge of its view", function()
    local button = box(100)
    mount("view", { padding = 50, button })
    local content = box(30)
    ui.float(button, { style = {}, view = function() return content end })
    f.screen:step()
    h.has_rect(content, 320, 74, 30, 20)
  end)
end)
