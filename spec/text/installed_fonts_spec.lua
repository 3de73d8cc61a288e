local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("an installed font", function()
  local f = h.fixture { width = 300, height = 60 }
  local _, _, look_alike = t.probes(f)

  local function sample(font, weight, italic)
    return { "Quaff it", font = font, font_size = 30, weight = weight, italic = italic }
  end

  it("is named in any letter case, and has its own bold and italic", function()
    for file, style in pairs {
      Regular = {},
      Bold = { 700 },
      Italic = { 400, true },
      BoldItalic = { 700, true },
    } do
      local path = assert(t.installed(("NotoSerif-%s.ttf"):format(file)))
      assert.is_true(look_alike(sample("noto SERIF", table.unpack(style)), sample(path, table.unpack(style))), file)
    end
    assert.is_false(look_alike(sample("Noto Serif"), sample(nil)))
  end)

  it("is of the normal width, unless the name says otherwise", function()
    assert.is_true(look_alike(sample("DejaVu Serif"), sample(t.installed("DejaVuSerif.ttf"))))
    assert.is_true(look_alike(sample("DejaVu Serif Condensed"), sample(t.installed("DejaVuSerifCondensed.ttf"))))
  end)

  it("is found inside a collection, and can be a fallback", function()
    ui.font("Korean", { t.installed("DejaVuSerif.ttf"), fallback = "Noto Sans CJK KR" })
    ui.font("Chinese", { t.installed("DejaVuSerif.ttf"), fallback = "Noto Sans CJK SC" })
    ui.font("Third", { { t.installed("NotoSansCJK-Regular.ttc"), index = 3 } })
    local function ideographs(font) return { "直骨", font = font, font_size = 40 } end
    assert.is_true(look_alike(ideographs("Third"), ideographs("Noto Sans CJK SC")))
    assert.is_false(look_alike(ideographs("Korean"), ideographs("Chinese")))
  end)

  it("gives way to the mod's own family of that name", function()
    ui.font("Noto Serif", t.installed("DejaVuSerif.ttf"))
    assert.is_true(look_alike(sample("Noto Serif"), sample("DejaVu Serif")))
  end)

  it("is reported if it is missing, and its name is never a pattern", function()
    local names = { "No Such Font 1.5", "Noto Serif:bold", "Noto Serif-12", "Noto Serif,DejaVu Sans", "serif" }
    for _, name in ipairs(names) do
      assert.is_true(look_alike(sample(name), sample(nil)), name)
      h.reported(f.screen, "'" .. name .. "'", "none is installed")
    end
  end)

  it("is open to a sandboxed mod by its name, but not by its path", function()
    local script =
      'local ui = require("lunette") ui.overlay { view = function() return ui.text { "a", font = %q } end }'
    assert(f.screen:load_mod(f.folder:write("named.lua", script:format("DejaVu Serif"))))
    f.screen:step()
    assert.same({}, f.screen:errors())
    assert(f.screen:load_mod(f.folder:write("path.lua", script:format(t.installed("DejaVuSerif.ttf")))))
    f.screen:step()
    h.reported(f.screen, "outside the mod's folder")
  end)
end)
