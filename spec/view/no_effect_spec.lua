local ui = require("lunette")
local h = require("spec.support.helpers")

describe("what would have no effect", function()
  local f = h.fixture { width = 200, height = 80 }
  local row = { type = "text", text = "a" }
  local function virtual(props)
    props.count, props.template = 3, row
    return ui.virtual_list(props)
  end

  it("is refused at the script's line", function()
    for _, case in ipairs {
      { "width: has no effect on ui.span", ui.span, { "a", width = 20 } },
      { "radius: has no effect on ui.span", ui.span, { "a", radius = ui.state(2) } },
      { "align: has no effect on ui.text", ui.text, { "a", align = "center" } },
      { "fill: shows a part of an image", ui.view, { background = "#f00", fill = "radial", amount = 0.25 } },
      { "width: has no effect", ui.list, { count = 1, template = { type = "span", width = { source = "#" } } } },
      { "justify: has no effect on a virtual list", virtual, { justify = "center" } },
      { "takes `columns`", virtual, { rows = 2 } },
      { "give their number", virtual, { columns = { 40, "1fr" } } },
      { "`keyed`", ui.show, { when = true, view = row, keyed = "id" } },
      { "only a path", ui.list, { count = 1, template = { type = "text", text = { format = "{{a b}}" } } } },
      { "has no angle", ui.view, { background = { "#f00", "#00f", type = "radial", angle = 90 } } },
      { 'only with type = "radial"', ui.view, { background = { "#f00", "#00f", radius = 1 } } },
      { "as stop 1", ui.view, { background = { { "#f00", at = 0.5 }, "#00f" } } },
      { "named keys", ui.view, { padding = { 1, 2, left = 3 } } },
      { "{x, y}", ui.line, { points = { { 0, 0, 5 }, { 1, 1 } } } },
      { "miter_limit has no effect", ui.text, { outline = { miter_limit = 2 } } },
      { "did you mean 'stiffness'", ui.view, { transition = { spring = { stifness = 9 } } } },
      { "its own pace", ui.view, { transition = { spring = true, duration = 2 } } },
      { "beyond the limit of 10000", ui.text, { font_size = 10001 } },
      { "beyond the limit of 1250", ui.text, { outline = 1251 } },
      { "beyond the limit of 1250", ui.text, { text_shadow = { blur = 1251 } } },
      { "another order", ui.sort, ui.observable { 1 }, "id", "descending" },
      { "in one table", ui.list, { count = 1, template = row }, { gap = 3 } },
      { "go in the definition", ui.template, "a", row, { params = {} } },
      { "again", ui.theme, "light", { accent = "#f00" } },
    } do
      h.raises(function() case[2](table.unpack(case, 3)) end, case[1], "_spec.lua:")
    end
    local span = ui.span("b")
    ui.text { "a", span }
    h.raises(function() span.margin = 12 end, "margin: has no effect on ui.span")
  end)

  it("is accepted where it waits for another property", function()
    assert.equal(20, ui.span({ "a", position = "absolute", width = 20 }).width)
    assert.equal(0.5, ui.view({ background = "#f00", src = ui.state(), fill = "radial", amount = 0.5 }).amount)
    assert.equal(0.5, ui.image({ background = "#f00", amount = 0.5 }).amount)
  end)

  it("leaves a span no property of size, place or look that changes nothing", function()
    local samples = {
      LENGTH = 30,
      NUMBER = 9,
      AMOUNT = 30,
      FRACTION = 0.5,
      WEIGHT = 700,
      COUNT = 2,
      COLOR = "#f00",
      FILL = "#f00",
      SHADOW = { x = 3, color = "#f00" },
      OUTLINE = { color = "#f00" },
      RULE = true,
      REGION = { 0, 0, 1, 1 },
      POINT = "left",
      STRING = "a",
    }
    local groups = { Size = true, Flex = true, Grid = true, Placing = true, Look = true, Image = true }
    local needs_another =
      { aspect_ratio = true, aspect_fit = true, pivot = true, base_style = true, style = true, styles = true }
    local function picture(props)
      local text = f.screen:mount(ui.text { "one ", ui.span(props), " three" })
      local pixels = f.screen:pixels()
      text:destroy()
      return pixels
    end
    local plain, drawn = picture { "two" }, {}
    for _, property in ipairs(ui.properties()) do
      if groups[property.group] and not needs_another[property.name] then
        local value = samples[property.type] or property.keywords[2] or 4
        if property.type == "BOOLEAN" then
          value = property.default == "false"
        end
        local ok, result = pcall(picture, { "two", [property.name] = value })
        assert(ok and result ~= plain or not ok and result:find("has no effect"), property.name)
        drawn[#drawn + 1] = ok and property.name or nil
      end
    end
    assert.equal(
      "position visible background opacity scale rotate translate_x translate_y filter",
      table.concat(drawn, " ")
    )
  end)
end)
