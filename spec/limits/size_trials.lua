-- Each limit of docs/limits.md. limits_spec.lua runs these under a cap on memory and time.
local ui = require("lunette")
local h = require("spec.support.helpers")

local MB, FONT = 1 << 20, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

describe("the limit on", function()
  local f = h.fixture { quiet = true }

  -- What `try` raises or gives after nil, or the screen then reports.
  local function refusal(try, amount)
    local ok, result, message = pcall(try, amount)
    f.screen:step()
    local reported = f.screen:errors()[1]
    return not ok and result or result == nil and message or reported
  end

  -- `most` is taken, and one more is refused with those words.
  local function limit(name, most, words, try)
    it(name, function()
      assert.is_nil(refusal(try, most))
      h.contains(refusal(try, most + 1), words)
    end)
  end

  -- For what piles up: `add` succeeds that many times, and no more.
  local function quota(name, most, words, add)
    it(name, function()
      for number = 1, most do
        add(number)
      end
      h.contains(refusal(add, most + 1), words)
    end)
  end

  -- For what costs too much to reach, or has no exact edge.
  local function beyond(name, words, try)
    it(name, function() h.contains(refusal(try), words) end)
  end

  local function list_of(count, item)
    local list = {}
    for i = 1, count do
      list[i] = type(item) == "function" and item(i) or item
    end
    return list
  end

  local function nest(depth, inner, wrap)
    for _ = 2, depth do
      inner = wrap(inner)
    end
    return inner
  end

  local files = 0
  local function file(content, extension)
    files = files + 1
    f.folder:write(files .. (extension or ".json"), content)
    return files .. (extension or ".json")
  end

  local function padded(json, size) return json .. (" "):rep(size - #json) end

  local function load_mod(contents)
    files = files + 1
    f.folder:write(files .. "/init.lua", "")
    for name, content in pairs(contents) do
      f.folder:write(files .. "/" .. name, content)
    end
    return f.screen:load_mod(f.folder.path .. "/" .. files, { time_limit = 60 })
  end

  local function translate(json)
    files = files + 1
    local tag = files % 2 == 0 and "de" or "fr"
    f.folder:write("locale/" .. tag .. ".json", json)
    ui.set_language(tag)
    ui.tr("a"):get()
  end

  local function nothing() end

  describe("views:", function()
    limit("depth", 256, "nested more than 256 deep", function(depth)
      f.screen:mount(nest(depth, ui.view {}, function(inner) return ui.view { inner } end))
    end)
    beyond("number", "there are 4194304 views", function()
      ui.template("many", { type = "view", children = list_of(4096, { type = "view" }) })
      for _ = 1, 1025 do
        ui.create("many")
      end
    end)
    beyond("rows", "the limit is 1048576", function() ui.list { count = MB + 1, template = { type = "view" } } end)
    limit(
      "virtual rows",
      1000000000,
      "1000000000",
      function(count)
        f.screen
          :mount(ui.virtual_list { count = count, height = 99, template = { type = "text", text = "a" } })
          :scroll_to(count)
      end
    )
    limit(
      "a number",
      1e9,
      "between -1e9 and 1e9",
      function(number) f.screen:mount(ui.view { width = number, margin = -number }) end
    )
    limit(
      "grid lines",
      100000,
      "limit of 100000",
      function(count)
        f.screen:mount(ui.grid { columns = count, rows = count, ui.view { row = count, column = count } })
      end
    )
    for _, span in ipairs { "row_span", "column_span" } do
      limit(span, 1000, "limit of 1000", function(count)
        f.screen:mount(ui.grid(list_of(1000, function() return ui.view { [span] = count, height = 1 } end)))
      end)
    end
    limit("a gradient", 16, "2 to 16 colours", function(count) ui.view { background = list_of(count, "#fff") } end)
    limit("styles", 8, "more than 8 deep", function(depth)
      ui.view { style = nest(depth, { width = 1 }, function(inner) return { style = inner } end) }
    end)
    limit("tokens", 8, "more than 8", function(count)
      for number = 1, count do
        ui.theme { ["t" .. number] = number == 1 and 5 or "$t" .. number - 1 }
      end
      ui.view { width = "$t" .. count }
    end)
    limit("templates", 100, "more than 100 deep", function(depth)
      ui.template("t" .. depth, nest(depth, { type = "view" }, function(inner) return { type = "view", inner } end))
    end)
    limit("listeners", 256, "at most 256 listeners", function(count)
      local view = ui.view {}
      list_of(count, function() return view:on("click", nothing) end)
    end)
    limit("the display", 16384, "16384", function(side) f.screen:resize(side, side) end)
  end)

  describe("text:", function()
    limit(
      "length",
      4 * MB,
      "4 MB",
      function(size) f.screen:mount(ui.text(padded(("word "):rep(size // 5), size))) end
    )
    it(
      "length, in brackets that are never closed",
      function() assert.is_true(select(4, f.screen:mount(ui.text { ("aש("):rep(MB), width = 99 }):rect()) > MB) end
    )
    limit("length, of a nested message with its options", 2000, "longer than 2000 bytes", function(size)
      translate(('{"b":"c","a":"$t(b, {%s})"}'):format(("a"):rep(size - #"$t(b, {})")))
    end)
    limit("a string", 16 * MB, "longer than 16 MB", function(size) ui.state(("a"):rep(size)) end)
    limit(
      "nested tags",
      32,
      "more than 32 deep",
      function(depth) ui.markup(("<b>"):rep(depth) .. ("</b>"):rep(depth)) end
    )
    limit("a tag", 1000, "longer than 1000 bytes", function(size) ui.markup("<" .. padded("b", size) .. "></b>") end)
    limit(
      "a key",
      1022,
      "longer than 1022 bytes",
      function(size) translate(('{"a":"b","%s":"c"}'):format(("k"):rep(size))) end
    )
    limit(
      "nested messages",
      100,
      "more than 100 others",
      function(count) translate(('{"a":"%s","b":"c"}'):format(("$t(b)"):rep(count))) end
    )
    beyond("families", "1024 font families", function()
      for number = 1, 1025 do
        ui.font("f", { { FONT, weight = 1 + number / 2 } })
      end
    end)
    for words, step in pairs { ["512 MB"] = 30 * MB, ["which is the limit"] = 1 } do
      beyond("font files, " .. words, words, function()
        local font = h.read((FONT:gsub("Sans", "SansMono")))
        local padding <close> = assert(io.open(f.folder:write("growing.ttf", font), "ab"))
        for _ = 1, 1025 do
          padding:write(("\0"):rep(step)):flush()
          ui.font("f", "growing.ttf")
          step = 1 + step // 2
        end
      end)
    end
    limit("faces", 20, "at most 20 faces", function(count) ui.font("f", list_of(count, FONT)) end)
    limit(
      "fallbacks",
      16,
      "at most 16 fallbacks",
      function(count) ui.font("f", { FONT, fallback = list_of(count, FONT) }) end
    )
  end)

  describe("data:", function()
    limit("depth", 100, "more than 100 deep", function(depth)
      ui.observable(nest(depth, {}, function(inner) return { inner } end))
    end)
    beyond("values", "more than 16777216 values", function() ui.observable(list_of(4097, list_of(4096, 0))) end)
    beyond(
      "a mod's values",
      "more than 1048576 values",
      function()
        return load_mod {
          ["init.lua"] = [[local row = { ("x"):rep(1024):byte(1, -1) } local rows = {}
        for i = 1, 1024 do rows[i] = row end require("lunette").observable(rows)]],
        }
      end
    )
    beyond("answers to an event", "keep answering", function()
      ui.on("a", function() ui.emit("a") end)
      ui.emit("a")
    end)
    limit("a path", 100, "more than 100 parts", function(parts) ui.bind(("a"):rep(parts, ".")) end)
    quota("menus", 256, "256 menus are open", function() ui.push(ui.menu { items = {} }) end)
    quota("actions", 256, "at most 256 actions", function(number) ui.action("a" .. number, {}) end)
    quota("extensions", 256, "at most 256 extensions", function() ui.extend("a:b", nothing) end)
    limit("keys", 8, "at most 8 keys", function(count)
      ui.action("a", { keys = list_of(count, function(i) return "f" .. i end) })
    end)
    limit("arguments", 16, "at most 16", function(count) ui.emit("a", table.unpack(list_of(count, 0))) end)
    beyond("events", "20000 events are waiting", function()
      ui.on("a", function()
        list_of(20001, function() ui.emit("b") end)
      end)
      ui.emit("a")
    end)
  end)

  describe("files:", function()
    local function image(src) f.screen:mount(ui.image { src = src }) end

    limit(
      "size",
      64 * MB,
      "larger than 64 MB",
      function(size) image(file(h.read("spec/c/red.png") .. ("\0"):rep(size - #h.read("spec/c/red.png")), ".png")) end
    )
    limit("an image", 8192, "the limit is 8192 a side", function(width)
      local screen = require("lunette.testing").screen { width = width, height = 1 }
      screen:save(f.folder.path .. "/" .. width .. ".png")
      screen:close()
      f.screen:use()
      image(width .. ".png")
    end)
    limit("frames", 65535, "at most 65535 frames", function(count)
      f.folder:write("red.png", h.read("spec/c/red.png"))
      local atlas = '{"frames":{"a":{"frame":{"w":1,"h":1}}},"meta":{"image":"red.png"},"animations":{"b":[%s]}}'
      image(file(atlas:format(('"a"'):rep(count, ","))) .. "#b")
    end)
    limit("JSON", 16 * MB, "larger than 16 MB", function(size) ui.theme(file(padded("{}", size))) end)
    limit(
      "nested JSON",
      100,
      "more than 100 deep",
      function(depth) return load_mod { ["mod.json"] = ('{"a":'):rep(depth) .. "1" .. ("}"):rep(depth) } end
    )
    beyond("JSON that is all brackets", "more than 100 deep", function() ui.theme(file(("["):rep(MB))) end)
    limit(
      "values in JSON",
      MB,
      "more than 1048576 values",
      function(count) translate('{"a":"\\",[{","b":[' .. ("0"):rep(count - 3, ",") .. "]}") end
    )
    beyond(
      "JSON that is all objects",
      "more than 1048576 values",
      function() ui.theme(file("[" .. ("{}"):rep(5 * MB, ",") .. "]")) end
    )
    beyond("values in a save", "more than 1048576 values", function()
      local Marks = ui.model("Marks", { ui.field.list("marks", "integer"), ui.field.list("copies", "self") })
      return ui.save("marks", Marks { copies = list_of(30000, Marks { marks = list_of(30000, 0) }) })
    end)
    limit("mod.json", MB, "larger than 1 MB", function(size) return load_mod { ["mod.json"] = padded("{}", size) } end)
    limit(
      "dependencies",
      1024,
      "more than 1024",
      function(count)
        return load_mod { ["mod.json"] = ('{"optional_dependencies":[%s]}'):format(('"a"'):rep(count, ",")) }
      end
    )
    limit("a script", 2 * MB, "at most 2 MB", function(size) return load_mod { ["init.lua"] = padded("", size) } end)
    limit(
      "indexing",
      64,
      "at most 64 times",
      function(count) return load_mod { ["init.lua"] = "return _G" .. ("._G"):rep(count) } end
    )
    limit(
      "the name of a save",
      230,
      "longer than 230 bytes",
      function(size) return ui.save(("a"):rep(size), ui.model("Empty", {})()) end
    )
    beyond("a save", "16 MB", function()
      local Notes = ui.model("Notes", { ui.field.list("lines", "string") })
      return ui.save("notes", Notes { lines = list_of(17, ("a"):rep(MB)) })
    end)
    limit("files in a zip", 65535, "more than 65535 files", function(count)
      local head = "PK\3\4" .. ("\0"):rep(26)
      local directory = table.concat(list_of(count, function(i)
        local name = i == 1 and "init.lua" or tostring(i)
        return "PK\1\2" .. ("\0"):rep(24) .. ("<I2"):pack(#name) .. ("\0"):rep(16) .. name
      end))
      local zip64 = "PK\6\6" .. ("<I8I4I8I8I8I8I8"):pack(44, 0, 0, count, count, #directory, #head)
      local locator = "PK\6\7" .. ("<I4I8I4"):pack(0, #head + #directory, 1)
      local tail = "PK\5\6\0\0\0\0" .. ("\xff"):rep(12) .. "\0\0"
      return f.screen:load_mod(f.folder:write(count .. ".zip", head .. directory .. zip64 .. locator .. tail))
    end)
    beyond("a file in a zip", "larger than 64 MB", function()
      return f.screen:load_mod(f.folder:write("bomb.zip", h.zip { { "init.lua", ("\0"):rep(65 * MB) } }))
    end)
  end)
end)
