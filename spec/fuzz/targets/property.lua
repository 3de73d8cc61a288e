-- Colours, sizes and the other values of properties.
-- A line is a view's name, a property, and a Lua constant or bare text.
local mutate = require("spec.fuzz.mutate")
local properties = require("spec.fuzz.properties")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local VIEWS = mutate.words("root row box text span edit grid cell image scroll line list")
local change_text = mutate.text(mutate.words("# f 0 A % + - . e fr auto $ { } , nan inf 0x", { " " }))

local function build()
  return ui.column {
    name = "root",
    ui.row {
      name = "row",
      ui.view { name = "box", width = 20, height = 20, background = "#fff" },
      ui.text { name = "text", "Some words ", ui.span { name = "span", "שלום and more" } },
      ui.edit { name = "edit", text = "typed text" },
    },
    ui.grid {
      name = "grid",
      columns = 2,
      ui.button { name = "cell", text = 7 },
      ui.image { name = "image", src = "items.png" },
    },
    ui.scroll { name = "scroll", height = 30, ui.line { name = "line", points = { 0, 0, 50, 60, 9, 9 } } },
    ui.virtual_list { name = "list", height = 40, count = 1000, template = { type = "text", text = "row" } },
  }
end

local function constant(text)
  local chunk = not text:find("function") and load("return " .. text, "=value", "t", {})
  local ok, value = pcall(chunk or error)
  return ok and value or text
end

local function is_color(text) return text:find("^#%x+$") and (#text == 4 or #text == 5 or #text == 7 or #text == 9) end

local function set(view, name, value)
  view[name] = value
  return true
end

return {
  views = VIEWS,
  runs = 300,
  seeds = {
    'box width 50% - 8\nbox background #f80\ntext color #12345678\ngrid columns {"1fr", "25%", 40}',
    'row wrap true\nimage mode "tiled"\nimage height 90\nline smooth true\ntext overflow "shrink"\ntext height 9',
    'root transition 0.1\nroot rotate 30\nbox position "absolute"\nbox aspect_ratio 2\ncell column_span 2',
  },
  mutate = mutate.lines(function(old)
    local start, value = (old or ""):match("^(%S+ %S+ )(.*)")
    if start then
      return start .. change_text(value)
    end
    local name, json = properties.pick()
    return ("%s %s %s"):format(mutate.pick(VIEWS), name, properties.as_lua(json))
  end),
  run = function(input)
    return scene.play(input, function(screen, try)
      local root, views = screen:mount(build()), {}
      for _, name in ipairs(VIEWS) do
        views[name] = root:find(name)
      end
      for which, name, text in input:gmatch("(%a+) ([%a_]+) ([^\n]*)") do
        local view, value = views[which], constant(text)
        local is_taken = view and view:alive() and try(set, view, name, value)
        if which == "box" and name == "color" and type(value) == "string" and not value:find("^%$") then
          assert(not is_taken == not is_color(value), "the colour is misjudged")
        end
        if is_taken then
          screen:step()
          scene.check_layout(root)
        end
      end
      scene.touch(screen)
    end)
  end,
}
