-- Reads a public header: its opening comment, and each function and type with the comment above it.

---@class reference.CDeclaration
---@field name string
---@field is_function boolean
---@field code string
---@field text string

---@class reference.Header
---@field name string
---@field text string
---@field declarations reference.CDeclaration[]

---@param comment string
---@return string
local function prose(comment)
  local inside = comment:match("^/%*%s*(.-)%s*%*/$")
  return (inside:gsub("\n +%*? ?", "\n"))
end

-- A declaration ends at the first semicolon that is in neither braces nor a comment. A comment beside that is its own.
---@param source string
---@param start integer
---@return string
local function declaration_at(source, start)
  local function blank(text) return (" "):rep(#text) end
  local flat = source:sub(start):gsub("/%*.-%*/", blank):gsub("%b{}", blank)
  local last = start + flat:find(";") - 1
  return source:sub(start, last) .. (source:match("^ +/%*.-%*/", last + 1) or "")
end

---@param code string
---@return string
local function name_of(code)
  local bare = code:gsub("/%*.-%*/", ""):gsub("%b{}", "")
  return bare:match("^typedef[^(]*%(%*([%w_]+)%)") or bare:match("([%w_]+)%s*[(;]")
end

-- An adapter's functions have no macro in front, since they are in a library of their own.
---@param source string
---@param at integer the start of a line
---@return boolean
local function starts_function(source, at)
  local line = source:match("^[^\n]*", at)
  return line:find("^%a[%w_ *]*[ *]lun_[%w_]+%(") ~= nil and not line:find("^inline ")
end

-- The later lines move left with the first, so that the parameters stay in line.
---@param code string
---@return string
local function without_export_macro(code)
  local macro = code:match("^LUN_[%u_]*API ") or ""
  return (code:sub(#macro + 1):gsub("\n" .. (" "):rep(#macro), "\n"))
end

---@param name string
---@param source string
---@return reference.Header
return function(name, source)
  local header = { name = name, text = prose(source:match("^/%*.-%*/")), declarations = {} }
  local comment = ""
  local at = assert(source:find("\n#"))
  while at <= #source do
    local piece = source:match("^/%*.-%*/", at)
    if piece then
      comment = prose(piece)
    else
      local is_function = starts_function(source, at)
      if is_function or source:find("^typedef ", at) or source:find("^enum ", at) then
        piece = declaration_at(source, at)
        local code = without_export_macro(piece)
        local own_name = piece:match("^enum {%s*([%w_]+)") or name_of(piece)
        table.insert(header.declarations, { name = own_name, is_function = is_function, code = code, text = comment })
      end
      piece = piece or source:match("^[^\n]*", at)
      comment = ""
    end
    at = at + #piece + #"\n"
  end
  return header
end
