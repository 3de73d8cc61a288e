-- Each feature as a mod, through each way in. It is trusted, since the sandbox would refuse the largest.
local features = require("bench.wide.features")
local support = require("bench.wide.support")
local ui = require("lunette")

local cases, case = support.cases()

-- How often a command is made to repeat the action.
local REPEATS = 10

---@param value any part of a data template
---@param is_data? boolean whether views are to stay tables
---@return string source that calls the constructors
local function as_lua(value, is_data)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  elseif value.bind and not is_data then
    local state = ("ui.bind(%q)"):format(value.bind)
    local formatted = "(function(state) return function() return (%q):format(state:get()) end end)(%s)"
    return value.tr and ("ui.tr(%q, { count = %s })"):format(value.tr, state)
      or value.format and formatted:format(value.format:gsub("{{}}", "%%s"), state)
      or state
  end
  local is_call = value.type and not is_data
  local parts = support.repeated(#value, function(i)
    return as_lua(value[i], is_data)
  end)
  for key, member in pairs(value) do
    if type(key) == "string" and not (is_call and key == "type") then
      parts[#parts + 1] = key .. "=" .. as_lua(member, is_data or key == "template")
    end
  end
  return (is_call and "ui." .. value.type or "") .. "{" .. table.concat(parts, ",") .. "}"
end

---Writes the mod, and the game's data beside it.
---@param feature bench.Feature
---@param size integer
---@param folder string
---@param is_json boolean
local function write_mod(feature, size, folder, is_json)
  local view, files = feature.view(size), feature.files and feature.files(size) or {}
  files["view.json"] = is_json and view or nil
  for name, contents in pairs(files) do
    support.write(folder .. "/mod/" .. name, support.json(contents))
  end
  support.write(folder .. "/data.json", support.json(feature.data and feature.data(size) or {}))
  local source = 'local ui = require("lunette")\n%s\nui.push { view = function() return %s end }'
  local call = is_json and 'ui.load_view("view.json")' or as_lua(view)
  support.write(folder .. "/mod/init.lua", source:format(feature.script or "", call))
end

---What bench/mod_driver.c does in C. Each takes a frame.
---@type table<string, fun(screen: any, word: string, step: integer, mod: any)>
local actions = {
  press = function(screen, key)
    screen:press(key)
  end,
  type = function(screen, text)
    screen:type(text)
  end,
  count = function(screen, path, step)
    screen:set(path, step + step % 2 * 1000)
  end,
  shift = function(screen, path, step)
    local list = ui.bind(path):get()
    ui.remove(list, 1)
    ui.insert(list, { id = -step - 1, label = "New" })
    screen:step()
  end,
  speak = function(screen, tag)
    screen:set_language(tag)
  end,
  emit = function(screen, name, step)
    screen:emit(name, step)
  end,
  reload = function(_, _, _, mod)
    assert(mod:reload())
  end,
}

-- The stand-in for a game does what a player cannot, whenever F5 is pressed.
local HOSTS = {
  count = "ui.bind(word):set(step + step % 2 * 1000)",
  shift = 'local list = ui.bind(word):get() ui.remove(list, 1) ui.insert(list, { id = -step, label = "New" })',
  speak = "ui.set_language(word)",
  emit = "ui.emit(word, step)",
}
local HOST = [[local ui, step, words = require("lunette"), 0, %s
ui.data.game = %s
ui.action("repeat", { keys = { "f5" }, on_press = function()
  step = step + 1
  local word = words[step %% #words + 1]
  %s
end })]]

---@param feature bench.Feature
---@param size integer
---@param folder string
---@return string arguments of `lunette shot`
local function prepare_command(feature, size, folder)
  local verb, words = feature.action[1], { table.unpack(feature.action, 2) }
  local data = as_lua(feature.data and feature.data(size) or {}, true)
  support.write(folder .. "/.host.lua", HOST:format(as_lua(words), data, HOSTS[verb] or ""))
  local input = HOSTS[verb] and " --press f5" or words[1] and (" --%s %s"):format(verb, words[1]) or ""
  return "shot mod --trusted --size 1920x1080 -o shot.png --host .host.lua" .. input:rep(REPEATS)
end

for _, feature in ipairs(features) do
  local verb, words = feature.action[1], { table.unpack(feature.action, 2) }
  for _, way in ipairs { "constructors", "JSON" } do
    case(feature.name .. ", " .. way, feature.size, feature.job, function(size, screen, folder)
      write_mod(feature, size, folder, way == "JSON")
      screen:set("game", feature.data and feature.data(size) or {})
      local mod = assert(screen:load_mod(folder .. "/mod", { trusted = true }))
      return function(step)
        actions[verb](screen, words[step % math.max(#words, 1) + 1], step, mod)
      end
    end)
  end
  case(feature.name .. ", C", feature.size, feature.job, function(size, _, folder)
    write_mod(feature, size, folder, true)
    return support.through_c(folder, feature.action)
  end)
  -- A command builds the whole screen too.
  case(feature.name .. ", lunette shot", feature.size, "all", function(size, _, folder)
    write_mod(feature, size, folder, true)
    return support.through_command(folder, prepare_command(feature, size, folder))
  end)
end

return cases
