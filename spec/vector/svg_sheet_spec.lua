local h = require("spec.support.helpers")
local ui = require("lunette")

local BLACK, RED, GREEN, BLUE, MAGENTA = { 0, 0, 0 }, { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, { 255, 0, 255 }

local SHEET = [[<svg xmlns="http://www.w3.org/2000/svg" style="display:none" fill="red"><defs>
  <path id="half" d="M0 0h10v20H0z"/>
  <symbol id="sword" viewBox="0 0 20 20"><use href="#half"/></symbol>
  <symbol id="shield" viewBox="0 0 20 20"><use href="#half" x="10" fill="currentColor"/></symbol>
  <symbol id="sign" viewBox="0 0 20 20"><text>A</text><animate/></symbol>
  <svg id="wide" width="30" viewBox="0 0 3 1" display="none"><rect width="3" height="1" fill="lime"/></svg>
</defs></svg>]]

describe("a sheet of SVG icons", function()
  local f = h.fixture()

  before_each(function() f.folder:write("icons.svg", SHEET) end)

  local function show(src) return f.screen:mount(ui.image { src = src }) end

  it("gives each symbol its own picture and size", function()
    local wide = ui.image { src = "icons.svg#wide" }
    f.screen:mount(ui.row {
      align = "start", color = "#00f",
      ui.image { src = "icons.svg#sword" }, ui.image { src = "icons.svg#shield" }, wide,
    })
    for x, color in pairs { [5] = RED, [15] = BLACK, [25] = BLACK, [35] = BLUE, [45] = GREEN } do
      h.has_pixel(f.screen, x, 5, color)
    end
    h.has_rect(wide, 40, 0, 30, 10)
    assert.same({}, f.screen:errors())
  end)

  it("reports what is not supported only for the symbol that has it", function()
    show("icons.svg#sign")
    h.reported(f.screen, "icons.svg#sign", "<text>, <animate>")
    show("icons.svg#sword")
    h.has_pixel(f.screen, 5, 5, RED)
    assert.same({}, f.screen:errors())
  end)

  it("is read once for all its symbols", function()
    show("icons.svg#shield"):destroy()
    f.folder:write("icons.svg", "")
    show("icons.svg#sword")
    h.has_pixel(f.screen, 5, 5, RED)
  end)

  for src, words in pairs {
    ["icons.svg#swrod"] = { "unknown symbol 'swrod'", "did you mean 'sword'" },
    ["icons.svg#half"] = { "<path>", "only a <symbol> or an <svg>" },
    ["icons.svg"] = { "name one of its symbols", "#shield" },
    ["gone.svg#sword"] = { "'gone.svg'", "no such file" },
  } do
    it("refuses " .. src, function()
      show(src)
      h.has_pixel(f.screen, 2, 2, MAGENTA)
      h.reported(f.screen, table.unpack(words))
    end)
  end
end)
