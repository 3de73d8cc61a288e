-- ui.scope: the names that definitions export, and the lazy arguments that wait for them.
local native = require("lunette.native")

-- A lazy argument runs in a coroutine, which sleeps when it reads a name that is not there yet.
---@class lunette.Waiter
---@field thread thread
---@field place string
---@field done fun()

---@class lunette.Scope
---@field places table<string, string> where each name is exported
---@field package values table<string, { value: any }>
---@field package waiters table<string, lunette.Waiter[]>
---@field package ready lunette.Waiter[]
---@field package next_ready integer
---@field package exported table<string, any>
local Scope = {}
Scope.__index = Scope

local WAITING = {}

---@param places table<string, string>
function Scope:expect(places)
  for name, place in pairs(places) do
    self.places[name] = place
  end
end

---@param name string
---@param value any
function Scope:provide(name, value)
  local waiters = self.waiters[name] or {}
  self.values[name], self.waiters[name] = { value = value }, nil
  table.move(waiters, 1, #waiters, #self.ready + 1, self.ready)
end

---Queues `compute`, which may read any name, and then `done`.
---@param place string
---@param compute fun(exported: table<string, any>)
---@param done fun()
function Scope:when_ready(place, compute, done)
  self.ready[#self.ready + 1] = { thread = coroutine.create(compute), place = place, done = done }
end

---Runs all that can run.
function Scope:resume()
  while self.ready[self.next_ready] do
    local waiter = self.ready[self.next_ready]
    self.next_ready = self.next_ready + 1
    local ok, signal, name = coroutine.resume(waiter.thread, self.exported)
    if not ok then
      error(signal, 0)
    elseif coroutine.status(waiter.thread) == "dead" then
      waiter.done()
    elseif signal ~= WAITING then
      native.raise(waiter.place .. "a lazy argument cannot yield")
    else
      self.waiters[name] = self.waiters[name] or {}
      table.insert(self.waiters[name], waiter)
    end
  end
  self.ready, self.next_ready = {}, 1
end

---Raises an error if a lazy argument still waits for a name.
function Scope:finish()
  local problems = {}
  for name, waiters in pairs(self.waiters) do
    local problem = self.places[name]
      and ("'%s' cannot be exported before this has it: a cycle, or a name that never comes"):format(name)
    -- An unknown name is the cause of whatever waits behind it.
    local message = waiters[1].place .. (problem or native.unknown("export", name, self.places))
    problems[#problems + 1] = (problem and "2" or "1") .. message
  end
  table.sort(problems)
  if problems[1] then
    native.raise(problems[1]:sub(2))
  end
end

local exports = {}

---@return lunette.Scope
function exports.scope()
  local scope = setmetatable({ places = {}, values = {}, waiters = {}, ready = {}, next_ready = 1 }, Scope)
  scope.exported = setmetatable({}, {
    __index = function(_, name)
      if not scope.values[name] then
        coroutine.yield(WAITING, name)
      end
      return scope.values[name].value
    end,
  })
  return scope
end

---@param value any
---@return boolean
function exports.is_scope(value)
  return getmetatable(value) == Scope
end

return exports
