-- Runs a script in demos/web_game in place of that game's own, to test the adapter for a canvas.
local json = require("dkjson")
local web = require("spec.web.support.web")

-- It runs before the page's scripts. `lines` has what the mod printed, and `left` the keys that stayed the page's.
local PREPARE = [[
  window.lines = [];
  window.left = [];
  window.frames = async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  };
  window.Module = {
    printErr: (line) => lines.push(line),
    onRuntimeInitialized: () => FS.writeFile("/ui/init.lua", 'local ui = require("lunette") ' + %s),
    postRun: [() => frames(2).then(() => (window.isRunning = true))],
  };
  // Drawing in software is slow, so only a test that looks gets pixels.
  for (const name of ["clear", "drawElements"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      if (window.isLooking) draw.apply(this, values);
    };
  }
  addEventListener("keydown", (event) => setTimeout(() => event.defaultPrevented || left.push(event.key)));
]]

-- Gives the calling block a fixture as web.fixture does, on which a unit is a CSS pixel, with the functions below.
return function()
  local f = web.fixture { width = 960, height = 540 }
  local prepared

  local function wait_for_start() f.browser:wait("return window.isRunning") end

  function f.play(script)
    if prepared then
      f.browser:devtools("Page.removeScriptToEvaluateOnNewDocument", prepared)
    end
    local source = PREPARE:format(json.encode(script))
    prepared = f.browser:devtools("Page.addScriptToEvaluateOnNewDocument", { source = source })
    f.browser:open("player/web_game.html")
    wait_for_start()
  end

  function f.reload()
    f.browser:reload()
    wait_for_start()
  end

  -- What has been printed since the last call, after two more frames.
  function f.printed() return f.browser:run("await frames(2); return lines.splice(0)") end

  function f.last_printed() return table.remove(f.printed()) end

  -- Waits until the mod prints a line that has the text, and gives that line.
  function f.await(text) return f.browser:wait("return lines.find((line) => line.includes(args[0]))", text) end

  -- The red, green and blue of a pixel of the canvas.
  function f.color_at(x, y)
    return f.browser:run([[
      window.isLooking = true;
      await frames(2);
      window.isLooking = false;
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(game, -args[0], -args[1]);
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    ]], x, y)
  end

  -- The files of lunette-data that have been fetched, by name.
  function f.fetched()
    local names = f.browser:run([[
      const addresses = performance.getEntriesByType("resource").map((entry) => entry.name);
      return addresses.map((address) => address.split("lunette-data/")[1]).filter(Boolean);
    ]])
    table.sort(names)
    return names
  end

  return f
end
