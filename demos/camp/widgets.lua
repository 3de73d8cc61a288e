-- Controls are plain functions that return views.
local ui = require("lunette")

local widgets = {}

---A panel in the middle of the screen, over a scrim, with a Back button.
---@param menu any
---@param options { title: string, width: number, aside?: any, [integer]: any }
---@return any
function widgets.dialog(menu, options)
  return ui.view {
    width = "100%",
    height = "100%",
    justify = "center",
    align = "center",
    background = "$scrim",
    ui.column {
      style = "panel",
      width = options.width,
      padding = 32,
      gap = 20,
      ui.row { align = "center", ui.text { text = options.title, style = "heading", grow = 1 }, options.aside },
      ui.view { height = 1, background = "$border" },
      { table.unpack(options) },
      ui.button {
        text = "Back",
        align_self = "end",
        width = 128,
        on_click = function()
          menu:close()
        end,
      },
    },
  }
end

---@param name string
---@param value any a state or a bound path, from 0 to 100
---@return any
function widgets.slider(name, value)
  local function percent()
    return { 0, value:get() / 100 }
  end
  local function set(wanted)
    value:set(math.max(0, math.min(100, math.floor(wanted + 0.5))))
  end
  local knob = { position = "absolute", left = percent, top = "50%", anchor = "center", width = 18, height = 18 }
  knob.radius, knob.background = 9, "$text"
  local track = ui.view {
    grow = 1,
    height = 6,
    radius = 3,
    background = "$border",
    ui.view { width = percent, height = 6, radius = 3, background = "$accent" },
    ui.view(knob),
  }
  local function follow_pointer(event)
    local _, _, width = track:rect()
    set(track:to_local(event.x, event.y) / width * 100)
  end
  return ui.button {
    name = name,
    gap = 16,
    background = "$sunken",
    on_pointer_down = follow_pointer,
    on_drag = follow_pointer,
    on_key = function(event)
      local step = ({ left = -5, right = 5 })[event.key]
      if step then
        set(value:get() + step)
        event:stop()
      end
    end,
    track,
    ui.text { text = value, width = 32, text_align = "right" },
  }
end

---@param name string
---@param value any a state or a bound path
---@return any
function widgets.toggle(name, value)
  ---@return fun(): any
  local function either(on, off)
    return function()
      return value:get() and on or off
    end
  end
  return ui.button {
    name = name,
    justify = "space_between",
    background = "$sunken",
    on_click = function()
      value:set(not value:get())
    end,
    ui.text { text = either("On", "Off") },
    ui.row {
      width = 40,
      padding = 2,
      radius = 10,
      justify = either("end", "start"),
      background = either("$accent", "$border"),
      ui.view { width = 16, height = 16, radius = 8, background = either("$on_accent", "$muted") },
    },
  }
end

return widgets
