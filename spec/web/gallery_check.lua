local h = require("spec.support.helpers")
local web = require("spec.web.support.web")

-- Runs the demo as `lunette shot` did for its picture in the gallery, and measures how far the two are apart.
local COMPARE = [[
  const [name, compared, tolerance] = args;
  const { startPlayer, fetchProject } = await import("../player/player.js");
  const canvas = document.body.appendChild(document.createElement("canvas"));
  const errors = [];
  const onLog = ({ level, message }) => level === "error" && errors.push(message);
  const project = await fetchProject(`../playground/mods/demo-${name}.json`);
  const player = await startPlayer(canvas, project, { size: [1280, 720], manual: true, timeLimit: 20, onLog });
  player.step(1 / 60); // as loading a mod does in the command
  await player.settle();
  const snapshot = player.snapshot();
  player.stop();

  async function pixelsOf(source) {
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    const context = new OffscreenCanvas(1280, 720).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, 1280, 720).data;
  }
  const [here, native] = [await pixelsOf(snapshot), await pixelsOf(`${compared}.png`)];
  let far = 0;
  for (let at = 0; at < here.length; at += 4) {
    const distance = (channel) => Math.abs(here[at + channel] - native[at + channel]);
    if (Math.max(distance(0), distance(1), distance(2), distance(3)) > tolerance) far++;
  }
  return { far, snapshot, problem: [...new Set([player.problem, ...errors])].filter(Boolean).join("\n") };]]

local TOLERANCE = 8 -- of 255, in any channel
local MOST_FAR = 200 -- pixels that are further off than that, of 921,600
-- The site's Chinese, Japanese and Korean fonts have no hints, so the edges of their strokes differ.
local MOST_FAR_IN = { languages = 2500 }

describe("the gallery", function()
  local f = web.fixture {}

  local function compare(name, compared)
    f.browser:open("gallery/index.html")
    local result = f.browser:run(COMPARE, name, compared, TOLERANCE)
    assert.equal("", result.problem)
    return result
  end

  for _, demo in ipairs(require("tools.site.demos")) do
    it(("draws %s as the native command does"):format(demo.name), function()
      local result = compare(demo.name, demo.name)
      if result.far > (MOST_FAR_IN[demo.name] or MOST_FAR) then
        local path = ("%s/web-%s.png"):format(h.build, demo.name)
        assert(io.open(path, "wb")):write((require("mime").unb64(result.snapshot:match(",(.*)")))):close()
        error(("%d pixels differ from gallery/%s.png. The browser's picture is %s"):format(result.far, demo.name, path))
      end
    end)
  end

  it("would notice another picture", function()
    assert.is_true(compare("controls", "languages").far > 100 * MOST_FAR)
  end)

  it("runs a demo on its page, and opens its source in the playground", function()
    f.browser:open("gallery/controls.html")
    f.browser:find(".stage[data-state=running] canvas")
    assert.equal("Running", f.browser:text(".stage-bar p"))
    f.browser:click(".full-screen")
    f.browser:wait("return document.fullscreenElement && document.querySelector('canvas').clientWidth === innerWidth")
    f.browser:click(".stage-bar .leave")
    f.browser:wait("return !document.fullscreenElement && !document.querySelector('.fills-window')")
    f.browser:click(".actions .primary")
    f.browser:find("#stage[data-status=running]")
    assert.equal(h.read("demos/controls/init.lua"), f.browser:run("return args[0].CodeMirror.getValue()",
      f.browser:find(".CodeMirror")))
  end)
end)
