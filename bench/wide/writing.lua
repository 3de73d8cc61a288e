-- Text, editing and translation.
local support = require("bench.wide.support")
local ui = require("lunette")

local cases, case = support.cases()
local repeated = support.repeated

---@param screen any
---@param text string
---@return any
local function editing(screen, text)
  local field = screen:mount(ui.edit { multiline = true, width = 800, height = 600, text = text })
  field:focus()
  field.caret = ui.length(text) // 2
  return field
end

for _, script in ipairs { "Latin", "CJK", "Arabic" } do
  local sample = support.SAMPLES[script]
  case(("a key in one %s paragraph"):format(script), 100, "all", function(size, screen)
    editing(screen, sample:rep(size))
    return function()
      screen:type("a")
    end
  end)
  case(("move the caret in %s"):format(script), 200, "one", function(size, screen)
    editing(screen, (sample:rep(4) .. "\n"):rep(size))
    return function(step)
      screen:press(({ "right", "down", "ctrl+left", "shift+up" })[step % 4 + 1])
    end
  end)
  case(("wrap %s again"):format(script), 100, "all", function(size, screen)
    local label = screen:mount(ui.text(sample:rep(size)))
    return function(step)
      label.width = 600 + step % 50
      screen:step()
    end
  end)
end

case("paste and undo", 200, "all", function(size, screen)
  editing(screen, "")
  local text = (support.SAMPLES.Latin .. support.SAMPLES.CJK .. "\n"):rep(size)
  return function()
    screen:paste(text)
    screen:press("ctrl+z")
  end
end)

case("reveal a text", 10, "all", function(size, screen)
  local label = screen:mount(ui.text { width = 900, text = support.SAMPLES.CJK:rep(size) })
  return function(step)
    label.reveal = size * 10 + step / 2
    screen:step()
  end
end)

case("markup", 100, "all", function(size, screen)
  local template = ("<b>{{name}}</b> found <color=#fc0>gold</color>. "):rep(size)
  return function()
    screen:mount(ui.column { width = 900, ui.markup(template, { name = "Ida" }) }):destroy()
  end
end)

case("new glyphs for the atlas", 100, "all", function(size, screen)
  local label = screen:mount(ui.text { width = "100%" })
  return function(step)
    local characters = repeated(size, function(i)
      return 0x4e00 + (step * size + i) % 20000
    end)
    label.text, label.font_size = utf8.char(table.unpack(characters)), 24 + step % 16
    screen:step()
  end
end)

case("new images for the atlas", 100, "all", function(size, screen, folder)
  support.shell(("cp bench/workloads/icons.png '%s'"):format(folder))
  local images = repeated(size, function()
    return ui.image { src = "icons.png", width = 32, height = 32 }
  end)
  screen:mount(ui.row { wrap = true, width = "100%", images })
  return function(step)
    for i, image in ipairs(images) do
      image.source = { i % 200, (i // 200 + step * 5) % 200, 40 - step // 40, 40 }
    end
    screen:step()
  end
end)

case("sort as the language does", 1000, "all", function(size)
  return function()
    local names = repeated(size, function(i)
      return "Épée " .. i * 7919 % size
    end)
    table.sort(names, function(a, b)
      return ui.compare(a, b) < 0
    end)
  end
end)

return cases
