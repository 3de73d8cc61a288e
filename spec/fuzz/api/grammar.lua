-- Writes random Lua statements that use the API, mostly with the declared types. They keep their results in a few
-- globals, such as View1, which later ones use, dead or alive.
local declarations = require("spec.fuzz.api.declarations")
local mutate = require("spec.fuzz.mutate")
local properties = require("spec.fuzz.properties")

local pick, words, random = mutate.pick, mutate.words, math.random

local DEEPEST = 5
-- How many globals hold each kind of handle.
local KEPT = {
  View = 5,
  State = 2,
  Table = 2,
  Menu = 2,
  MenuDefinition = 2,
  Ticket = 1,
  Playing = 1,
  Overlay = 1,
  Message = 1,
  Model = 2,
  Field = 2,
  Schema = 1,
  Scope = 1,
  Export = 1,
  Event = 1,
}
local KINDS = words(
  "View View State Table Table Menu MenuDefinition Ticket Playing Overlay Message Model Field Schema Scope Event"
)
-- What these give, or take as `any`, is an observable.
local MAKES_TABLE = { observable = true, from_json = true, settings = true, import = true }
local TAKES_TABLE = { list = true, observable = true, model = true, root = true, source = true, items = true }
local NAMES = words("a a b b x y")
local STRINGS = {
  type = words("a b a:a text list show slider view.json"),
  name = words("a a b b a:a b:a c:b frame metrics"),
  path = words("x y x.y 1 1.x mods.a.x shared.x view.json theme.json"),
  target = words("text visible a.text b.width value source"),
  keys = words("a ctrl+a enter pad_a"),
  tag = words("a en ru ar pt-BR"),
  id = words("a b c"),
  text = words([[a {} {"x":1} שלום <b>{{x}}</b>{{y}}]], { "some words that wrap", "" }),
}
STRINGS.menu, STRINGS.action, STRINGS.template, STRINGS.theme = STRINGS.name, STRINGS.name, STRINGS.text, STRINGS.path
STRINGS.source, STRINGS.bind, STRINGS.event = STRINGS.path, STRINGS.path, words("click focus blur change key enter")
local ODD = words(
  [[nil false true 0/0 1/0 -1/0 "" "\0" "\xff" ("x"):rep(5000) {} {{}} {[0.5]=1} {1,nil,3} {[1<<40]=1} print ui ui.data
  ui.metrics ui.input ui.host ui.field cycle() coroutine.running()]],
  mutate.NUMBERS
)
local OWN =
  words("name name tags data value text text enter exit caret selection scroll_x scroll_y visible disabled autofocus")

local grammar = {}
local value, call

local function kept(kind) return kind .. random(KEPT[kind]) end

local function list_of(count, make, separator)
  local parts = {}
  for i = 1, count do
    parts[i] = make(i)
  end
  return table.concat(parts, separator or ", ")
end

local function kind_of(declared)
  return MAKES_TABLE[declared.name] and "Table" or (declared.result or ""):match("^ui%.(%a+)$")
end

