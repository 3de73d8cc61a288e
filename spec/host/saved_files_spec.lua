local h = require("spec.support.helpers")

-- One of each kind of file. Each has an accent on its second line.
local FILES = {
  ["mod.json"] = '{ "id": "quest",\n"author": "Zoé", "version": "1.2" }\n',
  ["init.lua"] = [==[local ui = require("lunette")
-- Zoé's
ui.theme("my thème.json")
local hero = ui.model("Hero", { ui.field.string("name"), ui.field.number("speed") })()
assert(ui.restore("my héros", hero))
ui.push { view = function() return ui.column { align = "start", ui.load_view("vues à moi/carte.json"),
  ui.image("épées.json#épée"), ui.text(ui.tr("start")), ui.text(hero.name .. hero.speed), ui.text [[one
two]] } end }
]==],
  ["vues à moi/carte.json"] = '{ "type": "text",\n"text": "Café", "width": "$wide" }\n',
  ["my thème.json"] = '{ "wide": 70.5,\n"où": 1 }\n',
  ["épées.json"] = '{ "frames": {\n"épée": { "frame": { "w": 2, "h": 1 } } }, "meta": { "scale": "0.5" } }\n',
  ["locale/en.json"] = '{\n"start": "Démarrer" }\n',
  ["../saves/quest/my héros.json"] = '{ "speed": 1.5,\n"name": "Zoé" }\n',
}

describe("a mod's files", function()
  local f = h.fixture()

  local function same(text) return text end

  -- Gives what is shown, or else the first complaint.
  local function play(change, rename, pack)
    for name, text in pairs(FILES) do
      f.folder:write(name:match("^%.%./(.*)") or "Ma quête (1)/" .. rename(name), change(text, name))
    end
    f.folder:write("Ma quête (1)/" .. rename("épées.png"), h.read("spec/c/red.png"))
    local screen = require("lunette.testing").screen { storage = f.folder.path .. "/saves", quiet = true }
    local mod, message = screen:load_mod(pack(f.folder.path .. "/Ma quête (1)"))
    local shown = screen:errors()[1] or message or mod.version .. screen:dump()
    screen:close(function() screen:errors() end)
    h.remove(f.folder.path .. "/Ma quête (1)")
    return shown
  end

  local function zip(path) return f.folder:zip("ma quête.zip", path, "Ma quête (1)") end

  local function decompose(name)
    return (name:gsub(utf8.charpattern, { ["é"] = "e\u{301}", ["è"] = "e\u{300}", ["à"] = "a\u{300}" }))
  end

  for name, way in pairs {
    ["a byte-order mark"] = { function(text) return "\u{FEFF}" .. text end },
    ["CRLF"] = { function(text) return (text:gsub("\n", "\r\n")) end },
    ["no final newline"] = { function(text) return text:sub(1, -2) end },
    ["accents in their names as macOS writes them"] = { rename = decompose },
    ["a zip around their folder"] = { pack = zip },
    ["all of that"] = {
      function(text) return "\u{FEFF}" .. text:sub(1, -2):gsub("\n", "\r\n") end,
      rename = decompose,
      pack = zip,
    },
  } do
    it("give the same with " .. name, function()
      local clean = play(same, same, same)
      h.contains(clean, "1.2", "Café", "70.5x", "4x2", "Démarrer", "Zoé1.5")
      assert.equal(clean, play(way[1] or same, way.rename or same, way.pack or same))
    end)
  end

  for file in pairs(FILES) do
    it("are refused with a line and the cause, as " .. file .. " is", function()
      local function spoil(change)
        return play(function(text, name) return name == file and change(text) or text end, same, same)
      end
      local name = file:match("[^/]*$")
      local function latin1(text)
        return (text:gsub("[\xc3].", function(pair) return string.char(utf8.codepoint(pair)) end))
      end
      h.contains(spoil(latin1), name .. ":2:", "not UTF-8")
      h.contains(
        spoil(function(text) return "\xff\xfe" .. latin1(text):gsub(".", "%0\0") end),
        name .. ":1:",
        "not UTF-8"
      )
      h.contains(spoil(function(text) return "\n\n<<<<<<< HEAD\n" .. text end), name .. ":3:", "near '<")
    end)
  end
end)
