local h = require("spec.support.helpers")
local ui = require("lunette")

describe("a wrong value in a JSON file has its line", function()
  local f = h.fixture()

  -- The line that is to be named ends with "<--".
  local function each_saving(name, marked, check)
    local line = select(2, marked:match("^(.*)<%-%-"):gsub("\n", "")) + 1
    local text = marked:gsub("<%-%-", "")
    for _, saved in ipairs { text, "\xef\xbb\xbf" .. text:gsub("\n", "\r\n") } do
      f.folder:write(name, saved)
      check(("%s:%d: "):format(name:match("[^/]*$"), line))
    end
  end

  -- What comes first holds all that could mislead a search.
  local function view_with(child)
    return [=[{ "type": "column", "data": { "gap": [1, {}, null, []], "x": "\" [{ ,\\" },
      "gap": 4, "children": [ { "type": "row", "gap": 2 }, false,
]=] .. child .. "\n] }"
  end

  for cause, child in pairs {
    ["unknown property 'gapp'"] = '{ "type": "row",\n"gapp": 1, <--\n"width": 2 }',
    ["gap: expected"] = '{ "type": "row", "name": "gap",\n"data": { "gap": 1 },\n"gap": "wide" <--\n}',
    ["unknown type 'rwo'"] = '{ "gap": 1,\n"type": "rwo" <--\n}',
    ["type: expected"] = '{ <--\n"gap": 1 }',
    ["expected a table with a type"] = '{ "type": "row" },\n7 <--',
    ["hover: color:"] = '{ "type": "row", "styles": {\n"hover": {\n"color": "pink" <--\n} } }',
    ["a {{ is not closed"] = '{ "type": "text",\n"text": { "format": "{{" } <--\n}',
    ["tags: expected"] = '{ "type": "row",\n"tags": 3 <--\n}',
    ["width: expected"] = '{ "type": "row",\n"width": { "source": "title" } <--\n}',
    ["unknown property 'txet'"] = '{ "type": "list", "template":\n{ "type": "text",\n"txet": 1 <--\n} }',
    ["no view named 'x'"] = '{ "type": "list", "template": { "type": "text" }, "binds": [\n{ "target": "text" },\n'
      .. '{ "target": "x.text" } <--\n] }',
    ["height: expected"] = '{ "type": "slider",\n"height": "tall" <--\n}',
    ["unknown type 'nope'"] = '{ "type": "list",\n"template": "nope" <--\n}',
    ["maximun"] = '{ "type": "slider", <--\n"maximun": 3 }',
  } do
    it("in a view file: " .. cause, function()
      each_saving("bad.json", view_with(child), function(place)
        h.raises(
          function() ui.load_view("bad.json", cause == "width: expected" and { title = "Bag" } or {}) end,
          place,
          cause
        )
      end)
    end)
  end

  it("in the view file that another uses", function()
    f.folder:write("outer.json", view_with('{ "type": "inner.json" }'))
    each_saving("inner.json", '{ "type": "row",\n\n\n\n"tags": 3 <--\n}', function(place)
      local message = h.raises(function() ui.load_view("inner.json") end, place)
      assert.equal(
        message:match("inner.json.*"),
        h.raises(function() ui.load_view("outer.json") end):match("inner.json.*")
      )
    end)
  end)

  it("in a bind that goes wrong later", function()
    f.folder:write("bar.json", '{ "type": "view",\n"height": 2,\n"width": { "bind": "size" } }')
    ui.load_view("bar.json")
    f.screen:set("size", "huge")
    f.screen:step()
    h.reported(f.screen, "bar.json:3: width: expected")
  end)

  it("in the parameters and the binds of a view file", function()
    for _, text in ipairs {
      '{ "type": "row",\n"params": 3 <--\n}',
      '{ "type": "row",\n"binds": 3 <--\n}',
      '{ "type": "row", "params": { "w": "huge" }, "binds": [\n{ "source": "w", "target": "width" } <--\n] }',
    } do
      each_saving("bad.json", text, function(place)
        h.raises(function() ui.load_view("bad.json") end, place)
      end)
    end
  end)

  it("in a theme", function()
    for _, text in ipairs {
      '{ "text": "#fff",\n"accent": "#ggg" <--\n}',
      '{ "styles": { "a": { "gap": 1 },\n"b": { "width": 1,\n"gap": "$nothing" <--\n} } }',
      '{ "text": "#fff",\n"styles": 3 <--\n}',
      '{ "styles": { "a": {},\n"b": 1 <--\n} }',
    } do
      each_saving("theme.json", text, function(place)
        h.raises(function() ui.theme("theme.json") end, place)
      end)
    end
  end)

  it("in mod.json", function()
    f.folder:write("mod/init.lua", "")
    for _, text in ipairs {
      '{ "id": "a",\n"version": "new" <--\n}',
      '{ "dependencies": [\n"core",\n3 <--\n] }',
      '{ "dependencies": { "a": "1",\n"b": "newest" <--\n} }',
    } do
      each_saving(
        "mod/mod.json",
        text,
        function(place) h.contains(select(2, f.screen:load_mod(f.folder.path .. "/mod")), place) end
      )
    end
  end)
end)