local makers, methods = {}, {}
for _, declared in ipairs(declarations.functions) do
  local kind = kind_of(declared)
  if KEPT[kind] then
    makers[kind] = makers[kind] or {}
    table.insert(makers[kind], declared)
  end
  methods[#methods + 1] = declared.class == "ui.View" and declared or nil
end

local function body(depth, result)
  local statements = list_of(
    depth < DEEPEST and pick { 0, 1, 1, 2 } or 0,
    function() return grammar.statement(depth + 1) .. "; " end,
    ""
  )
  return ("F(function(p, q) %sreturn %s end)"):format(statements, result)
end

local function callback(result, depth) return body(depth, value(result:match("[^?]+") or "any", "", depth + 1)) end

local function handle(kind, depth)
  if kind == "Table" and depth < DEEPEST and random(3) == 1 then
    return pick {
      kept("Model") .. "()",
      kept("Menu") .. ".state",
      kept("Menu") .. ".items",
      kept("Table") .. ".x",
      "ui.data.shared",
    }
  end
  return makers[kind] and depth < DEEPEST and random(2) == 1 and call(pick(makers[kind]), depth + 1) or kept(kind)
end

local function data(depth)
  local function item(i)
    return pick { ("{ id = %d, x = %s }"):format(random(4), value("any", "", depth + 2)), tostring(i) }
  end
  return random(2) == 1 and "{" .. list_of(random(0, 4), item) .. "}"
    or ("{ x = %s, y = %s }"):format(value("any", "", depth + 1), value("any", "", depth + 1))
end

local function anything(name, depth)
  if random(12) == 1 and depth < DEEPEST then
    return "trap(" .. body(depth, pick { "1", '"a"', "p", kept("Table") }) .. ")"
  end
  local choice = TAKES_TABLE[name] and random(4) or random(depth < DEEPEST and 1 or 5, 12)
  return choice <= 2 and handle("Table", depth)
    or choice == 3 and data(depth)
    or choice == 4 and (TAKES_TABLE[name] and value("ui.Source", "", depth) or body(depth, "p"))
    or choice == 5 and kept(pick(KINDS))
    or pick {
      "p",
      "q",
      tostring(random(0, 3)),
      '"a"',
      "true",
      "false",
      kept("State") .. ":get()",
      kept("Table") .. ".x",
    }
end

-- A name and a value.
local function property(depth)
  local choice = random(8)
  if choice <= 2 then
    local event = pick(declarations.split(declarations.aliases["ui.EventName"], "|")):sub(2, -2)
    return "on_" .. pick { event, pick(STRINGS.event) }, callback("", depth)
  end
  local name, json = properties.pick(choice == 3 and pick(OWN) or nil)
  local constant = name == "name" and ("%q"):format(pick(NAMES))
    or (name == "enter" or name == "exit") and value("ui.Animation", "", depth + 1)
    or name == "text" and value("ui.Text", name, depth + 1)
    or properties.as_lua(json)
  return name,
    random(5) > 1 and constant
      or pick { body(depth, constant), handle("State", depth), "ui.state(" .. constant .. ")" }
end

local function props(depth, has_children)
  return list_of(
    depth < DEEPEST and random(0, 3) or 0,
    function()
      return (has_children and random(2) == 1 and handle("View", depth) or ("%s = %s"):format(property(depth))) .. ", "
    end,
    ""
  )
end

local function record(members, depth, rest)
  local fields, optional = {}, 0
  for _, member in ipairs(members) do
    optional = optional + (member.is_optional and 1 or 0)
  end
  for _, member in ipairs(members) do
    local is_usual = member.name == "view" or member.name == "source" or member.name == "name" or member.name == "to"
    if not member.is_optional or depth < DEEPEST and random(is_usual and 4 or optional + 2) <= 3 then
      local given = value(member.type, member.name, depth + 1)
      fields[#fields + 1] = (member.name:find("^%[") and "" or member.name .. " = ") .. given .. ", "
    end
  end
  return "{ " .. table.concat(fields) .. (rest or "") .. "}"
end

local function instance(class, depth)
  local members, name = {}, class.name
  while class and class.name ~= "ui.Props" do
    table.move(class.members, 1, #class.members, #members + 1, members)
    class = declarations.classes[class.parent]
  end
  return record(members, depth, class and props(depth, name == "ui.Props"))
end

local function data_template(depth)
  local kind = pick(words("view row text button edit a"))
  local child = depth < DEEPEST and random(2) == 1 and data_template(depth + 1) or ""
  return ("{ type = %q, %s%s }"):format(kind, props(depth), child)
end

local SIMPLE = {
  number = function() return pick(words("0 0.01 0.05 1 2 10 30.5 100")) end,
  integer = function() return tostring(random(0, 4)) end,
  boolean = function() return pick { "true", "false" } end,
  string = function(name) return ("%q"):format(pick(STRINGS[name] or NAMES)) end,
  any = anything,
  T = function(_, depth) return data(depth) end,
  table = function(name, depth)
    return name == "props" and "{ " .. props(depth, true) .. "}"
      or name == "theme" and "{ styles = { button = { " .. props(depth) .. "} } }"
      or data(depth)
  end,
  ["function"] = function(_, depth) return callback(pick { "", "ui.View" }, depth) end,
  ["ui.Template"] = function(_, depth)
    return pick { callback("ui.View", depth), data_template(depth), '"a"', '"view.json"' }
  end,
}

function value(kind, name, depth)
  if random(40) == 1 or depth > DEEPEST + 3 then
    return pick {
      pick(ODD),
      pick(ODD),
      kept(pick(KINDS)),
      depth < DEEPEST and "trap(" .. body(depth, "1") .. ")" or "p",
    }
  end
  kind = pick(declarations.split(kind, "|"))
  local class, short = declarations.classes[kind], kind:match("^ui%.(%a+)$")
  if SIMPLE[kind] then
    return SIMPLE[kind](name, depth)
  elseif kind:find("^fun%(") then
    return callback(kind:match("^fun%b():?(.*)"), depth)
  elseif kind:find("%[%]$") then
    return "{"
      .. list_of(random(depth < DEEPEST and 3 or 1), function() return value(kind:sub(1, -3), name, depth + 1) end)
      .. "}"
  elseif kind:find("^%(") then
    return value(kind:sub(2, -2), name, depth)
  elseif kind:find("^table<") then
    local element = declarations.split(kind:sub(7, -2), ",")[2]
    return ("{ x = %s, y = %s }"):format(value(element, "", depth + 1), value(element, "", depth + 1))
  elseif kind:find("^{") then
    local members = {}
    for i, text in ipairs(declarations.split(kind:sub(2, -2), ",")) do
      members[i] = declarations.member(text)
    end
    return record(members, depth)
  elseif KEPT[short] and name ~= "definition" then
    return handle(short, depth)
  end
  return declarations.aliases[kind] and value(declarations.aliases[kind], name, depth)
    or class and instance(class, depth)
    or kind
end

local RECEIVERS = { ["ui.Fields"] = "ui.field", ["ui.SettingsBuilder"] = "p" }

function call(declared, depth)
  local count = #declared.parameters
  while count > 0 and declared.parameters[count].is_optional and random(4) == 1 do
    count = count - 1
  end
  local arguments = list_of(
    count,
    function(i) return value(declared.parameters[i].type, declared.parameters[i].name, depth) end
  )
  local kind = declared.class and declared.class:sub(4)
  kind = kind == "Ticket" and pick { kind, "Playing" } or kind
  local receiver = KEPT[kind] and (depth > 0 and random(5) == 1 and pick { "p", "(p.view or p.root)" } or kept(kind))
    or RECEIVERS[declared.class]
  return ("%s%s%s(%s)"):format(receiver or "ui", declared.takes_self and ":" or ".", declared.name, arguments)
end

local function keeping_result(declared, depth)
  local kind = kind_of(declared)
  return (KEPT[kind] and kept(kind) .. " = " or "") .. call(declared, depth)
end

-- What the built-in modules call, and any mod can.
local NATIVE = {}
for name in pairs(require("lunette.native")) do
  NATIVE[#NATIVE + 1] = name
end
table.sort(NATIVE)

local STATEMENTS = {
  function(depth)
    local arguments = list_of(
      random(0, 3),
      function() return value("any|string|function|ui.View|ui.Menu|ui.Ticket", "", depth + 1) end
    )
    return ("%s = native.%s(%s)"):format(kept(pick(KINDS)), pick(NATIVE), arguments)
  end,
  function(depth) return keeping_result(pick(methods), depth) end,
  function(depth) return ("%s.%s = %s"):format(kept("View"), property(depth)) end,
  function(depth)
    return ("%s:add(%s)"):format(kept("View"), kept("View")) .. "; " .. keeping_result(pick(makers.View), depth)
  end,
  function(depth) return ("show(%s)"):format(callback("ui.View", depth)) end,
  function(depth)
    return ("%s[%s] = %s"):format(handle("Table", DEEPEST), pick(words('"x" "y" 1 2 5')), value("any", "", depth))
  end,
  function(depth) return ("%s = %s"):format(kept("Table"), handle("Table", depth)) end,
  function(depth) return ("%s:set(%s)"):format(kept("State"), value("any", "", depth)) end,
  function()
    return pick {
      kept("View") .. ":destroy()",
      kept("Menu") .. ":close()",
      "error(p)",
      "ui.wait()",
      "coroutine.yield()",
    }
  end,
  function()
    local kind = pick(KINDS)
    return ("%s = %s"):format(kept(kind), pick { "p", "q", ("borrow(%q, %q)"):format(pick(STRINGS.id), kept(kind)) })
  end,
  function()
    return ("inspect(%s, %q)"):format(
      pick { kept(pick(KINDS)), "p" },
      pick { pick(properties.names), pick(words("root state index items x target")) }
    )
  end,
  function(depth)
    local action = pick(words("x y title toggle"))
    return pick {
      ("%s.%s = %s"):format(kept("Menu"), pick(words("index items state root")), value("any", "", depth)),
      ("p.%s(%s)"):format(action, value("any", "", depth)),
      ("ui.host.call(%s)"):format(callback("", depth)),
    }
  end,
}

function grammar.statement(depth)
  return random(2) == 1 and pick(STATEMENTS)(depth) or keeping_result(pick(declarations.functions), depth)
end

local KEYS =
  words("up down left right enter enter escape tab shift+tab space backspace ctrl+a ctrl+v ctrl+z pad_a pad_b a")

local function point()
  return random(12) == 1 and pick(words("0/0 1/0 -1e30")) .. ", 5" or random(120) .. ", " .. random(90)
end

local HOST_STATEMENTS = {
  function() return ("screen:%s(%s)"):format(pick(words("click click down up move")), point()) end,
  function()
    return ("screen:click(borrow(%q, %q), %q)"):format(
      pick(STRINGS.id),
      kept("View"),
      pick { "left", "left", "right" }
    )
  end,
  function() return ("screen:%s(%q)"):format(pick(words("press press key_down key_up")), pick(KEYS)) end,
  function() return ("screen:%s(%q)"):format(pick(words("type paste compose emit")), pick(STRINGS.text)) end,
  function() return ("screen:touch(%d, %q, %s)"):format(random(2), pick(words("begin move end cancel")), point()) end,
  function() return ("screen:step(%s)"):format(pick(words("0 0.1 0.6 3 1e9 -1 0/0 1/0"))) end,
  function() return ("mods.%s:%s()"):format(pick(STRINGS.id), pick(words("reload reload reload unload"))) end,
  function() return ("screen:set(%q, %s)"):format(pick(STRINGS.path), data(DEEPEST - 1)) end,
  function()
    return pick {
      ("screen:wheel(%s, %s)"):format(point(), pick(ODD)),
      ("screen:axis('left_y', %s)"):format(pick(words("1 -1 0 0/0"))),
      ("screen:replace(%d, %d, 'é')"):format(random(0, 4), random(0, 9)),
      ("screen:keyboard { height = %s }"):format(pick(ODD)),
      ("screen:configure { %s = %s }"):format(pick(words("width height density ui_scale")), pick(ODD)),
      ("screen:window_focus(%s)"):format(random(2) == 1),
      ("screen:game_speed(%s)"):format(pick(ODD)),
    }
  end,
}

-- Input, reloads and whatever else only the game does.
function grammar.host_statement() return pick(HOST_STATEMENTS)() end

return grammar
