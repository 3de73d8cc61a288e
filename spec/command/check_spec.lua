local h = require("spec.support.helpers")

describe("lunette check", function()
  local f = h.fixture()

  local function check(arguments) return f.folder:lunette("check " .. arguments) end
  local function script(name, text) f.folder:write(name, 'local ui = require("lunette")\n' .. text) end
  -- Each line starts with its place, and holds the words after it.
  local function finds(arguments, expected)
    local output, status = check(arguments)
    local lines = require("pl.stringx").splitlines(output)
    assert.same({ #expected + 1, #expected > 0 and 1 or 0 }, { #lines, status }, output)
    for index, line in ipairs(expected) do
      local place, words = line:match("^(.-:%d+: )(.*)")
      assert.equal(place, lines[index]:sub(1, #place), output)
      h.contains(lines[index], words)
    end
    return output
  end

  it("passes the demos", function()
    local demos = "demos/camp demos/peddler demos/controls demos/drawing"
    local output, status = h.lunette("check --grant theme,preferences " .. demos)
    assert.same({ "No problems", 0 }, { output:match("^(.*) in %d%d menus.\n$"), status }, output)
    assert.same({ "No problems in 1 menu.\n", 0 }, { h.lunette("check demos/languages") })
  end)

  it("finds the same in a zip as in its folder", function()
    script("kit/init.lua", 'local function never() return ui.image("lost.png") end')
    f.folder:write("kit/parts/unused.lua", "\nlocal = 1")
    f.folder:write("kit/spec/own_spec.lua", "local = 1")
    f.folder:write("kit/view.json", '{ "type": "text",\n"text": { "tr": "lost" } }')
    f.folder:write("kit/locale/en.json", '{ "kept": "Kept" }')
    f.folder:zip("kit.zip", f.folder.path .. "/kit", "kit")
    for _, path in ipairs { "kit", "kit.zip" } do
      finds(
        path,
        { path .. "/init.lua:2: lost.png", path .. "/parts/unused.lua:2: expected", path .. "/view.json:2: 'lost'" }
      )
    end
    f.folder:write("torn.zip", "PK")
    finds("torn.zip", { "torn.zip:1: not a zip" })
  end)

  it("lists what is wrong in menus that only a click or a tab leads to, with their real arguments", function()
    script(
      "mods/shop/init.lua",
      [[local item = ui.menu { name = "item", view = function(self)
        return ui.column { ui.button { text = "Back", on_click = function() self:close() end },
          ui.image("icons/" .. self.args.id .. ".png"),
          ui.button { text = ui.tr("buy." .. self.args.id), on_click = function() error("sold out") end } }
      end }
      ui.push { view = function(self) return ui.tabs {
        { text = "A", view = function() return ui.button { on_click = function() self.nothing() end } end },
        { text = "B", view = function()
          return ui.button { on_click = function() ui.push(item, { id = "axe" }) end } end },
      } end }]]
    )
    finds("mods/shop/", {
      "mods/shop/init.lua:4: icons/axe.png",
      "mods/shop/init.lua:5: no translation has the key 'buy.axe'",
      "mods/shop/init.lua:5: sold out",
      "mods/shop/init.lua:8: nothing",
    })
  end)

  it("uses the controls of overlays, and of the menus and overlays that those open", function()
    script(
      "hud.lua",
      [[local bag = ui.menu { name = "bag", view = function(self) return ui.image(self.args.icon) end }
      local function map() return ui.button { text = "Mark", on_click = function() error("no mark") end } end
      local function late() return ui.button { text = "Late", on_click = function() error("too late") end } end
      ui.overlay { view = function() return ui.row {
        ui.button { text = "Bags", on_click = function() error("boom") end },
        ui.button { text = "Bag", on_click = function() ui.push(bag, { icon = "bag.png" }) end },
        ui.button { text = "Map", on_click = function() ui.overlay { view = map } end },
        ui.dropdown { options = { "a" }, on_change = function() error("no choice") end },
      } end }
      ui.overlay { view = late }
      ui.push { items = { "Play" } }]]
    )
    finds("hud.lua", {
      "hud.lua:2: bag.png",
      "hud.lua:3: no mark",
      "hud.lua:4: too late",
      "hud.lua:6: boom",
      "hud.lua:9: no choice",
    })
  end)

  it("ends though an overlay opens another like it for ever", function()
    script(
      "m.lua",
      [[local function open() ui.overlay { view = function() return ui.button { on_click = open } end } end
      open()]]
    )
    finds("m.lua", {})
  end)

  it("finds a bad number format in any language, in a message that nothing shows", function()
    script("init.lua", "")
    f.folder:write(
      "locale/en.json",
      [[{ "gold": "{{n, number(maximumFractionDigits: 1)}} {{day, datetime}}",
      "price": "{{n, currency}}" }]]
    )
    f.folder:write(
      "locale/de.json",
      [[{ "gold": "{{n, number(maxDigits: 1)}} {{day, datetime}}",
      "price": "{{n, currency(EUR)}}" }]]
    )
    finds(".", { "locale/de.json:1: unknown option 'maxDigits'", "locale/en.json:2: currency(EUR)" })
  end)

  it("waits for tooltips", function()
    script(
      "m.lua",
      [[local tip = { view = function() error("no tip") end }
      ui.push { view = function() return ui.tooltip(ui.button "A", tip) end }]]
    )
    finds("m.lua", { "m.lua:2: no tip" })
  end)

  it("opens the others by name", function()
    script(
      "one.lua",
      [[ui.menu { name = "a", view = function(self) return ui.text(self.args.who.name) end }
      ui.menu { name = "b", sample_args = { who = {} }, view = function(self) return ui.text(self.args.who.name) end }
      ui.menu { name = "c", view = function() return ui.text { colour = "#fff" } end }]]
    )
    finds("one.lua", { "one.lua:2: `sample_args`", "one.lua:4: did you mean 'color'" })
  end)

  it("reads the files for what no menu meets", function()
    script(
      "init.lua",
      [==[-- ui.tr("commented")
      local function never() --[[ src = "commented.png" ]]
        return ui.image { src = "gone.png" }, ui.tr "lost", ui.tr("coins"), ui.tr("a" .. "b"), ui.tr("friend")
      end]==]
    )
    f.folder:write("later.lua", "\nlocal = 1")
    f.folder:write("views/row.json", '{\n"type": }')
    f.folder:write(
      "locale/en.json",
      '\u{feff}{\r\n"coins_one": "a",\r\n"coins_other": "b",\r\n"menu": {\r\n"quit": "c" },\r\n"friend_male": "d" }'
    )
    f.folder:write("locale/ja.json", '{ "coins_other": "b", "menu": { "quit": "" }, "friend_male": "d" }')
    f.folder:write("locale/en-GB.json", "{}")
    finds(".", {
      "init.lua:4: gone.png",
      "init.lua:4: no translation has the key 'lost'",
      "later.lua:2: expected",
      "locale/en.json:5: 'menu.quit' is not translated in locale/ja.json",
      "views/row.json:2: unexpected token",
    })
  end)

  it("holds a translation to its original's values and markup", function()
    script("init.lua", "")
    f.folder:write(
      "locale/en.json",
      [[{ "hi": "<b>{{name}}</b>", "at": "<place>Pass</place>", "n_one": "A cat", "n_other": "Cats",
      "raw": "<Enter>" }]]
    )
    f.folder:write(
      "locale/de.json",
      [[{ "hi": "<b>{{nmae}}</b>",
      "at": "<place>Pass",
      "n_other": "{{count, number}} Katzen", "raw": "<Eingabe>" }]]
    )
    finds(".", { "locale/de.json:1: 'hi': the original has no {{nmae}}", "locale/de.json:2: <place> is never closed" })
    script("init.lua", 'ui.push { view = function() return ui.markup(ui.tr("at"), {}, { place = {} }) end }')
    h.contains(check(". --language de"), "init.lua:2: the message 'at' in de: <place> is never closed")
  end)

  it("reads each kind of translators' file, and lists all that is passed over", function()
    script(
      "init.lua",
      [[ui.push { view = function() return ui.text(ui.tr("Open")) end }
      local function never() return ui.tr("shop:buy"), ui.tr("sell"), ui.tr("shop:lost"), ui.tr("other:key") end]]
    )
    f.folder:write("locale/en/shop.json", '{ "buy": "Buy {{n}}",\n"sell": "Sell" }')
    f.folder:write("locale/de/shop.json", '{ "sell": "Verkaufen",\n"buy": "{{m}} kaufen" }')
    f.folder:write("locale/de.po", 'msgid "Open"\nmsgstr "Öffnen"\n\nmsgid "Shut"\nmsgstr ""')
    f.folder:write("locale/text.csv", "key,en,de,French\nyes,Yes,Ja\nno,No,")
    f.folder:write("locale/bad.csv", 'key,en\na,"b')
    f.folder:write("locale/fr.yaml", "")
    finds(".", {
      "init.lua:3: no translation has the key 'shop:lost'",
      "locale/bad.csv:2: a cell starts with a quote",
      "locale/de.po:4: 'Shut' is not translated in de",
      "locale/de/shop.json:2: 'shop:buy': the original has no {{m}}",
      "locale/fr.yaml:1: the file is not read",
      "locale/text.csv:1: the column 'French' is not read",
      "locale/text.csv:3: 'no' is not translated",
    })
  end)

  describe("of text that is cut off", function()
    before_each(function()
      script(
        "init.lua",
        [[local function line(text) return ui.text { text = text, width = 90, max_lines = 1, overflow = "ellipsis" } end
        local function more() return ui.view { width = 90, height = 24, ui.text(ui.tr("two"):get()) } end
        local function word() return ui.text { text = ui.tr("word"), width = 90 } end
        local function edge() return ui.text { text = ui.tr("two"), position = "absolute", left = 1200,
          line_break = "none" } end
        ui.push { view = function() return ui.column { align = "start", width = "100%",
          line(ui.tr("word")), line("A player with a long name"), word(), edge(),
          ui.text { text = ui.tr("story"), width = 90, max_lines = 2, overflow = "ellipsis" },
          ui.text { text = ui.tr("two"), width = 90, height = 24, overflow = "shrink", min_font_size = 4 },
          ui.scroll { height = 24, width = 90, ui.text(ui.tr("two")) },
          ui.button { text = "More", on_click = function() ui.push { view = more } end } } end }]]
      )
      local story = "so it went on and on, and on and on"
      local sheet = 'key,en,de\nword,Settings,Grafikeinstellungen\ntwo,Go on,Mit dem Spiel fort\nstory,"%s","%s"'
      f.folder:write("locale/text.csv", sheet:format(story, story .. " weiter"))
    end)

    it("names each in its language, but none that is meant", function()
      finds(".", {
        "init.lua:2: the text 'Grafikeinstellungen' in de is cut off with an ellipsis",
        "init.lua:3: the text 'Mit dem Spiel fort' in de spills out of its box",
        "init.lua:4: 'Grafikeinstellungen' in de has a word that is wider than its box",
        "init.lua:5: in de is cut off by the view around it, or by the edge of the screen",
      })
    end)

    it("keeps to the language that is asked for, which may be the pseudo-language", function()
      finds(". --language en", {})
      h.contains(check(". --language pseudo"), "init.lua:2: the text '[Šéţţíííñĝš~]' in en-XA is cut off")
    end)

    it("names one that its own box clips, though it is not translated", function()
      local title = 'ui.text { text = "A long title", width = 40, line_break = "none", overflow = "clip" }'
      script("m.lua", ("ui.push { view = function() return ui.row { %s } end }"):format(title))
      finds("m.lua", { "m.lua:2: the text 'A long title' is cut off" })
    end)
  end)

  it("finds a value or a format that a translation leaves out", function()
    script("init.lua", "")
    f.folder:write("locale/en.json", '{ "n_one": "A cat", "n_other": "{{count}} cats", "l": "{{x, list}}" }')
    local cats = 'msgid "n" msgid_plural "n" msgstr[0] "Eine Katze" msgstr[1] "%d Katzen"'
    f.folder:write("locale/de.po", cats .. '\nmsgid "l" msgstr "{{x}}"')
    f.folder:write("locale/fr.json", '{ "n_one": "Un chat", "n_other": "{{count}} chats", "l": "{{x, list}}" }')
    finds(".", {
      "locale/de.po:1: {{count}} is left out; a value is written in double braces",
      "locale/de.po:2: {{x}} lacks the original's format, list",
    })
  end)

  it("gets past a long table, and lists a column's cells and its rows' menu once", function()
    script(
      "init.lua",
      [[local rows = {}
      for i = 1, 5000 do rows[i] = { n = i } end
      local function open() ui.push { view = function() return ui.text "Lot" end } end
      local column = { field = "n", width = 60, format = function(n) return ui.tr("day", { n = n }) end }
      ui.push { view = function() return ui.column {
        ui.table { source = rows, height = 200, width = 300, columns = { column }, on_activate = open },
        ui.button { on_click = function() error("boom") end } } end }]]
    )
    f.folder:write("locale/en.json", '{ "day": "A long day {{n}}" }')
    local output = finds(".", { "init.lua:7: 'A long day 1' in en is cut off", "init.lua:8: boom" })
    h.contains(output, " more from this line)", "2 problems in 2 menus.\n")
  end)

  it("lists a problem once, though both ways find it", function()
    script("m/init.lua", 'ui.push { view = function() return ui.row { ui.image "x.png", ui.text(ui.tr "k") } end }')
    finds("m", { "m/init.lua:2: x.png", "m/init.lua:2: 'k'" })
  end)

  it("reports a mod that does not load, and one that never ends", function()
    script("m/init.lua", "require('other')")
    f.folder:write("m/other.lua", "return {")
    finds("m", { "m/other.lua:1: expected" })
    script("n/init.lua", "ui.push { items = { { on_select = function() while true do end end } } }")
    finds("n", { "n/init.lua:2: was stopped" })
    f.folder:write("o/init.lua", "")
    f.folder:write("o/mod.json", '{ "dependencies": ["absent"] }')
    finds("o", { "o/init.lua:1: absent" })
    assert.same({ 1, 2 }, { select(2, check("missing")), (select(2, check(""))) })
  end)

  it("clicks nothing in a trusted mod", function()
    script("m/init.lua", "ui.push { items = { { on_select = function() io.open('made', 'w'):close() end } } }")
    finds("m --trusted", {})
    script("o.lua", "ui.overlay { view = function() return ui.button { on_click = error } end }")
    finds("o.lua --trusted", {})
    assert.is_false(h.exists(f.folder.path .. "/made"))
  end)
end)
