local ui = require("lunette")
local h = require("spec.support.helpers")

describe("markup whose template changes", function()
  local f = h.fixture { quiet = true }

  local function outline(view)
    local parts = { view.text, view.weight }
    for _, child in ipairs(view:children()) do
      parts[#parts + 1] = outline(child)
    end
    return "(" .. table.concat(parts, " ") .. ")"
  end

  it("keeps its spans while only the text between its tags changes", function()
    local template, name = ui.state("a<b>1<i>2</i><br>3</b>{{name}} &lt; 4"), ui.state("Ida")
    local text = f.screen:mount(ui.markup(template, { name = name }))
    local span = text:children()[1]
    template:set("A<b>10<i>20</i><br>30</b>{{name}} &gt; 40")
    f.screen:step()
    name:set("Bo")
    f.screen:step()
    assert.same({ "A1020\n30Bo > 40", true }, { text.text, span:alive() })
    template:set("A<i>10</i>")
    f.screen:step()
    assert.same({ "A10", false }, { text.text, span:alive() })
  end)

  it("shows what a new markup would, whatever came before", function()
    local random, template = h.random(7), ui.state("")
    local values = { n = 5, m = ui.state("m") }
    local tags = { loot = { weight = 300 }, twice = function(props) return ui.span((props[1] or ""):rep(2)) end }
    local shapes = { "%s<b>%s</b>%s", "<br>%s<loot>%s<b>%s</b></loot>", "%s<br>%s<br>%s", "%s<twice>x%s</twice>%s" }
    local words = { "", "a", "a", "bc", "bc", "1 < 2", "&amp;", "{{n}}", "x{{n}}", "y{{n}}", "{{m}}z", "{{" }
    local text = f.screen:mount(ui.markup(template, values, tags))
    for round = 0, 399 do
      template:set(shapes[round // 100 + 1]:format(random(words), random(words), random(words)))
      local fresh = f.screen:mount(ui.markup(ui.state(template:get()), values, tags))
      assert.equal(outline(fresh), outline(text), template:get())
      fresh:destroy()
    end
    assert.is_true(f.screen:shortcuts().kept_spans)
  end)

  it("keeps the last good text while the template is wrong", function()
    local template = ui.state("1<b>2</b>")
    local text = f.screen:mount(ui.markup(template))
    template:set("3<b>4</i>")
    f.screen:step()
    h.reported(f.screen, "closes <b>")
    assert.equal("12", text.text)
    template:set("5<b>6</b>")
    f.screen:step()
    assert.equal("56", text.text)
  end)
end)
