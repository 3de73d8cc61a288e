-- ui.scope: the names that definitions export, and the lazy arguments that wait for them.
local native = require("lunette.native")

-- A use of an attribute that is put off. Its lazy arguments run in a coroutine, which sleeps when it reads a name
-- that is not there yet. Then it waits for its turn among the repeats of that attribute.
---@class lunette.Waiter
---@field thread? thread until the arguments are known
---@field place string
---@field export? string
---@field act fun()
---@field repeats lunette.Repeats
---@field position? integer among those
---@field wants? string the name that it waits for
---@field awaits_turn? boolean
---@field skips_turn? boolean
---@field is_done? boolean

-- The uses of one attribute in one block, from its first lazy one on.
---@class lunette.Repeats
---@field turn integer the position of the first that is not done
---@field [integer] lunette.Waiter

---@class lunette.Scope
---@field places table<string, string> where each name is exported
---@field package values table<string, { value: any }>
---@field package waiters table<string, lunette.Waiter[]>
---@field package exporters table<string, lunette.Waiter>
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

---Queues it, after the others of its `repeats`.
---@param waiter lunette.Waiter
function Scope:postpone(waiter)
  table.insert(waiter.repeats, waiter)
  waiter.position = #waiter.repeats
  table.insert(self.ready, waiter)
  if waiter.export then
    self.exporters[waiter.export] = waiter
  end
end

---@param scope lunette.Scope
---@param waiter lunette.Waiter
---@return lunette.Waiter? the one that must act before it can
local function blocker_of(scope, waiter)
  if waiter.awaits_turn then
    -- Any earlier repeat that is not done will serve. One that wants it shows a deadlock without a long walk.
    local wanter = scope.waiters[waiter.export] and scope.waiters[waiter.export][1]
    local is_earlier = wanter and wanter.repeats == waiter.repeats and wanter.position < waiter.position
    return is_earlier and wanter or waiter.repeats[waiter.repeats.turn]
  end
  return waiter.wants and not scope.values[waiter.wants] and scope.exporters[waiter.wants] or nil
end

---@param scope lunette.Scope
---@param waiter lunette.Waiter
local function give_turn(scope, waiter)
  waiter.awaits_turn = false
  table.insert(scope.ready, waiter)
end

-- A lazy argument may name a later repeat, which must then act out of turn, or each would wait for the other.
---@param scope lunette.Scope
---@param start lunette.Waiter has just begun to wait, or to be waited for
local function break_deadlock(scope, start)
  local is_awaited = scope.waiters[start.export] or start.repeats[start.repeats.turn] == start
  local seen, later_repeat = {}, nil
  local at = is_awaited and start or nil
  while at and not seen[at] do
    seen[at] = true
    later_repeat = later_repeat or at.awaits_turn and at or nil
    at = blocker_of(scope, at)
  end
  if at == start and later_repeat then
    later_repeat.skips_turn = true
    give_turn(scope, later_repeat)
  end
end

---@param scope lunette.Scope
---@param repeats lunette.Repeats
local function pass_turn(scope, repeats)
  while repeats[repeats.turn] and repeats[repeats.turn].is_done do
    repeats.turn = repeats.turn + 1
  end
  local first = repeats[repeats.turn]
  if first and first.awaits_turn then
    give_turn(scope, first)
  elseif first then
    break_deadlock(scope, first)
  end
end

---@param scope lunette.Scope
---@param waiter lunette.Waiter
---@return string? name that they must wait for
local function compute_arguments(scope, waiter)
  local ok, signal, name = coroutine.resume(waiter.thread, scope.exported)
  if not ok then
    error(signal, 0)
  elseif coroutine.status(waiter.thread) == "dead" then
    waiter.thread = nil
    return nil
  end
  return signal == WAITING and name or native.raise(waiter.place .. "a lazy argument cannot yield")
end

---@param scope lunette.Scope
---@param waiter lunette.Waiter
local function advance(scope, waiter)
  local repeats = waiter.repeats
  local has_turn = repeats[repeats.turn] == waiter
  local name = waiter.thread and compute_arguments(scope, waiter)
  waiter.wants = name
  if name then
    scope.waiters[name] = scope.waiters[name] or {}
    table.insert(scope.waiters[name], waiter)
    break_deadlock(scope, waiter)
  elseif has_turn or waiter.skips_turn then
    waiter.act()
    waiter.is_done = true
    if has_turn then
      pass_turn(scope, repeats)
    end
  else
    waiter.awaits_turn = true
    break_deadlock(scope, waiter)
  end
end

---Runs all that can run.
function Scope:resume()
  while self.ready[self.next_ready] do
    local waiter = self.ready[self.next_ready]
    self.next_ready = self.next_ready + 1
    advance(self, waiter)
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
  local scope = { places = {}, values = {}, waiters = {}, exporters = {}, ready = {}, next_ready = 1 }
  setmetatable(scope, Scope)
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
