-- ui.window: a panel that the player can move by its title.
local base = require("lunette.controls.base")
local check = require("lunette.options").check
local ui = require("lunette")

local OPTIONS = { title = "any", on_close = "function", left = "number", top = "number" }
local KEY_STEP = 16
local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

local top_z = 0

---@param props table `title`, `on_close`, `value` (its place, `{x, y}`), and children
---@return any
local function window(props)
  local start = { check(props, "table", "props").left or 0, props.top or 0 }
  local root, options, children = base.root(props, OPTIONS, { style = "window", value = start })
  local function coordinate(axis)
    return function()
      return check(root.value or start, "table|userdata", "value")[axis]
    end
  end
  root.left, root.top = coordinate(1), coordinate(2)

  -- It stays inside its parent.
  local function move_to(x, y)
    local _, _, width, height = root:rect()
    local room_x, room_y = ui.metrics.width, ui.metrics.height
    if root:parent() then
      _, _, room_x, room_y = root:parent():rect()
    end
    root:change { math.max(math.min(x, room_x - width), 0), math.max(math.min(y, room_y - height), 0) }
  end
  local function raise()
    top_z = top_z + 1
    root.z = top_z
  end
  root:on("pointer_down", raise)

  local is_moving, grip_x, grip_y = ui.state(false), 0, 0
  local bar = ui.view {
    role = "window title",
    focusable = true,
    style = base.switch(function()
      return is_moving:get()
    end, "window_title"),
    on_focus = raise,
    on_blur = function()
      is_moving:set(false)
    end,
    on_pointer_down = function(event)
      grip_x, grip_y = event.x - coordinate(1)(), event.y - coordinate(2)()
    end,
    on_drag = function(event)
      move_to(event.x - grip_x, event.y - grip_y)
    end,
    -- Confirm picks it up, the arrows carry it, and confirm or cancel puts it down.
    on_action = function(event)
      local step = is_moving:get() and STEPS[event.action]
      if step then
        move_to(coordinate(1)() + step[1] * KEY_STEP, coordinate(2)() + step[2] * KEY_STEP)
      elseif event.action == "confirm" or event.action == "cancel" and is_moving:get() then
        is_moving:set(not is_moving:get())
      else
        return
      end
      event:stop()
    end,
    ui.text { text = options.title },
  }
  local close = options.on_close
    and ui.button { style = "window_close", text = "×", spoken_label = "Close", on_click = options.on_close }
  return base.fill(root, ui.row { style = "window_bar", bar, close }, ui.column { style = "window_body", children })
end

return { window = window }
