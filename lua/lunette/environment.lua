-- Shapes the standard library of a mod's Lua state, before any of the mod's code runs.

---@param library table<string, any>
---@param names string[]
---@return table<string, any>
local function only(library, names)
  local kept = {}
  for _, name in ipairs(names) do
    kept[name] = library[name]
  end
  return kept
end

local function remove_the_outside_world()
  local loaded = package.loaded
  loaded.io, loaded.debug, loaded.package = nil, nil, nil
  loaded.os = only(os, { "clock", "difftime", "time" })
  for name in pairs(package) do
    if name ~= "searchers" then
      package[name] = nil
    end
  end
  for _, name in ipairs { "io", "os", "debug", "package", "dofile", "loadfile", "warn" } do
    _G[name] = loaded[name]
  end
  string.dump = nil
  -- Nested closes overflow the C stack before Lua 5.4.5.
  coroutine.close = nil
end

-- Each of these could run code that the time limit does not reach, or load bytecode.
---@param timed_out fun(): boolean
---@param compile fun(text: string, name?: string, environment?: table): function?, string?
---@return table<string, function>
local function guarded_globals(timed_out, compile)
  local xpcall, setmetatable, collectgarbage = xpcall, setmetatable, collectgarbage
  local error, type, rawget, concat = error, type, rawget, table.concat
  local guarded = {}

  function guarded.load(chunk, name, _, ...)
    if type(chunk) ~= "function" then
      return compile(chunk, name, ...)
    end
    local pieces = {}
    for piece in chunk do
      if piece == "" then
        break
      end
      pieces[#pieces + 1] = piece
    end
    return compile(concat(pieces), name or "=(load)", ...)
  end

  function guarded.xpcall(body, handler, ...)
    return xpcall(body, function(problem)
      if timed_out() then
        return problem
      end
      return handler(problem)
    end, ...)
  end

  function guarded.setmetatable(object, metatable)
    if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
      error("a sandboxed mod cannot use __gc; use ui.cleanup", 2)
    end
    return setmetatable(object, metatable)
  end

  function guarded.collectgarbage(option)
    if option ~= "count" then
      error('a sandboxed mod can only ask collectgarbage for "count"', 2)
    end
    return collectgarbage(option)
  end

  return guarded
end

local function guard_coroutines()
  local create, resume, error = coroutine.create, coroutine.resume, error

  ---@param ok boolean
  ---@return any ...
  local function results(ok, ...)
    if not ok then
      error((...), 0)
    end
    return ...
  end

  -- The stock one closes a failed coroutine, whose __close handlers would then run with no limit.
  rawset(coroutine, "wrap", function(body)
    local thread = create(body)
    return function(...)
      return results(resume(thread, ...))
    end
  end)
end

---@param search_mod function finds a module among the mod's files
---@param timed_out? fun(): boolean given if the mod is not trusted
---@param compile function likewise
return function(search_mod, timed_out, compile)
  table.insert(package.searchers, 2, search_mod)
  if not timed_out then
    return
  end
  package.searchers = { package.searchers[1], search_mod }
  remove_the_outside_world()
  guard_coroutines()
  for name, replacement in pairs(guarded_globals(timed_out, compile)) do
    _G[name] = replacement
  end
end
