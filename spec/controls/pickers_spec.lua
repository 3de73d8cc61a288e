local ui = require("lunette")
local h = require("spec.support.helpers")

local f
local function open(view)
  ui.push { view = function() return view end }
  f.screen:step()
  return view
end
local function tap(x, y)
  f.screen:touch(1, "begin", x, y)
  f.screen:touch(1, "end", x, y)
end

describe("these controls", function()
  f = h.fixture { width = 500, height = 500 }

  describe("an edit with suggestions", function()
    local edit, text, log

    local function start(suggestions)
      local note
      log, note = h.log()
      text = ui.state("")
      edit = ui.autocomplete {
        text = text,
        suggestions = suggestions or { "Épée", "Rope", { text = "Long rope", id = 3 } },
        max_suggestions = 2,
        on_change = note(function(event) return event.text end),
        on_submit = note("submit"),
        on_select = note(function(suggestion) return suggestion.id or "select" end),
      }
      open(ui.column { width = 200, height = 300, edit, ui.button { text = "Go", margin = { 200, 0, 0, 0 } } })
    end

    it("offers what has the typed words, and takes one by keys", function()
      start()
      assert.is_not.shows(f.screen, "Rope")
      f.screen:type("ROP")
      assert.is_not.shows(f.screen, "Épée")
      h.press(f.screen, "down down enter")
      assert.same({ "ROP", "Long rope", 3 }, log)
      assert.same({ "Long rope", 9 }, { text:get(), edit.caret })
      assert.equal(1, #f.screen:layers())
    end)

    it("submits what was typed while none is marked", function()
      start()
      f.screen:type("r")
      h.press(f.screen, "down up enter")
      assert.same({ "r", "submit" }, log)
      assert.is_not.shows(f.screen, "Rope")
    end)

    it("closes on Escape and on Tab, and then lets the focus go", function()
      start()
      f.screen:type("e")
      h.press(f.screen, "escape")
      assert.is_not.shows(f.screen, "Rope")
      assert.equal(1, ui.depth())
      h.press(f.screen, "alt+down")
      f.screen:move(f.screen:center("Rope"))
      h.press(f.screen, "tab")
      assert.is_not.shows(f.screen, "Rope")
      h.press(f.screen, "up down")
      assert.has_focus(f.screen, "Go")
    end)

    it("takes one by a click, a tap or a pad, and keeps the focus", function()
      start()
      local ways = {
        function()
          f.screen:click(edit)
          f.screen:click("Rope")
        end,
        function()
          tap(f.screen:center(edit))
          assert.is_not.shows(f.screen, "Long rope")
          tap(f.screen:center("Rope"))
        end,
        function() h.press(f.screen, "pad_x pad_up pad_a") end,
      }
      for _, way in ipairs(ways) do
        text:set("")
        way()
        assert.same({ "Rope", 1 }, { text:get(), #f.screen:layers() })
        assert.has_focus(f.screen, edit)
      end
    end)

    it("asks a function, and closes with the edit", function()
      start(function(typed) return { typed .. "!" } end)
      f.screen:type("a")
      assert.shows(f.screen, "a!")
      edit:destroy()
      f.screen:step()
      assert.equal(1, #f.screen:layers())
    end)
  end)

  describe("a colour picker", function()
    local function part(picker, index) return picker:children()[index] end
    local function code_edit(picker) return part(picker, #picker:children()):children()[2] end

    for _, direction in ipairs { "ltr", "rtl" } do
      it("gives the colour that is drawn under the pointer, " .. direction, function()
        local picker = open(ui.color_picker { value = "#f00", layout_direction = direction })
        local x, y = part(picker, 2):rect()
        f.screen:click(x + 83, y + 9)
        assert.equal(direction == "ltr" and "#00ff00" or "#0000ff", picker.value)
        x, y = part(picker, 1):rect()
        local drawn = { f.screen:pixel(x + 60, y + 40) }
        tap(x + 60.5, y + 40.5)
        for index, byte in ipairs { picker.value:match("#(..)(..)(..)") } do
          assert.near(drawn[index], tonumber(byte, 16), 2)
        end
      end)
    end

    it("keeps its hue through black", function()
      local picker = open(ui.color_picker { value = "#00ff00" })
      local x, y = f.screen:center(part(picker, 1))
      f.screen:drag({ x, y }, { 0, 499 })
      assert.equal("#000000", picker.value)
      f.screen:drag({ x, y }, { 499, 0 })
      assert.equal("#00ff00", picker.value)
    end)

    it("works with a pad", function()
      local value = ui.state("#ff0000ff")
      open(ui.color_picker { value = value, alpha = true, swatches = { "#123" } })
      h.press(f.screen, "pad_a pad_down pad_down pad_down pad_down pad_b")
      assert.equal("#cc0000ff", value:get())
      h.press(f.screen, "pad_down pad_right pad_down pad_left")
      assert.equal("#cc1100f2", value:get())
      h.press(f.screen, "pad_down pad_down pad_a")
      assert.equal("#112233ff", value:get())
      assert.is_true(f.screen:focused().selected)
    end)

    it("takes a typed code, and gives every code back as it was", function()
      local picker = open(ui.color_picker {})
      local edit, random = code_edit(picker), h.random(1)
      edit:focus()
      for _ = 1, 40 do
        local digits = ("%06X"):format(random(1 << 24) - 1)
        f.screen:press("ctrl+a")
        f.screen:type(digits)
        assert.same({ "#" .. digits:lower(), digits }, { picker.value, edit.text })
      end
      for typed, code in pairs { ["#f80"] = "#ff8800", nonsense = "#000000" } do
        picker.value = "#000"
        f.screen:press("ctrl+a")
        f.screen:type(typed)
        assert.equal("#000", picker.value)
        f.screen:press("enter")
        assert.equal(code, edit.text)
      end
    end)

    it("refuses what is no colour", function()
      h.raises(function() ui.color_picker { value = "red" } end, "pickers_spec.lua:", "expected a colour", "red")
      h.raises(function() ui.color_picker { value = "#12345" } end, "expected a colour")
    end)
  end)

  describe("a split pane", function()
    local function split(props)
      props[1], props[2], props.width, props.height = ui.view { name = "a" }, ui.view { name = "b" }, 412, 412
      return open(ui.split(props))
    end
    local function size(name, axis) return (select(axis or 3, f.screen:need(name):rect())) end
    local function drag(view, dx, dy)
      local x, y = f.screen:center(view:children()[2])
      f.screen:drag({ x, y }, { x + dx, y + dy })
    end

    it("follows a drag within its least sizes, and goes back on a double click", function()
      local share = ui.state(0.25)
      local view = split { value = share, min = { 50, 120 } }
      assert.same({ 100, 412, 300 }, { size("a"), size("a", 4), size("b") })
      drag(view, 100, 30)
      assert.equal(0.5, share:get())
      drag(view, 200, 0)
      assert.near(120, size("b"), 0.01)
      f.screen:advance(0.5)
      f.screen:click(view:children()[2])
      f.screen:click(view:children()[2])
      assert.equal(0.25, share:get())
      share:set(0)
      f.screen:step()
      assert.same({ 50, 350 }, { size("a"), size("b") })
    end)

    it("goes where the pointer and the keys point when it is mirrored", function()
      drag(split { layout_direction = "rtl" }, -40, 0)
      h.press(f.screen, "left enter left enter left")
      assert.near(256, size("a"), 0.01)
    end)

    it("can be a column, for a finger and a pad", function()
      local x, y = f.screen:center(split({ direction = "column" }):children()[2])
      f.screen:touch(1, "begin", x, y)
      f.screen:touch(1, "move", x, y - 50)
      f.screen:touch(1, "end", x, y - 50)
      h.press(f.screen, "pad_a pad_down pad_b")
      assert.near(166, size("a", 4), 0.01)
      assert.equal(1, ui.depth())
    end)

    it("needs two views", function()
      h.raises(function() ui.split { ui.view {} } end, "takes two views, got 1")
      h.raises(function() ui.split { ui.view {}, "b" } end, "pane 2: expected view")
    end)
  end)

  describe("a radial menu", function()
    local result

    local function wheel(options)
      options = options or {}
      local east, south = { text = "E", name = "east" }, { text = "S", disabled = true }
      options.items = { "N", "NE", east, "SE", south, "SW", "W", "NW" }
      options.on_close = function(_, chosen) result = chosen or "none" end
      result = nil
      local menu = ui.radial_menu(options)
      f.screen:settle()
      return menu
    end

    it("is chosen from by a click or a tap, and closed by one elsewhere", function()
      for expected, point in pairs { east = { 390, 260 }, [8] = { 160, 160 }, none = { 250, 250 } } do
        wheel()
        f.screen:click(table.unpack(point))
        assert.equal(expected, result)
        wheel()
        tap(table.unpack(point))
        assert.equal(expected, result)
      end
      wheel()
      f.screen:click(495, 250)
      assert.equal("none", result)
    end)

    it("follows a stick, which may spring back", function()
      wheel()
      for _, move in ipairs { { "left_x", -0.7 }, { "left_y", 0.7 }, { "left_x", -0.4 }, { "left_y", 0.2 } } do
        f.screen:axis(table.unpack(move))
      end
      f.screen:press("pad_a")
      assert.equal(6, result)
    end)

    it("counts a stick that was tilted before it opened", function()
      f.screen:axis("right_x", 1)
      wheel():choose()
      assert.equal("east", result)
      local menu = wheel()
      f.screen:axis("right_y", -0.9)
      menu:choose()
      assert.equal(2, result)
    end)

    it("steps round the ring for the keys, past what is disabled", function()
      for keys, expected in pairs { right = "east", ["up left"] = 8, ["right down down"] = 6, ["tab tab"] = 2 } do
        wheel()
        h.press(f.screen, "enter " .. keys .. " enter")
        assert.equal(expected, result)
      end
      wheel()
      h.press(f.screen, "5 7")
      assert.equal(7, result)
    end)

    it("can last as long as a key is held", function()
      local menu
      local function press()
        menu = ui.radial_menu { held = true, items = { "N", "E", "S", "W" }, on_close = function(_, n) result = n end }
      end
      ui.action("orders", { keys = "e", on_press = press, on_release = function() menu:choose() end })
      f.screen:key_down("e")
      f.screen:settle()
      f.screen:move(2, 250)
      f.screen:key_up("e")
      assert.equal(4, result)
    end)

    it("stays on a small screen", function()
      f.screen:resize(200, 300)
      wheel { x = 0, y = 0 }
      f.screen:click(180, 100)
      assert.equal("east", result)
    end)

    it("refuses what is wrong", function()
      h.raises(function() ui.radial_menu {} end, "needs 1 to 16")
      h.raises(function() ui.radial_menu { items = { { text = "A", items = {} } } } end, "item 1", "items")
    end)
  end)
end)
