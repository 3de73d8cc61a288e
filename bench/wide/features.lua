-- Screens, and one thing that happens to each, described so that bench/wide/ways.lua can take every way in.
local support = require("bench.wide.support")

local repeated = support.repeated

---@class bench.Feature
---@field name string
---@field size integer the usual one
---@field job "all"|"one"
---@field view fun(size: integer): table a data template
---@field data? fun(size: integer): table for ui.data.game
---@field files? fun(size: integer): table<string, table> of the mod, as JSON
---@field script? string runs before the menu opens
---@field action string[] as bench/mod_driver.c takes it

---@param size integer
---@param make fun(i: integer): table
---@return table
local function crowd(size, make)
  local flow = repeated(size, make, { type = "row", wrap = true, shrink = 0 })
  return { type = "scroll", width = "100%", height = "100%", flow }
end

---@param size integer
---@return table
local function buttons(size)
  return crowd(size, function(i)
    return { type = "button", text = "Item " .. i, width = 90 }
  end)
end

---@param size integer
---@return table
local function bag(size)
  return { bag = repeated(size, function(id)
    return { id = id, label = "Item " .. id }
  end) }
end

---@return table
local function tick()
  return { tick = -1 }
end

---@param kind string
---@return table
local function rows(kind)
  local row = { type = "text", height = 20, text = { source = "label" } }
  local list = { type = kind, source = { bind = "game.bag" }, key = "id", template = row }
  return { type = "column", width = 400, height = 1000, kind == "list" and { type = "scroll", list } or list }
end

---@param script string
---@return bench.Feature
local function long_edit(script)
  return {
    name = ("type in a long %s edit"):format(script),
    size = 200,
    job = "all",
    view = function(size)
      local text = (support.SAMPLES[script]:rep(4) .. "\n"):rep(size)
      return { type = "edit", multiline = true, width = 800, height = 600, text = text }
    end,
    action = { "type", "a" },
  }
end

---@param kind string
---@return bench.Feature
local function queue(kind)
  return {
    name = "take from the front of a " .. kind,
    size = 1000,
    job = kind == "list" and "all" or "one", -- every row of a plain list moves
    view = function()
      return rows(kind)
    end,
    data = bag,
    action = { "shift", "game.bag" },
  }
end

---@param script string
---@param size integer
---@return table<string, string>
local function messages(script, size)
  local all = {}
  for i = 1, size do
    all[("key%d_other"):format(i)] = "{{count}} " .. i .. " " .. support.SAMPLES[script]
  end
  return all
end

---@type bench.Feature[]
return {
  {
    name = "change a cell of a grid",
    size = 1000,
    job = "all",
    view = function(size)
      return repeated(size, function(i)
        return { type = "text", text = i == 30 and { bind = "game.tick" } or i }
      end, { type = "grid", columns = { "auto", "1fr", "auto" }, width = 900 })
    end,
    data = tick,
    action = { "count", "game.tick" },
  },
  {
    name = "change the leaf of a deep tree",
    size = 4, -- each level of a view file is two of JSON
    job = "all",
    view = function(depth)
      local node = { type = "text", text = { bind = "game.tick", format = "Turn {{}}" } }
      for level = 1, depth do
        node = { type = level % 2 == 0 and "row" or "column", padding = 1, node, { type = "text", text = level } }
      end
      return node
    end,
    data = tick,
    action = { "count", "game.tick" },
  },
  long_edit("Latin"),
  long_edit("CJK"),
  long_edit("Arabic"),
  queue("list"),
  queue("virtual_list"),
  {
    name = "bindings on one value",
    size = 10000,
    job = "all",
    view = function(size)
      return crowd(size, function()
        return { type = "text", text = { bind = "game.tick" } }
      end)
    end,
    data = tick,
    action = { "count", "game.tick" },
  },
  {
    name = "change a field of a form",
    size = 100,
    job = "one",
    view = function(size)
      return repeated(size, function(i)
        local slider = { type = "slider", width = 200, max = 2000, value = { bind = "game.values." .. i } }
        return { type = "row", shrink = 0, { type = "text", width = 120, text = "Field " .. i }, slider }
      end, { type = "scroll", width = 400, height = 1000 })
    end,
    data = function(size)
      return { values = repeated(size, math.abs) }
    end,
    action = { "count", "game.values.3" },
  },
  {
    name = "save and restore what a list shows",
    size = 1000,
    job = "all",
    view = function()
      local view = rows("virtual_list")
      view[1].source = { bind = "mods.mod.hero.bag" }
      return view
    end,
    data = bag,
    script = [[local Item = ui.model("Item", { ui.field.integer("id"), ui.field.string("label") })
      local hero = ui.model("Hero", { ui.field.list("bag", Item) }) {}
      for _, item in ipairs(ui.data.game.bag) do ui.insert(hero.bag, Item { id = item.id, label = item.label }) end
      ui.data.mods.mod.hero = hero
      ui.on("save", function() assert(ui.save("hero", hero)) assert(ui.restore("hero", hero)) end)]],
    action = { "emit", "save" },
  },
  {
    name = "switch the theme",
    size = 1000,
    job = "all",
    view = buttons,
    script = [[ui.on("theme", function(step) ui.theme(step % 2 == 0 and "light" or "dark") end)]],
    action = { "emit", "theme" },
  },
  {
    name = "switch the language",
    size = 200,
    job = "all",
    view = function(size)
      return crowd(size, function(i)
        return { type = "text", width = 400, text = { tr = "key" .. i, bind = "game.count" } }
      end)
    end,
    data = function()
      return { count = 7 }
    end,
    files = function(size)
      return { ["locale/en.json"] = messages("Latin", size), ["locale/ar.json"] = messages("Arabic", size) }
    end,
    action = { "speak", "ar", "en" },
  },
  -- Every control is a candidate.
  { name = "move the focus down", size = 1000, job = "all", view = buttons, action = { "press", "down" } },
  { name = "move the focus by Tab", size = 1000, job = "all", view = buttons, action = { "press", "tab" } },
  {
    name = "churn the atlas",
    size = 100,
    job = "all",
    view = function(size)
      local characters = repeated(size, function(i)
        return 0x4e00 + i
      end)
      local text = utf8.char(table.unpack(characters))
      return { type = "text", width = 1900, text = text, font_size = { bind = "mods.mod.font_size" } }
    end,
    script = [[ui.on("grow", function(step) ui.data.mods.mod.font_size = 20 + step / 4 end)]],
    action = { "emit", "grow" },
  },
  { name = "reload a mod", size = 1000, job = "all", view = buttons, action = { "reload" } },
}
