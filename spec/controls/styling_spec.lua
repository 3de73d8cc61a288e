local ui = require("lunette")
local h = require("spec.support.helpers")

local function text() return ui.text "Page" end

local CONTROLS = {
  checkbox = function() return { text = "Hints" } end,
  radio_group = function() return { options = { "a", "b" } } end,
  dropdown = function() return { options = { "a" }, value = "a" } end,
  slider = function() return { value = 30 } end,
  stepper = function() return { value = 3 } end,
  progress = function() return { value = 0.5 } end,
  tabs = function() return { { text = "One", view = text } } end,
  table = function() return { source = { { a = "x" } }, columns = { "a" } } end,
  tree = function() return { source = { "node" } } end,
  autocomplete = function() return { suggestions = {} } end,
  color_picker = function() return { value = "#f00" } end,
  split = function() return { text(), text() } end,
  window = function() return { title = "Bag", text() } end,
  key_field = function() return { value = "a" } end,
  prompt = function() return { action = "confirm", text = "Choose" } end,
}

describe("a control's `style`", function()
  local f = h.fixture { width = 400, height = 300 }

  local function look_of(view)
    local look = { view.background, view.direction, view.border_color, view.radius, { view:rect() } }
    for _, child in ipairs(view:children()) do
      look[#look + 1] = look_of(child)
    end
    return look
  end
  local function mount(kind, style)
    local props = CONTROLS[kind]()
    props.style = style
    local view = ui[kind](props)
    f.screen:mount(ui.column { width = 400, height = 300, view })
    return view
  end

  for kind in pairs(CONTROLS) do
    it("lies over the look of ui." .. kind, function()
      ui.theme { styles = { faint = { opacity = 0.5 } } }
      local usual = look_of(mount(kind))
      local assigned = mount(kind)
      assigned.style = "faint"
      f.screen:step()
      for _, view in ipairs {
        assigned,
        mount(kind, "faint"),
        mount(kind, { false, { opacity = 0.5 } }),
        mount(kind, ui.state("faint")),
        mount(kind, function() return "faint" end),
      } do
        assert.equal(0.5, view.opacity)
        assert.same(usual, look_of(view))
      end
    end)
  end

  it("wins where both say something, and `base_style` takes the look away", function()
    assert.equal("column", mount("split", { direction = "column" }).direction)
    assert.equal("column", ui.checkbox({ base_style = {} }).direction)
  end)

  it("lies over that of a toast", function()
    ui.theme { styles = { faint = { radius = 1 } } }
    local usual, styled = ui.toast("a"), ui.toast("b", { style = "faint" })
    assert.equal(usual.background, styled.background)
    assert.is_not.same(usual.radius, styled.radius)
  end)
end)

describe("a table or a tree with no height", function()
  local f = h.fixture { width = 600, height = 600 }

  for _, kind in ipairs { "table", "tree" } do
    local function make(more)
      local props = CONTROLS[kind]()
      for name, value in pairs(more or {}) do
        props[name] = value
      end
      return ui[kind](props)
    end
    local function height_of(view) return math.floor(select(4, view:rect()) + 0.5) end

    it("takes what the siblings of a " .. kind .. " leave, also in a parent that is stretched or grows", function()
      local stretched, grown = make(), make()
      f.screen:mount(ui.row { height = 500, ui.column { width = 200, ui.view { height = 100 }, stretched } })
      f.screen:mount(ui.column { width = 200, height = 500, ui.column { grow = 1, grown, ui.view { height = 50 } } })
      assert.same({ 400, 450 }, { height_of(stretched), height_of(grown) })
    end)

    it("leaves a " .. kind .. " its width in a row, its style's height, and else that of its rows", function()
      local beside, styled, loose = make { width = 200 }, make { style = { height = 120 } }, make()
      f.screen:mount(ui.row { width = 600, height = 500, beside })
      f.screen:mount(ui.column { width = 200, height = 500, styled })
      f.screen:mount(ui.column { width = 200, loose })
      h.has_rect(beside, 0, 0, 200, 500)
      assert.equal(120, height_of(styled))
      assert(height_of(loose) > 34 and height_of(loose) < 100, height_of(loose))
    end)
  end
end)

describe("a radial menu", function()
  local f = h.fixture { width = 500, height = 500 }

  it("keeps a word that is too long on one line, wraps short ones, and hides what is behind its gaps", function()
    f.screen:mount(ui.view { width = 500, height = 500, background = "#f00" })
    ui.radial_menu { title = "Gildenverwaltungsaktionen", items = { "Beförderungsvorschlag", "In Gruppe einladen" } }
    f.screen:settle()
    local function height_of(what) return select(4, f.screen:need(what):rect()) end
    assert(height_of("Gildenverwaltungsaktionen") < 20)
    assert(height_of("Beförderungsvorschlag") >= 12 and height_of("Beförderungsvorschlag") < 20)
    assert(height_of("In Gruppe einladen") > 30)
    local color = ui.view({ background = "$background" }).background
    local function channel(at) return tonumber(color:sub(at, at + 1), 16) end
    h.has_pixel(f.screen, 400, 250, { channel(2), channel(4), channel(6) }, 4)
  end)
end)
