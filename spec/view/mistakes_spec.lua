local ui = require("lunette")
local h = require("spec.support.helpers")

describe("the message for", function()
  local f = h.fixture()

  local function failure(action, ...)
    local ok, message = pcall(action, ...)
    assert.is_false(ok)
    return message
  end

  describe("an unknown name", function()
    local function of_property(name) return failure(ui.view, { [name] = 1 }) end

    it("suggests only what is near", function()
      h.contains(of_property("opactiy"), "did you mean 'opacity'?")
      assert.matches("unknown property 'sparkle'$", of_property("sparkle"))
    end)

    it("knows the names of CSS and of other engines, however they are spelt", function()
      for _, name in ipairs { "z_index", "z-index", "zIndex", "ZIndex" } do
        h.contains(of_property(name), "did you mean 'z'?")
      end
      h.contains(of_property("BackgroundColor3"), "did you mean 'background'?")
      h.contains(failure(ui.slider, { onValueChanged = print }), "did you mean 'on_change'?")
      h.contains(failure(function() ui.view {}:animate { to = { alpha = 0 } } end), "did you mean 'opacity'?")
      h.contains(failure(ui.create, "div", {}), "did you mean 'view'?")
    end)

    it("says what to do where no one name means the same", function()
      h.contains(of_property("enabled"), "use `disabled`, which is its opposite")
      h.contains(of_property("padding-left"), "padding = { top, right, bottom, left }")
    end)

    it("knows SVG's names for how a shape is painted", function()
      h.contains(failure(ui.path, { stroke = "#fff" }), "a path or a line is stroked with `color`")
      h.contains(failure(ui.path, { ["stroke-width"] = 2 }), "did you mean 'thickness'?")
      for _, fill in ipairs { "#fff", "$accent", { "#fff", "#000" } } do
        h.contains(failure(ui.path, { fill = fill }), "a colour goes in `background`")
      end
      assert.matches("did you mean 'radial'%?$", failure(ui.image, { fill = "radail" }))
    end)

    it("knows other names for easings", function()
      local function of_easing(name) return failure(ui.view, { transition = { easing = name } }) end
      h.contains(of_easing("out_back"), "did you mean 'back'?")
      h.contains(of_easing("easeInOutQuad"), "did you mean 'ease_in_out'?")
      h.contains(of_easing("OutElastic"), "`spring = true`")
      h.contains(of_easing("lniear"), "did you mean 'linear'?")
    end)

    it("never offers a name that is itself unknown", function()
      local properties, types = h.read("core/style/foreign_names.c"):match("PROPERTIES%[%](.-)TYPES%[%](.-)NULL")
      local count = 0
      for theirs, ours in properties:gmatch('{"([^"]+)",%s+"([%w_]+)"}') do
        assert.is_nil(tostring(select(2, pcall(ui.view, { [ours] = 1 }))):find("unknown property"), ours)
        for name in theirs:gmatch("%S+") do
          h.contains(of_property(name), "did you mean '" .. ours .. "'?")
          count = count + 1
        end
      end
      for ours in types:gmatch(',%s+"([%w_]+)"}') do
        assert.is_function(ui[ours], ours)
      end
      assert.is_true(count > 100)
    end)
  end)

  describe("JSON", function()
    local cases = {
      { '{ “type”: "view" }', "curly quote" },
      { '{ "type": “view” }', "curly quote" },
      { '{ "type":\u{A0}"view" }', "no-break space" },
      { '{ "type": "view"， "gap": 1 }', "full-width" },
      { '{ "type": "view"\n  "gap": 1 }', "a comma is missing" },
      { '{ "type": "view", "children": [ {} {} ] }', "a comma is missing" },
      { '{ "type": "view", "padding": [ 1 2 ] }', "a comma is missing" },
      { '{\n  -- mine\n  "type": "view" }', "a Lua comment" },
      { '{ "type": "view" -- mine\n}', "a Lua comment" },
      { '{ "type": "view" } // mine', "JSON has no comments" },
      { "{ 'type': 'view' }", "only double quotes" },
      { '{ type: "view" }', "a key needs double quotes" },
      { '{ "type" = "view" }', "a colon after a key" },
    }

    it("names the mistake", function()
      for i, case in ipairs(cases) do
        h.contains(failure(ui.load_view, f.folder:write(i .. ".json", case[1])), i .. ".json:", case[2])
      end
    end)

    it("blames no comma for a bracket that is missing", function()
      assert.is_nil(failure(ui.load_view, f.folder:write("a.json", '{ "type": "view"')):find("comma"))
      assert.is_nil(failure(ui.load_view, f.folder:write("b.json", '{ "padding": [ 1, 2 }')):find("comma"))
    end)

    it("is not needed for a `_comment`, in a view file or a theme", function()
      local theme = '{ "styles": { "_comment": "a", "wide": { "_comment": "b", "width": 70 } } }'
      ui.theme(f.folder:write("theme.json", theme))
      local view = ui.load_view(f.folder:write("view.json", [[{ "_comment": ["Two", "lines"], "type": "view",
        "style": "wide", "shadow": { "_comment": "Soft", "blur": 4 },
        "children": [{ "_comment": "The name", "type": "text", "text": "Ida" }] }]]))
      assert.same({ "Ida", 70 }, { h.texts(view), (select(3, f.screen:mount(view):rect())) })
      local wrong = '{ "_comment": ["a"], "type": "view", "children": [\n{ "type": "view",\n"gap": "x" }] }'
      h.contains(failure(ui.load_view, f.folder:write("wrong.json", wrong)), "wrong.json:3:")
    end)
  end)

  describe("a mistake that one of Lunette's scripts meets", function()
    for name, call in pairs {
      ["a drag of something that is no view"] = "ui.draggable(5, {})",
      ["a drop zone that is no view"] = "ui.drop_zone({}, { on_drop = print })",
      ["a dialog whose view is none"] = "ui.dialog { view = function() return true end }",
      ["a page that is no view"] = "ui.tabs { { text = 'One', view = function() return ui.row { true } end } }",
    } do
      it("has the mod's line for " .. name, function()
        local _, message = f.screen:load_mod(f.folder:write("wrong.lua", 'local ui = require("lunette")\n' .. call))
        local reported = (message or "") .. table.concat(f.screen:errors(), "\n")
        h.contains(reported, "wrong.lua:2:")
        assert.is_nil(reported:find("lunette/[%w_/]+%.lua"), reported)
      end)
    end
  end)

  describe("a script that does not compile", function()
    local function of_script(text)
      local mod, message = f.screen:load_mod(f.folder:write("broken.lua", text))
      assert.is_nil(mod)
      f.screen:errors()
      return message
    end

    it("names a character that only looks right", function()
      h.contains(of_script('-- “fine”\nlocal a = "“fine”"\nlocal b = “Ida”'), "broken.lua:3:", "curly quote")
      h.contains(of_script("local a\u{A0}= 1"), "no-break space")
      h.contains(of_script("local a = 3 – 1"), "a hyphen is needed")
      h.contains(of_script("local größe = 1"), "only ASCII letters")
    end)

    it("asks about a comma, unless a brace is what is missing", function()
      h.contains(of_script("return {\n  width = 1\n  height = 2\n}"), "broken.lua:3:", "is a comma missing")
      assert.is_nil(of_script("local a = { 1\nlocal b"):find("comma"))
    end)
  end)
end)
