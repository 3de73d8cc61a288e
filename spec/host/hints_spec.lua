local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a newcomer's mistake", function()
  local f = h.fixture { width = 400, height = 300 }

  -- The source starts at line 2.
  local function failure(source)
    local mod, problem = f.screen:load_mod(f.folder:write("m.lua", 'local ui = require("lunette")\n' .. source))
    assert.is_nil(mod)
    return problem
  end

  it("in a name of `ui` gets a suggestion, though reading the name gives nil", function()
    assert.is_nil(ui.Checkbox)
    for typed, meant in pairs { Checkbox = "checkbox", toggle = "checkbox", colum = "column", setings = "settings" } do
      local problem = failure(("ui.%s {}"):format(typed))
      h.contains(problem, "m.lua:2: attempt to call a nil value")
      h.contains(problem, ("did you mean '%s'?"):format(meant))
    end
    h.contains(failure("print(ui.Data.gold)"), "did you mean 'data'?")
    assert.is_nil(failure("local other = {} other.colum {}"):find("did you mean"))
  end)

  it("of using a state as its value is pointed to :get()", function()
    for _, use in ipairs { '"Depth: " .. depth', "depth + 1", "depth > 1", "math.floor(depth)", "#depth" } do
      h.contains(failure("local depth = ui.state(1) print(" .. use .. ")"), "`:get()`")
    end
  end)

  it("of closing a menu in place of giving a handler is named at its line", function()
    local source = [[local menu = ui.menu { view = function(self)
      return ui.column {
        ui.text "Title",
        ui.button { text = "Done", on_click = self:close() },
        ui.text "End",
      }
    end }
    ]]
    local expected = "m.lua:5: this closes the menu while it is being built"
    h.contains(failure(source .. "ui.push(menu)"), expected)
    local later = "local ui = require('lunette')\n" .. source .. "ui.on('open', function() ui.push(menu) end)"
    assert(f.screen:load_mod(f.folder:write("m.lua", later)))
    f.screen:emit("open")
    f.screen:step()
    h.reported(f.screen, expected)
  end)

  it("of naming a control in settings is pointed to the attribute", function()
    for typed, meant in pairs { checkbox = "toggle", dropdown = "choice", stepper = "slider" } do
      local problem = failure(('ui.settings("main", function(s) s.%s("x") end)'):format(typed))
      h.contains(problem, ("did you mean '%s'?"):format(meant))
    end
  end)

  it("in a default is named at the line of its field", function()
    h.contains(failure([[ui.settings("main", function(s)
      s.toggle("hints", { default = true })
      s.choice("bait", { "worm", "fly", default = "wrom" })
    end)]]), "m.lua:4: ")
    local problem = failure([[ui.model("Hero", {
      ui.field.string("name"),
      ui.field.integer("rank", { max = 5, default = 9 }),
    })]])
    h.contains(problem, "m.lua:4: ")
    h.contains(problem, "rank")
  end)
end)
