-- ui.task, ui.wait and ui.await: coroutines that end with their owner.
local native = require("lunette.native")
local options = require("lunette.options")
local ui = require("lunette")

local WAITING, NOTHING = {}, { n = 0 }

-- The innermost task that is running.
---@type thread?, fun(...: any)?
local running, resume_running

local tasks = {}

---Runs `body` now, until it first waits.
---@param body function
---@return any task with `:cancel()` and `:alive()`
function tasks.task(body, ...)
  if not options.is_callable(body) then
    native.raise("ui.task takes a function")
  end
  local task = native.group()
  local thread = coroutine.create(function(...)
    body(...)
  end)
  ---@type table?, fun(...: any)
  local arguments, resume
  local function step()
    local given = arguments or NOTHING
    arguments, running, resume_running = nil, thread, resume
    local ok, signal = coroutine.resume(thread, table.unpack(given, 1, given.n))
    if ok and signal == WAITING then
      return
    end
    native.complete(task)
    if not ok then
      error(signal, 0)
    elseif coroutine.status(thread) ~= "dead" then
      error(native.place(body) .. "a task cannot yield by itself; use ui.wait()", 0)
    end
  end
  function resume(...)
    local outer, resume_outer = running, resume_running
    arguments = select("#", ...) > 0 and table.pack(...) or nil
    native.run_in(task, step)
    running, resume_running = outer, resume_outer
  end
  resume(...)
  return task
end

---@param caller string
---@return fun(...: any)
local function resumer(caller)
  local resume = coroutine.isyieldable() and coroutine.running() == running and resume_running
  return resume or native.raise(caller .. " works only inside ui.task, and not in a handler or a binding there")
end

---@param what? number|string seconds, or the name of an event; nothing waits for the next frame
---@param given? { clock?: "real"|"game" }
---@return any ... the event's arguments
function tasks.wait(what, given)
  local resume = resumer("ui.wait")
  if type(what) == "string" then
    local connection
    connection = ui.on(what, function(...)
      connection:disconnect()
      resume(...)
    end)
  else
    ui.after(what or 0, resume, given)
  end
  return coroutine.yield(WAITING)
end

---@param menu any one that is open; or a definition or a name, which is pushed
---@param args? any
---@return any result
function tasks.await(menu, args)
  local resume = resumer("ui.await")
  local connection, result
  local open = type(menu) == "table" and rawget(menu, "close") and menu or ui.push(menu, args)
  connection, result = native.when_closed(open, function(value)
    connection:disconnect()
    resume(value)
  end)
  if connection then
    return coroutine.yield(WAITING)
  end
  return result
end

return tasks
