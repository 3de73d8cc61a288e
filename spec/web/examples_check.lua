local find_examples = require("tools.manual.examples")
local h = require("spec.support.helpers")
local json = require("dkjson")
local web = require("spec.web.support.web")

local pages = { ["README.md"] = "index.html" }
for _, path in ipairs(h.list("docs", "%.md$")) do
  pages[path] = path:gsub("%.md$", ".html")
end

-- The projects that the page's buttons open, in order.
local function buttons_of(page)
  local names = {}
  for name in h.read(web.site .. "/" .. page):gmatch('class="open%-example" href="[^"]*#open=([^"]+)"') do
    table.insert(names, name)
  end
  return names
end

-- Each has a player of its own, as it has in the playground. Its frames are laid out and painted but not sent to WebGL,
-- since compiling the shaders for each would take most of the time.
local RUN_ALL = [[
  const { startPlayer, fetchProject } = await import("./player/player.js");
  const art = await fetchProject("playground/art.json");
  const problems = [];
  for (const name of args[0]) {
    const project = await fetchProject(`playground/mods/${name}.json`);
    const canvas = document.body.appendChild(document.createElement("canvas"));
    const onLog = ({ level, message }) => level === "error" && problems.push(`${name}: ${message}`);
    const options = { size: [640, 400], manual: true, timeLimit: 20, onLog };
    const player = await startPlayer(canvas, { files: { ...art, ...project.files } }, options);
    for (let frame = 0; frame < 5; frame++) player.call("update", null, 0.1);
    if (player.problem || player.pauseReason) problems.push(`${name}: ${player.problem || player.pauseReason}`);
    else if (!player.showsSomething()) problems.push(`${name} shows nothing`);
    player.stop();
    canvas.remove();
  }
  return problems.join("\n");]]

describe("the manual's examples", function()
  local f = web.fixture {}

  it("each have a button that opens their files and their specs", function()
    for path, page in pairs(pages) do
      local examples, names = find_examples(h.read(path)), buttons_of(page)
      assert.equal(#examples, #names, path)
      for index, example in ipairs(examples) do
        local expected = {}
        for _, list in ipairs { example.files, example.specs } do
          for _, file in ipairs(list) do
            expected[file.name] = file.text
          end
        end
        local project = json.decode(h.read(("%s/playground/mods/%s.json"):format(web.site, names[index])))
        assert.same(expected, project.files)
      end
    end
  end)

  it("all run in the browser with no error", function()
    f.browser:open("licences.html")
    local count = 0
    for _, page in pairs(pages) do
      local names = buttons_of(page)
      assert.equal("", f.browser:run(RUN_ALL, names))
      count = count + #names
    end
    assert.is_true(count > 100)
  end)

  it("open in the playground at a click, which leads back", function()
    local example = find_examples(h.read("docs/layout.md"))[1]
    f.browser:open("docs/layout.html")
    f.browser:click(".open-example")
    f.browser:find("#stage[data-status=running]")
    local text = f.browser:run("return args[0].CodeMirror.getValue()", f.browser:find(".CodeMirror"))
    assert.equal(example.files[1].text, text)
    f.browser:click("#back")
    assert.equal(example.heading, f.browser:text("article :target"))
  end)

  it("run on their page, one at a time", function()
    f.browser:open("docs/layout.html")
    for _, stage in ipairs { "[data-project=layout-1]", "[data-project=layout-2]" } do
      f.browser:click(stage .. " .stage-start")
      f.browser:find(stage .. "[data-state=running]")
      assert.equal("Running", f.browser:text(".stage-bar p"))
      assert.equal(1, f.browser:run("return document.querySelectorAll('canvas').length"))
    end
    f.browser:press("escape")
    f.browser:find(".stage.is-empty")
    f.browser:click(".stage-bar button")
    f.browser:find(".stage[data-state=running]:not(.is-empty)")
  end)
end)
