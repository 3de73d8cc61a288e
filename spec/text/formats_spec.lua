local ui = require("lunette")
local h = require("spec.support.helpers")

local MOMENT = 1930831509 -- 2031-03-09 14:05:09 in UTC

describe("a message", function()
  local f = h.fixture { quiet = true }

  local function catalog(texts)
    local rows = { "key\ten" }
    for _, text in ipairs(texts) do
      rows[#rows + 1] = text .. "\t" .. text
    end
    f.folder:write("locale/text.tsv", table.concat(rows, "\n"))
  end
  -- Versions of ICU differ in their kinds of space.
  local function say(key, values) return (ui.tr(key, values):get():gsub("\u{202F}", " ")) end

  -- Each case is a format, a language, a value and its text.
  local function says(cases)
    local texts = {}
    for i, case in ipairs(cases) do
      texts[i] = ("{{v, %s}}"):format(case[1])
    end
    catalog(texts)
    for i, case in ipairs(cases) do
      ui.set_language(case[2])
      assert.equal(case[4], say(texts[i], { v = case[3] }), texts[i])
    end
  end

  -- Each case is a format, a value and the cause.
  local function refuses(cases)
    local texts = {}
    for i, case in ipairs(cases) do
      texts[i] = ("{{v, %s}}"):format(case[1])
    end
    catalog(texts)
    for i, case in ipairs(cases) do
      h.contains(select(2, pcall(say, texts[i], { v = case[2] })), "the message '{{v, ", case[3])
    end
  end

  it("writes a date and a time as the language does", function()
    local day = { year = 2031, month = 3, day = 9, hour = 14, min = 5, sec = 9 }
    says {
      { "datetime", "en", day, "3/9/2031" },
      { "datetime", "en-GB", day, "09/03/2031" },
      { "datetime", "de", day, "9.3.2031" },
      { "datetime(dateStyle: long)", "de", day, "9. März 2031" },
      { "datetime(dateStyle: long)", "ja", day, "2031年3月9日" },
      { "datetime(dateStyle: long)", "th", day, "9 มีนาคม 2574" },
      { "datetime(dateStyle: full)", "en", { year = 1203, month = 5, day = 1 }, "Thursday, May 1, 1203" },
      { "datetime(timeStyle: short)", "en", day, "2:05 PM" },
      { "datetime(timeStyle: short)", "de", { hour = 7, min = 30 }, "07:30" },
      { "datetime(timeStyle: short; hour12: false)", "en", day, "14:05" },
      { "datetime(weekday: short; month: short; day: numeric)", "en", day, "Sun, Mar 9" },
      { "datetime(weekday: short; month: short; day: numeric)", "de", day, "So., 9. März" },
      { "datetime(month: 'long', year: '2-digit')", "fr", day, "mars 31" },
      { "datetime(hour: 2-digit; minute: 2-digit; hour12: true)", "en-GB", day, "02:05 pm" },
      { "datetime(dateStyle: medium; timeStyle: medium; timeZone: UTC)", "de", MOMENT, "09.03.2031, 14:05:09" },
      { "datetime(minute: 2-digit; second: 2-digit; timeZone: UTC)", "en", 95.5, "01:35" },
      { "datetime", "de", "as it is", "as it is" },
    }
  end)

  it("writes a date in the calendar that the language's tag asks for, if it has that", function()
    local day = { year = 2031, month = 3, day = 9 }
    says { { "datetime(dateStyle: long)", "th-u-ca-gregory", day, "9 มีนาคม ค.ศ. 2031" } }
    ui.set_language("en-u-ca-martian")
    refuses { { "datetime(dateStyle: long)", day, "no data for the calendar 'martian'" } }
  end)

  it("shows seconds in the system's time zone", function()
    catalog { "{{v, datetime(timeStyle: short)}}" }
    local script = 'error(require("lunette").tr("{{v, datetime(timeStyle: short)}}", { v = %d }):get())'
    f.folder:write("init.lua", script:format(MOMENT))
    h.contains(f.folder:lunette("check .", { TZ = "IST-5:30" }), "7:35")
  end)

  it("writes a distance in time", function()
    says {
      { "relativetime", "en", -3, "3 days ago" },
      { "relativetime(hours)", "ru", 2, "через 2 часа" },
      { "relativetime(day; numeric: auto)", "de", -1, "gestern" },
      { "relativetime(range: minute; style: short)", "en", 1500, "in 1,500 min." },
    }
  end)

  it("joins a list with the language's words", function()
    says {
      { "list", "en", { "Ida", "Bo", 3 }, "Ida, Bo, and 3" },
      { "list", "de", { " Ida ", "", "{{v}}", ui.state("Mira Großmann") }, " Ida , {{v}} und Mira Großmann" },
      { "list", "es", { "Ana", "Inés" }, "Ana e Inés" },
      { "list", "zh", { "弓", "剑", "盾牌和头盔" }, "弓、剑和盾牌和头盔" },
      { "list(type: disjunction)", "fr", { "a", "b" }, "a ou b" },
      { "list(type: unit; style: narrow)", "en", { "3h", "5m" }, "3h 5m" },
      { "list", "en", { "Ida" }, "Ida" },
      { "list", "en", {}, "" },
      { "list", "en", { "\u{202E}a", "b" }, "\u{2068}\u{2068}\u{202E}a\u{2069} and \u{2068}b\u{2069}\u{2069}" },
    }
  end)

  it("follows its list, its clock and the language, also as markup", function()
    local key = "<b>{{party, list}}</b>: {{clock, datetime(timeStyle: short; hour12: false)}}"
    catalog { key, "Bo" }
    local values = { party = ui.observable { "Ida" }, clock = ui.observable { hour = 10 } }
    local text = f.screen:mount(ui.markup(ui.tr(key, values)))
    table.insert(values.party, ui.tr("Bo"))
    values.clock.min = 15
    f.screen:step()
    assert.equal("Ida and Bo: 10:15", text.text)
    f.screen:set_language("fi")
    f.screen:step()
    assert.equal("Ida ja Bo: 10.15", text.text)
  end)

  it("names what is wrong with a format or its value", function()
    local long = {}
    for i = 1, 1001 do
      long[i] = i
    end
    refuses {
      { "datetime(dateStile: long)", 0, "did you mean 'dateStyle'" },
      { "datetime(timeStyle: full)", 0, "timeStyle must be medium or short" },
      { "datetime(weekday: numeric)", 0, "weekday must be short, long or narrow" },
      { "datetime(dateStyle: long; hour: numeric)", 0, "cannot be mixed" },
      { "datetime(hour12: true)", 0, "hour12 needs" },
      { "datetime(timeZone: Europe/Oslo)", 0, "timeZone must be UTC" },
      { "datetime", MOMENT * 1000, "a time is in seconds" },
      { "datetime", 0 / 0, "a time is in seconds" },
      { "datetime", { year = 2031, month = 2, day = 30 }, "no such time as 2031-02-30" },
      { "datetime", { month = "May" }, "month: expected a number" },
      { "datetime", { minute = 3 }, "has none of year" },
      { "relativetime(moon)", 1, "the unit must be year" },
      { "relativetime", math.huge, "too far away" },
      { "list(type: and)", {}, "type must be conjunction, disjunction or unit" },
      { "list", { "a", {} }, "item 2 of the value 'v' must be a string" },
      { "list", long, "more than 1000 items" },
    }
  end)

  it("holds a limited number of dates", function()
    f.folder:write("locale/en.json", ('{ "a": "%s" }'):format(("{{v, datetime}}"):rep(101)))
    h.contains(select(2, pcall(say, "a", { v = 0 })), "more than 100 dates and lists")
  end)

  describe("in the pseudo-language", function()
    it("is longer, accented and in brackets, but for its values and its markup", function()
      local texts = '{ "a": "Settings", "n_one": "<b>$t(a)</b> &amp; {{name}}", "ru": "Настройки игры" }'
      f.folder:write("locale/en.json", texts)
      local label = f.screen:mount(ui.text(ui.tr("a")))
      f.screen:set_language("pseudo")
      f.screen:step()
      assert.same({ "en-XA", "[Šéţţíííñĝš~]" }, { ui.language(), label.text })
      local rich = f.screen:mount(ui.markup(ui.tr("n", { count = 1, name = "Ida" })))
      assert.same({ "[Šéţţíííñĝš & Ida~~]", "[Настройки ~~~~игры~]", "lost" }, { rich.text, say("ru"), say("lost") })
      f.screen:set_language("en")
      f.screen:step()
      assert.same({ "Settings", "Settings & Ida" }, { label.text, rich.text })
    end)
  end)
end)
