local playground = require("spec.web.support.playground")
local web = require("spec.web.support.web")

local link = playground.link

-- A button in the middle of the canvas, which counts its clicks in its state and in a save.
local COUNTER = [[
local ui = require("lunette")
local record = { clicks = 0 }
ui.restore("record", record)
print("saved clicks: " .. record.clicks)
ui.push(ui.menu { name = "main", state = { clicks = 0 }, view = function(self)
  return ui.button { text = "Count", width = 200, height = 80, on_click = function()
    self.state.clicks = self.state.clicks + 1
    record.clicks = record.clicks + 1
    assert(ui.save("record", record))
    print("first " .. self.state.clicks)
  end }
end })
]]

describe("the playground", function()
  local f = web.fixture { width = 1100, height = 700 }
  local browser, page

  before_each(function()
    browser = f.browser
    page = playground.page(browser)
  end)

  it("reloads as you type, keeps the state, and runs the last good version under an error at its line", function()
    page:open(link(COUNTER))
    browser:click("#canvas")
    page:shows("#console", "first 1")
    page:replace("first", "second")
    page:shows("#console", "saved clicks: 1")
    browser:click("#canvas")
    page:shows("#console", "second 2")

    page:replace("width", "widht")
    assert.equal(6, page:line_of_problem("unknown property 'widht'; did you mean 'width'?"))
    page:has_status("stale")
    browser:click("#canvas")
    page:shows("#console", "second 3")

    page:replace("widht", "width")
    page:has_status("running")
    assert.is_true(browser:run("return !document.querySelector('.problem')"))

    -- Escape closes the menu, and the next edit opens it again.
    browser:click("#canvas")
    browser:press("escape")
    page:has_status("empty")
    page:replace("second", "third")
    page:has_status("running")
    browser:click("#canvas")
    page:shows("#console", "third 1")
  end)

  it("shows an error of a handler, and one in JSON, at its line in its own file", function()
    local script = COUNTER:gsub('print%("first.-\n', 'require("lib.shop").buy()\n')
    page:open(link(script, { ["lib/shop.lua"] = "return { buy = function()\n\n  error('sold out')\nend }" }))
    browser:click("#canvas")
    browser:find("[data-file='lib/shop.lua'].has-problem")
    browser:click("#console .place")
    assert.equal(3, page:line_of_problem("sold out"))

    browser:click("#add-file")
    browser:type("../mod.json\n")
    page:shows("#file-problem", "inside the mod’s folder")
    browser:press("ctrl+a")
    browser:type("mod.json\n")
    page:replace("{", '{\n"version": 1,,')
    assert.equal(2, page:line_of_problem(""))

    browser:click("#rename-file")
    browser:type("notes.txt\n")
    page:has_status("running")
    browser:click("#rename-file")
    browser:click("#remove-file")
    assert.equal("init.lua\nlib/shop.lua", browser:text("#tabs"))
  end)

  it("keeps a draft and its saves across a reload, apart from those of links", function()
    page:open(link(COUNTER))
    browser:click("#canvas")
    page:shows("#console", "first 1")
    page:reload()
    page:shows("#console", "saved clicks: 1")

    page:replace("Count", "Mine")
    page:shows("#kept", "Saved in this browser")
    page:follow(link(COUNTER .. "ui.save('record', { clicks = 99 })"))
    page:shows("#console", "saved clicks: 0")
    page:follow(link(COUNTER .. "print(ui.save('much', { ('x'):rep(3e5) }))"))
    assert.matches("saved clicks: 0", page:shows("#console", "no more room"))
    page:replace("Count", "Theirs")
    page:shows("#kept", "Saved in this browser")

    browser:click("#open")
    page:restarts_after(function() browser:click("#drafts li:nth-child(2) a") end)
    page:reload()
    assert.matches('"Mine"', page:script())
    page:shows("#console", "saved clicks: 1")
    browser:click("#clear-saves")
    page:shows("#clear-dialog[open]", "Clear the saves?")
    page:restarts_after(function() browser:click("#accept-clear") end)
    page:shows("#console", "saved clicks: 0")

    browser:click("#open")
    browser:click("#drafts li:nth-child(2) button")
    page:restarts_after(function() browser:click("#drafts .danger") end)
    assert.matches("^Untitled[^\n]*\n[^\n]+\nDelete$", browser:text("#drafts"))
    assert.matches("The Sleeping Fox", page:script())
  end)

  it("says so when the browser has no room for a draft, and keeps it once there is", function()
    page:open()
    browser:run([[for (let size = 1 << 22; size >= 1; size >>= 1) {
      try { localStorage.setItem(size, "x".repeat(size)); } catch (full) { /* A smaller one may fit. */ }
    }]])
    page:replace("Sleeping", "Waking")
    page:shows("#notice", "cannot keep this draft")
    browser:run("localStorage.clear()")
    page:replace("Fox", "Owl")
    page:shows("#kept", "Saved in this browser")
    assert.equal("", browser:text("#notice-text"))
  end)

  it("shares a link that opens the same files, and downloads a zip that the command runs", function()
    page:open()
    page:replace("The Sleeping Fox", "Café 狐")
    page:replace("local PRICE", 'print("the shared inn")\nlocal PRICE')
    local script = page:script()
    browser:click("#share")
    local address = browser:wait("return document.querySelector('#link').value || null")
    browser:press("escape")

    browser:devtools("Browser.setDownloadBehavior", { behavior = "allow", downloadPath = f.folder.path })
    browser:click("#download")

    browser:open(address)
    page:shows("#console", "the shared inn")
    assert.equal(script, page:script())
    assert.equal("init.lua\nspec/inn_spec.lua", browser:text("#tabs"))

    local screen = require("lunette.testing").screen { quiet = true }
    assert(screen:load_mod(f.folder.path .. "/the_inn.zip"))
    assert.shows(screen, "Café 狐")
    screen:close()
  end)

  it("says what is wrong with a damaged link", function()
    page:open()
    local cases = {
      { link(COUNTER):sub(1, -20), "The link is damaged" },
      { playground.link_to((" "):rep(1e7)), "larger than 1 MB" },
      { "#code=%%%", "The link is damaged" },
      { playground.link_to("[1]"), "holds no files" },
      { link("", { ["../../x.lua"] = "" }), "inside the mod’s folder" },
      { link("", { ["<img src=x>.lua"] = "" }), "“<img src=x>.lua”" },
      { playground.link_to('{ "id": "../x", "files": { "init.lua": "" } }'), "id may have only" },
      { "#draft=nobody", "not in this browser" },
      { "#open=../../index", "could not be found" },
    }
    for _, case in ipairs(cases) do
      browser:run("location.hash = args[0]", case[1])
      page:shows("#notice", case[2])
      browser:run("document.querySelector('#close-notice').click()")
    end
    assert.matches("The Sleeping Fox", page:script())
  end)

  it("refuses a mangled project with a message, or else keeps its files in their folders", function()
    browser:open("licences.html")
    local outcome = browser:run([[
      const { readProject } = await import("./playground/project.js");
      let seed = 1;
      const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
      const parts = ["a", "A", "init.lua", "/", "/", ".", "..", "\\", " ", "C:", "\0", "__proto__", "constructor"];
      const name = () => Array.from({ length: pick([1, 1, 2, 3, 5]) }, () => pick(parts)).join("");
      const odd = (usual) => (pick([1, 0, 0, 0, 0, 0, 0]) ? pick([null, 7, [], {}, { base64: "*" }, name()]) : usual);
      const files = () => odd({ "init.lua": odd(""), [pick(["b.lua", name()])]: odd({ base64: "AAAA" }) });
      const mod = () => odd({ id: odd("camp"), files: files() });
      const outcome = { accepted: 0, refused: 0, faults: [] };
      for (let round = 0; round < 5000; round++) {
        const data = { ...mod(), before: odd([mod()]), design: odd([640, 400]), title: odd("A title") };
        try {
          const project = readProject(data);
          outcome.accepted++;
          for (const { id = "playground", files } of [project, ...project.before]) {
            const paths = Object.keys(files).map((file) => `/mods/${id}/${file}`);
            outcome.faults.push(...paths.filter((path) => decodeURI(new URL(path, location).pathname) !== path));
          }
        } catch (error) {
          outcome.refused++;
          if (error.name !== "Error") outcome.faults.push(error.message);
        }
      }
      return outcome]])
    assert.same({}, outcome.faults)
    assert.is_true(outcome.accepted > 100 and outcome.refused > 100)
  end)

  it("never takes a link's text for HTML", function()
    local markup = "<img src=x onerror=alert(1)></li><script>alert(1)</script>"
    local spec = ("it(%q, function() print(%q) error(%q) end)"):format(markup, markup, markup)
    local files = { ["spec/a_spec.lua"] = spec, ["&lt;b&gt; onclick='x'.lua"] = "" }
    page:open(link(("print(%q) error(%q)"):format(markup, markup), files, markup))
    page:shows("#console .info", markup)
    page:shows("#console .error", markup)
    page:shows(".problem", markup)
    page:shows("#tabs", "&lt;b&gt; onclick='x'.lua")
    browser:click("#run-specs")
    page:shows("#specs .failed strong", markup)
    page:replace("print", "print ")
    page:shows("#kept", "Saved in this browser")
    browser:click("#open")
    page:shows("#drafts", markup)
    assert.equal(0, browser:run("return document.querySelectorAll('main img, main script').length"))
  end)

  it("stops a link's runaways, and goes on working", function()
    local function menu(view)
      return ('local ui = require("lunette") ui.push(ui.menu { view = function() %s end })'):format(view)
    end
    local slow = "local start = os.clock() while os.clock() - start < 0.8 do end"
    local overdraw = [[local all = { width = "100%", height = "100%" }
      for i = 1, 2000 do
        all[i] = ui.view { position = "absolute", width = "100%", height = "100%", background = "#fff1" }
      end
      return ui.view(all)]]
    local own_call = "table.unpack({}, 1, 9e5) local t = {} t.__call = t setmetatable(t, t) t()"
    local cases = {
      { "while true do end", "#console", "was stopped" },
      { "local s = 'x' while true do s = s .. s end", "#console", "memory" },
      { own_call, "#console", "'__call' chain too long" },
      { menu(("ui.every(0.01, function() %s end) return ui.text 'Slow'"):format(slow)), "#curtain", "too busy" },
      { menu(overdraw), "#curtain", "64 times" },
      { "for i = 1, 1e5 do print(i) end", "#console", "1000" },
    }
    page:open(link(COUNTER))
    for _, case in ipairs(cases) do
      page:follow(link(case[1]))
      page:shows(case[2], case[3])
    end
    assert.is_true(browser:run("return document.querySelectorAll('#console li').length <= 300"))
    page:replace("for i = 1, 1e5 do print(i) end", COUNTER)
    page:has_status("running")
  end)

  it("lets a link do all that an example can", function()
    page:open(link(COUNTER .. 'ui.set_language("de") ui.theme { accent = "#f00" } print(ui.language())'))
    page:shows("#console", "de")
    page:has_status("running")
  end)

  it("opens the inspector from its button", function()
    page:open(link([[local ui = require("lunette")
      ui.push(ui.menu { view = function()
        local wide = ui.view { width = 700, height = 80, background = "#fff" }
        ui.every(0.3, function()
          local left, _, width = wide:rect()
          local free = ui.metrics.width - ui.metrics.safe_area.right
          local is_whole = left >= 0 and width > 699 and left + width <= free + 1
          print((is_whole and "whole" or "cut") .. (free < ui.metrics.width and " beside" or " alone"))
        end)
        return wide
      end })]]))
    page:shows("#console", "whole alone")
    browser:click("#inspect")
    browser:find(".expanded #inspect[aria-pressed=true]")
    browser:wait("return document.querySelector('#canvas').width === innerWidth")
    page:shows("#console", "whole beside")
    -- The cross in the corner of its panel
    browser:click("#canvas", 1082, 17)
    browser:find("#panes:not(.expanded) #inspect[aria-pressed=false]")
  end)

  it("completes names, properties and keywords, and indents as the manual does", function()
    page:open("#open=blank")
    page:replace('ui.text { text = "Hello", style = "heading" },', "ui")
    for _, step in ipairs { { ".slid", "slider" }, { " {\nalign_s", "align_self" }, { '"cen', "center" } } do
      browser:type(step[1])
      page:shows(".CodeMirror-hint-active", step[2])
      browser:press("enter")
    end
    browser:type('"\n}')
    assert.matches('\n      ui.slider {\n        align_self = "center"\n      }\n', page:script(), 1, true)

    page:replace("ui.push", "ui.push")
    browser:press("home enter up")
    -- Typing gives just what was typed, with no bracket added.
    local typed = "f(g {\n  function(a)\n    if a then\n      return g { 1,\n        2 }\n    end\n  end\n})"
    browser:type((typed:gsub("\n +", "\n")))
    assert.matches("\n" .. typed .. "\nui.push", page:script(), 1, true)
  end)

  it("runs specs, shows a failure at its line, and stops one that never ends", function()
    page:open()
    browser:click("#run-specs")
    page:shows("#spec-summary", "2 passed, 0 failed")

    browser:click("[data-file='spec/inn_spec.lua']")
    page:replace("35 gold", "36 gold")
    browser:press("ctrl+shift+enter")
    page:shows("#spec-summary", "1 passed, 1 failed")
    assert.equal(18, page:line_of_problem("36 gold"))
    browser:find("#specs .failed details:not([open])")

    browser:click("#rename-file")
    browser:type("spec/inn.lua\n")
    browser:click("#run-specs")
    page:shows("#specs .failed", "spec/inn.lua was not run")
    page:shows("#spec-summary.failed", "1 file not run, 0 passed")
    assert.equal("init.lua\nspec/inn.lua", browser:text("#tabs"))
    browser:click("#rename-file")
    browser:type("spec/inn_spec.lua\n")

    page:replace('screen:click("Rest")', 'print("looping") while true do end')
    -- The page's clock is hurried, so that this need not wait for the limit.
    browser:run("const wait = setTimeout; window.setTimeout = (action, time) => wait(action, Math.min(time, 500))")
    browser:click("#run-specs")
    page:shows("#specs", "ran for 20 seconds, and were stopped")
    page:has_status("running")
  end)

  it("fits a phone, and takes taps", function()
    browser:display { phone = true }
    page:open(link(COUNTER))
    browser:tap("#canvas")
    page:shows("#console", "first 1")
    local outside = [[return [...document.querySelectorAll('main .button, #canvas, #editor')].filter((each) => {
      const box = each.getBoundingClientRect();
      return box.right > innerWidth || box.bottom > innerHeight;
    }).map((each) => each.id)]]
    assert.same({}, browser:run(outside))
  end)
end)
