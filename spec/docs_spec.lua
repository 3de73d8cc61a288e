local h = require("spec.support.helpers")
local stage = require("spec.manual.stage")

describe("the manual", function()
  local f = h.fixture { width = 640, height = 480, quiet = true }

  it("has a tutorial that can be followed", function()
    local function lunette(arguments)
      local output, status = f.folder:lunette(arguments)
      assert.equal(0, status, output)
      return output
    end
    lunette("new quests")
    local mod = assert(f.screen:load_mod(f.folder.path .. "/quests"))
    for _, example in ipairs(stage.examples("docs/tutorial.md")) do
      for _, file in ipairs { example.files[1], table.unpack(example.specs) } do
        f.folder:write("quests/" .. file.name, file.text)
      end
      assert(mod:reload())
      assert.shows(f.screen, "Quests")
    end
    h.contains(h.lunette("test", { folder = f.folder.path .. "/quests" }), "1 passed, 0 failed")
    h.contains(lunette("check quests"), "No problems")
  end)

  -- spec/install runs the one on the page on hosting straight from the page.
  it("takes each example in C or GLSL from a program that the specs run", function()
    local function unindented(code) return (("\n" .. code):gsub("\n +", "\n")) end
    local count = 0
    for _, page in ipairs(stage.pages) do
      local is_checked = page ~= "docs/hosting.md" and page ~= "docs/reference-c.md"
      for language, rest, code in (is_checked and h.read(page) or ""):gmatch("\n```(%a+)([^\n]*)\n(.-)```") do
        if language == "c" or language == "glsl" then
          local source = assert(rest:match("^ from=(%S+)$"), page .. " does not say where this is from:\n" .. code)
          local is_there = unindented(h.read(source)):find(unindented(code), 1, true)
          assert(is_there, ("%s has code that is not in %s:\n%s"):format(page, source, code))
          count = count + 1
        end
      end
    end
    assert.is_true(count > 10)
  end)

  it("has no broken link", function()
    for _, page in ipairs(stage.pages) do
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
end)
