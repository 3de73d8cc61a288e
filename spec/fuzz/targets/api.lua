-- Sequences of calls. A line is who runs it, and a Lua statement: "host", or one of the mods "a", "b" and the trusted
-- "c". With "!" after its name, a mod runs the line each time that it loads.
local grammar = require("spec.fuzz.api.grammar")
local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")

local WHO = mutate.words("a a a a a a! b b! c c! host host host host")

local ACTOR = scene.read("spec/fuzz/api/actor.lua")
local new_actor = assert(load(ACTOR, "=actor"))

local INIT = [[
local ui, actor = require("lunette"), require("actor")
ui.publish { run = actor.run, global = function(name) return actor.globals[name] end }
for statement in ui.host.lines(%q):gmatch("[^\n]+") do
  actor.run(statement)
end
]]

for _, id in ipairs { "a", "b", "c" } do
  scene.write(id .. "/init.lua", INIT:format(id))
  scene.write(id .. "/actor.lua", ACTOR)
  scene.write(id .. "/items.png", scene.read("demos/camp/art/items.png"))
  scene.write(id .. "/view.json", '{"type":"row","children":[{"type":"edit","name":"a","text":{"source":"x"}}]}')
  scene.write(id .. "/theme.json", '{"radius":0,"styles":{"text":{"padding":2}}}')
  scene.write(id .. "/locale/en.json", '{"a":"{{x}} and {{y}}"}')
end

local START = [[
a! State1, State2 = ui.state(1), ui.state("a")
a! Table1, Table2 = ui.observable { { id = 1 }, { id = 2 } }, ui.observable { x = 1 }
]]

local function statements_at_load(input, id)
  local found = {}
  for statement in ("\n" .. input):gmatch("\n" .. id .. "! ([^\n]*)") do
    found[#found + 1] = statement
  end
  return table.concat(found, "\n")
end

local change_lines = mutate.lines(function()
  local who = mutate.pick(WHO)
  return who .. " " .. (who == "host" and grammar.host_statement() or grammar.statement(math.random(0, 3)))
end)

return {
  runs = 200,
  seeds = {
    START
      .. [[
a! View2, View3, View4 = ui.button { name = "a", text = State1 }, ui.edit { text = State2 }, ui.scroll { height = 30 }
a! View5 = ui.list { source = Table1, key = "id", template = F(function(p) return ui.text(ui.bind(p, "id")) end) }
a! View1 = ui.column { View2, View3, View4, View5 }
a! Menu1 = ui.push(ui.menu { name = "a", view = F(function() return View1 end) })
host screen:press("tab")
host screen:click(9, 9)]],
    START
      .. [[
a! MenuDefinition1 = ui.menu { name = "a", state = { x = 1 }, items = { "a", { text = "b", name = "b" } } }
a! Menu1 = ui.push("a"); View1, View2 = Menu1.root, Menu1.root:find("b")
b! Ticket1 = ui.extend("a:a", F(function(p, q) View1, Menu1, Table1, View2 = p, q, q.items, p:add(ui.button("b")) end))
c! Ticket1 = ui.extend("a:a", F(function(p, q) View1, Table1, View2 = p, q.state, p:find("b"); View2.opacity = 0.5 end))
host mods.a:reload()
host screen:press("down")]],
    START
      .. [[
a Field1, Field2 = ui.field.integer("x", { max = 5 }), ui.field.list("y", "string")
a Model1 = ui.model("a", { Field1, Field2 }); Table2 = Model1 { y = { "a" } }
a Schema1, Scope1 = ui.schema("a", { x = F(function(p, q) p.x = q end) }), ui.scope()
a Overlay1 = ui.overlay { name = "a", view = F(function() View1 = ui.form(Table2, { edit = true }) return View1 end) }
a ui.save("a", Table2)
host screen:press("tab")]],
    START
      .. [[
a View1 = ui.virtual_list { source = Table1, height = 60, template = { type = "button", text = { source = "id" } } }
a View2 = ui.slider { value = State1 }
a View3 = ui.show { when = State1, view = F(function() return ui.text(State2) end) }
a show(function() View4 = ui.column { View1, View2, View3 } return View4 end)
a Playing1 = View2:animate { opacity = 0.5, duration = 0.05 }
a Ticket1 = ui.task(F(function() ui.wait(0.02); State1:set(false) end))
host screen:down(30, 70)
host screen:up(60, 70)]],
  },
  mutate = change_lines,
  run = function(input)
    local screen, host = scene.open(), new_actor()
    local mods, is_taken = {}, true
    screen:set("shared", { x = 1 })
    screen:allow_writes("shared")
    screen:host("lines", function(id) return statements_at_load(input, id) end)
    screen:host("call", function(body) return body() end)
    for _, id in ipairs { "a", "b", "c" } do
      if ("\n" .. input):find("\n" .. id) then
        mods[id] = screen:load_mod(scene.folder .. "/" .. id, { trusted = id == "c" })
      end
    end
    host.globals.screen, host.globals.mods = screen, mods
    for who, statement in ("\n" .. input):gmatch("\n(%a+) ([^\n]*)") do
      local ran, succeeded = pcall(
        function() return (who == "host" and host or host.globals.ui.import(who)).run(statement) end
      )
      is_taken = is_taken and ran and succeeded
      if #statement % 4 > 0 then
        screen:step()
      end
    end
    screen:step()
    scene.check_screen(screen)
    screen:close(function() screen:errors() end)
    return is_taken
  end,
}
