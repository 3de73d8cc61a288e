-- Bindings, lists, models and saves.
local support = require("bench.wide.support")
local ui = require("lunette")

local cases, case = support.cases()
local repeated = support.repeated

local ROW = { type = "text", height = 20, text = { source = "label" } }

---@param id integer
---@return table
local function record(id)
  return { id = id, label = "Item " .. id }
end

---@param screen any
---@param size integer
---@param kind string
---@return any items
local function shown_list(screen, size, kind)
  local items = ui.observable(repeated(size, record))
  local list = ui[kind] { source = items, key = "id", template = ROW }
  screen:mount(ui.column { width = 400, height = 1000, kind == "list" and ui.scroll { list } or list })
  return items
end

for _, kind in ipairs { "list", "virtual_list" } do
  case(("table.remove from a %s"):format(kind), 1000, "all", function(size, screen)
    local items = shown_list(screen, size, kind)
    return function(step)
      table.remove(items, 1)
      table.insert(items, record(size + step + 1))
      screen:step()
    end
  end)
  case(("change one item of a %s"):format(kind), 1000, "one", function(size, screen)
    local items = shown_list(screen, size, kind)
    return function(step)
      items[step % 40 + 1].label = "Changed " .. step
      screen:step()
    end
  end)
  case(("sort a %s"):format(kind), 1000, "all", function(size, screen)
    local items = shown_list(screen, size, kind)
    return function(step)
      ui.sort(items, step % 2 == 0 and "label" or "id")
      screen:step()
    end
  end)
end

case("drain a list from the front", 1000, "all", function(size, screen)
  local items, full = shown_list(screen, size, "list"), repeated(size, record)
  return function()
    while ui.remove(items, 1) do
    end
    screen:step()
    ui.assign(items, full)
    screen:step()
  end
end)

case("scroll rows of varying height", 100000, "one", function(size, screen)
  local list = screen:mount(ui.virtual_list {
    count = size,
    width = 300,
    height = 1000,
    template = function(number)
      return ui.text(support.SAMPLES.Latin:rep(number % 3 + 1))
    end,
  })
  return function(step)
    list.scroll_y = step * 7919 % (size * 30)
    screen:step()
  end
end)

case("functions on one value", 10000, "all", function(size, screen)
  local value = ui.state(0)
  local labels = repeated(size, function()
    return ui.text(function()
      return value:get() .. " gold"
    end)
  end)
  screen:mount(ui.row { wrap = true, width = "100%", labels })
  return function(step)
    value:set(step * 37)
    screen:step()
  end
end)

case("a chain of computed values", 1000, "all", function(size, screen)
  local first = ui.state(0)
  local last = first
  for _ = 1, size do
    local before = last
    last = ui.computed(function()
      return before:get() + 1
    end)
    last:get()
  end
  screen:mount(ui.text { text = last })
  return function(step)
    first:set(step + 1)
    screen:step()
  end
end)

case("an effect that reads a whole table", 1000, "all", function(size, screen)
  local scores, total = ui.observable {}, 0
  for i = 1, size do
    scores["player" .. i] = i
  end
  ui.effect(function()
    for _, score in pairs(scores) do
      total = total + score
    end
  end)
  return function(step)
    scores["player" .. step + 1], scores["new" .. step] = nil, step
    screen:step()
  end
end)

---@param size integer
---@return any
local function wide_model(size)
  return ui.model(
    "Wide",
    repeated(size, function(i)
      return ui.field[({ "integer", "string", "boolean" })[i % 3 + 1]]("field" .. i)
    end)
  )
end

for name, properties in pairs { ["a form"] = {}, ["a form of controls"] = { edit = true } } do
  case(name, 50, "all", function(size, screen)
    local model = wide_model(size)()
    return function()
      screen:mount(ui.form(model, properties)):destroy()
    end
  end)
end

case("attach a model to named views", 100, "all", function(size, screen)
  local model = wide_model(size)()
  return function()
    local view = ui.column(repeated(size, function(i)
      return ui.text { name = "field" .. i }
    end))
    ui.attach(model, view)
    screen:mount(view):destroy()
  end
end)

case("write one field of a model", 100, "one", function(size, screen)
  local model = wide_model(size)()
  screen:mount(ui.form(model, { width = 400 }))
  return function(step)
    model.field3 = step % 9
    screen:step()
  end
end)

case("a template of many binds", 1000, "all", function(size, screen)
  local template, item = { type = "row", wrap = true, binds = {} }, {}
  for i = 1, size do
    template[i], item["value" .. i] = { type = "text", name = "label" .. i }, i
    template.binds[i] = { source = "value" .. i, target = ("label%d.text"):format(size + 1 - i) }
  end
  local function plain()
    return ui.create("plain")
  end
  return function()
    ui.template("plain", table.move(template, 1, size, 1, { type = "row" }))
    ui.template("bound", template)
    ui.template("wrapped", { template = plain, binds = template.binds })
    screen:mount(ui.column { ui.create("bound", item), ui.list { source = { item }, template = "wrapped" } }):destroy()
  end
end)

case("many templates", 1000, "all", function(size, screen)
  return function()
    screen
      :mount(ui.column(repeated(size, function(i)
        ui.template("kind" .. i, { type = "row", gap = i, { type = "slider" } })
        return ui.create("kind" .. i)
      end)))
      :destroy()
  end
end)

case("many styles", 1000, "all", function(size, screen)
  return function(step)
    for i = 1, size do
      ui.theme { styles = { [step .. "style" .. i] = { padding = i } } }
    end
    screen
      :mount(ui.column(repeated(size, function(i)
        return ui.view { style = step .. "style" .. i }
      end)))
      :destroy()
  end
end)

case("a schema of names that refer ahead", 1000, "all", function(size)
  local schema = ui.schema(
    "Chain",
    { link = {
      action = table.insert,
      binder = function(model)
        return #model
      end,
    } }
  )
  return function()
    schema:build(function(d)
      for i = 1, size do
        d.link(ui.lazy(function(names)
          return names["last" .. i]
        end))
      end
      for i = 1, size do
        d.link(i):as("last" .. i)
      end
    end)
  end
end)

return cases
