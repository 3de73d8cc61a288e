local mutate = require("spec.fuzz.mutate")
local properties = require("spec.fuzz.properties")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local WORDS =
  mutate.words([[< > </ /> = " ' <b> </b> <i></i> <u> </u> <s> <br> <span> </span> <color=#f00></color> <size=
  </size> <font= </font> <img=items.png> <loot></loot> <key/> {{ }} {{name}} {{n}} {{hero.name}}
  {{view}} {{state}} {{hero}} <wave> </wave> <shake= </shake>
  ,number ,currency(EUR) (minimumFractionDigits: & ; &lt; &#160; &#x &#xD800; &shy; true false]])
local change_text = mutate.text(WORDS)

local TAGS = { loot = { color = "$accent" }, key = function(props) return ui.button(props) end }

return {
  runs = 400,
  seeds = {
    "<b>{{name}}</b> found <loot>a <i>sword</i></loot> &amp; {{n, number}} coins<br>{{hero.name}} <3",
    [[<span weight=300 letter_spacing="2">a</span><img src="items.png" width=16><size=20><color=#f00>b</color></size>]],
    "<key text='Go'/> {{view}} שלום {{state}} &#160;<u>x<s>y</s></u>",
    "<wave>a <shake=2>سلام</shake> <span rotate=20 scale=2>b{{view}}</span></wave>",
  },
  mutate = function(text)
    local at = math.random(3) == 1 and text:match("<%a+()[ >]", math.random(#text + 1))
    return at and text:sub(1, at - 1) .. (" %s=%s"):format(properties.pick()) .. text:sub(at) or change_text(text)
  end,
  run = function(input)
    return scene.play(input, function(screen, try)
      local state = ui.state(1)
      local values =
        { name = "<i>Ida", n = 1234.5, hero = { name = "Mira" }, view = ui.view { width = 9 }, state = state }
      local text = try(ui.markup, input, values, TAGS)
      if text then
        screen:mount(ui.view { text })
        state:set("שלום")
        screen:resize(40, 240)
      end
      -- A template that follows another must show what it would have shown alone.
      local template = ui.state((input:gsub("%d+", "7"):gsub("Ida", "Bo"):gsub(" a", " b")))
      local plain = { name = "Ida", n = 2, hero = { name = "Mira" } }
      local alone = not input:find("{{%s*view") and select(2, pcall(ui.markup, input, plain, TAGS))
      if type(alone) == "userdata" and pcall(ui.markup, template:get(), plain, TAGS) then
        local following = screen:mount(ui.markup(template, plain, TAGS))
        template:set(input)
        screen:mount(alone)
        assert(following.text == alone.text, "a template is shown otherwise after another")
      end
      local literal = screen:mount(ui.markup("{{value}}", { value = utf8.len(input) and input or "" }))
      assert(literal.text == input or not utf8.len(input), "a value was not shown literally")
    end)
  end,
}
