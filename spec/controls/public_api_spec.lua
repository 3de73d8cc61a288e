-- The manual promises that a mod could have written each stock control.
local ui = require("lunette")
local h = require("spec.support.helpers")

describe("the stock controls", function()
  local f = h.fixture { width = 640, height = 480 }
  local paths = { "lua/lunette/options.lua", table.unpack(h.list("lua/lunette/controls", "%.lua$")) }
  local function module_of(path) return (path:match("^lua/(.*)%.lua$"):gsub("/", ".")) end

  it("require nothing but Lunette and each other", function()
    local allowed = { lunette = true }
    for _, path in ipairs(paths) do
      allowed[module_of(path)] = true
    end
    for _, path in ipairs(paths) do
      for argument in h.read(path):gmatch("%f[%w_]require%s*(%S+)") do
        assert(allowed[argument:match('^%("([%w_.]+)"%)')], ("%s requires %s"):format(path, argument))
      end
    end
  end)

  it("call only what the manual describes, and look behind no value", function()
    local manual, count = "", 0
    for _, page in ipairs(h.list("docs", "%.md$")) do
      manual = manual .. h.read(page)
    end
    for _, path in ipairs(paths) do
      local code = h.read(path):gsub("%-%-[^\n]*", "")
      for name in code:gmatch("%f[%w_]ui%.([%l_]+)") do
        count = count + 1
        assert(manual:find("ui%." .. name .. "%f[^%w_]"), ("%s uses ui.%s, which the manual lacks"):format(path, name))
      end
      local peeks = code:find("debug%.") or (code:find("getmetatable") and not path:find("options"))
      assert(not peeks, path .. " reads a metatable")
    end
    assert.is_true(count > 200)
  end)

  it("work as copies in a stranger's mod", function()
    for _, path in ipairs(paths) do
      local file = "copy/" .. path:gsub("^lua/lunette/", "mine/")
      f.folder:write(file, (h.read(path):gsub('require%("lunette%.', 'require("mine.')))
    end
    f.folder:write("copy/init.lua", [[
      local ui = require("lunette")
      local function copy(file) return require("mine.controls." .. file) end
      local choices, ranges = copy("choices"), copy("ranges")
      ui.overlay { view = function()
        return copy("window").window { title = "Copies", width = 600,
          choices.dropdown { name = "size", options = { "S", "L" }, value = "S" },
          copy("popups").tooltip(ranges.stepper { name = "count" }, { text = "How many", delay = 0 }),
          copy("split").split { height = 120,
            copy("tree").tree { source = { "Leaf" } },
            copy("table").table { name = "lots", source = { { n = "Rope" } }, key = "n", columns = { "n" } },
          },
        }
      end }
    ]])
    assert(f.screen:load_mod(f.folder:write("game.lua", "")))
    assert(f.screen:load_mod(f.folder.path .. "/copy"))
    for _, what in ipairs { "size", "L", "+", "Rope" } do
      f.screen:click(what)
      f.screen:settle()
    end
    local function value(name) return f.screen:need(name).value end
    assert.same({ "L", 1, "Rope" }, { value("size"), value("count"), value("lots") })
    f.screen:move(f.screen:center("count"))
    f.screen:advance(0.1)
    assert.shows(f.screen, "How many")
    assert.equal(0, ui.depth())
  end)
end)
