local h = require("spec.support.helpers")
local sources = require("tools.reference.sources")

describe("the reference", function()
  it("has an entry for every C function of the public headers", function()
    local page = h.read("docs/reference-c.md")
    local count = 0
    for _, path in ipairs(h.list("include/lunette", "%.h$")) do
      for name in h.read(path):gsub("/%*.-%*/", ""):gsub("%b{}", ""):gmatch("[ *](lun_[%w_]+)%(") do
        h.contains(page, ("\n### %s\n"):format(name))
        count = count + 1
      end
    end
    assert.is_true(count > 100)
  end)

  it("has an entry for every declared Lua function", function()
    local page = h.read("docs/reference-lua.md")
    local count = 0
    for _, path in ipairs(h.list("assets/editor/api")) do
      for name in h.read(path):gmatch("\nfunction ([%w_.:]+)") do
        h.contains(page, ("\n### %s\n"):format(name))
        count = count + 1
      end
    end
    assert.is_true(count > 100)
  end)

  it("has an entry for every method of a screen that a spec may call", function()
    local page = h.read("docs/reference-lua.md")
    local screen = require("lunette.testing").screen {}
    for name in pairs(getmetatable(screen)) do
      local is_private = name == "__index" or name == "after_frame"
      assert.equal(not is_private, page:find(("\n### Screen:%s\n"):format(name), 1, true) ~= nil, name)
    end
    screen:close()
  end)

  it("says what each function does, and what each type of C is for", function()
    local silent = {}
    for _, header in ipairs(sources.headers) do
      for _, declaration in ipairs(header.declarations) do
        if declaration.text == "" and not declaration.code:find("%*/$") then
          table.insert(silent, declaration.name)
        end
      end
    end
    for _, section in ipairs(sources.sections) do
      for _, declaration in ipairs(section.declarations) do
        if declaration.kind == "function" and declaration.text == "" then
          table.insert(silent, declaration.name)
        end
      end
    end
    assert.same({}, silent)
  end)

  it("says what each field holds", function()
    local silent = {}
    for _, section in ipairs(sources.sections) do
      for _, declaration in ipairs(section.declarations) do
        for _, member in ipairs(declaration.kind == "class" and declaration.members or {}) do
          if member.text == "" then table.insert(silent, declaration.name .. "." .. member.name) end
        end
      end
    end
    assert.same({}, silent)
  end)

  it("tells several results apart", function()
    local read = require("tools.reference.read_annotations")
    local results = read("---@return table<a, b> all, string? why if not, or nil\nfunction f() end\n")[1].results
    assert.same({
      { name = "all", type = "table<a, b>", text = "" },
      { name = "why", type = "string?", text = "if not, or nil" },
    }, results)
  end)

  it("tells a member's type from its description", function()
    local read = require("tools.reference.read_annotations")
    local type = 'fun(a: "x y", b: { c: d }): number?'
    local class = read(("---@class A\n---@field f? %s May wait: or not.\n"):format(type))[1]
    assert.same({ { name = "f?", type = type, text = "May wait: or not." } }, class.members)
  end)
end)
