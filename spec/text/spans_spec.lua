local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("rich text", function()
  local f = h.fixture { width = 300, height = 120 }
  local size_of, ink_of, look_alike, picture_of = t.probes(f)
  before_each(function() f.folder:write("icon.png", h.read("bench/workloads/icons.png")) end)

  it("keeps the room of its inline views through any change of look", function()
    local function line(outer, inner)
      local text = { "Buy ", ui.image { src = "icon.png", width = 32, height = 16 } }
      text[3] = ui.span { " 25 ", ui.view { width = 9, height = 9, background = "#f00" }, " gold" }
      text = ui.text(text)
      for view, look in pairs { [text] = outer, [text:children()[2]] = inner } do
        view[look[1]] = look[2]
      end
      return text
    end
    for _, look in ipairs {
      { "color", "#ff0" },
      { "underline", true },
      { "outline", { width = 1, color = "#00f" } },
      { "text_shadow", { x = 1, y = 1, color = "#0f0" } },
      { "text_background", "#335" },
      { "background", "#533" },
      { "opacity", 0.5 },
    } do
      for _, is_span in ipairs { false, true } do
        local fresh = f.screen:mount(is_span and line(nil, look) or line(look))
        local expected = f.screen:pixels()
        fresh:destroy()
        local text = f.screen:mount(line())
        local changed = is_span and text:children()[2] or text
        changed[look[1]] = look[2]
        f.screen:step()
        assert.is_true(expected == f.screen:pixels(), look[1])
        text:destroy()
      end
    end
  end)

  it("reports once that an outline or a blur is wider than it can draw", function()
    f.screen:mount(ui.text { text = "a", outline = { width = 64 }, text_shadow = { blur = 64, color = "#fff" } })
    assert.same({}, f.screen:errors())
    f.screen:mount(ui.text { text = "a", outline = { width = 65 } })
    f.screen:mount(ui.text { text = "b", outline = { width = 70 } })
    h.reported(f.screen, "spec: the width of a text's outline is capped at 64 pixels")
    f.screen:mount(ui.text { text = "a", text_shadow = { blur = 65, color = "#fff" } })
    h.reported(f.screen, "spec: the blur of a text's shadow is capped at 64 pixels")
  end)

  it("is shaped across its spans, and reads as all of them", function()
    local gold = ui.state(5)
    local label = ui.text {
      "A",
      ui.span { "V", ui.span("A") },
      false,
      " ",
      gold,
      function() return "!" end,
    }
    assert.equal("AVA 5!", label.text)
    assert.is_true(look_alike(label, "AVA 5!"))
    assert.is_true(
      look_alike({ ui.span { "س", color = "#fff" }, "لام", color = "#fff" }, { "سلام", color = "#fff" })
    )
  end)

  it("follows its spans, and loses them to a plain text", function()
    local name, extra = ui.state("Ida"), ui.state(false)
    local function more() return ui.span(" wins") end
    local label =
      f.screen:mount(ui.text { "Hi ", ui.span { name = "who", text = name }, ui.show { when = extra, view = more } })
    local seen = {}
    ui.effect(function() seen[#seen + 1] = label.text end)
    name:set("Mirabel")
    extra:set(true)
    f.screen:step()
    assert.same({ "Hi Ida", "Hi Mirabel wins" }, { seen[1], seen[#seen] })
    assert.equal(size_of("Hi Mirabel wins"), (select(3, label:rect())))
    local who = label:find("who")
    who.visible = false
    f.screen:step()
    assert.same({ "Hi  wins", (size_of("Hi  wins")) }, { seen[#seen], (select(3, label:rect())) })
    label.text = "Bye"
    assert.same({ "Bye", false }, { label.text, who:alive() })
    h.raises(function() return ui.text { text = "a", ui.span("b") } end, "takes one text")
    h.raises(function() return ui.text { "a", true } end, "expected text or a view")
  end)

  it("styles a span alone, on one baseline", function()
    local big = { "H", ui.span { "H", font_size = 40, color = "#f00" }, color = "#0f0" }
    assert.equal(select(2, size_of { "H", font_size = 40 }), select(2, size_of(big)))
    local label = f.screen:mount(ui.text { "H", ui.span { "H", font_size = 40, color = "#f00" }, color = "#0f0" })
    assert.equal(t.ink(f.screen, t.green).bottom, t.ink(f.screen, t.red).bottom)
    label:destroy()
    local back = ink_of({ "Hi ", ui.span { ui.span("you"), background = "#f00" } }, t.red)
    assert.near(size_of("Hi "), back.left, 1)
    assert.near(size_of("Hi you"), back.right, 1)
    assert.equal(0, ink_of { ui.span { "gone", opacity = 0 }, "" }.count)
  end)

  it("makes room for images and other views, which wrap with it", function()
    local icon, badge = ui.image("icon.png"), ui.view { width = 30, height = 40, margin = { 0, 5 } }
    local label = f.screen:mount(ui.text { "Pay ", ui.span { icon }, " or ", badge, width = 100 })
    local x, _, width, height = icon:rect()
    assert.near(size_of("Pay "), x, 1)
    assert.same({ 19, 19 }, { width, height })
    assert.same({ 5, 30, 40 }, { (badge:rect()), select(3, badge:rect()) })
    assert.near(59, select(4, label:rect()), 1)
    icon.width, badge.visible = 50, false
    f.screen:step()
    assert.same({ 50, 50 }, { select(3, icon:rect()) })
    assert.near(69, select(4, label:rect()), 1)
  end)

  it("withholds a view that is cut or not yet revealed", function()
    local label = f.screen:mount(ui.text { "ab ", ui.view { width = 9, height = 9, background = "#f00" }, reveal = 2 })
    assert.equal(0, t.ink(f.screen, t.red).count)
    label.reveal = 3
    f.screen:step()
    assert.equal(81, t.ink(f.screen, t.red).count)
    label.width, label.max_lines = 25, 1
    f.screen:step()
    assert.equal(0, t.ink(f.screen, t.red).count)
  end)

  it("reveals as many graphemes as ui.length counts, in which views are none", function()
    local function line(reveal)
      local function box() return ui.view { width = 9, height = 9, background = "#f00" } end
      return ui.text { box(), "a", box(), box(), ui.span { "א", isolate = true }, "\u{fffc}c", box(), reveal = reveal }
    end
    assert.equal(4, ui.length(line().text))
    assert.is_true(look_alike(line(4), line()))
    local boxes = {}
    for reveal = 0, 4 do
      boxes[reveal + 1] = ink_of(line(reveal), t.red).count // 81
    end
    assert.same({ 0, 3, 3, 3, 4 }, boxes)
  end)

  it("sends the pointer to the span under it, on each of its lines", function()
    local log = {}
    local link = ui.span {
      "the old mill",
      styles = { hover = { color = "#f00" } },
      on_click = function(event) log[#log + 1] = event.target.text end,
    }
    f.screen:mount(ui.text {
      "Go to ",
      link,
      " now",
      width = 90,
      on_click = function() log[#log + 1] = "text" end,
    })
    f.screen:click(link)
    f.screen:click(10, 28)
    assert.is_true(t.ink(f.screen, t.red).count > 50)
    f.screen:click(10, 9)
    assert.same({ "the old mill", "text", "the old mill", "text", "text" }, log)
    assert.equal(0, t.ink(f.screen, t.red).count)
  end)

  it("looks after any changes as it would if it were built that way", function()
    local WORDS =
      { "", "fi ", "one two ", "שלום ", "x\ny", "\r", "\n", "\u{2028}", "é", "12", "a long stretch of words " }
    local CHANGES = {
      text = WORDS,
      font_size = { 10, 16, 24 },
      color = { "#f00", "#0f0" },
      visible = { true, true, false },
      underline = { true, false },
      outline = { 2, false },
      letter_spacing = { 0, 2 },
      weight = { 400, 700 },
    }
    local OUTER = {
      width = { 40, 120, 250 },
      text_align = { "start", "center", "justify" },
      max_lines = { 0, 2 },
      overflow = { "visible", "ellipsis", "shrink" },
      reveal = { false, 4, 15.5 },
      line_spacing = { 0, 4 },
      text_indent = { 0, -6 },
    }
    local function names(choices)
      local list = require("pl.tablex").keys(choices)
      table.sort(list)
      return list
    end
    local function build(outer, spans)
      local label = ui.text(outer)
      for _, span in ipairs(spans) do
        label:add(ui.span(span))
      end
      return label
    end
    for seed = 1, 12 do
      local random, outer, spans = h.random(seed), { width = 120, margin = 10 }, {}
      for i = 1, seed % 3 + 1 do
        spans[i] = { text = random(WORDS) }
      end
      local label = f.screen:mount(build(outer, spans))
      for _ = 1, 25 do
        local index = random(#spans + 1)
        local choices, model, view =
          index > #spans and OUTER or CHANGES, spans[index] or outer, label:children()[index] or label
        local name = model ~= outer and random(2) == 1 and "text" or random(names(choices))
        local value = random(choices[name])
        model[name] = name == "text" and (random(2) == 1 and model.text .. value or value .. model.text:sub(random(4)))
          or value
        view[name] = model[name]
        f.screen:step()
        f.screen:draw()
      end
      local changed = f.screen:pixels()
      label:destroy()
      assert.is_true(changed == picture_of(build(outer, spans)), "seed " .. seed)
    end
  end)

  describe("from markup", function()
    it("has the styles of its tags, and can stand wherever text can", function()
      local function expected()
        return {
          ui.span { "a", ui.span { "b", italic = true }, weight = 700 },
          " < 3 & <\n",
          ui.span { "c", color = "#f00", font_size = 20 },
        }
      end
      local template = "<b>a<i>b</i></b> < 3 &amp; &lt;<br><color=#f00><span font_size='20'>c</span></color>"
      assert.is_true(look_alike(ui.markup(template), expected()))
      assert.is_true(look_alike({ ui.markup(template) }, expected()))
      assert.is_true(look_alike({ text = ui.markup(template) }, expected()))
      assert.is_true(
        look_alike(ui.markup('x<img src="icon.png" width=12/>'), { "x", ui.image { "icon.png", width = 12 } })
      )
      assert.equal("A\u{A0}\u{AD}&#0;&amp;", ui.markup("&#65;&#xa0;&shy;&#0;&#38;amp;").text)
      assert.equal("Buy 5", f.screen:mount(ui.button { text = ui.markup("Buy <b>{{n}}</b>", { n = 10 / 2 }) }).text)
    end)

    it("takes tags of the script's own, and values that are states or views", function()
      local clicked, gold = false, ui.state(1)
      local label = f.screen:mount(ui.markup("<link>Pay</link> {{gold}} <key>E</key>{{ icon }}{{none}}", {
        gold = gold,
        icon = ui.span("*"),
      }, {
        link = {
          name = "link",
          on_click = function() clicked = true end,
        },
        key = function(props) return ui.span { "[", props[1], "]" } end,
      }))
      gold:set(2)
      f.screen:click(label:find("link"))
      assert.same({ "Pay 2 [E]*{{none}}", true }, { label.text, clicked })
    end)

    it("lets a tag of the script's own turn a style off", function()
      local label = f.screen:mount(ui.markup("<i>The <ship>Heron</ship></i>", nil, {
        ship = { name = "ship", italic = false },
      }))
      assert.is_false(label:find("ship").italic)
    end)

    it("leaves nothing behind when its template changes", function()
      local template = ui.state("<b>{{n}}</b>")
      local label = f.screen:mount(ui.markup(template, { n = ui.state(1) }))
      local before = f.screen:stats()
      for _, text in ipairs { "<i>a</i>{{n}}{{n}}", "plain", "<u>{{n}}</u>" } do
        template:set(text)
        f.screen:step()
      end
      assert.same(
        { "1", before.views, before.bindings },
        { label.text, f.screen:stats().views, f.screen:stats().bindings }
      )
    end)

    it("blames a mistake in the template on the caller", function()
      h.raises(function() ui.markup("<blink>x</blink>") end, "spans_spec.lua", "unknown tag <blink>")
      h.raises(function() ui.markup("<b>x") end, "<b> is never closed")
      h.raises(function() ui.markup("<b>x</i>") end, "</i> at byte 5 closes <b>")
      h.raises(function() ui.markup("<span colour=#fff>x</span>") end, "spans_spec.lua", "did you mean 'color'")
      h.raises(function() ui.markup(("<b>"):rep(40)) end, "nested more than 32")
      h.raises(function() ui.markup() end, "takes a template")
    end)
  end)
end)
