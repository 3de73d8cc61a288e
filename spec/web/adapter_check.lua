-- The adapter for a canvas: input as the browser delivers it, and the canvas itself.
local game = require("spec.web.support.game")
local h = require("spec.support.helpers")

-- A column with a button at y = 0, an edit at 100, a text area at 200 and a password at 300, each 300 by 80.
local FORM = [[
  local function report(event) print((event.value:gsub("\n", "|"))) end
  ui.push(ui.menu { view = function()
    return ui.column { width = "100%", height = "100%", gap = 20, align = "start",
      ui.button { text = "Go", width = 300, height = 80, cursor = "hand", on_click = function() print("click") end },
      ui.edit { width = 300, height = 80, max_length = 12, on_change = report },
      ui.edit { width = 300, height = 80, multiline = true, on_change = report },
      ui.edit { width = 300, height = 80, password = true, on_change = report },
    }
  end })
]]

-- A menu that prints each of these events with the values of its fields.
local function listening(events)
  local handlers = {}
  for event, fields in pairs(events) do
    local values = fields:gsub("%S+", "tostring(e.%0),")
    local handler = "on_%s = function(e) print(table.concat({ %q, %s }, ' ')) end,"
    handlers[#handlers + 1] = handler:format(event, event, values)
  end
  local view = "ui.view { width = '100%', height = '100%', focusable = true, autofocus = true, "
  return "ui.push(ui.menu { view = function() return " .. view .. table.concat(handlers) .. " } end })"
end

describe("the adapter for a canvas", function()
  local f = game()

  local function mouse(type, x, y, more)
    local event = { type = type, x = x, y = y }
    for name, value in pairs(more or {}) do
      event[name] = value
    end
    f.browser:devtools("Input.dispatchMouseEvent", event)
  end

  -- `modifiers` has 1 for Alt, 2 for Ctrl, 4 for Meta and 8 for Shift.
  local function strike(code, key, modifiers)
    for _, type in ipairs { "keyDown", "keyUp" } do
      f.browser:devtools("Input.dispatchKeyEvent", { type = type, code = code, key = key, modifiers = modifiers })
    end
  end

  local function focus_edit(y)
    f.browser:click("canvas", 280, y)
    f.printed()
  end

  local function compose(text, more)
    local length = utf8.len(text)
    local composition = more or {}
    composition.text, composition.selectionStart, composition.selectionEnd = text, length, length
    f.browser:devtools("Input.imeSetComposition", composition)
  end

  local function commit(text) f.browser:devtools("Input.insertText", { text = text }) end
  local function focused() return f.browser:run("return document.activeElement.localName") end

  it("sends the mouse's buttons and wheel, and follows a drag beyond the canvas", function()
    f.play(listening { pointer_down = "button x y", pointer_up = "button x y", wheel = "dx dy" })
    f.browser:run("game.style.cssText = 'position: absolute; left: 0; top: 10px; width: 960px; height: 540px'")
    for _, button in ipairs { "right", "middle" } do
      mouse("mousePressed", 30, 50, { button = button })
      mouse("mouseReleased", 30, 50, { button = button })
    end
    mouse("mouseWheel", 30, 50, { deltaX = -100, deltaY = 200 })
    f.await("wheel")
    mouse("mousePressed", 30, 50, { button = "left" })
    mouse("mouseReleased", 40, 5, { button = "left" })
    assert.same({
      "pointer_down right 30 40",
      "pointer_up right 30 40",
      "pointer_down middle 30 40",
      "pointer_up middle 30 40",
      "wheel -1 2",
      "pointer_down left 30 40",
      "pointer_up left 40 -5",
    }, f.printed())
  end)

  it("shows the UI's cursor, and then the page's again", function()
    f.play([[ui.overlay { view = function() return ui.button { width = 99, height = 99, cursor = "hand" } end }]])
    f.browser:run("game.style.cursor = 'cell'")
    f.browser:hover("canvas", 50, 50)
    assert.equal("pointer", f.browser:run("await frames(2); return game.style.cursor"))
    f.browser:hover("canvas", 500, 500)
    assert.equal("cell", f.browser:run("await frames(2); return game.style.cursor"))
  end)

  it("sends each finger, and a tap clicks once", function()
    f.play(listening { touch = "phase x y", click = "" })
    f.browser:devtools("Emulation.setTouchEmulationEnabled", { enabled = true })
    f.browser:tap("canvas", 30, 40)
    assert.same({ "touch begin 30 40", "touch end 30 40", "click" }, f.printed())
    local fingers = { { id = 1, x = 10, y = 10 }, { id = 2, x = 90, y = 90 } }
    f.browser:devtools("Input.dispatchTouchEvent", { type = "touchStart", touchPoints = fingers })
    f.browser:devtools("Input.dispatchTouchEvent", { type = "touchCancel", touchPoints = {} })
    local lines = f.printed()
    table.sort(lines)
    assert.same({ "touch begin 10 10", "touch begin 90 90", "touch cancel 10 10", "touch cancel 90 90" }, lines)
  end)

  it("names keys by what is printed on them, and by their places", function()
    f.play(listening { key = "chord position" })
    strike("KeyQ", "a") -- a French keyboard
    strike("KeyQ", "A", 8)
    strike("KeyW", "ц") -- a Russian one, on which a letter's name is the Latin one in its place
    strike("Numpad4", "4")
    strike("Numpad4", "ArrowLeft")
    strike("F2", "F2", 2)
    assert.same(
      { "key a @q", "key shift+a @q", "key w @w", "key keypad_4 nil", "key left nil", "key ctrl+f2 nil" },
      f.printed()
    )
  end)

  it("leaves the page the keys that the UI does not take, and the browser its own", function()
    f.play([[ui.menu { name = "harbour", view = function() print("opened") return ui.button { text = "Go" } end }]])
    f.browser:press("down")
    -- The game opens its menu on an Escape that lun_web_took leaves to it.
    f.browser:press("escape down")
    strike("KeyL", "l", 2)
    assert.same({ "opened" }, f.printed())
    assert.same({ "ArrowDown", "l" }, f.browser:run("return left"))
    f.browser:press("escape")
    assert.same({}, f.printed())
  end)

  it("lets Tab leave an open menu right after Escape", function()
    f.play([[
      ui.push(ui.menu { view = function()
        return ui.row { ui.edit {}, on_action = function(event) if event.action == "cancel" then event:stop() end end }
      end })
    ]])
    f.browser:run("document.body.append(document.createElement('button'))")
    f.browser:press("tab")
    f.printed()
    f.browser:press("tab")
    assert.equal("input", focused())
    f.browser:press("escape tab")
    assert.equal("button", focused())
  end)

  it("tells of the focus leaving the canvas, but not of its going to the hidden field", function()
    f.play(FORM .. [[ui.on("window_focus", function(has_focus) print(tostring(has_focus)) end)]])
    f.browser:click("canvas", 280, 140)
    assert.same({}, f.printed())
    f.browser:run("document.activeElement.blur()")
    assert.same({ "false" }, f.printed())
    f.browser:click("canvas", 280, 140)
    assert.same({ "true" }, f.printed())
    assert.equal("input", focused())
  end)

  it("types and edits, also when the keys come faster than the frames", function()
    f.play(FORM)
    focus_edit(140)
    f.browser:type("héllo")
    f.browser:press("left left backspace a a home b")
    assert.equal("bhéaalo", f.last_printed())
    f.browser:type("123456789")
    assert.equal("b12345héaalo", f.last_printed())
    -- The field follows the edit, which has refused the rest.
    assert.equal("b12345héaalo", f.browser:run("return document.activeElement.value"))
    focus_edit(240)
    f.browser:type("a\nb")
    assert.equal("a|b", f.last_printed())
  end)

  it("keeps a password out of the page", function()
    f.play(FORM)
    focus_edit(340)
    f.browser:type("secret")
    f.browser:press("backspace")
    assert.equal("secre", f.last_printed())
    assert.same({ "password", "" }, f.browser:run("return [document.activeElement.type, document.activeElement.value]"))
  end)

  it("composes text at the caret, and commits or cancels it", function()
    f.play(FORM)
    focus_edit(140)
    f.browser:type("ab")
    f.browser:press("left")
    f.printed()
    local function caret()
      return f.browser:run("await frames(2); return document.activeElement.getBoundingClientRect()")
    end
    local before = caret()
    assert.is_true(before.top > 100 and before.bottom < 180)
    compose("n")
    compose("nihon")
    assert.is_true(caret().left > before.left + 20)
    assert.same({}, f.printed())
    commit("日本")
    assert.same({ "a日本b" }, f.printed())
    compose("go")
    compose("")
    f.browser:type("!")
    assert.same({ "a日本!b" }, f.printed())
  end)

  it("lets a soft keyboard compose a word anew, and correct one", function()
    f.play(FORM)
    focus_edit(140)
    f.browser:type("é teh")
    f.printed()
    compose("tehn", { replacementStart = 2, replacementEnd = 5 })
    commit("then")
    assert.equal("é then", f.last_printed())
    f.browser:run([[
      document.activeElement.setRangeText("😀", 2, 4, "end");
      document.activeElement.dispatchEvent(new InputEvent("input", { inputType: "insertReplacementText" }));
    ]])
    assert.equal("é 😀en", f.last_printed())
  end)

  it("moves the edit clear of a soft keyboard", function()
    f.play(FORM)
    focus_edit(340)
    f.browser:run([[
      Object.defineProperty(visualViewport, "height", { value: 240 });
      visualViewport.dispatchEvent(new Event("resize"));
    ]])
    f.browser:wait("return document.activeElement.getBoundingClientRect().bottom <= 240")
  end)

  it("copies to the system's clipboard, and pastes from it", function()
    f.play(FORM)
    local permissions = { "clipboardReadWrite", "clipboardSanitizedWrite" }
    f.browser:devtools("Browser.grantPermissions", { permissions = permissions })
    focus_edit(140)
    f.browser:type("größe")
    f.browser:press("ctrl+a ctrl+x")
    f.browser:wait("return (await navigator.clipboard.readText()) === 'größe'")
    f.browser:run("await navigator.clipboard.writeText('<b>ü</b>')")
    f.browser:press("ctrl+v")
    assert.equal("<b>ü</b>", f.last_printed())
  end)

  it("reads pads, and knows whose they are", function()
    f.play(listening { key = "key", key_up = "key", axis = "axis value" } .. [[
      ui.overlay { view = function() return ui.text { text = function() print(ui.pad_family()) return "" end } end }
    ]])
    f.printed()
    f.browser:run([[
      const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
      const id = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 0ce6)";
      window.pad = { index: 1, id, connected: true, mapping: "standard", buttons, axes: [0, 0, 0, 0] };
      navigator.getGamepads = () => [null, pad];
    ]])
    assert.same({ "playstation" }, f.printed())
    f.browser:run("pad.buttons[2].value = 1; await frames(2); pad.axes[3] = -1")
    assert.same({ "key pad_x", "axis right_y -1" }, f.printed())
    f.browser:run("pad.connected = false")
    assert.same({ "key_up pad_x", "axis right_y 0" }, f.printed())
    f.browser:run("pad.axes[3] = 0; pad.buttons[4].value = 1; pad.connected = true")
    assert.same({ "key pad_l1", "key pad_x" }, f.printed())
  end)

  it("follows the canvas's size and the screen's density", function()
    f.play(listening { pointer_down = "x y" })
    f.browser:display { width = 480, height = 270, density = 1.5 }
    assert.same({ 720, 405 }, f.browser:run("await frames(2); return [game.width, game.height]"))
    f.browser:click("canvas", 120, 27)
    assert.same({ "pointer_down 240 54" }, f.printed())
    -- With no style to give it a size, its pixels do.
    f.browser:run("document.querySelector('style').remove()")
    local size = f.browser:run("await frames(5); return [game.clientWidth, game.width]")
    assert.same({ 720, 1080 }, size)
  end)

  it("draws again when a lost context comes back", function()
    f.play([[ui.overlay { view = function() return ui.view { width = 20, height = 20, background = "#ff8000" } end }]])
    assert.same({ 255, 128, 0 }, f.color_at(10, 10))
    f.browser:run([[
      const extension = game.getContext("webgl2").getExtension("WEBGL_lose_context");
      const heard = (type) => new Promise((resolve) => game.addEventListener(type, resolve));
      extension.loseContext();
      await heard("webglcontextlost");
      await frames(2);
      extension.restoreContext();
      await heard("webglcontextrestored");
    ]])
    assert.same({ 255, 128, 0 }, f.color_at(10, 10))
    assert.same({}, f.printed())
  end)

  describe("saves", function()
    local COUNTER = [[
      local save = { visits = 0, name = "Zoë" }
      local _, problem = ui.restore("slot/1", save)
      save.visits = save.visits + 1
      assert(ui.save("slot/1", save))
      print(save.name .. " " .. save.visits)
    ]]

    it("outlast the page", function()
      f.play(COUNTER)
      f.reload()
      assert.same({ "Zoë 2" }, f.printed())
      h.contains(f.browser:run("return localStorage['night-ferry/ui/slot/1']"), '"visits"')
    end)

    it("keep a copy of one that is damaged", function()
      f.play(COUNTER)
      f.browser:run("localStorage['night-ferry/ui/slot/1'] = '{ \"visits'")
      f.reload()
      assert.equal("Zoë 1", f.last_printed())
      local stored = f.browser:run("return Object.entries(localStorage).filter(([key]) => key.includes('damaged'))")
      assert.equal('{ "visits', stored[1][2])
    end)

    it("stay as they were when the browser has no room", function()
      f.play([[
        assert(ui.save("big", { text = "small" }))
        print(select(2, ui.save("big", { text = ("x"):rep(6 << 20) })))
        print(ui.restore("big").text)
      ]])
      local lines = f.printed()
      h.contains(lines[1], "the browser's storage for this site is full")
      assert.equal("small", lines[2])
    end)
  end)
end)
