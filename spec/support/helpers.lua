-- Fixtures and helpers that most specs need. It also hands on those of programs.lua and files.lua.
local assert = require("luassert")
local testing = require("lunette.testing")

local helpers = {}

for _, module in ipairs { "spec.support.programs", "spec.support.files" } do
  for name, value in pairs(require(module)) do
    helpers[name] = value
  end
end

local cache = helpers.build .. "/CMakeCache.txt"
helpers.is_sanitized = helpers.exists(cache) and helpers.read(cache):find("LUNETTE_SANITIZE:BOOL=ON") ~= nil

-- Gives each test in the calling block a fresh `screen` and a scratch `folder`, in the returned table.
function helpers.fixture(options)
  local busted = require("busted")
  local fixture = {}
  busted.before_each(function()
    fixture.folder = helpers.folder()
    local given = { width = 200, height = 200, folder = fixture.folder.path }
    for name, value in pairs(options or {}) do
      given[name] = value
    end
    fixture.screen = testing.screen(given)
  end)
  busted.after_each(function()
    local closed, problem = pcall(fixture.screen.close, fixture.screen)
    fixture.folder:remove()
    assert(closed, problem)
  end)
  return fixture
end

function helpers.contains(text, ...)
  assert.is_string(text)
  for _, part in ipairs { ... } do
    assert(text:find(part, 1, true), ("expected to find %q in:\n%s"):format(part, text))
  end
end

function helpers.raises(action, ...)
  local ok, message = pcall(action)
  assert(not ok, "expected an error")
  helpers.contains(message, ...)
  return message
end

-- The screen has reported exactly one error, with all of these parts.
function helpers.reported(screen, ...)
  local errors = screen:errors()
  assert(#errors == 1, ("expected one error, got %d:\n%s"):format(#errors, table.concat(errors, "\n")))
  helpers.contains(errors[1], ...)
end

-- The text of every leaf in the view, in order and between spaces; or only of those of one kind.
function helpers.texts(view, kind)
  local found = {}
  local function visit(each)
    local children = each:children()
    if #children == 0 and (not kind or tostring(each):match("^ui%.(%a+)") == kind) then
      found[#found + 1] = each.text
    end
    for _, child in ipairs(children) do
      visit(child)
    end
  end
  visit(view)
  return table.concat(found, " ")
end

local function near(expected, actual, tolerance, what)
  for i = 1, #expected do
    if math.abs(expected[i] - actual[i]) > tolerance or actual[i] ~= actual[i] then
      error(("%s: expected %s, got %s"):format(what, table.concat(expected, ", "), table.concat(actual, ", ")), 3)
    end
  end
end

function helpers.has_rect(view, ...) near({ ... }, { view:rect() }, 0.01, "rect of " .. tostring(view)) end

-- `color` is { r, g, b } or { r, g, b, a }.
function helpers.has_pixel(screen, x, y, color, tolerance)
  near(color, { screen:pixel(x, y) }, tolerance or 1, ("pixel (%s, %s)"):format(x, y))
end

-- The greatest difference in any channel of two results of screen:pixels(), and its byte offset.
function helpers.difference(a, b)
  assert.equal(#a, #b)
  local greatest, where = 0, 0
  for start = 1, a == b and 0 or #a, 256 do
    if a:sub(start, start + 255) ~= b:sub(start, start + 255) then
      for i = start, math.min(start + 255, #a) do
        local distance = math.abs(a:byte(i) - b:byte(i))
        if distance > greatest then
          greatest, where = distance, i - 1
        end
      end
    end
  end
  return greatest, where
end

-- Presses each of the keys, which are between spaces.
function helpers.press(screen, keys)
  for key in keys:gmatch("%S+") do
    screen:press(key)
  end
end

-- Gives a list, and a function that makes handlers which append to it: their word, or what `describe` gives.
function helpers.log()
  local log = {}
  return log,
    function(word)
      local describe = type(word) == "function" and word or function() return word end
      return function(...) log[#log + 1] = describe(...) end
    end
end

-- Counts the pixels in a rectangle that are not black.
function helpers.ink(screen, x, y, width, height)
  local count = 0
  for row = y, y + height - 1 do
    for column = x, x + width - 1 do
      local r, g, b = screen:pixel(column, row)
      count = count + (r + g + b > 0 and 1 or 0)
    end
  end
  return count
end

-- A generator of its own, so that a seed means the same everywhere: random(n) is 1..n, random(list) an element.
function helpers.random(seed)
  local state = seed * 7919 + 1
  return function(range)
    state = state * 6364136223846793005 + 1442695040888963407
    local bits = state >> 33
    if type(range) == "table" then
      return range[bits % #range + 1]
    end
    return bits % range + 1
  end
end

local KEYS = "up down left right enter enter escape tab shift+tab space backspace ctrl+a ctrl+v ctrl+tab ctrl+space "
  .. "pad_a pad_a pad_b pad_x pad_y pad_l1 pad_r1 pad_up pad_down pad_left pad_right c"

-- Gives a function that sends one random event, from any device.
function helpers.monkey(screen, random, width, height)
  local keys = require("pl.stringx").split(KEYS)
  local function point() return random(width), random(height) end
  local function with_button(name)
    return function() screen[name](screen, random(width), random(height), random { "left", "left", "right" }) end
  end
  local function with_key(name)
    return function() screen[name](screen, random(keys)) end
  end
  local moves = {
    with_key("press"),
    with_key("press"),
    with_key("press"),
    with_key("key_down"),
    with_key("key_up"),
    with_button("click"),
    with_button("click"),
    with_button("down"),
    with_button("up"),
    function() screen:move(point()) end,
    function() screen:wheel(random(width), random(height), random(7) - 4) end,
    function() screen:touch(random(2), random { "begin", "move", "end", "cancel" }, point()) end,
    function() screen:axis(random { "left_x", "left_y", "right_y" }, random { 0, 0, 0.3, 1, -1 }) end,
    function() screen:type(random { "é", "7", " " }) end,
    function() screen:step(random(6) / 10) end,
    function() return random(10) == 1 and screen:window_focus(random(2) == 1) end,
  }
  return function() random(moves)() end
end

return helpers
