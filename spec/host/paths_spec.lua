-- A mod's paths mean the same on every system.
local files = require("lunette.files")
local h = require("spec.support.helpers")

describe("a mod's paths", function()
  local f = h.fixture()

  local function write(name, text)
    local path = f.folder.path .. "/" .. name
    files.make_folders_for(path)
    local file <close> = assert(files.open(path, "wb"))
    file:write(text)
  end

  -- The text of the view file that a sandboxed mod finds there, or the error.
  local function found_at(path)
    write("mod/init.lua", ([[
      local ui = require("lunette")
      ui.overlay { view = function()
        local ok, view = pcall(ui.load_view, %q)
        return ui.text { name = "result", text = ok and view.text or view }
      end }]]):format(path))
    local mod = assert(f.screen:load_mod(f.folder.path .. "/mod"))
    local result = f.screen:find("result").text
    mod:unload()
    return result
  end

  local function view(text) return ('{ "type": "text", "text": "%s" }'):format(text) end

  before_each(function()
    write("secret.json", view("secret"))
    write("mod/Views/Épée.json", view("sword"))
  end)

  it("may have any letter case and either slash", function()
    for _, path in ipairs { "Views/Épée.json", "views\\ÉPÉE.JSON", ".\\VIEWS\\..\\views//épée.json" } do
      assert.equal("sword", found_at(path))
    end
  end)

  it("do not lead out by a drive, a share, a device's folder or backslashes", function()
    local secret = f.folder.path .. "/secret.json"
    for _, path in ipairs {
      "..\\secret.json",
      "Views\\..\\..\\secret.json",
      secret,
      "C:\\secret.json",
      "\\secret.json",
      "\\\\?\\" .. secret,
      "\\\\.\\" .. secret,
      "\\\\?\\UNC\\",
      "\\\\",
      "mod:..\\..\\..\\secret.json",
    } do
      h.contains(found_at(path), "outside the mod's folder")
    end
  end)

  it("are taken literally, where Windows would find a device, a stream or another name", function()
    for _, path in ipairs {
      "con",
      "NUL.json",
      "Views/com1",
      "CONIN$",
      "Views/Épée.json.",
      "Views/Épée.json ",
      "Views./Épée.json",
      "Views/Épée.json::$DATA",
      "Views/Épée.json:hidden",
      "Views::$INDEX_ALLOCATION/Épée.json",
      "Views/*.json",
      "Views/<.json",
      ".. /secret.json",
      ".../secret.json",
      "C:secret.json",
      "Z:../secret.json",
    } do
      h.contains(found_at(path), "no such file")
    end
  end)

  it("may name a file as Windows names a device", function()
    write("mod/aux.json", view("helper"))
    assert.equal("helper", found_at("aux.json"))
    assert(files.remove(f.folder.path .. "/mod/aux.json"))
  end)
end)
