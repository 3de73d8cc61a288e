local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("a translation", function()
  local f = h.fixture { width = 300, height = 60, quiet = true }
  local _, _, look_alike = t.probes(f)

  local function write(files)
    for tag, json in pairs(files) do
      f.folder:write("locale/" .. tag .. ".json", json)
    end
  end
  local function say(key, values) return ui.tr(key, values):get() end
  local function each(key, counts, values)
    local said = {}
    for i, count in ipairs(counts) do
      values = values or {}
      values.count = count
      said[i] = say(key, values)
    end
    return table.concat(said, " ")
  end

  it("is named by a view file, and follows the language and its values", function()
    write {
      en = '{ "title": "Bag", "hi": "Hi {{name}}", "coins_one": "a coin", "coins_other": "{{count}} coins" }',
      de = '{ "title": "Tasche", "hi": "Hallo {{name}}", "coins_other": "{{count}} Münzen", "is": "ist {{value}}" }',
    }
    f.folder:write(
      "bag.json",
      [[{ "type": "row", "params": { "name": "Ida" }, "children": [
        { "type": "text", "text": { "tr": "title", "format": "{{}}:" } }, { "type": "text", "text": { "tr": "hi" } },
        { "type": "text", "text": { "tr": "coins", "bind": "gold" } },
        { "type": "list", "source": { "bind": "party" }, "template": { "type": "text", "text": { "tr": "hi" } } },
        { "type": "text", "text": { "tr": "is", "source": "name" } } ] }]]
    )
    f.screen:set("gold", 1)
    f.screen:set("party", { { name = "{{gold}}" } })
    local view = ui.load_view("bag.json")
    assert.equal("Bag: Hi Ida a coin Hi {{gold}} is", h.texts(view))
    h.contains(table.concat(f.screen:log()), "bag.json: no translation has the key 'is'")
    f.screen:set("gold", 3)
    f.screen:set("party.1.name", "Bo")
    f.screen:set_language("de")
    assert.equal("Tasche: Hallo Ida 3 Münzen Hallo Bo ist Ida", h.texts(view))
    local row = {
      type = "row",
      params = { name = "Niemand" },
      { type = "text", text = { tr = "hi" } },
      { type = "text", text = { tr = "is", source = "what" } },
      { type = "text", text = { tr = "coins", source = "unset" } },
      { type = "radio_group", options = { { value = 1, text = { tr = "title" } } } },
    }
    local list = ui.list { source = { { what = ui.tr("title") } }, template = row }
    assert.equal("Hallo Niemand ist Tasche  Tasche", h.texts(list, "text"))
    h.raises(function() ui.template("x", { type = "text", text = { tr = "hi", convert = {} } }) end, "not both")
  end)

  it("has nested keys, values, contexts and other messages in it", function()
    write {
      en = [[{ "menu": { "hi": "Hi {{ name }}, {{- hero.class}} of {{gold, number}}", "tips": ["a", "b"] },
        "flat.key": "$t(menu.tips.1)!",
        "friend": "friend", "friend_female": "girlfriend", "friend_female_other": "girlfriends", "loop": "$t(loop)" }]],
    }
    local values = { name = 10 / 2, hero = ui.observable { class = "mage" }, gold = 1234.5 }
    assert.equal("Hi 5, mage of 1,234.5", say("menu.hi", values))
    f.screen:set_language("de")
    assert.equal("Hi 5, mage of 1.234,5", say("menu.hi", values))
    assert.equal("> b!", "> " .. ui.tr("flat.key"))
    assert.same({ "girlfriend", "girlfriends", "friend" }, {
      say("friend", { context = "female" }),
      say("friend", { context = "female", count = 2 }),
      say("friend", { context = "x" }),
    })
    h.contains(say("menu.hi"), "{{ name }}")
    h.raises(function() say("loop") end, "'loop' names itself")
    h.raises(function() say("menu.hi", { name = {} }) end, "'name' must be a string or a number")
    h.raises(function() ui.tr(nil) end, "translation_spec.lua", "takes a key")
  end)

  it("gives a nested message values of its own, which stay literal", function()
    write {
      en = [[{ "cat_one": "{{count}} cat", "cat_other": "{{count, number}} cats",
        "of": "{{who}}'s", "of_old": "old {{who}}'s",
        "pets": "$t(cat, {\"count\": {{few}} }), $t(cat, {\"count\": {{many}}}), $t(cat, {\"count\": 2})",
        "own": "$t(of, {\"who\": \"{{name}}\", \"context\": \"old\"})" }]],
    }
    assert.equal("1 cat, 1,200 cats, 2 cats", say("pets", { few = 1, many = 1200, count = 7 }))
    assert.equal("old {{name}}\", $t(of)'s", say("own", { name = '{{name}}", $t(of)' }))
  end)

  it("keeps the commas and apostrophes in a nested message's value", function()
    write { en = [[{ "hi": "Hello {{who}}", "guest": "$t(hi, {\"who\": \"O'Brien, John\", \"count\": 1})" }]] }
    assert.equal("Hello O'Brien, John", say("guest"))
  end)

  it("writes decimals and money as the language does", function()
    write {
      en = [[{ "n": "{{v, number(minimumFractionDigits: 2)}} {{v, number(maximumFractionDigits: 0)}} {{v, number}}",
        "cost": "{{v, currency(EUR)}} {{v, currency(currency: JPY)}}" }]],
    }
    assert.same({ "2.50 3 2.5", "€2.50 ¥3" }, { say("n", { v = 2.5 }), say("cost", { v = 2.5 }) })
    f.screen:set_language("de")
    assert.same({ "2,50 3 2,5", "2,50\u{A0}€ 3\u{A0}¥" }, { say("n", { v = 2.5 }), say("cost", { v = 2.5 }) })
  end)

  it("groups digits only from the length at which the language does", function()
    write {
      en = [[{ "n": "{{v, number}}", "exact": "{{v, number(minimumFractionDigits: 1)}}",
        "cost": "{{v, currency(EUR)}}" }]],
    }
    for tag, expected in pairs {
      pl = "1234 12_345 -9999 1234,0 1234,00_€",
      es = "1234 12.345 -9999 1234,0 1234,00_€",
      ["pt-PT"] = "1234 12_345 -9999 1234,0 1234,00_€",
      ["pt-BR"] = "1.234 12.345 -9.999 1.234,0 €_1.234,00",
      de = "1.234 12.345 -9.999 1.234,0 1.234,00_€",
      en = "1,234 12,345 -9,999 1,234.0 €1,234.00",
    } do
      f.screen:set_language(tag)
      local said = {
        say("n", { v = 1234 }),
        say("n", { v = 12345 }),
        say("n", { v = -9999 }),
        say("exact", { v = 1234 }),
        say("cost", { v = 1234 }),
      }
      assert.equal(expected, (table.concat(said, " "):gsub("\u{A0}", "_")), tag)
    end
  end)

  it("follows every option of a number's format", function()
    write {
      en = [[{ "year": "{{v, number(useGrouping: false)}} {{v, number}}",
        "cost": "{{v, currency(eur; maximumFractionDigits: 0)}}",
        "n": "{{count, number}}", "nested": "$t(n, {\"count\": 1200})" }]],
    }
    assert.equal("2024 2,024", say("year", { v = 2024 }))
    assert.equal("€3", say("cost", { v = 2.5 }))
    assert.equal("1,200", say("nested"))
  end)

  it("refuses a number's format that it cannot follow, at the line that made the message", function()
    local causes = {
      ["number(maximumFractionDigit: 1)"] = "did you mean 'maximumFractionDigits'",
      ["number(notation: compact)"] = "unknown option 'notation'",
      ["number(maximumFractionDigits: 21)"] = "from 0 to 20",
      ["number(minimumFractionDigits: -1)"] = "from 0 to 20",
      ["number(minimumFractionDigits: 3; maximumFractionDigits: 2)"] = "is more than",
      ["number(useGrouping: never)"] = "true or false",
      ["number(currency: EUR)"] = "currency(EUR)",
      ["number(maximumFractionDigits: 1"] = "brackets",
      ["currency"] = "currency(EUR)",
      ["currency(euros)"] = "a code such as EUR",
    }
    local entries = {}
    for format in pairs(causes) do
      entries[#entries + 1] = ('"%s": "{{v, %s}}"'):format(format:gsub("%W", ""), format)
    end
    write { en = "{" .. table.concat(entries, ",") .. "}" }
    for format, cause in pairs(causes) do
      local key = format:gsub("%W", "")
      h.raises(function() say(key, { v = 1 }) end, "translation_spec.lua:", key, cause)
      h.raises(function() ui.markup("{{v, " .. format .. "}}", { v = 1 }) end, "translation_spec.lua:", cause)
    end
  end)

  it("takes a number as a context, and false as an option or a value", function()
    write {
      en = [[{ "rank": "none", "rank_2": "captain", "p_other": "N", "p_ordinal_other": "th",
        "nested": "$t(p, {\"count\": 5, \"ordinal\": false}) $t(p, {\"count\": 5, \"ordinal\": true})",
        "flag": "<b>{{on}}</b>" }]],
    }
    assert.equal("captain", say("rank", { context = 2 }))
    assert.equal("N th", say("nested"))
    assert.equal("false", f.screen:mount(ui.markup(ui.tr("flag", { on = false }))).text)
  end)

  it("can be sorted and searched as a string is", function()
    write { en = '{ "a": "Axe", "b": "Bow" }', de = '{ "a": "Beil", "b": "Armbrust" }' }
    local a, b = ui.tr("a"), ui.tr("b")
    local order = ui.computed(function() return ui.compare(a, b) end)
    assert.same({ -1, "axe", "AXE", 3 }, { order:get(), ui.fold(a), ui.upper(a), ui.length(a) })
    f.screen:set_language("de")
    assert.equal(1, order:get())
  end)

  it("labels a model's form, in a sandboxed mod too, and follows the language", function()
    f.folder:write("game/locale/en.json", '{ "hero": "Hero", "about": "You", "hp": "Health", "mage": "Mage" }')
    f.folder:write("game/locale/de.json", '{ "hero": "Held", "about": "Du", "hp": "Leben", "mage": "Magier" }')
    f.folder:write(
      "game/init.lua",
      [[local ui = require("lunette")
      local Hero = ui.model("Hero", {
        ui.field.integer("hp", { label = { tr = "hp" }, default = 3 }),
        ui.field.enum("class", { "mage" }, { labels = { mage = { tr = "mage" } } }),
      }, { label = { tr = "hero" }, summary = { tr = "about" } })
      ui.push(ui.menu { view = function() return ui.view { name = "sheet", ui.form(Hero()) } end })]]
    )
    assert(f.screen:load_mod(f.folder.path .. "/game"))
    h.contains(h.texts(f.screen:find("sheet")), "Hero", "You", "Health", "Mage")
    f.screen:set_language("de")
    h.contains(h.texts(f.screen:find("sheet")), "Held", "Du", "Leben", "Magier")
  end)

  it("has the plural forms of the language that it is in", function()
    write {
      en = [[{ "n_one": "1", "n_other": "N", "n_zero": "none", "only_one": "1", "only_other": "N",
        "p_ordinal_one": "st", "p_ordinal_two": "nd", "p_ordinal_few": "rd", "p_ordinal_other": "th" }]],
      ru = '{ "n_one": "one", "n_few": "few", "n_many": "many", "n_other": "other" }',
      ar = '{ "n_two": "two", "n_few": "few", "n_other": "other" }',
    }
    assert.equal("none 1 N N", each("n", { 0, 1, 2, 1.5 }))
    assert.equal("st nd rd th th st", each("p", { 1, 2, 3, 4, 11, 21 }, { ordinal = true }))
    f.screen:set_language("ru")
    assert.equal("many one few many many one other", each("n", { 0, 1, 3, 5, 11, 21, 1.5 }))
    assert.equal("1 N", each("only", { 1, 21 }))
    f.screen:set_language("ar")
    assert.equal("two few other", each("n", { 2, 3, 11 }))
  end)

  it("falls back from pt-BR to pt, and then to the mod's default", function()
    write {
      ["pt-BR"] = '{ "a": "BR", "b": "" }',
      pt = '{ "a": "pt", "b": "pt" }',
      de = '{ "a": "de", "b": "de", "c": "de" }',
      zh_Hant = '{ "a": "Hant" }',
      ["ko/translation"] = '{ "a": "ko" }',
      ["fr-FR"] = '{ "a": "FR" }',
    }
    ui.default_language("de")
    ui.set_language("pt_br.UTF-8")
    assert.same(
      { "pt-BR", "BR", "pt", "de", "no.such" },
      { ui.language(), say("a"), say("b"), say("c"), say("no.such") }
    )
    for tag, expected in pairs { ["zh-TW"] = "Hant", ko = "ko", fr = "FR", ["pt-PT"] = "pt", sv = "de" } do
      ui.set_language(tag)
      assert.equal(expected, say("a"))
    end
    for _, bad in ipairs { "", "../x", "english", "en-" .. ("x"):rep(50) } do
      h.raises(function() ui.set_language(bad) end, "translation_spec.lua", "language tag")
    end
  end)

  it("is the same however its file was saved, and names the line of a broken one once", function()
    write { en = '\u{FEFF}{\r\n  "a": "caf\\u00e9"\r\n}', de = '{\n  "a": "x",\n}' }
    f.screen:set_language("de")
    assert.same({ "café", "café" }, { say("a"), say("a") })
    h.reported(f.screen, "locale/de.json:3")
  end)

  it("follows the language and its states in place, and typed text stays", function()
    write {
      en = '{ "gold_one": "a coin", "gold_other": "{{count}} coins", "hint": "Name" }',
      de = '{ "gold_one": "eine Münze", "gold_other": "{{count}} Münzen", "hint": "Vorname" }',
    }
    local gold = ui.state(1)
    local labels = {
      ui.text(ui.tr("gold", { count = gold })),
      ui.button {
        text = function() return ui.tr("gold", { count = gold }) end,
      },
    }
    local field = ui.edit { placeholder = ui.tr("hint") }
    f.screen:mount(ui.row { labels, field })
    field:focus()
    f.screen:type("abc")
    field.selection = { 1, 2 }
    assert.equal("a coin", labels[1].text)
    gold:set(3)
    f.screen:set_language("de")
    f.screen:configure { width = 250, density = 2 }
    assert.same({ "3 Münzen", "3 Münzen", "Vorname" }, { labels[1].text, labels[2].text, field.placeholder })
    assert.same({ "abc", { 1, 2 }, field }, { field.text, field.selection, f.screen:focused() })
  end)

  it("can be a field of a list's row, or a part of a template", function()
    write { en = '{ "go": "Go", "rank": "Rank {{rank}}" }', de = '{ "go": "Los", "rank": "Rang {{rank}}" }' }
    local hero = ui.model("Hero", { ui.field.integer("rank") }) { rank = 2 }
    local list = f.screen:mount(ui.list {
      source = ui.observable { { label = ui.tr("rank", hero) } },
      template = { type = "text", { type = "span", text = ui.tr("go") }, { type = "span", name = "label" } },
      binds = { { source = "label", target = "label.text" } },
    })

    hero.rank = 3
    f.screen:set_language("de")
    assert.equal("LosRang 3", list:children()[1].text)
  end)

  it("belongs to its mod, works in the sandbox, and is read again on reload", function()
    f.folder:write("game/locale/en.json", '{ "hi": "<b>Hi</b> {{name}}" }')
    f.folder:write(
      "game/init.lua",
      [[local ui = require("lunette")
      ui.push(ui.menu { name = "m", view = function()
        return ui.text { name = "hi", ui.markup(ui.tr("hi", { name = "Ida" })) }
      end })]]
    )
    local mod = assert(f.screen:load_mod(f.folder.path .. "/game"))
    assert.same({ "Hi Ida", "<b>Hi</b> {{name}}" }, { f.screen:find("hi").text, say("game:hi") })
    f.folder:write("game/locale/en.json", '{ "hi": "Hello {{name}}" }')
    assert(mod:reload())
    assert.equal("Hello Ida", f.screen:find("hi").text)
  end)

  it("shows a player's name literally, in the message's style", function()
    write { en = '{ "won": "<b>{{name}}</b> won {{count}}", "key": "translated" }' }
    for _, name in ipairs {
      "<b>x",
      "[color=red]x",
      "{count}",
      "{{count}}",
      "100% Orc",
      "%1",
      "key",
      "$t(key)",
      "&lt;",
      "</b>",
    } do
      local message = ui.tr("won", { name = name, count = 3 })
      assert.equal("<b>" .. name .. "</b> won 3", message:get())
      assert.is_true(look_alike(ui.markup(message), { ui.span { name, weight = 700 }, " won 3" }), name)
    end
  end)

  it("keeps the spans of its markup until its form changes", function()
    write { en = '{ "n_one": "<i>a</i> coin", "n_other": "<b>{{count, number}}</b> coins" }' }
    local count = ui.state(2)
    local label = f.screen:mount(ui.markup(ui.tr("n", { count = count })))
    local span = label:children()[1]
    count:set(1200)
    f.screen:step()
    assert.same({ "1,200 coins", true }, { label.text, span:alive() })
    count:set(1)
    f.screen:step()
    assert.same({ "a coin", false }, { label.text, span:alive() })
    assert.equal("<b>", f.screen:mount(ui.markup(ui.tr("<b>"))).text)
  end)

  it("takes messages, functions and rows' items as values, and copies a plain table", function()
    write { en = '{ "got": "{{who.name}} got {{what}}", "axe": "an axe" }', de = '{ "axe": "eine Axt" }' }
    local values = { who = function() return { name = "Ida" } end, what = ui.tr("axe") }
    local label = f.screen:mount(ui.text(ui.tr("got", values)))
    values.what = "nothing"
    local rows = ui.observable { { id = 1, who = { name = "Bo" }, what = 3 } }
    local list = ui.list { source = rows, key = "id", template = function(row) return ui.text(ui.tr("got", row)) end }
    f.screen:mount(ui.view { list, ui.text { text = ui.tr("got", values), name = "later" } })
    rows[1].what = 4
    f.screen:set_language("de")
    assert.same({ "Bo got 4", "Ida got nothing" }, { h.texts(list), f.screen:find("later").text })
    assert.equal("Ida got eine Axt", label.text)
  end)

  it("is collected although its values lead back to it", function()
    local watched = setmetatable({}, { __mode = "k" })
    local function make()
      local owner = {}
      owner.message = ui.tr("k", { owner = function() return owner end })
      watched[owner] = true
    end
    make()
    collectgarbage()
    assert.is_nil(next(watched))
  end)

  it("stops a mod whose messages name each other without end", function()
    f.folder:write("game/locale/en.json", '{ "twice": "{{a}}{{a}}" }')
    f.folder:write(
      "game/init.lua",
      [[local ui = require("lunette")
      local inner = ui.state("")
      local message = ui.tr("twice", { a = inner })
      for _ = 1, 40 do message = ui.tr("twice", { a = ui.state(message) }) end
      local top = ui.state("")
      ui.overlay { view = function() return ui.text(ui.tr("twice", { a = top })) end,
        on_update = function() top:set(message) end }]]
    )
    assert(f.screen:load_mod(f.folder.path .. "/game", { time_limit = 0.05 }))
    f.screen:step()
    h.contains(table.concat(f.screen:errors()), "was stopped")
    write { en = '{ "self": "{{a}}" }' }
    local loop = ui.state()
    loop:set(ui.tr("self", { a = loop }))
    h.raises(function() loop:get():get() end, "too deeply")
  end)

  it("keeps its direction whatever is put into it", function()
    write { en = '{ "won": "{{name}} won 3!" }', he = '{ "won": "{{name}} ניצח!" }' }
    local function both(name, expected)
      local message = ui.tr("won", { name = name })
      assert.is_true(look_alike({ text = message, width = 200 }, { expected, width = 200 }), name)
      assert.is_true(look_alike({ ui.markup(message), width = 200 }, { expected, width = 200 }), name)
    end
    both("\u{202E}abc", "cba won 3!")
    both("\u{2069}\u{202E}abc", "cba won 3!")
    both("\u{2067}\u{2067}a", "a won 3!")
    both("a\n\u{202E}bc", "a\ncb won 3!")
    both("אב", "\u{200E}\u{202D}בא won 3!")
    f.screen:set_language("he")
    both("Ida", "\u{200F}Ida ניצח!")
  end)

  it("runs in its language's direction if it has only placeholders", function()
    write { en = '{ "pair": "{{a}} {{b}}" }', he = '{ "pair": "{{a}} {{b}}" }' }
    local message = ui.tr("pair", { a = "אב", b = "גד" })
    assert.is_true(look_alike({ text = message }, "\u{200E}אב\u{200E} גד"))
    f.screen:set_language("he")
    assert.is_true(look_alike({ text = message }, "אב גד"))
    assert.is_true(look_alike({ text = ui.markup(message) }, "אב גד"))
  end)
end)

describe("the functions on strings", function()
  local f = h.fixture()

  local function sorted(tag, words)
    f.screen:set_language(tag)
    table.sort(words, function(a, b) return ui.compare(a, b) < 0 end)
    return table.concat(words, " ")
  end

  it("sort as the language does, and numbers by value", function()
    assert.equal(
      "apple Äxte Bär item2 item10 Zoo",
      sorted("de", { "Zoo", "item10", "Äxte", "item2", "Bär", "apple" })
    )
    assert.equal("apple Zoo Äxte", sorted("sv", { "Zoo", "Äxte", "apple" }))
    assert.same({ 0, 1 }, { ui.compare("é", "e\u{301}"), ui.compare("b", "\0") })
  end)

  it("change case as the language does", function()
    assert.same(
      { "ÉPÉE STRASSE I", "épée οδος" },
      { ui.upper("épée straße i"), ui.lower("ÉPÉE ΟΔΟΣ") }
    )
    f.screen:set_language("tr")
    assert.same({ "İI", "iı" }, { ui.upper("iı"), ui.lower("İI") })
  end)

  it("search without case, and without the accents that the language does not count", function()
    assert.equal(
      "epee strasse lodz ore fi a1 σοφοσ елка かたかな",
      ui.fold("ÉPE\u{301}E Straße Łódź Øre ﬁ Ａ１ ΣΟΦΌΣ Ёлка カタカナ")
    )
    assert.same(
      { "", "a\u{FFFD}", "한글", "سلام" },
      { ui.fold(""), ui.fold("A\xff"), ui.fold("한글"), ui.fold("سَلام") }
    )
    f.screen:set_language("sv")
    assert.equal("älg ide", ui.fold("Älg Idé"))
    f.screen:set_language("tr")
    assert.equal("ırmak iz", ui.fold("IRMAK İZ"))
  end)
end)
