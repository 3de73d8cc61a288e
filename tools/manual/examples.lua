-- Finds the examples in a page of the manual. docs/checks.md says how they are written.

---@class manual.File
---@field name string in the mod's folder
---@field text string
---@field line integer of its opening fence

---@class manual.Example
---@field line integer of the opening fence of its init.lua
---@field heading string of its section
---@field files manual.File[] init.lua, then the others that the mod needs
---@field specs manual.File[]
---@field play? string Lua that plays the example and checks it
---@field picture? string its path, from the page's folder

---@class manual.Block
---@field kind "heading"|"code"|"comment"|"picture"
---@field line integer
---@field text string
---@field info? string what follows the opening fence

---Splits a page into the blocks that matter to examples, and drops the prose.
---@param page string
---@return manual.Block[]
local function read_blocks(page)
  local blocks = {}
  local open ---@type manual.Block?
  local number = 0
  for line in page:gmatch("([^\n]*)\n") do
    number = number + 1
    if open and open.kind == "code" and line == "```" then
      open = nil
    elseif open then
      open.text = open.text .. line .. "\n"
    elseif line:find("^```") then
      open = { kind = "code", line = number, text = "", info = line:sub(4) }
      table.insert(blocks, open)
    elseif line:find("^<!%-%-") then
      open = { kind = "comment", line = number, text = line .. "\n" }
      table.insert(blocks, open)
    elseif line:find("^#+ ") then
      table.insert(blocks, { kind = "heading", line = number, text = line:match("^#+ (.*)") })
    elseif line:find("^!%[") then
      table.insert(blocks, { kind = "picture", line = number, text = line:match("%]%((.-)%)") })
    end
    if open and open.kind == "comment" and line:find("%-%->$") then
      open.text = open.text:match("^<!%-%-(.*)%-%->")
      open = nil
    end
  end
  assert(not open, "a block of code or a comment is never closed")
  return blocks
end

---@param page string Markdown
---@return manual.Example[]
return function(page)
  local examples = {}
  local heading = ""
  local waiting = {} -- files of the example that comes next
  for _, block in ipairs(read_blocks(page)) do
    local last = examples[#examples]
    local name = block.kind == "code" and block.info:match(" file=(%S+)")
    if block.kind == "heading" then
      heading = block.text
    elseif name and name:find("^spec/") then
      assert(last, ("the spec at line %d follows no example"):format(block.line))
      table.insert(last.specs, { name = name, text = block.text, line = block.line })
    elseif name then
      table.insert(waiting, { name = name, text = block.text, line = block.line })
    elseif block.kind == "code" and block.info == "lua" then
      table.insert(waiting, 1, { name = "init.lua", text = block.text, line = block.line })
      table.insert(examples, { line = block.line, heading = heading, files = waiting, specs = {} })
      waiting = {}
    elseif block.kind == "comment" then
      assert(last and not last.play, ("the play at line %d follows no example of its own"):format(block.line))
      last.play = block.text
    elseif block.kind == "picture" and block.text:find("images/guide/", 1, true) then
      assert(last and not last.picture, ("the picture at line %d follows no example of its own"):format(block.line))
      last.picture = block.text
    end
  end
  assert(#waiting == 0, "the last files of the page come before no example")
  return examples
end
