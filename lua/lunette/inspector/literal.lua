-- Values as the text that stands for them in Lua, and back.
local literal = {}

---@param value any
---@return string
function literal.write(value)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif type(value) ~= "table" then
    return math.type(value) == "float" and ("%.6g"):format(value):gsub(",", ".") or tostring(value)
  end
  local listed, named = {}, {}
  for key, member in pairs(value) do
    if math.type(key) then
      listed[key] = literal.write(member)
    else
      named[#named + 1] = ("%s = %s"):format(key, literal.write(member))
    end
  end
  table.sort(named)
  return "{ " .. table.concat(table.move(named, 1, #named, #listed + 1, listed), ", ") .. " }"
end

---What is no literal, such as `center` or `#f80`, is taken as a string.
---@param text string
---@return any
function literal.read(text)
  local ok, value = pcall(load("return " .. text, "=", "t", {}) or error)
  if ok and value ~= nil or text:find("^%s*nil%s*$") or not text:find("%S") then
    return value
  end
  return text
end

return literal
