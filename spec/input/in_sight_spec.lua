local ui = require("lunette")
local h = require("spec.support.helpers")

local function card(number) return ui.button { text = "Card " .. number, shrink = 0 } end
-- The rows at the start are a poor guide to the size of the others.
local function growing_card(number) return ui.button { text = "Card " .. number, height = number > 20 and 70 or 30 } end

local LISTS = {
  ["list in a scroll view"] = function(source)
    return ui.scroll { height = 200, ui.list { source = source, template = card, shrink = 0 } }
  end,
  ["virtual list"] = function(source) return ui.virtual_list { source = source, height = 200, template = card } end,
  ["virtual grid"] = function(source)
    return ui.virtual_list { source = source, height = 200, columns = 3, template = card }
  end,
  ["virtual list of unequal rows"] = function(source)
    return ui.virtual_list { source = source, height = 200, template = growing_card }
  end,
}

for kind, make in pairs(LISTS) do
  describe("the focused row of a " .. kind, function()
    local f = h.fixture { width = 400, height = 300 }
    local items, descending, pane

    before_each(function()
      items, descending = ui.observable {}, ui.state(false)
      for i = 1, 60 do
        items[i] = i
      end
      pane = make(ui.sorted(items, { descending = descending }))
      ui.push { view = function() return pane end }
      f.screen:settle()
      f.screen:press("pad_down")
    end)

    local function is_in_sight()
      f.screen:step()
      local _, top, _, length = pane:rect()
      local _, y, _, height = f.screen:focused():rect()
      return y > top - 1 and y + height < top + length + 1
    end

    it("stays in sight through a sort, and back", function()
      local focus = f.screen:focused()
      for _, order in ipairs { true, false } do
        descending:set(order)
        assert.is_true(is_in_sight())
        assert.equal(focus, f.screen:focused())
      end
    end)

    it("stays in sight when many come before it", function()
      for i = 1, 40 do
        ui.insert(items, 1, -i)
      end
      assert.is_true(is_in_sight())
    end)

    it("is not followed for the mouse", function()
      f.screen:move(5, 5)
      descending:set(true)
      assert.is_false(is_in_sight())
      assert.equal(0, pane.scroll_y)
    end)

    it("is not followed once it has been scrolled away", function()
      pane.scroll_y = 300
      f.screen:step()
      descending:set(true)
      assert.is_false(is_in_sight())
    end)

    it("gives way to a script that scrolls in that frame, and only then", function()
      pane.scroll_y = 0
      f.screen:step()
      descending:set(true)
      assert.is_true(is_in_sight())
      pane.scroll_y = pane.scroll_y
      descending:set(false)
      assert.is_false(is_in_sight())
    end)
  end)
end

describe("the focus that enters a scroll view", function()
  local f = h.fixture { width = 400, height = 400 }

  local function open(pane)
    ui.push {
      view = function()
        return ui.row { align = "end", ui.column { pane, ui.text "Footer" }, ui.button { "Fight", autofocus = true } }
      end,
    }
    f.screen:settle()
  end
  local function tall(number) return ui.button { text = "Card " .. number, height = 100, shrink = 0 } end

  for kind, make in pairs {
    ["virtual list"] = function() return ui.virtual_list { count = 99, width = 200, height = 310, template = tall } end,
    list = function() return ui.scroll { width = 200, height = 310, ui.list { count = 9, template = tall } } end,
  } do
    it("passes over a row of a " .. kind .. " that only peeps in", function()
      local pane = make()
      open(pane)
      for _, keys in ipairs { "pad_left", "pad_right pad_left", "pad_right pad_right" } do
        h.press(f.screen, keys)
        assert.equal("Card 3", f.screen:focused().text)
        assert.equal(0, pane.scroll_y)
      end
    end)
  end

  it("takes such a control if there is no other", function()
    open(ui.scroll { width = 200, height = 310, ui.view { height = 300, shrink = 0 }, tall(1) })
    f.screen:press("pad_left")
    assert.equal("Card 1", f.screen:focused().text)
  end)
end)
