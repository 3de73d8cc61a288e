local ui = require("lunette")
local h = require("spec.support.helpers")

describe("ui.schema", function()
  local log, Skill, Character

  local function setter(key)
    return function(model, value)
      log[#log + 1] = key
      model[key] = value
    end
  end
  local function line(ahead) return "schema_spec.lua:" .. debug.getinfo(2, "l").currentline + (ahead or 0) .. ":" end

  before_each(function()
    log = {}
    Skill = ui.schema("Skill", {
      name = { required = true, action = setter("name"), binder = function(model) return model.name:upper() end },
      note = setter("note"),
    })
    Character = ui.schema("Character", {
      id = {
        required = true,
        unique = true,
        action = setter("id"),
        binder = function(model)
          log[#log + 1] = "id binder"
          return model.id
        end,
      },
      tag = setter("tag"),
      friend = { action = setter("friend"), binder = function(model) return model.friend end },
      skill = { block = Skill, binder = Skill, action = function(model, skill) model[#model + 1] = skill end },
    })
  end)

  local function barbara(d)
    d.tag(ui.lazy(function(exported) return exported.Whisper.name end))
    d.id(1201):as("Barbara")
    d.skill(function(s) s.name("Whisper"):as("Loud") end):as("Whisper")
    d.skill(function(s) s.name("Hide") end)
  end

  it("builds: each action once and then its binder, blocks that repeat, and lazy arguments last", function()
    local model, names = Character:build(barbara)
    assert.same({ id = 1201, tag = "Whisper", { name = "Whisper" }, { name = "Hide" } }, model)
    assert.same({ Barbara = 1201, Loud = "WHISPER", Whisper = { name = "Whisper" } }, names)
    assert.equal(model[1], names.Whisper)
    assert.same({ "id", "id binder", "name", "name", "tag" }, log)
  end)

  it("defines with no binder", function()
    assert.equal("Whisper", Character:define(barbara).tag)
    assert.same({ "id", "name", "name", "tag" }, log)
  end)

  it("runs a lazy argument once, after the lazy ones that it names", function()
    local runs = 0
    local model = Character:build(function(d)
      d.id(1)
      d.skill(function(s)
        s.name("Call")
        s.note(ui.lazy(function(exported)
          runs = runs + 1
          return exported.Second
        end))
      end)
      d.friend(ui.lazy(function(exported) return exported.First + 1 end)):as("Second")
      d.friend(ui.lazy(function() return 10 end)):as("First")
    end)
    assert.same({ 11, 1 }, { model[1].note, runs })
  end)

  describe("with repeats", function()
    local word_attribute = { action = table.insert, binder = function(_, word) return word end }
    local List = ui.schema("List", { left = word_attribute, right = word_attribute })
    local function after(name, word)
      return ui.lazy(function(exported) return exported[name] and word end)
    end

    it("keeps a lazy one in its place, even while it waits for another definition", function()
      local scope = ui.scope()
      local model = List:build(function(d)
        d.left("a")
        d.left(after("Far", "b"))
        d.left("c"):as("C")
        d.left(after("Near", "d"))
        d.right("1"):as("Near")
        d.right(after("C", "2"))
      end, scope)
      assert.equal("a1", table.concat(model))
      List:build(function(d) d.left("far"):as("Far") end, scope)
      scope:finish()
      assert.equal("a1bcd", (table.concat(model):gsub("2", "")))
      assert.equal(6, #model)
    end)

    it("lets only the one that an earlier repeat needs go out of turn", function()
      local model = List:build(function(d)
        d.left(after("Two", "a"))
        d.left("b")
        d.left("c"):as("C")
        d.left("d")
        d.right(after("C", "")):as("Two")
      end)
      assert.equal("cabd", table.concat(model))
    end)

    it("runs each once and after what it names, in any definition that has no cycle", function()
      math.randomseed(5)
      for _ = 1, 200 do
        local ranks, needs = {}, {}
        for i = 1, 8 do
          table.insert(ranks, math.random(i), i)
        end
        local model = List:build(function(d)
          for _, rank in ipairs(ranks) do
            needs[rank] = rank > 1 and math.random(2) == 1 and math.random(rank - 1) or nil
            local attribute = math.random(2) == 1 and d.left or d.right
            attribute(needs[rank] and after("n" .. needs[rank], rank) or rank):as("n" .. rank)
          end
        end)
        local has_run = {}
        for _, rank in ipairs(model) do
          assert(not has_run[rank] and (not needs[rank] or has_run[needs[rank]]))
          has_run[rank] = true
        end
        assert(#model == 8)
      end
    end)
  end)

  it("takes a block that is left out for an empty one", function()
    local Tree = ui.schema("Tree", {
      part = {
        block = "self",
        binder = "self",
        action = function(tree, name, part) tree[name] = part end,
      },
    })
    local tree, names = Tree:build(function(d)
      d.part("leaf"):as("Leaf")
      d.part("twig", nil)
      d.part("branch", function(branch) branch.part("leaf") end)
    end)
    assert.same({ leaf = {}, twig = {}, branch = { leaf = {} } }, tree)
    assert.equal(tree.leaf, names.Leaf)
  end)

  describe("with declared arguments", function()
    local function keep(model, ...) model[#model + 1] = table.pack(...) end
    local Card = ui.schema("Card", {
      raises = {
        arguments = { { "stat", { "might", "wits" } }, { "amount", "integer" }, { "options?", { turns = "integer" } } },
        action = keep,
      },
      rolls = { arguments = { { "...", "number" } }, action = keep },
      page = { arguments = { { "title", "text" }, { "size?", "integer" } }, block = "self", action = keep },
    })

    it("passes those that fit, and a block's model at the same position every time", function()
      local card = Card:build(function(d)
        d.raises("wits", ui.lazy(function() return 2 end))
        d.rolls(1, 2.5)
        d.page("A", function(page) page.rolls() end)
        d.page(print)
      end)
      assert.same({ 1, 2.5, n = 2 }, card[1])
      assert.same({ "A", nil, { { n = 0 } }, n = 3 }, card[2])
      assert.same({ print, nil, {}, n = 3 }, card[3])
      assert.same({ "wits", 2, n = 2 }, card[4])
    end)

    it("refuses the others at the author's line, lazy or not", function()
      for expected, body in pairs {
        ["Card.raises: argument 1 (stat): unknown value 'mihgt'; did you mean"] = function(d) d.raises("mihgt", 1) end,
        ["argument 2 (amount): expected integer, got a string"] = function(d) d.raises("wits", "1") end,
        ["argument 2 (amount) is missing"] = function(d) d.raises("wits") end,
        ["did you mean 'turns'"] = function(d) d.raises("wits", 1, { turn = 1 }) end,
        ["takes 3 arguments, and got 4"] = function(d) d.raises("wits", 1, {}, 1) end,
        ["argument 2 (...): expected number"] = function(d) d.rolls(1, true) end,
        ["argument 1 (...): expected number"] = function(d) d.rolls(ui.lazy(function() return "six" end)) end,
      } do
        local place = ("schema_spec.lua:%d:"):format(debug.getinfo(body, "S").linedefined)
        h.raises(function() Card:build(body) end, place, expected)
      end
    end)

    it("refuses a wrong declaration", function()
      for expected, arguments in pairs {
        ["Card.cost: argument 1: there is no type 'int'"] = { { "cost", "number|int" } },
        ["turns: there is no type 'int'"] = { { "options", { turns = "int" } } },
        ["expected { name, types }"] = { "integer" },
        ["expected a list"] = { cost = "integer" },
        ["nothing can follow '...'"] = { { "...", "any" }, { "last", "any" } },
        ["a choice: expected string"] = { { "side", { 1, 2 } } },
      } do
        h.raises(function() ui.schema("Card", { cost = { arguments = arguments } }) end, "schema_spec.lua:", expected)
      end
    end)
  end)

  it("lets definitions in one scope name each other in any order", function()
    local scope = ui.scope()
    local function person(id, name, friend)
      return Character:build(function(d)
        d.id(id):as(name)
        d.friend(ui.lazy(function(exported) return exported[friend] end))
      end, scope)
    end
    local ida = person(1, "Ida", "Mira")
    h.raises(function() scope:finish() end, "schema_spec.lua:", "unknown export 'Mira'")
    local mira = person(2, "Mira", "Ida")
    scope:finish()
    assert.same({ 2, 1 }, { ida.friend, mira.friend })
    h.raises(function() person(3, "Ida", "Mira") end, "'Ida' was exported already at")
  end)

  it("refuses a wrong definition at its author's line, before any action has run", function()
    for _, case in ipairs {
      {
        line(4),
        "unknown attribute 'tga'; did you mean 'tag'",
        function(d)
          d.id(1)
          d.tga(1)
        end,
      },
      { line(), "Character: the required attribute 'id' is missing", function(d) d.tag(1) end },
      {
        line(4),
        "Skill: the required attribute 'name' is missing",
        function(d)
          d.id(1)
          d.skill(function() end)
        end,
      },
      {
        line(4),
        "Character.id is unique",
        function(d)
          d.id(1)
          return d.id(2)
        end,
      },
      {
        line(4),
        "Character.tag has no binder",
        function(d)
          d.id(1)
          d.tag(1):as("T")
        end,
      },
      { line(), "Character.skill takes a block", function(d) d.skill("Whisper") end },
      { line(), "called, not assigned", function(d) d.id = 1 end },
    } do
      h.raises(function() Character:build(case[3]) end, case[1], case[2])
    end
    assert.same({}, log)
  end)

  it("names an export that does not exist, and a cycle", function()
    local function wants(name)
      return ui.lazy(function(exported) return exported[name] end)
    end
    local here, typo = line(2), function(d)
      d.id(1):as("Barbara")
      d.tag(wants("Barbra"))
    end
    h.raises(function() Character:build(typo) end, here, "did you mean 'Barbara'")
    h.raises(function()
      Character:build(function(d)
        d.id(wants("B")):as("A")
        d.friend(wants("A")):as("B")
      end)
    end, "cycle")
  end)

  describe("with a screen", function()
    h.fixture()

    it("fills a model, and nests itself", function()
      local Node = ui.model("Node", { ui.field.integer("size"), ui.field.list("parts", "self") })
      local Tree = ui.schema("Tree", {
        size = {
          action = function(node, size) node.size = size end,
          binder = function(node) return ui.bind(node, "size") end,
        },
        part = { block = "self", action = function(node, part) ui.insert(node.parts, part) end },
      }, { model = Node })
      local tree, names = Tree:build(function(d)
        d.part(function(p) p.size(3):as("inner") end)
      end)
      names.inner:set(4)
      assert.equal(4, tree.parts[1].size)
      h.raises(function()
        Tree:build(function(d) d.size("big") end)
      end, "schema_spec.lua:", "Node.size")
    end)
  end)
end)
