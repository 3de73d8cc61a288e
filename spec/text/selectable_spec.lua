local ui = require("lunette")
local h = require("spec.support.helpers")

describe("a selectable text", function()
  local f = h.fixture { width = 400, height = 200 }
  local text, name, link, clicks

  before_each(function()
    clicks = 0
    name = ui.span { "Ida", weight = "bold", isolate = true }
    link = ui.span { "sword", on_click = function() clicks = clicks + 1 end }
    local icon = ui.view { width = 10, height = 10 }
    text = ui.text { selectable = true, selection_color = "#f00", name, " found a ", icon, link, "\nשלום" }
    f.screen:mount(ui.view { padding = 20, text })
  end)

  local function left_of(view)
    local x, y, _, height = view:rect()
    return { x + 1, y + height / 2 }
  end
  local function right_of(view)
    local x, y, width, height = view:rect()
    return { x + width - 1, y + height / 2 }
  end

  it("is selected by a drag either way, and copied as plain text", function()
    assert.is_false(f.screen:press("ctrl+c"))
    f.screen:drag(right_of(link), left_of(name))
    assert.is_true(f.screen:press("ctrl+c"))
    assert.equal("Ida found a sword", f.screen:clipboard())
    f.screen:advance(1)
    f.screen:drag(left_of(link), { 30, 190 })
    assert.equal("sword\nשלום", text:selected_text())
  end)

  it("shows the selection until a click elsewhere", function()
    local x, y = link:rect()
    f.screen:drag(left_of(link), right_of(link))
    h.has_pixel(f.screen, x + 3, y + 1, { 255, 0, 0 })
    f.screen:click(300, 150)
    h.has_pixel(f.screen, x + 3, y + 1, { 0, 0, 0 })
    assert.equal("", text:selected_text())
  end)

  it("follows a link on a click, but not when that is selected", function()
    f.screen:drag(left_of(link), right_of(link))
    assert.equal(0, clicks)
    f.screen:click(link)
    assert.same({ 1, "" }, { clicks, text:selected_text() })
  end)

  it("takes a word for two clicks and a paragraph for three", function()
    local label = f.screen:mount(ui.text { top = 150, text = function() return text:selected_text() end })
    f.screen:click(name)
    f.screen:click(name)
    assert.equal("Ida", label.text)
    f.screen:click(name)
    assert.equal("Ida found a sword\n", label.text)
  end)

  it("leaves one finger to scroll, and takes a word for two taps", function()
    local x, y = f.screen:center(name)
    f.screen:touch(1, "begin", x, y)
    f.screen:touch(1, "move", x + 80, y)
    f.screen:touch(1, "end", x + 80, y)
    assert.equal("", text:selected_text())
    f.screen:advance(1)
    for _ = 1, 2 do
      f.screen:touch(1, "begin", x, y)
      f.screen:touch(1, "end", x, y)
    end
    assert.equal("Ida", text:selected_text())
  end)

  it("keeps the selection while text is added after it, and no longer", function()
    f.screen:drag(left_of(link), right_of(link))
    text:add(ui.span " more")
    f.screen:step()
    assert.equal("sword", text:selected_text())
    name.text = "B"
    f.screen:step()
    assert.equal("", text:selected_text())
    text:destroy()
    assert.is_false(f.screen:press("ctrl+c"))
  end)

  it("is selected whole by Ctrl+A, even if it is one short line", function()
    local code = f.screen:mount(ui.text { "MOTH", top = 100, selectable = true, focusable = true, autofocus = true })
    h.press(f.screen, "ctrl+a ctrl+c")
    assert.equal("MOTH", f.screen:clipboard())
    code.selectable = false
    f.screen:step()
    assert.equal("", code:selected_text())
  end)

  it("can be read by the button that is clicked next", function()
    local button = ui.button { text = "Copy", top = 100, on_click = function() ui.copy(text:selected_text()) end }
    f.screen:mount(button)
    f.screen:drag(left_of(name), right_of(name))
    f.screen:click(button)
    assert.equal("Ida", f.screen:clipboard())
  end)

  it("has a counterpart in an edit, which keeps a password to itself", function()
    local edit = ui.edit { text = "secret" }
    edit.selection = { 1, 3 }
    assert.equal("ec", edit:selected_text())
    edit.password = true
    assert.equal("", edit:selected_text())
  end)
end)

describe("ui.copy", function()
  local f = h.fixture()

  it("writes clean text on a click, even after that has opened a menu", function()
    local function copy()
      ui.dialog { text = "Copied" }
      assert.is_true(ui.copy("a\r\nb\255"))
    end
    f.screen:click(f.screen:mount(ui.button { text = "Copy", on_click = copy }))
    assert.equal("a\nb\u{FFFD}", f.screen:clipboard())
  end)

  it("does nothing for a hover, and is an error with no input", function()
    local before, copied = f.screen:clipboard(), nil
    f.screen:mount(ui.button { text = "Copy", on_enter = function() copied = ui.copy("x") end })
    f.screen:move(5, 5)
    assert.is_false(copied)
    h.raises(function() ui.copy("x") end, "only in answer to the player's input")
    ui.after(0, function() ui.copy("x") end)
    f.screen:step()
    h.reported(f.screen, "only in answer to the player's input")
    assert.equal(before, f.screen:clipboard())
  end)
end)
