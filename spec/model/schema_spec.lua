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
