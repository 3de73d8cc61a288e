-- Binding paths, in the host's store, in ui.bind, and in a template's binds and formats. The same text is also
-- tried as a key and as a language.
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local function player() return { name = "Ida", bag = { { label = "Rope" }, { label = "Map" } } } end

local function show(props) return ui.view { ui.create("text", props) } end

local function show_rows(binds)
  return ui.list {
    source = { { player = player() } },
    template = { type = "row", { type = "edit", name = "player" } },
    binds = binds,
  }
end

return {
  runs = 300,
  seeds = { "player.name", "player.bag.2.label" },
  mutate = mutate.text(
    mutate.words(". . .. player name bag label mods spec text # {{ }} .0 .1 .3 .01 .a.a.a ctrl+ f1 zh-Hant _TW")
  ),
  run = function(input)
    return scene.play(input, function(screen, try)
      local function mount(...)
        local view = try(...)
        return view and screen:mount(view)
      end
      screen:set("player", player())
      for _, root in ipairs { ui.observable { player = player() }, ui.state { player = player() }, ui.data } do
        local bound = try(ui.bind, root, input)
        if bound and mount(show, { text = bound }) and try(function() return bound:set("new") or true end) then
          assert(bound:get() == "new", "a bound path lost what was written to it")
        end
      end
      mount(show_rows, { { source = input, target = "player.text" } })
      mount(show_rows, { { bind = input, target = "player.text" } })
      mount(show_rows, { { format = "{{" .. input .. "}}", target = "player.text" } })
      pcall(show_rows, { { source = "player.name", target = input } })
      try(screen.allow_writes, screen, input)
      if try(function() return screen:set(input, 7) or true end) then
        assert(screen:get(input) == 7, "the store lost what was written to it")
      end
      pcall(ui.rebind, "confirm", input)
      pcall(ui.set_language, input)
      screen:set("player", nil)
    end)
  end,
}
