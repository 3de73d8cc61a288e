local cases = require("spec.effects.cases")
local h = require("spec.support.helpers")
local pretty = require("pl.pretty")

-- Where the two lanterns that solve the first night are, at 640x360.
local SOLUTION = { "364,109", "532,277" }

describe("the SDL_GPU renderer", function()
  it("has at most 600 lines, and includes only public headers", function()
    local text = h.read("demos/sdl_gpu/renderer.h") .. h.read("demos/sdl_gpu/renderer.c")
    assert.is_true(select(2, text:gsub("\n", "")) <= 600)
    local included = {}
    for name in text:gmatch("#include (%S+)") do
      included[#included + 1] = name
    end
    assert.same({ "<lunette/render.h>", "<SDL3/SDL.h>", '"renderer.h"' }, included)
  end)
end)

local can_run = os.getenv("DISPLAY") and h.exists(h.build .. "/sdl_gpu")
local describe_with_sdl = h.except_on_windows(can_run and describe or pending, "SDL is not cross-built")
describe_with_sdl("the SDL_GPU demo", function()
  -- Returns how many different pictures there were, how many layers they drew, and what the mod printed.
  local function compare(mod, steps, environment)
    local program = h.quote(h.build .. "/spec/c/sdl_gpu/compare_sdl_gpu")
    local output, status = h.shell(("%s %s %s %s"):format(environment or "", program, mod, table.concat(steps, " ")))
    assert.equal(0, status, output)
    assert.is_nil(output:find("Validation"), output)
    local is_seen, frames, pictures, layers = {}, 0, 0, 0
    for difference, drawn, hash in output:gmatch("(%d+) (%d+) (%x+)\n") do
      assert.is_true(tonumber(difference) <= 2, output)
      frames, layers = frames + 1, layers + tonumber(drawn)
      pictures = pictures + (is_seen[hash] and 0 or 1)
      is_seen[hash] = true
    end
    assert.equal(#steps, frames, output)
    return pictures, layers, output
  end

  it("draws a game, with its texture, its pipeline and a layer, within 2/255 of Vulkan", function()
    local pictures, layers, output = compare("demos/sdl_gpu/ui", { 0, SOLUTION[1], 0.1, SOLUTION[2], 0.2, 1 })
    assert.is_true(pictures == 6 and layers > 0, output)
    h.contains(output, "Night 1 is lit in 2 moves.")
  end)

  it("draws the camp demo within 2/255 of Vulkan", function()
    local INVENTORY = "119,171"
    assert.equal(4, (compare("demos/camp", { 1, INVENTORY, 0.05, 1 })))
  end)

  it("draws every effect, and glass over the game's scene, within 2/255 of Vulkan", function()
    local folder = h.folder()
    finally(function() folder:remove() end)
    cases.write_images(folder)
    local source = [[
      local ui = require("lunette")
      local function build(node)
        for i, child in ipairs(node) do node[i] = build(child) end
        return ui.view(node)
      end
      ui.overlay { view = function()
        local all = ui.view { width = "100%%", height = "100%%", ui.view { scale = 0.75, pivot = { 0, 0 } } }
        for _, case in ipairs(%s) do all:children()[1]:add(build(case.tree)) end
        all:add(ui.view { position = "absolute", left = 700, top = 0, width = 500, height = 700, backdrop_blur = 9 })
        return all
      end }]]
    local pictures, layers = compare(folder:write("sheet.lua", source:format(pretty.write((cases.generate(1))))), { 0 })
    assert.is_true(pictures == 1 and layers > 100)
  end)

  it("draws the game as well with the HLSL shaders, as glslang compiles them", function()
    local HLSL, EVERY_FEATURE = 3, 15
    local folder = h.folder()
    finally(function() folder:remove() end)
    for stage, name in ipairs { "vert", "frag" } do
      local compile = "cd %s && %s/spec/c/print_shader %d %d %d > quad.%s && glslangValidator -D -V -e main quad.%s"
      local output, status =
        h.shell(compile:format(h.quote(folder.path), h.quote(h.build), HLSL, stage - 1, EVERY_FEATURE, name, name))
      assert.equal(0, status, output)
    end
    local steps = { SOLUTION[1], SOLUTION[2], 0.2 }
    assert.equal(3, (compare("demos/sdl_gpu/ui", steps, "SHADER_FOLDER=" .. h.quote(folder.path))))
  end)

  describe("in its window", function()
    local w = require("spec.support.window").fixture("Lanterns")

    it("is won with the pointer, after a resize", function()
      w.start(h.quote(h.build .. "/sdl_gpu"))
      w.xdotool("windowsize WINDOW 640 360")
      w.wait_for_color(100, 52, 0xfff4d6) -- the moon
      for _, point in ipairs(SOLUTION) do
        w.xdotool(("mousemove --window WINDOW %s click 1"):format(point:gsub(",", " ")))
      end
      w.wait_for_color(250, 180, 0x1b1738) -- the dialog
      h.shell("kill " .. w.pid)
      w.wait_for_exit()
      h.contains(w.log(), "Night 1 is lit in 2 moves.", "status 0")
    end)
  end)
end)
