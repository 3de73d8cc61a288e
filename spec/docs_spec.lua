local ui = require("lunette")
local h = require("spec.support.helpers")

describe("the manual", function()
  local f = h.fixture { width = 640, height = 480, quiet = true }

  local function examples(path) return h.read(path):gmatch("```lua\n(.-)```") end

  local pages = { "README.md", table.unpack(h.list("docs", "%.md$")) }

  it("opens with a script that works", function()
    assert(f.screen:load_mod(f.folder:write("camp.lua", examples("README.md")())))
    for _, expected in ipairs { "15 gold", "5 gold", "5 gold" } do
      f.screen:click(f.screen:find("rest"))
      assert.equal(expected, f.screen:find("gold").text)
    end
    assert.is_true(f.screen:find("rest").disabled)
    f.screen:click(f.screen:find { text = "Leave" })
    assert.equal(0, ui.depth())
  end)

  it("has examples that run", function()
    local count = 0
    for _, page in ipairs(require("pl.tablex").filter(pages, function(page) return page ~= "docs/tutorial.md" end)) do
      for example in examples(page) do
        f.screen:use()
        assert(load(example, "=" .. page, "t", setmetatable({ print = function() end }, { __index = _G })))()
        f.screen:step()
        count = count + 1
      end
    end
    assert.is_true(count > 5)
  end)

  it("has a tutorial that can be followed", function()
    local function lunette(arguments)
      local output, status = f.folder:lunette(arguments)
      assert.equal(0, status, output)
      return output
    end
    lunette("new quests")
    local mod = assert(f.screen:load_mod(f.folder.path .. "/quests"))
    for example in examples("docs/tutorial.md") do
      f.folder:write(example:find("describe") and "quests/spec/main_spec.lua" or "quests/init.lua", example)
      assert(mod:reload())
      assert.shows(f.screen, "Quests")
    end
    h.contains(h.lunette("test", { folder = f.folder.path .. "/quests" }), "1 passed, 0 failed")
    h.contains(lunette("check quests"), "No problems")
  end)

  it("has no broken link", function()
    for _, page in ipairs(pages) do
      for file, anchor in h.read(page):gsub("```.-```", ""):gmatch("%]%(([^:#)]*)#?([^:)]*)%)") do
        local path = file == "" and page or page:match("^(.-)[^/]*$") .. file
        local found = anchor == "" and h.exists(path)
        for heading in (not found and h.exists(path) and h.read(path) or ""):gmatch("\n#+ ([^\n]*)") do
          found = found or heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-") == anchor
        end
        assert(found, ("%s links to %s#%s"):format(page, file, anchor))
      end
    end
  end)

  describe("has a recipe", function()
    local function follow(heading)
      local script = h.read("docs/recipes.md"):match("## " .. heading .. "\n.-```lua\n(.-)```")
      assert(f.screen:load_mod(f.folder:write("recipe.lua", script)))
    end

    it("for a search", function()
      follow("Search")
      f.screen:type("EPE")
      assert.shows(f.screen, "Épée")
      assert.is_not.shows(f.screen, "Rope")
    end)

    it("for dialogue", function()
      follow("Dialogue")
      assert.is_not.shows(f.screen, "Why?")
      h.press(f.screen, "pad_a pad_a")
      assert.shows(f.screen, "Wolves")
      assert.is_not.shows(f.screen, "I see.")
      f.screen:advance(1)
      assert.has_focus(f.screen, "I see.")
    end)

    it("for a map", function()
      follow("Pan and zoom")
      f.screen:settle()
      local x, y = f.screen:center("Ford")
      f.screen:wheel(x, y, -2)
      f.screen:drag("Ford", { x - 30, y })
      assert.is_true(f.screen:need("Ford"):parent().scale > 1)
      assert.near(x - 30, f.screen:center("Ford"), 0.01)
      f.screen:press("right")
      f.screen:settle()
      assert.near(320, f.screen:center("Keep"), 0.01)
    end)
  end)
end)
