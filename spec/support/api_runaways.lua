-- What a mod can do through Lunette's own calls that would never end, or take far too long or too much.
local slow = "function() local start = os.clock() while os.clock() - start < 0.005 do end end"

return {
  ["many slow timers"] = ("for _ = 1, 2000 do ui.after(0, %s) end"):format(slow),
  ["many slow listeners"] = ("for _ = 1, 2000 do ui.on('frame', %s) end"):format(slow),
  ["many slow cleanups"] = ("for _ = 1, 2000 do ui.cleanup(%s) end ui.after(0, function() error('x') end)"):format(
    slow
  ),
  ["a cleanup that adds itself"] = "local function again() ui.cleanup(again) end again() error('x')",
  ["timers that multiply"] = "local function two() for _ = 1, 20 do ui.after(0, two) end end two()",
  ["events that multiply"] = "ui.on('x', function() ui.emit('x') ui.emit('x') end) ui.emit('x')",
  ["a looping task"] = "ui.task(function() ui.wait() while true do end end)",
  ["tasks in tasks"] = "local function deeper() ui.task(deeper) ui.task(deeper) end deeper()",
  ["animations that start each other"] = [[local state = ui.state(0)
    local function again() ui.animate(state, { value = 1, on_end = again }):finish() end again()]],
  ["an animation of shared steps"] = [[local step = { opacity = 0 }
    for _ = 1, 40 do step = { step, step } end ui.view {}:animate(step)]],
  ["effects that wake each other"] = [[local n = ui.state(0)
    for _ = 1, 200 do ui.effect(function() n:set(n:get() + 1) end) end]],
  ["themes"] = "while true do ui.theme('light') end",
  ["rows made of templates made of templates"] = [[ui.template("t0", { type = "view" })
    for i = 1, 60 do ui.template("t" .. i, { type = "view", { type = "t" .. i - 1 }, { type = "t" .. i - 1 } }) end
    local rows = ui.state() ui.list { source = rows, template = "t60" } rows:set { ("x"):rep(1000):byte(1, -1) }]],
  ["one long value in many bindings"] = [[local points, list, made = ui.state(), {}, 0
    for i = 1, 2e4 do list[i] = i end list = ui.observable(list)
    ui.every(0, function() for _ = 1, 2000 do ui.line { points = points } end made = made + 1
      if made == 3 then points:set(list) end end)]],
  ["templates made of templates"] = [[ui.template("t0", { type = "view" })
    for i = 1, 60 do ui.template("t" .. i, { type = "view", { type = "t" .. i - 1 }, { type = "t" .. i - 1 } }) end
    ui.create("t60")]],
  ["models made of models"] = [[local inner = ui.model("M0", { ui.field.integer("n") })
    for i = 1, 60 do inner = ui.model("M" .. i, { ui.field.model("a", inner), ui.field.model("b", inner) }) end
    inner()]],
  ["saving a shared model"] = [[local Node = ui.model("Node", { ui.field.list("parts", "self") }) local node = Node {}
    for _ = 1, 40 do node = Node { parts = { node, node } } end assert(ui.save("x", node))]],
  ["sorting an observable"] = [[local list = ui.observable { ("x"):rep(2e4):byte(1, -1) }
    while true do ui.sort(list) end]],
  ["sorting an observable with a C function"] = [[local list = ui.observable { ("x"):rep(2e4):byte(1, -1) }
    while true do ui.sort(list, math.ult) end]],
  ["menus in menus"] = [[local menu
    menu = ui.menu { items = {}, on_load = function() ui.push(menu) ui.push(menu) end } ui.push(menu)]],
  ["a menu that returns"] = [[local menu
    menu = ui.menu { items = {}, on_close = function() ui.push(menu):close() end } ui.push(menu):close()]],
  ["listeners on one view"] = "local view = ui.view {} while true do view:on('click', print) end",
  ["actions"] = "for i = 1, 1e9 do ui.action('a', { keys = 'a' }) end",
  ["settings"] = "for i = 1, 1e9 do ui.settings('s' .. i, function(s) s.toggle('t') end) end",
  ["one long text in many views"] = [[local long = ("word "):rep(2e5)
    ui.overlay { view = function() local all = ui.view {}
      for _ = 1, 1000 do all:add(ui.text(long)) end return all end }]],
  ["one long line in many views"] = [[local points = {} for i = 1, 2000 do points[i] = i % 4 * 50 end
    ui.theme { styles = { long = { points = points, smooth = true, position = "absolute" } } }
    ui.overlay { view = function() return ui.list { source = points,
      template = { type = "line", style = "long" }, hit_test = "none" } end }]],
  ["many layers"] = [[ui.overlay { view = function()
    return ui.list { source = { ("x"):rep(3000):byte(1, -1) }, hit_test = "none",
    template = { type = "view", layer = true, position = "absolute", width = 200, height = 200, background = "#fff" },
    } end }]],
}
