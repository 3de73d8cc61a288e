-- The inspector's panel, and the picking of a view by pointer.
local details = require("lunette.inspector.details")
local inspection = require("lunette.inspection")
local look = require("lunette.inspector.look")
local marks = require("lunette.inspector.marks")
local timing = require("lunette.inspector.timing")
local tree = require("lunette.inspector.tree")
local ui = require("lunette")
local values = require("lunette.inspector.values")

-- These last while it is closed.
local page, chosen, hovered = ui.state("Views"), ui.state(nil), ui.state(nil)
local is_picking, flashes, is_left, error_count = ui.state(false), ui.state(false), ui.state(false), ui.state(0)

---@type table<string, fun(): ui.View>
local pages = { Time = timing }

function pages.Views()
  local function alive()
    return chosen:get() and chosen:get():alive() and chosen:get()
  end
  local of_chosen = ui.show { when = alive, keyed = true, view = details }
  return ui.column { grow = 1, basis = 0, tree(chosen, hovered), of_chosen }
end

function pages.Data()
  return (
    values(function()
      local entries = { { name = "ui.data", value = ui.data } }
      for _, layer in ipairs(inspection.layers()) do
        if layer.menu then
          entries[#entries + 1] = { name = layer.menu, value = inspection.state_of(layer.menu), note = "state" }
        end
      end
      return entries
    end)
  )
end

function pages.Errors()
  local function latest()
    return error_count:get() > 0 and inspection.errors() or nil
  end
  local function row(message)
    return ui.text { text = message, color = look.danger, padding = 8, radius = 4, background = look.well }
  end
  local none = { type = "text", text = "No errors.", color = look.faint }
  return ui.scroll {
    grow = 1,
    basis = 0,
    padding = 10,
    ui.list { source = latest, gap = 6, template = row, otherwise = none },
  }
end

---@param text string
---@param state ui.State
---@return ui.View
local function switch(text, state)
  return look.toggle(text, function()
    return state:get()
  end, function()
    state:set(not state:get())
  end)
end

---@param close function
---@return ui.View
local function toolbar(close)
  local bar = ui.row { padding = 6, gap = 1, align = "center", shrink = 0, background = look.well }
  for _, name in ipairs { "Views", "Data", "Errors", "Time" } do
    bar:add(look.toggle(name, function()
      return page:get() == name
    end, function()
      page:set(name)
    end))
  end
  bar:find("inspector Errors").color = function()
    return error_count:get() > 0 and look.danger
  end
  for _, view in ipairs {
    ui.view { grow = 1 },
    switch("Pick", is_picking),
    switch("Flash", flashes),
    switch("⇄", is_left),
  } do
    bar:add(view)
  end
  bar:add(look.toggle("×", function() end, close))
  return bar
end

---@return ui.View
local function picker()
  return ui.view {
    position = "absolute",
    width = "100%",
    height = "100%",
    visible = is_picking,
    on_pointer_move = function(event)
      hovered:set(inspection.pick(event.x, event.y))
    end,
    on_click = function(event)
      chosen:set(inspection.pick(event.x, event.y))
      hovered:set(nil)
      is_picking:set(false)
      page:set("Views")
    end,
  }
end

---The view whose boxes are drawn over the game.
---@return ui.View?
local function subject()
  if chosen:get() and not chosen:get():alive() then
    chosen:set(nil)
  end
  local view = hovered:get() or page:get() == "Views" and chosen:get()
  return view and view:alive() and view or nil
end

---On an upright screen, such as a phone's, the panel takes half of the height and not a side.
---@param wide any
---@param upright any
---@return function binding
local function by_shape(wide, upright)
  return function()
    return ui.metrics.height > ui.metrics.width and upright or wide
  end
end

---@param close function
---@return ui.Overlay
return function(close)
  local function count_errors()
    error_count:set(select(2, inspection.errors()))
  end
  local function build(name)
    return pages[name]()
  end
  local function view()
    count_errors()
    ui.every(look.REFRESH_PERIOD, count_errors)
    local panel = ui.column {
      name = "inspector",
      position = "absolute",
      width = by_shape(420, "100%"),
      height = by_shape("100%", "50%"),
      max_width = "100%",
      right = function()
        return not is_left:get() and 0 or nil
      end,
      bottom = function()
        return not is_left:get() and 0 or nil
      end,
      background = look.paper,
      color = look.ink,
      font = "",
      font_size = 13,
      shadow = { blur = 16, color = "#000a" },
      toolbar(close),
      ui.show { when = page, keyed = true, view = build },
    }
    local parts = { marks.view(subject, flashes), picker(), panel }
    return ui.view { width = "100%", height = "100%", layout_direction = "ltr", parts }
  end
  hovered:set(nil)
  is_picking:set(false)
  return ui.overlay { above = true, view = view }
end
