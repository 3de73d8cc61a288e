-- An edit against independent accounts of what it should do.
local ui = require("lunette")
local h = require("spec.support.helpers")
local t = require("spec.support.text")

describe("an edit", function()
  local f = h.fixture { width = 200, height = 120 }
  local GRAPHEME_TEST = "/usr/share/unicode/auxiliary/GraphemeBreakTest.txt"

  t.given(h.exists(GRAPHEME_TEST))("steps through Unicode's GraphemeBreakTest", function()
    local field, cases = f.screen:mount(ui.edit { multiline = true, text_direction = "ltr" }), 0
    field:focus()
    for line in h.read(GRAPHEME_TEST):gmatch("\n÷([^#]*)") do
      local graphemes = {}
      for codes in line:gsub("÷", "/"):gmatch("[^/]*%x[^/]*") do
        graphemes[#graphemes + 1] = codes
          :gsub("×", "")
          :gsub("%s*(%x+)%s*", function(code) return utf8.char(tonumber(code, 16)) end)
      end
      -- An edit keeps a line break as a line feed, and no other control. This is a control that it does keep.
      for i, grapheme in ipairs(graphemes) do
        graphemes[i] = grapheme:gsub("\r\n?", "\n"):gsub("\1", "\u{200B}")
      end
      field.text = table.concat(graphemes)
      field.caret = 0
      for _, grapheme in ipairs(graphemes) do
        f.screen:press("shift+right")
        f.screen:press("ctrl+c")
        assert.equal(grapheme, f.screen:clipboard(), line)
        field.selection = nil
      end
      -- An arrow alone follows what is seen, which Arabic reorders.
      if not line:find("06%x%x") then
        for i = #graphemes - 1, 0, -1 do
          f.screen:press("left")
          assert.equal(i, field.caret, line)
        end
        for i = 1, #graphemes do
          f.screen:press("right")
          assert.equal(i, field.caret, line)
        end
      end
      for i = #graphemes - 1, 0, -1 do
        f.screen:press("backspace")
        assert.equal(table.concat(graphemes, "", 1, i), field.text, line)
      end
      cases = cases + 1
    end
    assert.is_true(cases > 600)
  end)

  -- None of these joins its neighbour, so a list of them is a text's graphemes.
  local GRAPHEMES =
    { "a", "f", "i", " ", " ", "\n", "é", "e\u{301}", "中", "👨\u{200D}👩\u{200D}👧", "🇧🇷" }

  local function new_model(limit)
    local model = { anchor = 0, caret = 0, text = {} }
    function model.range() return math.min(model.anchor, model.caret), math.max(model.anchor, model.caret) end
    function model.replace(pieces)
      local from, to = model.range()
      local kept = math.min(#pieces, limit - (#model.text - (to - from)))
      if kept > 0 or #pieces == 0 then
        local text = table.move(pieces, 1, kept, from + 1, table.move(model.text, 1, from, 1, {}))
        model.text = table.move(model.text, to + 1, #model.text, #text + 1, text)
        model.anchor, model.caret = from + kept, from + kept
      end
    end
    function model.move(by, extend)
      local from, to = model.range()
      model.caret = not extend and from < to and (by < 0 and from or to)
        or math.max(0, math.min(#model.text, model.caret + by))
      model.anchor = extend and model.anchor or model.caret
    end
    function model.erase(by)
      if model.anchor == model.caret then
        model.move(by, true)
      end
      model.replace {}
    end
    return model
  end

  local function act(random, model, field)
    local function some(count)
      local pieces = {}
      for i = 1, count do
        pieces[i] = random(GRAPHEMES)
      end
      return pieces
    end
    local choice, by = random(9), random { -1, 1 }
    if choice <= 4 then
      local pieces = some(choice == 4 and random(8) or 1)
      f.screen[choice == 4 and "paste" or "type"](f.screen, table.concat(pieces))
      model.replace(pieces)
    elseif choice <= 6 then
      f.screen:press(by < 0 and "backspace" or "delete")
      model.erase(by)
    elseif choice <= 8 then
      f.screen:press((choice == 8 and "shift+" or "") .. (by < 0 and "left" or "right"))
      model.move(by, choice == 8)
    else
      model.anchor, model.caret = random(#model.text + 1) - 1, random(#model.text + 1) - 1
      field.selection = { model.anchor, model.caret }
    end
  end

  it("edits, undoes and redoes as a plain list of graphemes says, and draws what a new edit would", function()
    local _, _, _, picture_of = t.probes(f)
    for seed = 1, 20 do
      local random, limit = h.random(seed), seed % 2 == 0 and 25 or 1000
      local props = { multiline = true, width = 90, font_size = 8, max_length = limit }
      local field, model, past = f.screen:mount(ui.edit(props)), new_model(limit), { "" }
      field:focus()
      for step = 1, 120 do
        local where = ("seed %d, step %d"):format(seed, step)
        act(random, model, field)
        assert.same(
          { table.concat(model.text), { model.anchor, model.caret } },
          { field.text, field.selection },
          where
        )
        past[#past + 1] = field.text ~= past[#past] and field.text or nil
        if step % 30 == 0 then
          -- Undo goes back through earlier texts in order, as far as the first; redo retraces its steps.
          local undone, index = {}, #past
          while index > 1 or field.text ~= "" do
            table.insert(undone, 1, field.text)
            f.screen:press("ctrl+z")
            repeat
              index = index - 1
              assert(index > 0, where)
            until past[index] == field.text
            index = field.text == "" and 1 or index
          end
          for _, text in ipairs(undone) do
            f.screen:press("ctrl+y")
            assert.equal(text, field.text, where)
          end
          field.selection = { model.anchor, model.caret }
        end
      end
      field.selection = nil
      f.screen:press("escape")
      local edited = f.screen:pixels()
      props.text = field.text
      field:destroy()
      assert.is_true(edited == picture_of(ui.edit(props)), "seed " .. seed)
    end
  end)
end)
