-- Runs one command, and gives the exit status: 0, 1 for a failure, or 2 for a mistake in the arguments.
local USAGE = [[
usage: lunette new NAME                      make a mod that runs, with a spec and types for the editor
       lunette run [PATH...]                 show mods in a window, and reload them when they are saved
       lunette shot [PATH...] -o FILE.png    draw mods into a picture
       lunette check PATH...                 open every menu, and list the problems as file:line: message
       lunette test [SPEC...]                run specs with busted, whose options it takes
       lunette types [PATH...] [FOLDER]      write the editor's types, and its schemas' too, into FOLDER/.types

A PATH is a folder or a zip with an init.lua, or one .lua file. Without one, the built-in demo runs.
In a window, F12 opens the inspector.

Options of run, shot, check and types:
  --size WxH        pixels (1280x720)
  --design WxH      scale the UI so that this many units always fit
  --scale N         multiply the size of the UI
  --language TAG    such as pt-BR
  --host FILE.lua   stand in for the game: the script gets a screen of lunette.testing as ...
  --trusted         run the mods outside the sandbox
  --game PATH       load a mod as the game's own, as the first PATH is by default
  --stranger PATH   load a mod as a stranger's, as the other PATHs are by default
  --grant NAMES     give strangers these permissions if they ask: menus,theme,preferences

Options of run and shot:
  --renderer NAME   vulkan, opengl or opengl-es (Vulkan if it works, and otherwise OpenGL)

Input that shot plays first, in the order given:
  --press "KEYS"    such as "down down enter" or ctrl+a
  --click WHAT      a view's name, its text, or X,Y
  --hover WHAT
  --type TEXT
  --wait SECONDS

  --help, --version
]]

---@type table<string, fun(words: string[]): integer?>
local commands = {}

function commands.test(words)
  words[0] = "lunette test"
  rawset(_G, "arg", words)
  require("lunette.spec_runner")()
end

function commands.new(words)
  require("command.new").mod(words)
end

function commands.types(words)
  require("command.new").types(words)
end

for _, name in ipairs { "run", "shot", "check" } do
  commands[name] = function(words)
    return require("command." .. name)(require("command.arguments").parse(name, words))
  end
end

---@param words string[]
---@return integer status
return function(words)
  if package.config:sub(1, 1) == "\\" then
    require("command.any_path")(_G)
  end
  local name = table.remove(words, 1)
  local asks_for_help = name == "--help" or name == "-h" or name == "help"
  for index, word in ipairs(name ~= "test" and words or {}) do
    asks_for_help = asks_for_help or (word == "--help" or word == "-h") and words[index - 1] ~= "--type"
  end
  if not name or asks_for_help then
    (name and io.stdout or io.stderr):write(USAGE)
    return name and 0 or 2
  elseif name == "--version" then
    print("lunette " .. require("command.program").version)
    return 0
  end
  local ok, result = pcall(function()
    return (commands[name] or require("command.arguments").refuse("unknown command", name))(words)
  end)
  if not ok and type(result) == "table" then
    io.stderr:write(("lunette: %s (see lunette --help)\n"):format(result.mistake))
    return 2
  end
  return ok and (result or 0) or error(result, 0)
end
