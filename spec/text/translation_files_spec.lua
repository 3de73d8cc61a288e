local ui = require("lunette")
local h = require("spec.support.helpers")
local testing = require("lunette.testing")

local SAMPLES = "../shared/samples/locale"

local function utf16(text, order)
  local units = { (order .. "I2"):pack(0xFEFF) }
  for _, code in utf8.codes(text) do
    local beyond = code - 0x10000
    units[#units + 1] = beyond < 0 and (order .. "I2"):pack(code)
      or (order .. "I2I2"):pack(0xD800 + (beyond >> 10), 0xDC00 + (beyond & 0x3FF))
  end
  return table.concat(units)
end

local function replacing(pattern, with)
  return function(text) return (text:gsub(pattern, with)) end
end

local SAVED = {
  ["a byte-order mark"] = function(text) return "\u{FEFF}" .. text end,
  ["CRLF"] = replacing("\n", "\r\n"),
  ["CR"] = replacing("\n", "\r"),
  ["no final newline"] = function(text) return text:sub(1, -2) end,
  ["UTF-16"] = function(text) return utf16(text:gsub("\n", "\r\n"), "<") end,
  ["big-endian UTF-16"] = function(text) return utf16(text, ">") end,
}

describe("translators' files", function()
  local f = h.fixture { quiet = true }

  local function write(files)
    for name, text in pairs(files) do
      f.folder:write("locale/" .. name, text)
    end
  end
  local function say(key, values) return ui.tr(key, values):get() end
  local function counted(key, counts)
    local said = {}
    for i, count in ipairs(counts) do
      said[i] = say(key, { count = count })
    end
    return table.concat(said, " ")
  end

  -- What the keys say in German with this one file, and all that was logged.
  local function read(name, text, keys)
    write { [name] = text }
    local screen = testing.screen { folder = f.folder.path, quiet = true }
    screen:set_language("de")
    local said = {}
    for i, key in ipairs(keys or { "a" }) do
      said[i] = say(key)
    end
    local complaints = table.concat(screen:errors(), "\n") .. table.concat(screen:log(), "\n")
    screen:close()
    return said, complaints
  end
  local function complaint(name, text) return (select(2, read(name, text))) end

  describe("of gettext", function()
    local RUSSIAN = [[
#, fuzzy
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n"
"%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: init.lua:3
msgid "A coin"
msgid_plural "{{count}} coins"
msgstr[0] "{{count}} монета"
msgstr[1] "{{count}} монеты"
msgstr[2] "{{count}} монет"

msgid "Open"
msgstr "Открыть"

msgctxt "door"
msgid "Open"
msgstr "Открыта"

#, lua-format, fuzzy
#| msgid "Shut"
msgid "Close {{what}}"
msgstr "Закрыть"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Старый"

msgid ""
"Note: two "
"lines"
msgstr "\"Две\"\n\tстроки \\ \303\251\x21"

msgid "A day"
msgid_plural "Days"
msgstr[0] "день"
msgstr[1] ""
]]

    it("give plural forms by their own rule, contexts, and strings of several lines", function()
      write { ["ru.po"] = RUSSIAN }
      ui.set_language("ru")
      assert.equal("1 монета 2 монеты 5 монет 11 монет", counted("A coin", { 1, 2, 5, 11 }))
      assert.equal("21 монета 112 монет 1.5 монеты -1 монета", counted("A coin", { 21, 112, 1.5, -1 }))
      assert.same({ "Открыть", "Открыта" }, { say("Open"), say("Open", { context = "door" }) })
      assert.equal('"Две"\n\tстроки \\ é!', say("Note: two lines"))
    end)

    it("show the msgid, with its values, where there is no translation", function()
      write { ["ru/LC_MESSAGES/game.po"] = RUSSIAN, ["game.pot"] = 'msgid "New {{n}}"\nmsgstr ""' }
      assert.equal("A coin 0 coins 2 coins", counted("A coin", { 1, 0, 2 }))
      ui.set_language("ru")
      assert.same({ "Close it", "New 3" }, { say("Close {{what}}", { what = "it" }), say("New {{n}}", { n = 3 }) })
      assert.equal("день Days", counted("A day", { 1, 2 }))
      assert.same({}, f.screen:log())
      assert.equal("Old", say("Old"))
      h.contains(f.screen:log()[1], "no translation has the key 'Old'")
    end)

    it("work out a rule as C does", function()
      local rules = {
        ["n==1 ? 0 : n==2 ? 1 : 2"] = "2 0 1 2 2",
        ["!n + !!(n > 2) * 2"] = "1 0 0 2 2",
        ["5 - n - 1"] = "4 3 2 1 0",
        ["n / 2 + 4 % n"] = "0 0 1 2 2",
        ["n < 1 || n > 1 && n != 3"] = "1 0 1 0 1",
      }
      local tags = { "da", "de", "es", "fi", "fr" }
      local forms = ("01234"):gsub(".", 'msgstr[%0] "%0"\n')
      local expected = {}
      for rule, numbers in pairs(rules) do
        local tag = table.remove(tags)
        local header = ('msgid ""\nmsgstr "Plural-Forms: nplurals=5; plural = %s\\n"\n'):format(rule)
        write { [tag .. ".po"] = header .. 'msgid "a"\nmsgid_plural "b"\n' .. forms }
        expected[tag] = numbers
      end
      for tag, numbers in pairs(expected) do
        ui.set_language(tag)
        assert.equal(numbers, counted("a", { 0, 1, 2, 3, 4 }))
      end
    end)

    it("give the same however they were saved", function()
      for way, save in pairs(SAVED) do
        local said = { read("de.po", save('# Zoé\nmsgid "a"\nmsgstr ""\n"Größe "\n"🙂"\n')) }
        assert.same({ { "Größe 🙂" }, "" }, said, way)
      end
    end)

    it("are refused with the line and the cause", function()
      local function header(rule) return ('\nmsgid ""\nmsgstr "Plural-Forms: plural=%s;"'):format(rule) end
      for text, cause in pairs {
        ['msgid "a"\nmsgstr "Gr\xf6\xdfe"'] = "not UTF-8",
        ['msgid "a"\nmsgstr "b\n'] = "no closing quote",
        ['msgid "a"\nmsgstr “b”'] = "straight quotes",
        ['msgid "a"\nmsgstr "say "hi""'] = "expected msgid near 'hi",
        ['msgid "a"\nmsgid "b"'] = "expected msgstr",
        ['msgid "a"\nmsgstr "C:\\Games"'] = "backslash",
        ['msgid "a"\nmsgstr[0] "b"'] = "needs a msgid_plural",
        ['msgid "a" msgid_plural "b"\nmsgstr[2] "c"'] = "needs a Plural-Forms line",
        ['msgid "a" msgid_plural "b"\nmsgstr[6] "c"'] = "from 0 to 5",
        [header("n ? 1")] = "Plural-Forms: expected ':'",
        [header(("("):rep(99))] = "more than 32 deep",
        [header(("n+"):rep(999))] = "more than 256 terms",
      } do
        h.contains(complaint("de.po", text), "locale/de.po:2: ", cause)
      end
      h.contains(complaint("de.po", ""), "locale/de.po:1: the file has no entries")
    end)
  end)

  describe("from a spreadsheet", function()
    local SHEET = 'key¦en¦de\na¦Size¦Größe\nb¦x¦"Ja, ""gut""; so\nnicht"\nc¦Only¦\n'
    local KEYS, GERMAN = { "a", "b", "c" }, { "Größe", 'Ja, "gut"; so\nnicht', "Only" }

    it("give the same however they were saved or typed", function()
      local ways = {
        ["semicolons"] = replacing("¦", ";"),
        ["tabs"] = replacing("¦", "\t"),
        ["spaces after the commas"] = replacing("¦", ", "),
        ["Excel's hint"] = function(text) return "sep=;\n" .. text:gsub("¦", ";") end,
        ["titles and empty rows"] = function(text) return "All texts¦¦\n\n¦¦\n# by Zoé, May\n" .. text .. "¦¦\n\n" end,
        ["empty columns"] = replacing("e\n", "e" .. ("¦"):rep(2000) .. "\n"),
        ["a first column that is empty"] = replacing("%f[^\n\0](%a+¦)", "¦%1"),
        ["no head above the keys"] = replacing("key", ""),
        ["short rows"] = replacing("Only¦", "Only"),
        ["spaces around keys and heads"] = replacing("de\na¦", "DE \n a\u{A0}¦"),
        ["names beside the tags"] = replacing("en¦de", "English (en)¦German(de)"),
        ["columns for translators"] = function(text)
          return text:gsub("key¦", "Key¦Id¦Max length¦Comment¦"):gsub("\n(%a)¦", "\n%1¦7¦20¦no¦")
        end,
      }
      for way, save in pairs(SAVED) do
        ways[way] = save
      end
      for way, change in pairs(ways) do
        local text = SAVED[way] and change((SHEET:gsub("¦", ","))) or change(SHEET):gsub("¦", ",")
        assert.same({ GERMAN, "" }, { read("text.csv", text, KEYS) }, way)
      end
      assert.same({ { "Ja" }, "" }, { read("text.csv", "id,Remarks,de,en,Key\n1,x,Ja,Yes,a") })
      assert.same({ '"Halt!" rief er' }, (read("text.csv", 'key\tde\na\t"Halt!" rief er')))
    end)

    it("have plural forms and regions, and may be several", function()
      write { ["a.csv"] = "key,en,pt_BR\nn_one,a cat,um gato\nn_other,cats,gatos", ["more/b.tsv"] = "\tpt\nb\tolá" }
      assert.equal("a cat cats", counted("n", { 1, 2 }))
      ui.set_language("pt-BR")
      assert.same({ "um gato gatos", "olá" }, { counted("n", { 1, 2 }), say("b") })
    end)

    it("say what they pass over, and read the rest", function()
      local said, log = read("t.csv", "key,de,French\na,Ja\nb,Gut,x, danke\n,Nein\n", { "a", "b" })
      assert.same({ "Ja", "b" }, said)
      h.contains(log, "t.csv:1: the column 'French' is not read", "t.csv:3: the row of 'b'", "t.csv:4: the row is not")
    end)

    it("are refused with the line and the cause", function()
      for text, cause in pairs {
        ["key,English,German\nno,No,Nein"] = ":1: the first row must name the languages",
        [""] = ":1: the first row must name the languages",
        ["key,de,DE"] = ":1: two columns are for the language 'de'",
        ['key,de\na,"Ja\nb,"Nein"'] = ":2: a cell starts with a quote",
        ["key,de\na,Gr\xf6\xdfe"] = ":2: the file is not UTF-8",
        ["key,de\na" .. (",x"):rep(256)] = ":2: the row has more than 256 columns",
      } do
        h.contains(complaint("t.csv", text), "locale/t.csv" .. cause)
      end
    end)
  end)

  it("may be i18next's namespaces, which a key names or leaves out", function()
    write {
      ["en/translation.json"] = '{ "title": "Game" }',
      ["en/shop.json"] = '{ "title": "Shop", "buy": { "n_one": "Buy it", "n_other": "$t(title): $t(bag:title)" } }',
      ["en/bag.json"] = '{ "title": "Bag" }',
      ["de/shop.json"] = '{ "title": "Laden" }',
    }
    assert.same({ "Game", "Game", "Shop" }, { say("title"), say("translation:title"), say("shop:title") })
    assert.same({ "Buy it", "Shop: Bag" }, { say("buy.n", { count = 1 }), say("shop:buy.n", { count = 2 }) })
    ui.set_language("de")
    assert.equal("Laden: Bag", say("shop:buy.n", { count = 2 }))
  end)

  it("keep a namespace from a mod of the same name", function()
    write { ["en/shop.json"] = '{ "title": "Mine" }' }
    f.folder:write("shop/init.lua", "")
    f.folder:write("shop/locale/en/menu.json", '{ "title": "Theirs", "more": "More" }')
    assert(f.screen:load_mod(f.folder.path .. "/shop"))
    assert.same({ "Mine", "More", "Theirs" }, { say("shop:title"), say("shop:more"), say("shop:menu:title") })
  end)

  it("add up, with JSON first, and one that is broken is reported once and adds nothing", function()
    write {
      ["de.json"] = '{ "a": "json" }',
      ["de.po"] = 'msgid "a" msgstr "po" msgid "b" msgstr "po"',
      ["all.csv"] = "key,de\na,csv\nb,csv\nc,csv",
      ["bad.csv"] = 'key,de,en\nd,csv,csv\ne,"',
    }
    ui.set_language("de")
    assert.same({ "json", "po", "csv", "d" }, { say("a"), say("b"), say("c"), say("d") })
    h.reported(f.screen, "locale/bad.csv:3")
  end)

  it("are reported if they will never be read", function()
    local present = "de.json de.po de.mo de/logo.png .DS_Store fr.mo fr.yaml german.json de.old.json a.xlsx"
    for name in present:gmatch("%S+") do
      write { [name] = name == "de.json" and '{ "a": "Ja" }' or "" }
    end
    ui.set_language("de")
    assert.equal("Ja", say("a"))
    local log, names = table.concat(f.screen:log(), "\n"), {}
    for name in log:gmatch("locale/(%S+):1: the file is not read") do
      names[#names + 1] = name
    end
    assert.same({ "a.xlsx", "de.old.json", "fr.mo", "fr.yaml", "german.json" }, names)
    h.contains(log, "save the sheet as CSV", "the .po file that it is compiled from", "named by a language's tag")
  end)

  it("are found in a zip, in any letter case, and only up to a limit", function()
    local script = 'local ui = require("lunette") ui.data.mods.m.said = ui.tr("a") .. ui.tr("menu:b")'
    local entries = {
      { "m/init.lua", script },
      { "m/Locale/Text.CSV", "key,en\na,A" },
      { "m/Locale/EN/menu.json", '{ "b": "B" }' },
    }
    assert(f.screen:load_mod(f.folder:write("m.zip", h.zip(entries))))
    assert.equal("AB", ui.data.mods.m.said)
    entries = { { "init.lua", 'require("lunette").tr("a"):get()' } }
    for i = 1, 4097 do
      entries[i + 1] = { ("locale/%d.csv"):format(i), "" }
    end
    f.screen:load_mod(f.folder:write("many.zip", h.zip(entries)))
    h.reported(f.screen, "locale/ holds more than 4096 files")
  end)

  it("include only so many spreadsheets", function()
    for i = 101, 357 do
      write { [i .. ".csv"] = ("key,en\nk%d,yes"):format(i) }
    end
    assert.same({ "yes", "k357" }, { say("k356"), say("k357") })
    h.contains(f.screen:log()[1], "357.csv:1: the file is not read: a mod may have at most 256 spreadsheets")
  end)

  it("are read as Godot's demo has them", function()
    if not h.exists(SAMPLES) then
      return pending("there are no samples in " .. SAMPLES)
    end
    write { ["ja.po"] = h.read(SAMPLES .. "/translation_demo_ja.po"), ["text.csv"] = h.read(SAMPLES .. "/text.csv") }
    ui.set_language("ja")
    assert.same({ "押す!", "押す!", "Use English" }, { say("KEY_PUSH"), say("Push Me!"), say("Use English") })
    assert.equal("{days}日前.", counted("One day ago.", { 3 }))
    assert.same({}, f.screen:log())
  end)
end)
