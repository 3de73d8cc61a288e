local ui = require("lunette")
local h = require("spec.support.helpers")

local LEAST, MOST = math.mininteger, math.maxinteger

describe("a range with extreme numbers", function()
  local f = h.fixture { width = 400 }

  local function open(control)
    ui.push { view = function() return control end }
    f.screen:step()
    return control
  end

  for name, case in pairs {
    ["the widest integers"] = { { min = LEAST, max = MOST, value = 12 }, "right", 13 },
    ["those, in fives"] = { { min = LEAST, max = MOST, step = 5, value = 10 }, "right", 15 },
    ["the widest floats"] = { { min = -1e308, max = 1e308, step = 0.1, value = 0.2 }, "right", 0.3 },
    ["a far limit"] = { { min = -1e18, max = 100, step = 1, value = 12 }, "left", 11 },
    ["integers beyond a float's digits"] = { { min = 0, max = MOST, step = 1, value = MOST - 5 }, "right", MOST - 4 },
    ["the greatest integer"] = { { min = 0, max = MOST, step = 4, value = MOST - 1 }, "right right", MOST },
    ["the least integer"] = { { min = LEAST, max = 0, step = 4, value = LEAST + 1 }, "left left", LEAST },
    ["tiny steps"] = { { min = 0, max = 1, step = 1e-12, value = 0 }, "right right right", 3e-12 },
    ["steps from an odd limit"] = { { min = -3, max = MOST, step = 2, value = 1 }, "right", 3 },
  } do
    for _, kind in ipairs(case[1].step and { "stepper", "slider" } or { "stepper" }) do
      it(("steps a %s through %s"):format(kind, name), function()
        local control = open(ui[kind](case[1]))
        h.press(f.screen, case[2])
        assert.equal(case[3], control.value)
      end)
    end
  end

  it("stops a stepper that has no limits at the end of the integers", function()
    local stepper = open(ui.stepper { value = MOST })
    f.screen:press("right")
    assert.equal(MOST, stepper.value)
  end)

  for _, limits in ipairs { { LEAST, MOST }, { -1e308, 1e308 } } do
    it("shows and follows the share of a range from " .. limits[1], function()
      local slider = open(ui.slider { min = limits[1], max = limits[2], value = 0, width = 300, format = false })
      local track = slider:children()[1]
      local x, y, width = track:rect()
      assert.near(width / 2, select(3, track:children()[1]:rect()), 1)
      f.screen:press("right")
      assert.near(0.1, slider.value / limits[2], 1e-6)
      f.screen:click(x + width * 0.75, y + 1)
      assert.near(0.5, slider.value / limits[2], 0.02)
    end)
  end
end)

describe("an edit of a number", function()
  local f = h.fixture()

  -- Gives what the field holds once the text has been typed over its 50, and the focus has gone.
  local function typed(kind, options, text)
    options.default = 50
    local model = ui.model("M", { ui.field[kind]("n", options) })()
    local row = f.screen:mount(ui.row { ui.edit { text = ui.bind(model, "n") }, ui.edit {} })
    row:children()[1]:focus()
    f.screen:press("ctrl+a")
    for key in text:gmatch(".") do
      f.screen:type(key)
    end
    row:children()[2]:focus()
    assert.equal(model.n, tonumber(row:children()[1].text))
    row:destroy()
    return model.n
  end

  it("is not clamped while it is on its way to the range", function()
    assert.equal(250, typed("integer", { min = 10, max = 500, clamp = true }, "250"))
    assert.equal(-250, typed("integer", { min = -500, max = -10, clamp = true }, "-250"))
    assert.equal(0.75, typed("number", { min = 0.5, max = 100, clamp = true }, "0.75"))
    assert.equal(500, typed("integer", { min = 10, max = 500, clamp = true }, "9000"))
  end)

  it("gives the limit for a number below it", function()
    assert.equal(10, typed("integer", { min = 10, max = 500, clamp = true }, "2"))
  end)

  it("keeps the old number, and no part of the new, if the field refuses that", function()
    assert.equal(50, typed("integer", { max = 500 }, "600"))
    assert.equal(50, typed("integer", {}, "1,5"))
    assert.equal(50, typed("number", {}, "1,234"))
    assert.equal(50, typed("number", {}, "12abc"))
  end)

  it("takes a decimal comma", function()
    assert.equal(1.5, typed("number", {}, "1,5"))
    assert.equal(-0.125, typed("number", {}, "-0,125"))
    assert.equal(12.05, typed("number", {}, "12,05"))
  end)
end)

describe("the wheel over a stepper", function()
  local f = h.fixture()

  it("steps it while it has the focus, and otherwise scrolls the page", function()
    local stepper = ui.stepper { value = 10, step = 5, max = 25 }
    local page = f.screen:mount(ui.scroll { height = 100, stepper, ui.view { height = 400 } })
    f.screen:wheel(60, 15, 0.25)
    assert.same({ 10, 12 }, { stepper.value, page.scroll_y })
    page.scroll_y = 0
    stepper:focus()
    for _, turn in ipairs { { 1, 5 }, { -0.5, 5 }, { -0.5, 10 }, { -9, 25 }, { 1, 20 } } do
      f.screen:wheel(60, 15, turn[1])
      assert.same({ turn[2], 0 }, { stepper.value, page.scroll_y })
    end
  end)
end)
