local h = require("spec.support.helpers")
local web = require("spec.web.support.web")

describe("the manual", function()
  local f = web.fixture {}

  local function wait_for_path(path) f.browser:wait("return location.href.endsWith(args[0])", path) end
  local function theme() return f.browser:run("return document.documentElement.dataset.theme") end

  -- The addresses of the results, from the folder of the manual.
  local function search(query)
    return f.browser:run(
      [[const field = document.querySelector(".search-dialog input");
        const status = document.querySelector(".search-dialog [role=status]");
        status.textContent = "";
        field.value = args[0];
        field.dispatchEvent(new Event("input"));
        while (!status.textContent) await new Promise((resolve) => setTimeout(resolve, 5));
        return [...document.querySelectorAll("#search-results a")].map((link) => link.href.split("/").pop());]],
      query
    )
  end

  it("fetches its index only for a search, which works by the keys alone", function()
    f.browser:open("docs/views.html")
    local requests = f.browser:run("return performance.getEntriesByType('resource').map((each) => each.name).join()")
    h.contains(requests, "site.css")
    assert.is_nil(requests:find("search.json") or requests:find("wasm"))
    f.browser:press("/")
    f.browser:type("ui.push\n")
    wait_for_path("docs/reference-lua.html#uipush")

    f.browser:press("ctrl+k")
    local results = search("scroll")
    f.browser:press("down down up enter")
    wait_for_path(results[2])
    assert.is_false(f.browser:run("return document.querySelector('.search-dialog').open"))
  end)

  it("puts the entry for a name first, and the page for a topic", function()
    f.browser:open("index.html")
    f.browser:click(".search-button")
    for query, best in pairs {
      ["push"] = "reference-lua.html#uipush",
      ["ui.button {"] = "reference-lua.html#uibutton",
      ["UI.SLIDER"] = "reference-lua.html#uislider",
      ["ui.Menu"] = "reference-lua.html#uimenu",
      ["ui.menu"] = "reference-lua.html#uimenu-1",
      ["scroll_into"] = "reference-lua.html#viewscroll_into_view",
      ["lun_create"] = "reference-c.html#lun_create",
      ["send_input"] = "reference-c.html#lun_send_input",
      ["padding"] = "properties.html#row-padding",
      ["backdrop blur"] = "properties.html#row-backdrop_blur",
      ["on_click"] = "properties.html#row-on_click",
      ["chekbox"] = "reference-lua.html#uicheckbox",
      ["localization"] = "translation.html",
      ["animations"] = "animation.html",
      ["how do I translate"] = "translation.html",
    } do
      assert.equal(best, search(query)[1], query)
    end
    assert.same({}, search("zzyzx <img src=x> (["))
    h.contains(f.browser:text(".search-dialog [role=status]"), "Nothing")
  end)

  it("goes from page to page, and shows the place in each", function()
    f.browser:open("docs/views.html")
    f.browser:click("[rel=next]")
    f.browser:wait("return !location.href.endsWith('views.html') && document.readyState === 'complete'")
    f.browser:click("[rel=prev]")
    wait_for_path("docs/views.html")
    assert.equal("Views", f.browser:text(".chapters [aria-current]"))
    local second = ".outline > ul > li:nth-child(2) > a"
    f.browser:click(second)
    f.browser:find(second .. "[aria-current]")
  end)

  it("copies an example as it is written", function()
    f.browser:open("docs/layout.html")
    local permissions = { "clipboardReadWrite", "clipboardSanitizedWrite" }
    f.browser:devtools("Browser.grantPermissions", { permissions = permissions })
    f.browser:click("figure:has(.open-example) .copy")
    local example = require("tools.manual.examples")(h.read("docs/layout.md"))[1]
    assert.equal(example.files[1].text, f.browser:wait("return await navigator.clipboard.readText() || null") .. "\n")
  end)

  it("follows the system's theme until the reader chooses one", function()
    f.browser:display { dark = true }
    f.browser:open("index.html")
    assert.equal("dark", theme())
    f.browser:click(".theme-button")
    f.browser:open("docs/views.html")
    assert.equal("light", theme())
  end)

  it("has its chapters behind a button on a phone", function()
    f.browser:display { phone = true }
    f.browser:open("docs/views.html")
    f.browser:tap(".chapter-bar button")
    f.browser:tap(".chapters.open [href$='/layout.html']")
    wait_for_path("docs/layout.html")
  end)

  -- One page takes the body of each in turn, which is several times quicker than loading them.
  it("has no page that is wider than a phone", function()
    local paths = { "index.html", "changelog.html", "licences.html", "gallery/index.html", "gallery/controls.html" }
    table.insert(paths, "source/demos/camp/init.lua.html")
    table.insert(paths, "source/demos/camp/index.html")
    for _, path in ipairs(h.list(web.site .. "/docs", "%.html$")) do
      table.insert(paths, path:sub(#web.site + 2))
    end
    f.browser:display { phone = true, width = 340 }
    f.browser:open("docs/views.html")
    local wide = f.browser:run(
      [[const { addCopyButtons } = await import("../assets/reading.js");
        await Promise.all([...document.fonts].map((font) => font.load()));
        const texts = await Promise.all(args[0].map(async (path) => (await fetch(`../${path}`)).text()));
        const wide = args[0].filter((path, index) => {
          const page = new DOMParser().parseFromString(texts[index], "text/html");
          for (const picture of page.images) picture.src = "../assets/logo.svg";
          document.body.replaceWith(page.body);
          addCopyButtons();
          return document.documentElement.scrollWidth > 340;
        });
        document.body.replaceChildren("W".repeat(80));
        if (document.documentElement.scrollWidth <= 340) throw new Error("a wide page would not be noticed");
        return wide;]],
      paths
    )
    assert.same({}, wide)
  end)
end)
