-- The names of the properties and values for them, for the targets' dictionaries.
local mutate = require("spec.fuzz.mutate")
local ui = require("lunette")

local words = mutate.words

local LENGTHS = words([["50%" "100%-8" "1e9%" "-30%+4" "auto" "0%" [4,0.5] [1e9,1e9] 30 120]])
local COLORS = words([["#f80" "#12345678" "#abcdef" "#0000" "$accent" "$radius"]])
local PAIRS = words("[1,2] [0,0] [1e9,1e-9] [-3,0.5] 2 8")
local EDGES = words("[1,2,3,4] [1e9,0,1e9,0] [4,8] 6")

-- As JSON
local BY_TYPE = {
  BOOLEAN = { "true", "true", "false" },
  LENGTH = LENGTHS,
  COLOR = COLORS,
  FILL = words([[["#f00","#00f"] ["#fff",["#000",0.3],"$accent"] ]], COLORS),
  PAIR = PAIRS,
  GAP = PAIRS,
  POINT = words([["center" "left" ["end","top"] ]], PAIRS),
  EDGES = EDGES,
  CORNERS = words([["50%" ["1e9%",4] ]], EDGES),
  MASK = words([["items.png" "none.png" ["#000","#0000"] ]]),
  VECTOR = EDGES,
  MARGINS = words([["auto" [-9,"auto"] -1e9]], EDGES),
  REGION = words("[0,0,16,16] [-5,-5,1e9,1e9] [190,15,0.1,4]"),
  STRING = words([["items.png" "items.json" "items.json#none" "a" "b" "שלום"]]),
  SHADOW = words([[{"blur":4,"y":2} {"blur":1e9,"x":-1e9} {"spread":-40,"color":"#f00"} [{"inset":true},{}] ]]),
  OUTLINE = words([[true 2 {"width":70,"hollow":true,"join":"miter","miter_limit":1e9}]]),
  RULE = words([[true "#f00" {"thickness":1e9}]]),
  TRANSITION = words([[0.1 {"duration":0.05,"easing":"back"} {"spring":{"stiffness":1e9,"damping":0}} ["opacity"] ]]),
  TRACKS = words([[3 ["1fr","auto",20] ["0fr","1e9fr"] ["50%","100%-4"] [] ]]),
  POINTS = words("[0,0,40,30,9,80] [[0,0],[0,0]] [1e9,-1e9,0,0,-1e9,1e9] []"),
  SHARED = words([["panel" "button" "card" {"padding":4,"style":"primary"}]]),
  STATES = words([[{"hover":{"width":50,"color":"#f00"}} {"focus":{"visible":false},"pressed":{"scale":2}}]]),
}

local properties = { names = {}, values = {}, strings = words("#f80 $accent $ 50% % fr auto items.png items.json#") }
local by_name = {}

for _, property in ipairs(ui.properties()) do
  local values = words("", BY_TYPE[property.type] or #property.keywords == 0 and mutate.NUMBERS or {})
  for _, keyword in ipairs(property.keywords) do
    values[#values + 1] = '"' .. keyword .. '"'
  end
  if property.type ~= "EVENT" then
    by_name[property.name], properties.names[#properties.names + 1] = values, property.name
    properties.values[#properties.values + 1] = values[#properties.names % #values + 1]
  end
end

-- A name, and JSON that is usually of its type.
function properties.pick(name)
  name = name or mutate.pick(properties.names)
  return name, mutate.pick(math.random(8) > 1 and by_name[name] or properties.values)
end

function properties.as_lua(json)
  local text = json:gsub("%[", "{"):gsub("%]", "}"):gsub('"([%w_]+)":', "%1=")
  return math.random(4) > 1 and text
    or text:gsub(
      "%f[%w#.-][-%d][%d.e-]*",
      function() return math.random(2) == 1 and mutate.pick(mutate.words("0/0 1/0 -1/0", mutate.NUMBERS)) end
    )
end

-- Gives one of the objects in the JSON another property, or else leaves it to `otherwise`.
function properties.mutator(otherwise)
  return function(json)
    local at = json:find('{%s*"', math.random(#json + 1))
    if not at or math.random(2) == 1 then
      return otherwise(json)
    end
    return json:sub(1, at) .. ('"%s":%s,'):format(properties.pick()) .. json:sub(at + 1)
  end
end

return properties
