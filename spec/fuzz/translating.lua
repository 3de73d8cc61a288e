-- What the targets of translators' files share.
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

-- Gives a target's `run`, which shows the keys "a", "b.c" and "c.0" of the input as that file.
return function(path)
  return function(input)
    scene.write(path, input)
    return scene.play(input, function(screen, try)
      local count = ui.state(1)
      local values = { count = count, name = "سلام", hero = { name = "Ida" }, time = 1930831509 }
      values.day, values.party = { year = 1203, day = 9 }, { "Ida", count, "שלום" }
      ui.set_language("ru")
      for _, key in ipairs { "a", "b.c", "c.0" } do
        screen:mount(ui.view { ui.text { text = ui.tr(key, values) }, (try(ui.markup, ui.tr(key, values))) })
      end
      try(tostring, ui.tr("a", { count = 0, ordinal = true, context = "her" }))
      count:set(-2.5e18)
      screen:step()
      ui.set_language("en")
      count:set(22)
      screen:step()
      ui.default_language("ru")
      ui.set_language("pseudo")
      screen:step()
    end)
  end
end
